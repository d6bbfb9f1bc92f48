import type { Memory } from '../carers/plan/memory.ts';
import { Planner } from '../carers/plan/planner.ts';
import type { Roster } from '../carers/plan/roster.ts';
import type { Stop } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import { readRoster } from '../onetouch/roster-reading.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import type { Clock } from '../system/clock.ts';
import { problemOf } from '../system/problems.ts';
import { type Brake, UNAVAILABLE } from './brake.ts';
import { createRow } from './create-row.ts';
import type { Meter } from './meter.ts';
import { safeToProveWith, UNPROVED_ROUTE } from './route-proof.ts';
import type { RowContext } from './row-work.ts';
import { reconsider, revise, survey, type Task } from './survey.ts';
import { type UpdateResult, updateRow } from './update-row.ts';

const MAX_ROWS_IN_FLIGHT = 8;
const LIST_LOST: Stop = {
  code: 'unavailable',
  message:
    'OneTouch’s list of carers could not be read this time, so new rows could not be checked for duplicates. ' +
    'Carry on with the run when it is working again.',
};

/** One stretch of sending, from a start or a resume until the run finishes or stops. */
interface Stint {
  run: StoredRun;
  store: Store;
  oneTouch: OneTouch;
  brake: Brake;
  meter: Meter;
  clock: Clock;
  /** How many rows it may send. */
  limit: number;
  sendHeld: boolean;
  route: { proved: boolean; trusted: boolean; record(proved: boolean): void };
}

export function stopForError(error: unknown): Stop {
  const { code, message } = problemOf(error);
  return { code: code === 'storage' ? 'storage' : 'interrupted', message };
}

/** Sends a run's unsent rows, recording each outcome as it happens. Why it stopped is left on the brake. */
export class Sender {
  readonly #stint: Stint;
  #roster: Roster | null = null;
  #planner!: Planner;
  #wereThere = new Set<string>();
  #isListProof = false;
  #tasks = new Set<Task>();
  #allowance: number;
  #leftInDoubt = false;

  constructor(stint: Stint) {
    this.#stint = stint;
    this.#allowance = stint.limit;
  }

