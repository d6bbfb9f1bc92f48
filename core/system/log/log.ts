import { join } from 'node:path';
import { BroadcastChannel, receiveMessageOnPort } from 'node:worker_threads';
import type { CallName, EngineEvent } from '../../contract/index.ts';
import type { Result } from '../../contract/result.ts';
import type { Clock } from '../clock.ts';
import { describeFault, FAULTS_CHANNEL } from '../faults.ts';
import { makePrivateFolder } from '../folders.ts';
import { VERSION } from '../installation.ts';
import { LogFile } from './log-file.ts';

/** Screens make these all the time, so they are logged only when they fail. */
const ROUTINE_CALL = /\.(list|get|rows|status|wait|check|tables|requests|attempts)$/;

/**
 * What happened, in a form that is safe to send to anyone. No method takes free text: every entry is made here,
 * from Muster's own IDs, names of calls, codes and counts.
 */
export class Log {
  readonly #file: LogFile;
  readonly #clock: Clock;
  /** Undefined once the log is closed. */
  #faults: BroadcastChannel | undefined;
  readonly #crash = (error: unknown) => this.#write(`crash ${describeFault(error)}`);
  /** Progress is announced several times a second, and only the start of it is logged. */
  readonly #going = new Set<string>();

  constructor(home: string, clock: Clock) {
    this.#file = new LogFile(makePrivateFolder(join(home, 'logs')));
    this.#clock = clock;
    this.#faults = new BroadcastChannel(FAULTS_CHANNEL);
    this.#faults.onmessage = ({ data }) => this.#append(`fault ${data}`);
    this.#faults.unref();
    const { node, electron } = process.versions;
    this.#write(`opened version=${VERSION} ${electron ? `electron=${electron}` : `node=${node}`}`);
    process.on('uncaughtExceptionMonitor', this.#crash);
  }

  call(name: CallName, result: Result<unknown>): void {
    if (!result.ok) this.#write(`call ${name} problem=${result.error.code}`);
    else if (!ROUTINE_CALL.test(name)) this.#write(`call ${name}`);
  }

  event(event: EngineEvent): void {
    if (event.type === 'run') {
      const { id, status, operation, stop, counts, deliveries } = event.run;
      const undelivered = deliveries.filter(({ problem }) => problem).length;
      this.#progress(`run ${id}`, status, { operation, stop: stop?.code, ...counts, undelivered });
    } else if (event.type === 'extraction') {
      const { id, status, mode, endpoints } = event.extraction;
      const requests = endpoints.reduce((total, endpoint) => total + endpoint.requests, 0);
      this.#progress(`extraction ${id}`, status, { mode, requests });
    } else if (event.type === 'job') {
      const { jobId, status, trigger, runId, extractionId } = event.run;
      this.#progress(`job ${jobId}`, status, { trigger, run: runId, extraction: extractionId });
    }
  }

  read(): string {
    this.#catchUp();
    return this.#file.read();
  }

  close(): void {
    this.#write('closed');
    this.#faults?.close();
    this.#faults = undefined;
    process.off('uncaughtExceptionMonitor', this.#crash);
  }

  #progress(
    subject: string,
    status: string,
    facts: Record<string, string | number | null | undefined>,
  ): void {
    if (status !== 'running') this.#going.delete(subject);
    else if (this.#going.has(subject)) return;
    else this.#going.add(subject);
    const known = Object.entries(facts).flatMap(([name, value]) => (value ? `${name}=${value}` : []));
    this.#write([subject, status, ...known].join(' '));
  }

  /** A fault comes before the failure that it caused. */
  #write(entry: string): void {
    this.#catchUp();
    this.#append(entry);
  }

  /** Logs at once any faults that have been reported and not yet heard. */
  #catchUp(): void {
    // Node takes a channel here as well as a port, though its types do not say so.
    const next = () => this.#faults && receiveMessageOnPort(this.#faults as never);
    for (let fault = next(); fault; fault = next()) this.#append(`fault ${fault.message}`);
  }

  #append(entry: string): void {
    this.#file.append(`${this.#clock.now().toISOString()} [${process.pid}] ${entry}`);
  }
}
