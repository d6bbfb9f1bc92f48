import pMap from 'p-map';
import type { Field } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import { asPresent } from '../register/people/carer.ts';
import { externalIdOf } from '../register/people/shown-carer.ts';
import { isWritten } from '../store/stored-row.ts';
import { problemOf } from '../system/problems.ts';
import type { UpdateResult } from './conclude-update.ts';
import { createRow } from './create-row.ts';
import { rowContext } from './row-context.ts';
import { failedFor, type RowResult } from './row-result.ts';
import { planRun, type RunPlan, type RunSession } from './run-plan.ts';
import { inProvingOrder, UNPROVED_ROUTE, visibleChanges } from './safe-route.ts';
import { UNAVAILABLE } from './stop-rules.ts';
import type { Task } from './survey.ts';
import { updateRow } from './update-row.ts';

const MAX_ROWS_IN_FLIGHT = 8;
/** After this many refusals in a row, it is the login that OneTouch is refusing. */
const MAX_REFUSALS_RUNNING = 3;

const REFUSED_ALONE = failedFor({
  field: null,
  cause: 'not allowed',
  message:
    'OneTouch refused this row without saying why, though it took others. This login may not be allowed to change this carer.',
});

export function stopForError(error: unknown): Stop {
  const { code, message } = problemOf(error);
  return { code: code === 'storage' ? 'storage' : 'interrupted', message };
}

export function describeExcess(changes: number, allowed: number): string {
  return `The job would add or change ${counted(changes, 'carer')}, and its limit is ${allowed}.`;
}

/** Sends a run's unsent rows, recording each outcome as it happens. Why it stopped is left with the stop rules. */
export async function sendRows(session: RunSession): Promise<void> {
  const { run, stopRules, store } = session;
  const plan = await planRun(session);
  if (!plan || stopRules.stop) return;

  const { tasks, settled, doubted, reading, matcher } = plan;
  if (reading.note) store.runs.addNote(run.id, reading.note);
  // While a create is in doubt, today's list may hold the run's own work, so the earlier one stands.
  const isToBeSaved = !tasks.some(({ row }) => row.intent === 'create');
  const isListProof = reading.wasListed && (isToBeSaved || reading.showsExternalIds);
  const known = matcher.people
    .everyone()
    .flatMap((carer) => (matcher.whereIs(carer) !== 'gone' && carer.oneTouchId) || []);
  store.together(() => {
    // Only a create needs to know who was there before it.
    const idsAtStart = tasks.some(({ kind }) => kind === 'create') ? known : [];
    if (reading.wasListed && isToBeSaved) store.runs.change(run.id, { idsAtStart });
    for (const row of doubted) store.rows.change(row, { facts: row.facts });
    session.log.settle(settled);
  });

  const { maxChanges = Infinity, setAsideProblems } = run.setup;
  const { created, updated } = store.rows.totals({ id: run.id, withRetries: false }).counts;
  const changes = created + updated + tasks.length;
  if (changes > maxChanges)
    stopRules.stopWith({ code: 'maxChanges', message: describeExcess(changes, maxChanges) });
  if (!setAsideProblems)
    stopRules.countKnown(settled.filter(([, { outcome }]) => outcome === 'failed').length);
  if (!stopRules.stop) await sendTasks(session, plan, isListProof);
}

