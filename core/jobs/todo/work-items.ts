import { describeAttempt, type JobRun } from '../../contract/jobs.ts';
import type { TodoItem, TodoKind } from '../../contract/todo.ts';
import { counted } from '../../contract/words.ts';
import { UNFINISHED_ERASURE, unfinishedErasures } from '../../register/history/erasures.ts';
import { dayOf } from '../../register/people/leavings.ts';
import { notOvertaken } from '../../runs/later-work.ts';
import { restoreNote } from '../../safekeeping/restore.ts';
import { NOTICE_DAYS, REMOVAL_OWED } from '../../safekeeping/retention.ts';
import type { StoredJob } from '../../store/job-store.ts';
import { scopeOf } from '../../store/run-store.ts';
import { missingFrom, scheduleWarning } from '../job-checks.ts';
import { describeUndelivered } from '../job-endings.ts';
import type { JobRunner } from '../job-runner.ts';
import type { JobServices } from '../job-services.ts';
import { describeLate } from '../job-standing.ts';
import { inWords } from '../messages/message.ts';
import { nextRunOf } from '../scheduler.ts';
import { todoItem } from './item.ts';

/** A schedule's time may pass while a run goes, or just before Muster starts. */
const GRACE_MS = 60 * 60_000;
const MOST_RUNS = 100;

/** A job that will try again by itself needs nobody yet. */
function isRetrying(last: JobRun | null): boolean {
  return Boolean(last?.retryAt && last.isPassing);
}

/** What is wrong with a job, if anything, without what went well. A run that stopped, and its rows, have their own items. */
function troubleOf(job: StoredJob, last: JobRun, { store, writer }: JobServices): string {
  if (last.status === 'waiting') return describeAttempt(last);
  if (!last.causes?.includes('undelivered')) return last.untold.join(' ');
  const undelivered =
    last.runId && store.runs.find(last.runId) ? describeUndelivered(writer.get(last.runId)) : [];
  return [...undelivered, ...describeLate(job, last, store), ...last.untold].join(' ');
}

export function jobItems(runner: JobRunner, services: JobServices): TodoItem[] {
  return services.store.jobs.all().flatMap((job) => {
    const { name, connectionId, input } = job.settings;
    const item = (kind: TodoKind, message: string, ...facts: unknown[]) =>
      todoItem(kind, [job.id, message, ...facts], {
        name,
        message,
        brief: kind === 'job' ? 'The job’s card, below, says what to do.' : undefined,
        jobId: job.id,
        connectionId: connectionId ?? undefined,
      });
    const isDropped = input.kind === 'dropped';
    const missing = isDropped ? [] : missingFrom(job.settings, services);
    if (missing.length > 0) return item('job', `This job cannot run yet. ${missing.join(' ')}`);
    const [last, due] = [runner.lastRunOf(job), nextRunOf(job, services)];
    const trouble = last && !isRetrying(last) && troubleOf(job, last, services);
    if (trouble) return item('job', trouble, job.latestRunId);
    const warning = scheduleWarning(job, services);
    if (warning) return item('job', warning);
    if (!due || last?.status === 'running' || services.clock.now().getTime() - due.getTime() < GRACE_MS)
      return [];
    const advice = isDropped
      ? 'Drop the next file on Home.'
      : 'A job runs only while Muster is open. Run the job now.';
    return item('overdue', `This job was due on ${inWords(due)}. ${advice}`);
  });
}

/** Runs with rows still to send. A row counts only if no later work has dealt with its carer. */
export function runItems(runner: JobRunner, { writer, store }: JobServices): TodoItem[] {
  writer.running();
  return store.runs.withRowsToSend(MOST_RUNS).flatMap((stored) => {
    const job = store.jobs.find(stored.setup.jobId ?? '');
    const last = job ? runner.lastRunOf(job) : null;
    if (isRetrying(last)) return [];
    const { id: runId, fileName, undoes, connection, stop, canCarryOn } = writer.get(stored.id);
    const rows = store.rows
      .withOutcome(scopeOf(stored), ['notSent', 'failed'])
      .filter(({ state }) => state === 'toSend' || state === 'toRetry');
    const left = notOvertaken(rows, stored, store).length;
    if (!canCarryOn || stop?.code === 'asked' || left === 0) return [];
    const rest = `${counted(left, 'row is', 'rows are')} still to send.`;
    const message = `${stop?.message ?? 'OneTouch was down.'} ${rest}`;
    const brief = last?.runId === runId ? rest : undefined;
    const name = undoes ? `Undo of ${fileName}` : fileName;
    return todoItem('unsent', [runId, left], { name, message, brief, runId, connectionId: connection.id });
  });
}

/** An import that a later one has overtaken counts as dismissed. A run's rejected rows have items of their own. */
export function importItems({ imports }: JobServices): TodoItem[] {
  return imports.list().flatMap(({ id, fileName, openedAt, fixes, isOvertaken, warnedAt, isAged }) => {
    if (fixes) return [];
    const isWarned = Boolean(warnedAt) && !isAged;
    const message = [
      `You began this import on ${inWords(openedAt)}, and did not send it.`,
      isWarned &&
        `Muster will remove its bank, NI and PPS values within about ${NOTICE_DAYS} days, when they are too old to keep.`,
      isAged && 'Its bank, NI and PPS values have been removed.',
      isOvertaken
        ? 'A later import had the same carers, so discard this import.'
        : 'Continue the import, or discard it.',
    ]
      .filter(Boolean)
      .join(' ');
    // The warning is news even to somebody who has dismissed the import.
    return todoItem('unfinishedImport', [id, isWarned], {
      name: fileName,
      message,
      importId: id,
      isDismissed: isOvertaken === true && !isWarned,
    });
  });
}

export function safekeepingItems(isKeyInKeychain: boolean, services: JobServices): TodoItem[] {
  const { store, clock } = services;
  const { backsUpDaily, lastBackup, lastGoodBackup, keySavedAt, restored, isRemovalOwed } =
    store.settings.all();
  const today = dayOf(clock.now());
  const items: TodoItem[] = [];
  const tell = (name: string, message: string, since: string) =>
    items.push(todoItem('safekeeping', [name, since], { name, message }));
  if (unfinishedErasures(services).length > 0) tell('Erasure', UNFINISHED_ERASURE, today);
  if (isRemovalOwed) tell('Bank, NI and PPS values', REMOVAL_OWED, today);
  if (restored) tell('Restore', restoreNote(restored), restored.at);
  if (backsUpDaily && lastBackup?.problem) {
    const lastGood = lastGoodBackup ? ` The last good backup was made on ${inWords(lastGoodBackup.at)}.` : '';
    const message = `The daily backup was not made. ${lastBackup.problem}${lastGood}`;
    items.push(todoItem('backup', [lastBackup.at.slice(0, 10)], { name: 'Daily backup', message }));
  }
  if (isKeyInKeychain && !keySavedAt && store.connections.all().length > 0) {
    const message =
      'If this computer or its keychain is lost, only the recovery key opens Muster’s data and backups. Save the key somewhere safe.';
    // Dismissing it puts it off for one day.
    items.push(todoItem('recoveryKey', [today], { name: 'Recovery key', message }));
  }
  return items;
}
