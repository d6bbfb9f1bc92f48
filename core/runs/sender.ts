import type { Stop } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import { asPresent } from '../register/people/carer.ts';
import { externalIdOf } from '../register/people/shown-carer.ts';
import { isWritten } from '../store/stored-row.ts';
import { problemOf } from '../system/problems.ts';
import type { WriterServices } from './active-run.ts';
import { createRow } from './create-row.ts';
import { REFUSED_ALONE, Refusals } from './refusals.ts';
import { inProvingOrder, isSafe, UNPROVED_ROUTE } from './route-proof.ts';
import type { RowContext } from './row-context.ts';
import { rowContext } from './row-context.ts';
import type { RowResult } from './row-work.ts';
import { RunLog } from './run-log.ts';
import { planRun, type RunPlan, type RunSession } from './run-plan.ts';
import { UNAVAILABLE } from './stop-rules.ts';
import type { Task } from './survey.ts';
import { type UpdateResult, updateRow } from './update-row.ts';

const MAX_ROWS_IN_FLIGHT = 8;

export function stopForError(error: unknown): Stop {
  const { code, message } = problemOf(error);
  return { code: code === 'storage' ? 'storage' : 'interrupted', message };
}

export function describeExcess(changes: number, allowed: number): string {
  return `It would add or change ${counted(changes, 'carer')}, and the job allows ${allowed}.`;
}

/** Sends a run's unsent rows, recording each outcome as it happens. Why it stopped is left with the stop rules. */
export class Sender {
  readonly #session: RunSession;
  readonly #services: WriterServices;
  readonly #log: RunLog;
  readonly #refusals = new Refusals();
  #plan!: RunPlan;
  #context!: RowContext;
  #tasks = new Set<Task>();
  #allowance: number;
  #leftInDoubt = false;
  /** Some row must go alone, so the lanes take no more. */
  #isCareNeeded = false;

  constructor(session: RunSession, services: WriterServices) {
    this.#session = session;
    this.#services = services;
    this.#log = new RunLog(session, services);
    this.#allowance = session.limit;
  }

