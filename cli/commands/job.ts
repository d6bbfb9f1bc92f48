import { jobExitStatus } from '../../core/contract/exit-status.ts';
import { refuse } from '../../core/contract/result.ts';
import { noCounts } from '../../core/contract/runs.ts';
import { describeSchedule } from '../../core/contract/schedule.ts';
import { unlockJob } from '../environment-secrets.ts';
import { onInterruption } from '../interruption.ts';
import { columns, print, say } from '../report.ts';
import { withEngine } from '../with-engine.ts';

export function listJobs({ json }: { json?: boolean }): Promise<void> {
  return withEngine(async (engine) => {
    const jobs = (await engine.ask('jobs.list', {})).map(({ name, schedule, nextRunAt, lastRun }) => ({
      name,
      schedule: schedule && describeSchedule(schedule),
      nextRunAt,
      lastRun,
    }));
    const table = columns([
      ['Job', 'Schedule', 'Last run'],
      ...jobs.map(({ name, schedule, lastRun }) => [
        name,
        schedule ?? 'None',
        lastRun?.summary ?? 'Never run.',
      ]),
    ]);
    print(json, { jobs }, jobs.length > 0 ? table : ['No jobs yet. Save one from an import in the app.']);
  });
}

export function runJob(
  name: string,
  { json, allowMoreChanges }: { json?: boolean; allowMoreChanges?: boolean },
): Promise<void> {
  return withEngine(async (engine) => {
    const jobs = await engine.ask('jobs.list', {});
    const job =
      jobs.find((one) => one.name.toLowerCase() === name.toLowerCase()) ??
      refuse(
        'notFound',
        `There is no job “${name}”. Saved jobs: ${jobs.map((one) => one.name).join(', ') || 'none'}.`,
      );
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
      .ask('jobs.run', { id: job.id, allowMoreChanges, sourceSecrets })
      .finally(stopListening);

    const run = ended.runId ? await engine.ask('runs.get', { id: ended.runId }) : null;
    const isDone = ended.status === 'finished' || ended.status === 'attention';
    const summary = ended.hasTooManyChanges
      ? `${ended.summary} To go ahead, add --allow-more-changes.`
      : ended.summary;
    const counts = run?.counts ?? noCounts();
    const why = isDone ? {} : { reason: summary, error: summary };
    if (!isDone) say(summary);
    print(
      json,
      {
        job: job.name,
        run: ended.runId,
        status: isDone ? 'finished' : 'stopped',
        ...why,
        counts,
        deliveries: run?.deliveries ?? [],
      },
      isDone ? [summary] : [],
    );
    process.exitCode = jobExitStatus(job, ended, wasInterrupted);
  });
}
