import type { Progress, Stop } from '../contract/runs.ts';
import { listed } from '../contract/words.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { Lease } from '../onetouch/logins.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import type { CarerReader } from '../register/carer-reader.ts';
import type { Register } from '../register/register.ts';
import type { FolderServices } from '../store/folder-services.ts';
import type { RunSetup, StoredRun } from '../store/run-store.ts';
import { inTurn } from '../system/turns.ts';
import { Meter } from './meter.ts';
import type { Deliveries } from './results/deliveries.ts';
import { saveResultFiles } from './results/result-files.ts';
import { runLog } from './run-log.ts';
import type { EarlierReading } from './run-plan.ts';
import { sendRows, stopForError } from './sender.ts';
import { StopRules } from './stop-rules.ts';

const AWAITED_DELIVERY_MS = 10_000;

export interface WriterServices extends Pick<FolderServices, 'store' | 'clock' | 'locksFolder' | 'emit'> {
  connections: Connections;
  register: Register;
  reader: CarerReader;
  deliveries: Deliveries;
}

/** What a person said when carrying on with a run. A yes that was given when the run began still stands. */
export interface Answers
  extends Partial<Pick<RunSetup, 'trustUpdateRoute' | 'wholeRecords' | 'sendHeld' | 'allow'>> {
  /** A job's cap holds only while nobody is there to say otherwise. */
  isUnattended: boolean;
}

export interface Start extends Answers {
  /** A resume counts errors afresh. */
  isResume: boolean;
  reading?: EarlierReading;
  connectionId: string;
  takeLogin(): Lease;
}

/** A run that this process is sending. */
export class ActiveRun {
  readonly #run: StoredRun;
  readonly #services: WriterServices;
  readonly #stopRules: StopRules;
  readonly #meter: Meter;
  readonly #delivery = new AbortController();
  #oneTouch: OneTouch | undefined;
  #isDelivering = false;
  #onDelivering: ((activity: string) => void) | undefined;

  constructor(run: StoredRun, services: WriterServices) {
    this.#run = run;
    this.#services = services;
    this.#stopRules = new StopRules(run.setup.maxErrors, services.clock);
    this.#meter = new Meter(services.clock);
  }

  get progress(): Progress {
    const { progress } = this.#meter;
    if (this.#isDelivering) return progress;
    const stopping = this.#stopRules.stop && 'Stopping, once the requests under way have finished.';
    return { ...progress, activity: stopping || this.#oneTouch?.waitingReason || progress.activity };
  }

  /** Whether the run has been stopped, even if the stop came too late to keep any row back. */
  get wasStopped(): boolean {
    return this.#stopRules.stop !== null;
  }

  /** Tells the listener when the run has finished with its rows, and is sending its result files. */
  watchDelivery(listener: (activity: string) => void): void {
    this.#onDelivering = listener;
    if (this.#isDelivering) listener(this.#meter.activity);
  }

  stop(stop: Stop): void {
    this.#stopRules.stopWith(stop);
    if (this.#isDelivering) this.#delivery.abort();
  }

  /** Sends until the run finishes or stops, and returns why it stopped. It never rejects. */
  async drive(start: Start): Promise<Stop | null> {
    const { store, clock } = this.#services;
    const run = this.#run;
    // A run that is stopped while it waits for its login is refused it, which is no fault.
    await this.#send(start).catch((error) => this.#stopRules.stopWith(stopForError(error)));
    this.#stopRules.close();
    try {
      const files = saveResultFiles(run, store);
      // The rows have been dealt with, so a later stop cuts short only the delivery, and is not recorded.
      const { stop } = this.#stopRules;
      await this.#deliver(stop?.code === 'asked' || stop?.code === 'paused');
      store.runs.end(run.id, stop, clock.now().toISOString(), files);
      const isOver = store.rows.totals({ id: run.id, withRetries: false }).toCarryOn === 0;
      if (isOver) store.runs.change(run.id, { idsAtStart: null });
      return stop;
    } catch (error) {
      return stopForError(error);
    }
  }

  /** Somebody who has just stopped the run is not kept waiting by a destination that hangs. */
  async #deliver(isAwaited: boolean): Promise<void> {
    const { deliveries, clock } = this.#services;
    const due = deliveries.due(this.#run);
    if (due.length === 0) return;
    const activity = `Sending the result files to ${listed([...new Set(due.map((one) => one.destinationName))])}.`;
    this.#isDelivering = true;
    this.#meter.activity = activity;
    this.#onDelivering?.(activity);
    const deadline = isAwaited ? clock.deadline(AWAITED_DELIVERY_MS) : undefined;
    deadline?.signal.addEventListener('abort', () => this.#delivery.abort());
    await deliveries.send(this.#run, due, this.#delivery.signal).finally(deadline?.clear);
  }

  async #send(start: Start): Promise<void> {
    const { store, clock } = this.#services;
    const run = this.#run;
    const counts = store.rows.totals({ id: run.id, withRetries: false }).counts;
    if (!start.isResume && !run.setup.setAsideProblems) this.#stopRules.countKnown(counts.failed);
    if (counts.notSent === 0 || this.#stopRules.stop) return;

    const setup = { ...run.setup, maxChanges: start.isUnattended ? run.setup.maxChanges : undefined };
    setup.sendHeld ||= start.sendHeld === true;
    setup.allow = [...(setup.allow ?? []), ...(start.allow ?? [])];
    setup.trustUpdateRoute ||= start.trustUpdateRoute === true;
    setup.wholeRecords ||= start.wholeRecords === true;
    // The first few rows are a trial, so a run that stopped short of its limit is still bound by it.
    const trialLeft = (run.setup.limit ?? 0) - store.rows.countAnswered(run.id);
    const { oneTouch, release } = await inTurn(start.takeLogin, {
      clock,
      signal: this.#stopRules.signals.sending,
      onWait: (why) => (this.#meter.activity = `${why} Waiting for it to finish.`),
    });
    this.#oneTouch = oneTouch;
    try {
      await sendRows({
        ...this.#services,
        run: { ...run, setup },
        log: runLog(run, oneTouch.loginKey.user, this.#services),
        oneTouch,
        stopRules: this.#stopRules,
        meter: this.#meter,
        reading: start.reading,
        limit: trialLeft > 0 ? trialLeft : Infinity,
      });
    } finally {
      await release();
    }
  }
}
