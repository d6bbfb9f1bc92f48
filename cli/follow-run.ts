import { SingleBar } from 'cli-progress';
import { ALLOWANCES } from '../core/contract/allowances.ts';
import { NOT_ALL_DONE, NOT_STARTED } from '../core/contract/exit-status.ts';
import { isWaiting } from '../core/contract/plan.ts';
import {
  type Counts,
  OUTCOMES,
  type Outcome,
  type Run,
  type RunRow,
  stillFailed,
} from '../core/contract/runs.ts';
import { counted } from '../core/contract/words.ts';
import { onInterruption } from './interruption.ts';
import { print, say, TO_ACCEPT_LIST } from './report.ts';
import { allPages, type CommandEngine } from './with-engine.ts';

const ROWS_LISTED = 20;

export function describeCounts(counts: Counts): string {
  const word = (outcome: Outcome) => (outcome === 'notSent' ? 'not sent' : outcome);
  return OUTCOMES.filter((outcome) => counts[outcome] > 0)
    .map((outcome) => `${counts[outcome]} ${word(outcome)}`)
    .join(', ');
}

/** Shows progress until the run ends, then reports it and sets the exit status. */
export async function followRun(engine: CommandEngine, start: () => Promise<Run>, more = {}): Promise<void> {
  const started = start();
  const stopListening = onInterruption(async () => {
    say('\nInterrupted.');
    // If it fails to start, that is reported below.
    const run = await started.catch(() => null);
    if (run) await engine.call('runs.stop', { id: run.id, pause: true });
  });
  try {
    await report(engine, await showProgress(engine, await started), more);
  } finally {
    stopListening();
  }
}

async function showProgress(engine: CommandEngine, { id, fixes }: Run): Promise<Run> {
  // Events are about the first run, even while a retry is being sent.
  const { counts } = await engine.ask('runs.get', { id: fixes ?? id });
  const total = OUTCOMES.reduce((sum, outcome) => sum + counts[outcome], 0);
  const bar = new SingleBar({
    format: '{bar} {value}/{total} {left} {activity}',
    barsize: 20,
    clearOnComplete: true,
    linewrap: true,
  });
  bar.start(total, total - counts.notSent, { left: '', activity: '' });
  let said = '';
  const unsubscribe = engine.subscribe((event) => {
    if (event.type !== 'run' || !event.run.progress) return;
    const { activity, secondsLeft } = event.run.progress;
    bar.update(total - event.run.counts.notSent, {
      left: secondsLeft ? `${secondsLeft} s left.` : '',
      activity,
    });
    if (!process.stderr.isTTY && activity !== said) say(activity);
    said = activity;
  });
  try {
    return await engine.ask('runs.wait', { id });
  } finally {
    unsubscribe();
    bar.stop();
  }
}

/** A row's note as the command gives it: "Row 4, Ada Testa (1020): …". */
export function describeNote(
  { row, name, externalId }: Pick<RunRow, 'row' | 'name' | 'externalId'>,
  note: string,
): string {
  return `Row ${row}, ${name ? `${name} (${externalId})` : externalId}: ${note}`;
}

/** All that a run left alone or could not do: its own notes, then its rows'. */
export async function notesOf(engine: CommandEngine, { id, notes, noted }: Run): Promise<string[]> {
  const rows =
    noted > 0 ? await allPages((page) => engine.ask('runs.rows', { id, isNoted: true, ...page })) : [];
  return [...notes, ...rows.flatMap((row) => row.notes.map((note) => describeNote(row, note)))];
}

async function report(engine: CommandEngine, run: Run, more: object): Promise<void> {
  const { id, status, stop, counts, files } = run;
  const notes = await notesOf(engine, run);
  const heldFor = new Set<string>();
  for (const outcome of ['failed', 'held'] as const) {
    const { rows, total } = await engine.ask('runs.rows', { id, outcome, offset: 0, limit: ROWS_LISTED });
    for (const { row, isInSheet, externalId, failure, message, held } of rows) {
      for (const { kind } of held?.holds.filter(isWaiting) ?? []) heldFor.add(kind);
      const which = isInSheet ? `Row ${row}` : `Archiving ${externalId}`;
      if (failure !== 'putRight' && failure !== 'leftOut') say(`${which} ${outcome}: ${message}`);
    }
    if (total > rows.length) say(`…and ${total - rows.length} more ${outcome}.`);
  }
  if (counts.held > 0)
    say(`Decide the held rows in the app, or send them all: muster resume ${id} --send-held`);
  for (const [allowance, kind] of Object.entries(ALLOWANCES))
    if (heldFor.has(kind))
      say(
        `To send only those held for ${allowance.replace('-', ' ')}: muster resume ${id} --allow ${allowance}`,
      );
  if (run.operation === 'create' && run.failures.toFix > 0 && counts.created === 0)
    say('This run only adds carers. To add and update, use --operation upsert.');
  const { toRetry } = run.failures;
  if (toRetry > 0 && !stop)
    say(`OneTouch was down for ${counted(toRetry, 'row')}. To try again: muster resume ${id}`);
  if (run.leftAlone > 0) say(`${counted(run.leftAlone, 'value was', 'values were')} left alone.`);
  if (run.fixes) say(`These rows are now part of run ${run.fixes}, whose counts and undo include them.`);
  for (const note of notes) say(note);
  const written = counts.created + counts.updated;
  const others =
    run.confirmed < written ? ' It reads back only a sample, and cannot see fields that OneTouch hides.' : '';
  if (written > 0)
    say(`Muster read back and confirmed ${run.confirmed} of ${counted(written, 'write')}.${others}`);
  const mended = counts.failed - stillFailed(run);
  if (mended > 0)
    say(`${counted(mended, 'failed row has', 'failed rows have')} since been put right or left out.`);
  const undelivered = run.deliveries.filter(({ problem }) => problem);
  for (const { kind, problem } of undelivered) say(`The file of ${kind} rows was not saved. ${problem}`);

  const isQuestion = stop?.code === 'unprovedRoute';
  const reason = stop && `${stop.message} ${nextStep(run)}`;
  if (reason) say(reason);
  print(
    {
      run: id,
      status,
      ...(reason && { reason }),
      ...(isQuestion && { error: reason }),
      ...(run.fixes && { fixes: run.fixes }),
      counts,
      confirmed: run.confirmed,
      notes,
      files,
      ...more,
    },
    [
      `Run ${id} ${status}: ${describeCounts(counts) || 'nothing to do'}.`,
      ...Object.entries(files).map(([kind, path]) => `The ${kind} rows are in ${path}`),
    ],
  );
  if (isQuestion && written === 0) process.exitCode = NOT_STARTED;
  else if (stop || stillFailed(run) + counts.held + run.notAccepted + undelivered.length > 0)
    process.exitCode = NOT_ALL_DONE;
}

function nextStep({ id, stop, counts }: Run): string {
  if (stop?.code === 'unprovedRoute') return `To go ahead: muster resume ${id} --trust-update-route`;
  if (stop?.code === 'blanksFields') return `To go ahead all the same: muster resume ${id} --whole-records`;
  if (stop?.code === 'fewerCarers') return `${TO_ACCEPT_LIST} To carry on: muster resume ${id}`;
  if (stop?.code === 'wrongRoute')
    return `With --base-url, give the path as --route NAME=PATH. To carry on: muster resume ${id}`;
  const limit = stop?.code === 'maxErrors' ? 'The limit is set by --max-errors. ' : '';
  return `${limit}${counts.notSent > 0 || !limit ? `To carry on: muster resume ${id}` : ''}`.trim();
}
