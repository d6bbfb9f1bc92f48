import { CAUSES } from '../contract/causes.ts';
import { FIELDS } from '../contract/fields.ts';
import { Refusal, refuse } from '../contract/result.ts';
import { describeCarried } from '../contract/review.ts';
import { describeRun, runOptionsSchema } from '../contract/runs.ts';
import { listsLacking } from '../imports/job-memory.ts';
import { matchByName } from '../imports/value-matches.ts';
import { problemOf } from '../system/problems.ts';
import type { AttemptSteps } from './attempt-steps.ts';
import { finishEarlierRun } from './earlier-run.ts';
import { missingFrom } from './job-checks.ts';
import { describeExtraction, describeReading, type Ending, endingOf, summaryOf } from './job-endings.ts';
import type { JobImport } from './job-imports.ts';

const NO_ROWS: Ending = { status: 'finished', summary: 'There were no rows to send.' };

/** One go at a job, with nobody watching. It waits, before writing, wherever a person ought to look first. It never rejects. */
export async function takeAttempt(steps: AttemptSteps): Promise<Ending> {
  const ending = await runSteps(steps).catch((error) => endingAt(error, steps));
  const { job, services, runId, remarks, lead } = steps;
  const unsent =
    job.settings.input.kind === 'source' ? [] : 'None of the job’s latest rows was sent to OneTouch.';
  const tally = steps.tally.concat(runId ? describeRun(services.writer.get(runId)) : unsent);
  return { ...ending, tally, remarks, lead, summary: summaryOf(ending, steps) };
}

function endingAt(error: unknown, { services, ending, runId, why, lead }: AttemptSteps): Ending {
  const problem = problemOf(error);
  const cause = services.closing.aborted
    ? 'interrupted'
    : ending.aborted
      ? 'cancelled'
      : (problem.cause ?? problem.code);
  const message = ending.aborted ? CAUSES[cause].what : problem.message;
  if (runId) return { status: 'stopped', summary: message, causes: [cause] };
  const summary = `${message} Nothing ${lead ? 'more ' : ''}was sent.`;
  const hasTooManyChanges = cause === 'tooManyChanges';
  return { status: 'waiting', summary, causes: [cause], hasTooManyChanges, ...why };
}

async function runSteps(steps: AttemptSteps): Promise<Ending> {
  const { settings } = steps.job;
  const { input } = settings;
  const missing = missingFrom(settings, steps.services);
  if (missing.length > 0) refuse('invalid', `The job cannot run yet. ${missing.join(' ')}`);
  const unfinished = await finishEarlierRun(steps);
  if (unfinished) return endingOf(unfinished);
  const extraction = 'sourceId' in input ? await steps.readSource(input.sourceId, 'incremental') : null;
  if (extraction && input.kind === 'source')
    return { status: 'finished', summary: describeExtraction(extraction) };

  const isPartial = extraction?.endpoints.some(({ mode }) => mode !== 'full');
  const ending = await importRows(steps, !isPartial);
  if (ending || !extraction) return ending ?? NO_ROWS;
  // Only a full run shows that a hire has been deleted, and nobody can be taken out of OneTouch again.
  await steps.readSource(extraction.sourceId, 'full');
  return (await importRows(steps, true)) ?? NO_ROWS;
}

/** Returns null, with nothing sent, if the rows would add a carer and `mayAdd` is false. */
function importRows(steps: AttemptSteps, mayAdd: boolean): Promise<Ending | null> {
  return steps.withRows(async (rows) => {
    if (!rows) return NO_ROWS;
    const view = await rows.opened.view();
    const ending = await steps.withAccount(() => send(steps, rows, mayAdd));
    if (ending) steps.remarks.push(...describeReading(view));
    return ending;
  });
}

async function send(
  steps: AttemptSteps,
  { opened, file }: JobImport,
  mayAdd: boolean,
): Promise<Ending | null> {
  const { store, imports } = steps.services;
  const { id: jobId, settings, matches, unlisted } = steps.job;
  const signal = steps.ending;
  steps.begin('Working out what has changed.');
  const { lists, carers } = await steps.inTurn(() => opened.plan(settings.requestsPerSecond, false, signal));
  // The rows must be checked against the account as well as they usually are.
  const lost = listsLacking((await opened.view()).mapping, lists).find((field) => !unlisted.includes(field));
  if (lost || !carers.wasListed) {
    const list = lost ? `${FIELDS[lost].label} list` : 'list of carers';
    refuse('account', `OneTouch’s ${list} could not be read, so the rows could not be checked against it.`);
  }
  await matchByName(opened, matches, store);

  const { id } = opened.summary;
  const options = runOptionsSchema.parse({ ...settings, setAsideProblems: true });
  const maxChanges = steps.options.allowMoreChanges ? undefined : settings.maxChanges;
  const alongside = () => store.jobs.intend(jobId, id, file?.sent ?? null);
  if (settings.archivesLeaversAs) {
    const externalIds = (await opened.rows('leavers')).flatMap(
      ({ leftOn, isArchivedByRow, wasArchived, externalId }) =>
        leftOn && externalId && !isArchivedByRow && !wasArchived ? externalId : [],
    );
    await opened.choose({ archive: { statusId: settings.archivesLeaversAs, externalIds } });
  }
  const review = await opened.rows('review');
  if (!mayAdd && review.plan?.counts.new) return null;
  const run = await steps
    .inTurn(() => imports.send(id, options, { maxChanges, signal, alongside }))
    .catch((error) =>
      error instanceof Refusal && error.problem.code === 'noRows' ? null : Promise.reject(error),
    );
  steps.remarks.push(...describeCarried(review));
  return run ? endingOf(await steps.follow(id, 'Sending to OneTouch.')) : NO_ROWS;
}
