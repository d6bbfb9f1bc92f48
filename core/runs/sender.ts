import pMap from 'p-map';
import type { Stop } from '../contract/runs.ts';
import { counted } from '../contract/words.ts';
import { asPresent } from '../register/people/carer.ts';
import { externalIdOf } from '../register/people/shown-carer.ts';
import { isWritten } from '../store/stored-row.ts';
import { problemOf } from '../system/problems.ts';
import { createRow } from './create-row.ts';
import { inProvingOrder, isSafe, UNPROVED_ROUTE } from './route-proof.ts';
import { type RowContext, rowContext } from './row-context.ts';
import { failedFor, type RowResult } from './row-work.ts';
import { planRun, type RunPlan, type RunSession } from './run-plan.ts';
import { UNAVAILABLE } from './stop-rules.ts';
import type { Task } from './survey.ts';
import { type UpdateResult, updateRow } from './update-row.ts';

const MAX_ROWS_IN_FLIGHT = 8;
/** After this many refusals in a row, it is the login that OneTouch is refusing. */
const MAX_REFUSALS_RUNNING = 3;

const REFUSED_ALONE = failedFor({
  field: null,
  cause: 'not allowed',
  message:
    'OneTouch refused this row without saying why, though it took others. This login may not cover them.',
});

export function stopForError(error: unknown): Stop {
  const { code, message } = problemOf(error);
  return { code: code === 'storage' ? 'storage' : 'interrupted', message };
}

export function describeExcess(changes: number, allowed: number): string {
  return `It would add or change ${counted(changes, 'carer')}, and the job allows ${allowed}.`;
}

/** Sends a run's unsent rows, recording each outcome as it happens. Why it stopped is left with the stop rules. */
export async function sendRows(session: RunSession): Promise<void> {
  const { run, stopRules, store } = session;
  const plan = await planRun(session);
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
    session.log.settle(settled);
  });

  const { maxChanges = Infinity, setAsideProblems } = run.setup;
  const { created, updated } = store.rows.totals({ id: run.id, withRetries: false }).counts;
  const changes = created + updated + tasks.length;
  if (changes > maxChanges)
    stopRules.stopWith({ code: 'maxChanges', message: describeExcess(changes, maxChanges) });
  if (!setAsideProblems)
    stopRules.countKnown(settled.filter(([, { outcome }]) => outcome === 'failed').length);
  if (!stopRules.stop) await sendTasks(session, plan, rowContext(session, plan, isListProof));
}

async function sendTasks(session: RunSession, plan: RunPlan, context: RowContext): Promise<void> {
  const { run, oneTouch, stopRules, meter, log, limit, store, register } = session;
  const tasks = new Set(plan.tasks);
  /**
   * A refusal with no details may be of the login or of one carer, and only other rows can tell. Such a row is set
   * aside, so that it neither fails for the login's fault nor blocks the run at every resume.
   */
  const refused = new Map<Task, Stop>();
  let refusalsRunning = 0;
  let allowance = limit;
  let leftInDoubt = false;
  /** Some row must go alone, so no more are started alongside each other. */
  let isCareNeeded = false;

  const canGoOn = () => !stopRules.stop && tasks.size > 0 && allowance > 0;
  const areUpdatesBarred = () => oneTouch.learnt.omitted === 'emptied' && !run.setup.wholeRecords;

  /** Updates go one at a time, and are read back, until they are known to change the right carer and nothing else. */
  async function sendOneAtATime(): Promise<void> {
    const updates = [...tasks].filter((task) => task.kind === 'update');
    const inOrder = oneTouch.isUpdateProved
      ? updates.filter(({ needsCare }) => needsCare)
      : inProvingOrder(updates, oneTouch.updateForms, plan.listedIds, run.setup.lists);
    let mayRisk = run.setup.trustUpdateRoute;

    for (const task of inOrder) {
      const isProved = oneTouch.isUpdateProved;
      if (!canGoOn() || (isProved && (!task.needsCare || oneTouch.learnt.omitted))) return;
      if (!isProved && !mayRisk && !isSafe(task, oneTouch.updateForms[0], plan.listedIds))
        return stopRules.stopWith(UNPROVED_ROUTE);
      meter.doing('Checking that updates change the right carer and nothing else, one at a time.');
      const { evidence } = await sendRow(task, true);
      if (evidence === 'took') oneTouch.judgeUpdates(true);
      mayRisk ||= evidence === 'addressed';
    }
  }

  function nextTasks(): Task[] {
    // Where updates are going to stop the run, its new carers go first.
    const first = areUpdatesBarred() ? [...tasks].filter(({ kind }) => kind === 'create') : [];
    // Leavers are archived last, so that two rows are never writing to one carer at once.
    const beforeLeavers = [...tasks].filter(({ row }) => row.kind !== 'archive');
    return [first, beforeLeavers].find(({ length }) => length > 0) ?? [...tasks];
  }

  async function sendAlongsideOthers(task: Task): Promise<void> {
    if (stopRules.stop || isCareNeeded) return;
    await sendRow(task, false).catch((error) => stopRules.stopWith(stopForError(error)));
  }

  async function sendRow(task: Task, readBack: boolean): Promise<UpdateResult> {
    const result: UpdateResult =
      task.kind === 'create'
        ? asUpdateIfThere(task, await createRow(task.row, context))
        : await updateRow(task, readBack, context);
    task.needsCare = result.needsCare;
    isCareNeeded ||= result.needsCare === true;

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
    if (result.stop?.code === 'wrongRoute') oneTouch.judgeUpdates(false);
    stopRules.count(task.row.number, result);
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

  meter.begin(Math.min(tasks.size, limit));
  while (canGoOn()) {
    isCareNeeded = false;
    if (!areUpdatesBarred()) await sendOneAtATime();
    meter.doing('Sending to OneTouch.');
    await pMap(nextTasks().slice(0, allowance), sendAlongsideOthers, { concurrency: MAX_ROWS_IN_FLIGHT });
    stopRules.releaseIfCleared();
  }

  if (!stopRules.stop) settleRefusals();
  if (stopRules.stop) return;
  if (leftInDoubt) stopRules.stopWith(UNAVAILABLE);
  else if (tasks.size > 0) {
    const message = `Stopped after ${counted(run.setup.limit ?? limit, 'row')}, as asked. Carry on to send the rest.`;
    stopRules.stopWith({ code: 'limit', message });
  }
}