  async send(): Promise<void> {
    const { run, brake, meter, limit } = this.#stint;
    await this.#plan();
    if (brake.stop) return;

    meter.begin(Math.min(this.#tasks.size, limit));
    if (!this.#stint.route.proved) await this.#proveUpdateRoute();
    meter.doing('Sending to OneTouch.');
    while (this.#canGoOn()) {
      const queue = [...this.#tasks].slice(0, this.#allowance).values();
      await Promise.all(Array.from({ length: MAX_ROWS_IN_FLIGHT }, () => this.#workThrough(queue)));
      brake.releaseIfCleared();
    }

    if (brake.stop) return;
    if (this.#leftInDoubt) brake.pull(UNAVAILABLE);
    else if (this.#tasks.size > 0) {
      brake.pull({
        code: 'limit',
        message: `Stopped after ${counted(run.setup.limit ?? limit, 'row')}, as asked. Carry on to send the rest.`,
      });
    }
  }

  #canGoOn(): boolean {
    return !this.#stint.brake.stop && this.#tasks.size > 0 && this.#allowance > 0;
  }

  async #plan(): Promise<void> {
    const { run, store, oneTouch, brake, meter, clock, sendHeld } = this.#stint;
    const unsent = store.rows.withOutcome(run.id, ['notSent']);
    meter.doing('Reading the carers who are already in OneTouch.');
    const toFind = run.operation === 'upsert' ? unsent.map(({ externalId }) => externalId) : [];
    const reading = await readRoster(oneTouch, brake.signals.sending, toFind);
    if (reading.kind === 'halted' && reading.stop) brake.pull(reading.stop);
    if (reading.kind === 'halted' || brake.stop) return;

    const memory = store.memory.of(run.address, run.setup.sinceSequence);
    this.#roster = reading.roster;
    this.#planner = new Planner({
      ...run.setup,
      run: { id: run.id, sinceSequence: run.setup.sinceSequence },
      operation: run.operation === 'undo' ? 'update' : run.operation,
      key: oneTouch.settings.key,
      roster: reading.known,
      memory,
      ownCreations: store.rows.creations(run.id),
      sendHeld,
    });
    const { tasks, settled } = survey(unsent, this.#planner, reading.known);
    if (!this.#roster && this.#needsList(tasks, memory)) return brake.pull(LIST_LOST);
    if (reading.note) store.runs.addNote(run.id, reading.note);
    // While a create is in doubt, today's list may hold the run's own work, so the earlier one stands.
    const isToBeSaved = !unsent.some((row) => row.intent === 'create');
    this.#isListProof = this.#roster !== null && (isToBeSaved || this.#roster.showsExternalIds);
    store.together(() => {
      if (this.#roster && isToBeSaved) {
        store.runs.saveRoster(
          run.id,
          this.#roster.carers.map((carer) => carer.id),
        );
      }
      for (const [row, settlement] of settled) store.rows.settle(run.id, row.number, settlement, clock.now());
    });
    this.#wereThere = new Set(store.runs.roster(run.id));
    this.#tasks = new Set(tasks);
    if (!run.setup.setAsideProblems)
      brake.countKnown(settled.filter(([, { outcome }]) => outcome === 'failed').length);
  }

  /**
   * An account whose list cannot be read may still have carers added. But rows that the list has held before, in
   * the preview, earlier in the run or in another week, must not slip through because it is down today.
   */
  #needsList(tasks: Task[], { decisions }: Memory): boolean {
    const { run, store } = this.#stint;
    const wasRead = run.setup.wasListRead || store.runs.roster(run.id) !== null;
    const wasSkipped = (externalId: string) =>
      [...(decisions.get(externalId)?.values() ?? [])].includes('skip');
    return tasks.some(
      ({ kind, row }) => kind === 'create' && !row.intent && (wasRead || wasSkipped(row.externalId)),
    );
  }

  /** Sends updates one at a time, reading each back, until one is seen to change the right carer. */
  async #proveUpdateRoute(): Promise<void> {
    const { run, oneTouch, brake, meter, route } = this.#stint;
    const updates = [...this.#tasks].filter((task) => task.kind === 'update');
    const safe = new Set(safeToProveWith(updates, oneTouch.settings, this.#roster, run.setup.lists));
    let mayRisk = route.trusted;

    for (const task of new Set([...safe, ...updates])) {
      if (!this.#canGoOn()) return;
      if (!safe.has(task) && !mayRisk) return brake.pull(UNPROVED_ROUTE);
      meter.doing('Checking that updates reach the right carer, one at a time.');
      const { evidence } = await this.#sendRow(task, true);
      if (evidence === 'took') return route.record(true);
      mayRisk ||= evidence === 'addressed';
    }
  }

  /** The lanes share `queue`, so each takes the next row as it comes free. */
  async #workThrough(queue: Iterator<Task, undefined>): Promise<void> {
    const { brake } = this.#stint;
    for (let task = queue.next().value; task && !brake.stop; task = queue.next().value) {
      await this.#sendRow(task, false).catch((error) => brake.pull(stopForError(error)));
    }
  }

  async #sendRow(task: Task, readBack: boolean): Promise<UpdateResult> {
    const { run, store, brake, meter, clock, route } = this.#stint;
    const context = this.#context();
    const result: UpdateResult =
      task.kind === 'create'
        ? await createRow(task.row, context)
        : await updateRow(task.row, task.listed, readBack, context);

    store.rows.settle(run.id, task.row.number, result, clock.now());
    if (result.outcome === 'notSent') {
      task.row = store.rows.find(run.id, task.row.number) ?? task.row;
    } else {
      this.#tasks.delete(task);
      if (result.exchange || result.outcome === 'created' || result.outcome === 'updated') this.#allowance--;
      this.#leftInDoubt ||= result.inDoubt === true && result.outcome === 'failed';
      meter.rowDone();
    }
    if (result.stop?.code === 'wrongRoute') route.record(false);
    brake.count(task.row.number, result);
    return result;
  }

  #context(): RowContext {
    const { run, store, oneTouch, brake } = this.#stint;
    return {
      oneTouch,
      lists: run.setup.lists,
      roster: this.#roster,
      ...brake.signals,
      intend: (row, intention) => store.rows.intend(run.id, row.number, intention),
      reconsider: (row) => reconsider(row, this.#planner),
      revise: (row, carer) => revise(row, carer, this.#planner, run.setup.lists),
      wasThere: (id) => this.#wereThere.has(id) || store.rows.isReportedCreated(run.address, id),
      isListProof: this.#isListProof,
      suspect: (row) => brake.suspect(row.number),
      note: (text) => store.runs.addNote(run.id, text),
    };
  }
}
