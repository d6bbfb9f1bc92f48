import { basename } from 'node:path';
import { jobExitStatus } from '../../core/contract/exit-status.ts';
import { describeAttempt, type Job } from '../../core/contract/jobs.ts';
import type { Allowance } from '../../core/contract/plan.ts';
import { refuse } from '../../core/contract/result.ts';
import { noCounts } from '../../core/contract/runs.ts';
import { describeSchedule } from '../../core/contract/schedule.ts';
import { findNamed } from '../../core/system/collections.ts';
import { FILE_PASSWORD, unlockJob } from '../environment-secrets.ts';
import { notesOf } from '../follow-run.ts';
import { onInterruption } from '../interruption.ts';
import { readBytes } from '../open-sheet.ts';
import { columns, localTime, print, say, TO_GO_AHEAD } from '../report.ts';
import type { CommandEngine } from '../with-engine.ts';

type RunJobOptions = { allowMoreChanges?: boolean; allow?: (Allowance | 'fewer-records')[]; file?: string };

export async function listJobs(engine: CommandEngine): Promise<void> {
  const jobs = (await engine.ask('jobs.list', {})).map(
    ({ name, schedule, isPaused, nextRunAt, lastRun }) => ({
      name,
      paused: isPaused,
      schedule: schedule && describeSchedule(schedule),
      nextRunAt,
      lastRun,
    }),
  );
  const table = columns([
    ['Job', 'Schedule', 'Last run'],
    ...jobs.map(({ name, schedule, paused, lastRun }) => [
      name,
      paused ? 'Paused' : (schedule ?? 'None'),
      lastRun ? describeAttempt(lastRun) : 'Never run.',
    ]),
  ]);
  print({ jobs }, jobs.length > 0 ? table : ['No jobs yet. Sending a file in the app makes one.']);
}

async function jobNamed(engine: CommandEngine, name: string): Promise<Job> {
  const jobs = await engine.ask('jobs.list', {});
  const names = jobs.map((one) => one.name).join(', ') || 'none';
  return findNamed(jobs, name) ?? refuse('notFound', `There is no job “${name}”. Saved jobs: ${names}.`);
}

export async function listAttempts(engine: CommandEngine, name: string | undefined): Promise<void> {
  const jobId = name === undefined ? undefined : (await jobNamed(engine, name)).id;
  const { rows } = await engine.ask('jobs.attempts', { jobId, offset: 0, limit: 1000 });
  const lines = rows.map((one) => [localTime(one.startedAt), one.jobName, one.status, describeAttempt(one)]);
  print(
    { attempts: rows },
    rows.length > 0 ? columns([['Started', 'Job', 'Status', 'Result'], ...lines]) : ['No job has run yet.'],
  );
}

export const pauseJob = (engine: CommandEngine, name: string) => setPaused(engine, name, true);
export const resumeJob = (engine: CommandEngine, name: string) => setPaused(engine, name, false);

async function setPaused(engine: CommandEngine, name: string, isPaused: boolean): Promise<void> {
  const job = await jobNamed(engine, name);
  await engine.ask('jobs.setPaused', { id: job.id, isPaused });
  print({ job: job.name, paused: isPaused }, [
    `“${job.name}” is ${isPaused ? 'paused' : 'no longer paused'}.`,
  ]);
}

export async function runJob(
  engine: CommandEngine,
  name: string,
  { allowMoreChanges, allow, file }: RunJobOptions,
): Promise<void> {
  const job = await jobNamed(engine, name);
  const isDropped = job.input.kind === 'dropped';
  if (isDropped && file === undefined && !job.isPaused)
    refuse('invalid', `“${job.name}” reads a file that you give it each time. Add --file FILE.`);
  const dropped =
    file !== undefined && isDropped ? { fileName: basename(file), bytes: await readBytes(file) } : undefined;
  if (file !== undefined && !dropped && !job.isPaused)
    await engine.ask('jobs.chooseFile', { id: job.id, name: file });
  const sourceSecrets = await unlockJob(engine, job);

  let said = '';
  engine.subscribe((event) => {
    if (event.type !== 'job' || event.run.status !== 'running' || event.run.summary === said) return;
    said = event.run.summary;
    say(said);
  });
  let wasInterrupted = false;
  const stopListening = onInterruption(() => {
    wasInterrupted = true;
    say('\nStopping, once the requests under way have finished.');
    void engine.call('jobs.stop', { id: job.id });
  });
  const ended = await engine
    .ask('jobs.run', {
      id: job.id,
      isUnattended: true,
      allowMoreChanges,
      allow: allow?.filter((name) => name !== 'fewer-records'),
      allowsFewer: allow?.includes('fewer-records'),
      sourceSecrets,
      file: dropped,
      filePassword: FILE_PASSWORD,
    })
    .finally(stopListening);

  const run = ended.runId ? await engine.ask('runs.get', { id: ended.runId }) : null;
  const isDone = ended.status === 'finished' || ended.status === 'attention';
  const summary = [
    describeAttempt(ended),
    ...(ended.causes ?? []).flatMap((cause) => TO_GO_AHEAD[cause] ?? []),
    ...(ended.fileChoices.length > 0
      ? [`Add --file with ${ended.fileChoices.map((one) => `“${one}”`).join(' or ')}.`]
      : []),
  ].join(' ');
  const counts = run?.counts ?? noCounts();
  const why = isDone ? {} : { reason: summary, error: summary };
  const notes = run ? await notesOf(engine, run) : [];
  for (const note of notes) say(note);
  if (!isDone) say(summary);
  if (run && counts.held + run.failures.toFix > 0)
    say('To see the rows that are held or to fix: muster todo');
  print(
    {
      job: job.name,
      run: ended.runId,
      file: ended.fileName,
      notes: [...ended.untold, ...notes],
      status: isDone ? 'finished' : 'stopped',
      ...why,
      counts,
      deliveries: run?.deliveries ?? [],
    },
    isDone ? [summary] : [],
  );
  process.exitCode = jobExitStatus(job, ended, wasInterrupted);
}
