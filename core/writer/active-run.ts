import type { Connections } from '../connections/connections.ts';
import type { Progress, Stop } from '../contract/runs.ts';
import type { Lease, Taken } from '../onetouch/logins.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import type { Deliveries } from '../results/deliveries.ts';
import { saveResultFiles } from '../results/result-files.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import type { Clock } from '../system/clock.ts';
import { Brake } from './brake.ts';
import { Meter } from './meter.ts';
import { Sender, stopForError } from './sender.ts';

const LOGIN_POLL_MS = 500;

export interface WriterServices {
  store: Store;
  connections: Connections;
  clock: Clock;
  deliveries: Deliveries;
}

export interface Start {
  /** A resume counts errors afresh. */
  isResume: boolean;
  trustUpdateRoute: boolean;
  sendHeld: boolean;
  takeLogin(): Lease | Taken;
}

/** A run that this process is sending. */
export class ActiveRun {
  readonly #run: StoredRun;
  readonly #services: WriterServices;
  readonly #brake: Brake;
  readonly #meter: Meter;
  #oneTouch: OneTouch | undefined;

  constructor(run: StoredRun, services: WriterServices) {
    this.#run = run;
    this.#services = services;
    this.#brake = new Brake(run.setup.maxErrors, services.clock);
    this.#meter = new Meter(services.clock);
  }

  get progress(): Progress {
    const { progress } = this.#meter;
    const stopping = this.#brake.stop && 'Stopping, once the requests under way have finished.';
    return { ...progress, activity: stopping || this.#oneTouch?.waitingReason || progress.activity };
  }

  stop(stop: Stop): void {
    this.#brake.pull(stop);
  }

  /** Sends until the run finishes or stops, and returns why it stopped. It never rejects. */
  async drive(start: Start): Promise<Stop | null> {
    const { store, clock, deliveries } = this.#services;
    const run = this.#run;
    await this.#send(start).catch((error) => this.#brake.pull(stopForError(error)));
    this.#brake.close();
    try {
      const files = await saveResultFiles(run, store);
      // Whatever is asked of it from here on, the rows have been dealt with.
      const { stop } = this.#brake;
      this.#meter.doing('Sending the result files.');
      await deliveries.send(run, deliveries.due(run));
      store.runs.end(run.id, stop, clock.now().toISOString(), files);
      return stop;
    } catch (error) {
      return stopForError(error);
    }
  }

  async #send({ isResume, trustUpdateRoute, sendHeld, takeLogin }: Start): Promise<void> {
    const { store, connections, clock } = this.#services;
    const run = this.#run;
    const counts = store.rows.counts(run.id);
    if (!isResume && !run.setup.setAsideProblems) this.#brake.countKnown(counts.failed);
    const lease = counts.notSent > 0 ? await this.#waitFor(takeLogin) : null;
    if (!lease) return;

    // The first few rows are a trial, so a run that stopped short of its limit is still bound by it.
    const trialLeft = (run.setup.limit ?? 0) - store.rows.countAnswered(run.id);
    const { oneTouch } = lease;
    this.#oneTouch = oneTouch;
    try {
      await new Sender({
        run,
        store,
        oneTouch,
        brake: this.#brake,
        meter: this.#meter,
        clock,
        limit: trialLeft > 0 ? trialLeft : Infinity,
        sendHeld: sendHeld || run.setup.sendHeld,
        route: {
          proved: connections.get(run.connectionId).updateRouteProved,
          trusted: trustUpdateRoute || run.setup.trustUpdateRoute,
          record: (proved) => connections.setUpdateRouteProved(run.connectionId, oneTouch.settings, proved),
        },
      }).send();
    } finally {
      await lease.release();
    }
  }

  async #waitFor(takeLogin: Start['takeLogin']): Promise<Lease | null> {
    while (!this.#brake.stop) {
      const lease = takeLogin();
      if (lease.kind === 'lease') return lease;
      this.#meter.doing(`${lease.message} Waiting for it to finish.`);
      await this.#services.clock.sleep(LOGIN_POLL_MS, this.#brake.signals.sending);
    }
    return null;
  }
}
