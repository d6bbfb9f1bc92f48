import type { CauseCode } from '../contract/causes.ts';
import { type Import, unreadSheets } from '../contract/imports.ts';
import type { JobRun } from '../contract/jobs.ts';
import { describeRun, NO_CHANGES, type Run } from '../contract/runs.ts';
import type { Extraction } from '../contract/sources.ts';
import { counted } from '../contract/words.ts';
import type { StoredAttempt } from '../store/attempt-store.ts';

export type Ending = Pick<JobRun, 'status' | 'summary'> & Partial<StoredAttempt>;

/** Why a run needs a person, the gravest first. */
function causesOf({ stop, counts, failures, notAccepted, deliveries, leavers }: Run): CauseCode[] {
  if (stop) return [stop.code];
  return (
    [
      failures.toRetry > 0 && 'unavailable',
      failures.toFix + counts.held > 0 && 'rows',
      notAccepted > 0 && 'notAccepted',
      deliveries.some(({ problem }) => problem) && 'undelivered',
      leavers.length > 0 && 'leavers',
    ] as const
  ).filter((code) => code !== false);
}

/** Why a run's result files were not saved, once for each destination. */
export function describeUndelivered({ deliveries }: Run): string[] {
  const problems = new Set(deliveries.flatMap(({ problem }) => problem ?? []));
  return problems.size > 0 ? ['The result files were not all saved.', ...problems] : [];
}

export function endingOf(run: Run): Ending {
  const { id, stop, undoing } = run;
  const undelivered = describeUndelivered(run);
  const since =
    run.status === 'running'
      ? 'The run is being carried on now.'
      : undoing && undoing.restored > 0
        ? `The run has since been ${undoing.state === 'undone' ? '' : 'partly '}undone.`
        : [];
  const leavers =
    run.leavers.length > 0
      ? `${counted(run.leavers.length, 'carer has left and is', 'carers have left and are')} still active.`
      : [];
  const summary = [describeRun(run), stop?.message ?? [], undelivered, leavers, since].flat().join(' ');
  const causes = causesOf(run);
  const isUnfinished = stop || run.status === 'running';
  const status = isUnfinished ? 'stopped' : causes.length > 0 ? 'attention' : 'finished';
  return { status, summary, causes, runId: id };
}

/** An attempt's whole summary. It starts with what the job is waiting for, or else with what happened first. */
export function summaryOf(
  { summary, status }: Ending,
  { lead, remarks }: Pick<StoredAttempt, 'lead' | 'remarks'>,
): string {
  if (!lead) return [summary, ...remarks].join(' ');
  if (status === 'waiting') return [summary, 'Before that:', lead, ...remarks].join(' ');
  const whole = summary.startsWith(NO_CHANGES)
    ? summary.replace(NO_CHANGES, lead)
    : `${lead} After that: ${summary}`;
  return [whole, ...remarks].join(' ');
}

export function describeExtraction({ endpoints }: Extraction): string {
  const total = (kind: 'added' | 'changed' | 'removed') =>
    endpoints.reduce((sum, { changes }) => sum + (changes?.[kind] ?? 0), 0);
  return `${counted(total('added'), 'row')} added, ${total('changed')} changed and ${total('removed')} removed.`;
}

/** The job's answers about hidden and struck rows were given for another file, so the summary says that they were used. */
export function describeReading(view: Import): string[] {
  const marked = [
    ['hidden', view.hiddenRowCount, view.hiddenRows],
    ['struck-through', view.struckRowCount, view.struckRows],
  ] as const;
  const answered = marked.flatMap(([how, count, answer]) =>
    count > 0
      ? `${counted(count, `${how} row was`, `${how} rows were`)} ${answer === 'skip' ? 'skipped' : 'included'}.`
      : [],
  );
  const unsent = (view.job?.newColumns ?? []).map(
    (heading) =>
      `The new column “${heading}” is not being sent. To send it, press “See its rows”, then “Save to the job…”.`,
  );
  return [...answered, ...unsent, ...unreadSheets(view.sheets)];
}