async function sendTasks(session: RunSession, plan: RunPlan, isListProof: boolean): Promise<void> {
  const { run, oneTouch, stopRules, meter, log, limit, store, register } = session;
  const tasks = new Set(plan.tasks);
  const context = rowContext(session, plan, isListProof, () => tasks.size <= MAX_ROWS_IN_FLIGHT);
  /**
   * A refusal with no details may be of the login or of one carer, and only other rows can tell. Such a row is set
   * aside, so that it neither fails for the login's fault nor blocks the run at every resume.
   */
  const refused = new Map<Task, Stop>();
  let refusalsRunning = 0;
  let allowance = limit;
  let leftInDoubt = false;

  const canGoOn = () => !stopRules.stop && tasks.size > 0 && allowance > 0;
  const areUpdatesBarred = () => oneTouch.learnt.omitted === 'emptied' && !run.setup.wholeRecords;

  async function sendOneAtATime(): Promise<void> {
    const { lists, trustUpdateRoute } = run.setup;
    const updates = context.needsCare() ? [...tasks].filter((task) => task.kind === 'update') : [];
    let mayRisk = trustUpdateRoute;
    /** An update that changed nothing. One more, of another field, tells whether it is the route or only that field. */
    let failure: { fields: Field[]; stop: Stop } | undefined;

    for (const task of inProvingOrder(updates, oneTouch.updateForms, context.isSafe, lists)) {
      if (!canGoOn() || !context.needsCare()) break;
      const isUnsafe = !oneTouch.isUpdateProved && !context.isSafe(task, oneTouch.updateForms[0]);
      if (
        failure &&
        (isUnsafe || visibleChanges(task, lists).every((field) => failure?.fields.includes(field)))
      )
        continue;
      if (isUnsafe && !mayRisk) return stopRules.stopWith(UNPROVED_ROUTE);
      meter.activity = 'Checking that updates change the right carer and nothing else, one at a time.';
      const isSecondTry = task.row.intent !== null;
      const result = await sendRow(task);
      const { evidence, unseen, stop } = result;
      if (evidence === 'took') oneTouch.judgeUpdates(true);
      mayRisk ||= evidence === 'addressed';
      count(task, unseen && !failure ? { ...result, stop: null } : result);
      if (failure && evidence !== 'took') break;
      // A row that has failed twice must not keep the others back for ever.
      failure = unseen && stop ? { fields: isSecondTry ? [] : unseen, stop } : undefined;
    }
    if (failure) stopFor(failure.stop);
  }

  function stopFor(stop: Stop): void {
    if (stop.code === 'wrongRoute') oneTouch.judgeUpdates(false);
    stopRules.stopWith(stop);
  }

  function count(task: Task, result: RowResult): void {
    if (result.stop) stopFor(result.stop);
    stopRules.count(task.row.number, result);
  }

  function nextTasks(): Task[] {
    // Where updates are going to stop the run, its new carers go first.
    const first = areUpdatesBarred() ? [...tasks].filter(({ kind }) => kind === 'create') : [];
    // Leavers are archived last, so that two rows are never writing to one carer at once.
    const beforeLeavers = [...tasks].filter(({ row }) => row.kind !== 'archive');
    return [first, beforeLeavers].find(({ length }) => length > 0) ?? [...tasks];
  }

  async function sendAlongsideOthers(task: Task): Promise<void> {
    try {
      if (!stopRules.stop) count(task, await sendRow(task));
    } catch (error) {
      stopRules.stopWith(stopForError(error));
    }
  }

  async function sendRow(task: Task): Promise<UpdateResult> {
    const result: UpdateResult =
      task.kind === 'create'
        ? asUpdateIfThere(task, await createRow(task, context))
        : await updateRow(task, context);
    log.settle([[task.row, result]]);
    if (result.outcome === 'notSent') {
      task.row = { ...(store.rows.at(task.row) ?? task.row), match: task.row.match };
    } else {
      tasks.delete(task);
      if (result.exchange || isWritten(result)) allowance--;
      leftInDoubt ||= result.inDoubt === true && result.retryable === true;
      meter.rowDone();
    }
    if (isWritten(result)) refusalsRunning = 0;
    if (result.stop?.code === 'refused' && !result.inDoubt) {
      tasks.delete(task);
      refused.set(task, result.stop);
      if (++refusalsRunning < MAX_REFUSALS_RUNNING) result.stop = null;
    }
    return result;
  }

  /** A list can miss a carer, whom an upsert then finds only by being refused. Their row stays to be sent. */
  function asUpdateIfThere(task: Task, result: RowResult): RowResult {
    const { existing } = result;
    if (!existing || !context.isUpsert || externalIdOf(existing) !== task.row.externalId) return result;
    const wasJustAdded = store.register.withOneTouchId(store.runs.accountOf(run.id), existing.id)?.wasAdded;
    const record = register.recordLookup(oneTouch.loginKey, existing, store.register.sequence(), false);
    Object.assign(task, { kind: 'update', carer: asPresent(record) });
    if (plan.reading.wasListed && !context.isListed(existing.id) && !wasJustAdded)
      oneTouch.learn({ listOmitsSome: true });
    return { outcome: 'notSent' };
  }

  /** A login that has made such a write in this run was not what OneTouch refused. */
  function settleRefusals(): void {
    const { created, updated } = store.rows.totals({ id: run.id, withRetries: false }).counts;
    for (const [{ kind, row }, stop] of refused) {
      if ((kind === 'create' ? created : updated) === 0) stopRules.stopWith(stop);
      else {
        log.settle([[row, REFUSED_ALONE]]);
        stopRules.count(row.number, REFUSED_ALONE);
      }
    }
  }

  meter.rowsLeft = Math.min(tasks.size, limit);
  while (canGoOn()) {
    if (!areUpdatesBarred()) await sendOneAtATime();
    meter.activity = 'Sending to OneTouch.';
    await pMap(nextTasks().slice(0, allowance), sendAlongsideOthers, { concurrency: MAX_ROWS_IN_FLIGHT });
    stopRules.releaseIfCleared();
  }

  if (!stopRules.stop) settleRefusals();
  if (stopRules.stop) return;
  if (leftInDoubt) stopRules.stopWith(UNAVAILABLE);
  else if (tasks.size > 0) {
    const message = `Stopped after ${counted(run.setup.limit ?? limit, 'row')}, as asked.`;
    stopRules.stopWith({ code: 'limit', message });
  }
}