  async send(): Promise<void> {
    const { run, stopRules, meter, limit } = this.#session;
    await this.#prepare();
    if (stopRules.stop) return;

    meter.begin(Math.min(this.#tasks.size, limit));
    while (this.#canGoOn()) {
      await this.#sendThoseThatGoAlone();
      meter.doing('Sending to OneTouch.');
      const queue = this.#nextTasks().slice(0, this.#allowance).values();
      await Promise.all(Array.from({ length: MAX_ROWS_IN_FLIGHT }, () => this.#workThrough(queue)));
      stopRules.releaseIfCleared();
    }

    if (!stopRules.stop) this.#settleRefusals();
    if (stopRules.stop) return;
    if (this.#leftInDoubt) stopRules.pull(UNAVAILABLE);
    else if (this.#tasks.size > 0) {
      stopRules.pull({
        code: 'limit',
        message: `Stopped after ${counted(run.setup.limit ?? limit, 'row')}, as asked. Carry on to send the rest.`,
      });
    }
  }

  /** A login that has made such a write in this run was not what OneTouch refused. */
  #settleRefusals(): void {
    const { run, stopRules } = this.#session;
    const { created, updated } = this.#services.store.rows.totals({ id: run.id, withRetries: false }).counts;
    for (const [{ kind, row }, stop] of this.#refusals.all) {
      if ((kind === 'create' ? created : updated) === 0) stopRules.pull(stop);
      else {
        this.#log.settle([[row, REFUSED_ALONE]]);
        stopRules.count(row.number, REFUSED_ALONE);
      }
    }
  }

  #canGoOn(): boolean {
    return !this.#session.stopRules.stop && this.#tasks.size > 0 && this.#allowance > 0;
  }

  async #prepare(): Promise<void> {
    const { run, stopRules, maxChanges = Infinity } = this.#session;
    const { store } = this.#services;
    const plan = await planRun(this.#session, this.#services);
    if (!plan || stopRules.stop) return;

    const { tasks, settled, reading, matcher } = plan;
    if (reading.note) store.runs.addNote(run.id, reading.note);
    // While a create is in doubt, today's list may hold the run's own work, so the earlier one stands.
    const isToBeSaved = !tasks.some(({ row }) => row.intent === 'create');
    const isListProof = reading.wasListed && (isToBeSaved || reading.showsExternalIds);
    const known = matcher.people
      .everyone()
      .flatMap((carer) => (matcher.whereIs(carer) !== 'gone' && carer.oneTouchId) || []);
    store.together(() => {
      if (reading.wasListed && isToBeSaved) store.runs.change(run.id, { idsAtStart: known });
      this.#log.settle(settled);
    });
    this.#plan = plan;
    this.#context = rowContext(this.#session, plan, this.#log, isListProof, this.#services);
    this.#tasks = new Set(tasks);

    const { created, updated } = store.rows.totals({ id: run.id, withRetries: false }).counts;
    const changes = created + updated + tasks.length;
    if (changes > maxChanges)
      stopRules.pull({ code: 'maxChanges', message: describeExcess(changes, maxChanges) });
    if (!run.setup.setAsideProblems)
      stopRules.countKnown(settled.filter(([, { outcome }]) => outcome === 'failed').length);
  }

  /** Where updates are going to stop the run, its new carers go first. */
  get #areUpdatesBarred(): boolean {
    const { oneTouch, wholeRecords } = this.#session;
    return oneTouch.learnt.omitted === 'emptied' && !wholeRecords;
  }

  #nextTasks(): Task[] {
    const tasks = [...this.#tasks];
    const first = this.#areUpdatesBarred ? tasks.filter(({ kind }) => kind === 'create') : [];
    // Leavers are archived last, so that two rows are never writing to one carer at once.
    return (
      [first, tasks.filter(({ row }) => row.kind !== 'archive')].find(({ length }) => length > 0) ?? tasks
    );
  }

  /** Updates go one at a time, and are read back, until they are known to change the right carer and nothing else. */
  async #sendThoseThatGoAlone(): Promise<void> {
    const { run, oneTouch, stopRules, meter, trustUpdateRoute } = this.#session;
    this.#isCareNeeded = false;
    if (this.#areUpdatesBarred) return;
    const updates = [...this.#tasks].filter((task) => task.kind === 'update');
    const inOrder = oneTouch.isUpdateProved
      ? updates.filter(({ needsCare }) => needsCare)
      : inProvingOrder(updates, oneTouch.updateForms, this.#plan.listedIds, run.setup.lists);
    let mayRisk = trustUpdateRoute;

    for (const task of inOrder) {
      const isProved = oneTouch.isUpdateProved;
      if (!this.#canGoOn() || (isProved && (!task.needsCare || oneTouch.learnt.omitted))) return;
      if (!isProved && !mayRisk && !isSafe(task, oneTouch.updateForms[0], this.#plan.listedIds))
        return stopRules.pull(UNPROVED_ROUTE);
      meter.doing('Checking that updates change the right carer and nothing else, one at a time.');
      const { evidence } = await this.#sendRow(task, true);
      if (evidence === 'took') oneTouch.judgeUpdates(true);
      mayRisk ||= evidence === 'addressed';
    }
  }

  /** The lanes share `queue`, so each takes the next row as it comes free. */
  async #workThrough(queue: Iterator<Task, undefined>): Promise<void> {
    const { stopRules } = this.#session;
    for (
      let task = queue.next().value;
      task && !stopRules.stop && !this.#isCareNeeded;
      task = queue.next().value
    ) {
      await this.#sendRow(task, false).catch((error) => stopRules.pull(stopForError(error)));
    }
  }

  async #sendRow(task: Task, readBack: boolean): Promise<UpdateResult> {
    const { oneTouch, stopRules, meter } = this.#session;
    const context = this.#context;
    const result: UpdateResult =
      task.kind === 'create'
        ? this.#asUpdateIfThere(task, await createRow(task.row, context))
        : await updateRow(
            task,
            { readBack, isSafe: (form) => isSafe(task, form, this.#plan.listedIds) },
            context,
          );
    task.needsCare = result.needsCare;
    this.#isCareNeeded ||= result.needsCare === true;

    this.#log.settle([[task.row, result]]);
    if (result.outcome === 'notSent') {
      task.row = { ...(this.#services.store.rows.at(task.row) ?? task.row), match: task.row.match };
    } else {
      this.#tasks.delete(task);
      if (result.exchange || isWritten(result)) this.#allowance--;
      this.#leftInDoubt ||= result.inDoubt === true && result.retryable === true;
      meter.rowDone();
    }
    if (isWritten(result)) this.#refusals.noteAccepted();
    if (result.stop?.code === 'refused' && !result.inDoubt) {
      this.#tasks.delete(task);
      result.stop = this.#refusals.setAside(task, result.stop);
    }
    if (result.stop?.code === 'wrongRoute') oneTouch.judgeUpdates(false);
    stopRules.count(task.row.number, result);
    return result;
  }

  /** A list can miss a carer, whom an upsert then finds only by being refused. Their row stays to be sent. */
  #asUpdateIfThere(task: Task, result: RowResult): RowResult {
    const { run, oneTouch } = this.#session;
    const { existing } = result;
    if (!existing || run.operation !== 'upsert' || externalIdOf(existing) !== task.row.externalId)
      return result;
    const { store, register } = this.#services;
    const wasJustAdded = store.register.withOneTouchId(store.runs.accountOf(run.id), existing.id)?.wasAdded;
    const record = register.recordLookup(oneTouch.loginKey, existing, store.register.sequence(), false);
    Object.assign(task, { kind: 'update', carer: asPresent(record) });
    if (this.#plan.reading.wasListed && !this.#context.isListed(existing.id) && !wasJustAdded)
      oneTouch.learn({ listOmitsSome: true });
    return { outcome: 'notSent' };
  }
}
