import type { SourceSecrets } from '../../core/contract/connector.ts';
import type { Job } from '../../core/contract/jobs.ts';
import { refuse } from '../../core/contract/result.ts';
import { describeSchedule } from '../../core/contract/schedule.ts';
import { unlockFromEnvironment } from '../choose-connection.ts';
import { environmentSecrets } from '../choose-source.ts';
import { onInterruption } from '../interruption.ts';
import { columns, NOT_ALL_DONE, print, say } from '../report.ts';
import { type CommandEngine, withEngine } from '../with-engine.ts';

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
    const sourceSecrets = await secretsFromEnvironment(engine, job);

    let runId: string | null = null;
    engine.subscribe((event) => {
      if (event.type !== 'job' || event.run.status !== 'running') return;
      runId = event.run.runId;
      say(event.run.summary);
    });
    const stopListening = onInterruption(() =>
      runId ? engine.call('runs.stop', { id: runId, pause: true }) : engine.close(),
    );
    const ended = await engine
      .ask('jobs.run', { id: job.id, allowMoreChanges, sourceSecrets })
      .finally(stopListening);

    const run = ended.runId ? await engine.ask('runs.get', { id: ended.runId }) : null;
    const isDone = ended.status === 'finished' || ended.status === 'attention';
    const summary = ended.hasTooManyChanges
      ? `${ended.summary} To go ahead, add --allow-more-changes.`
      : ended.summary;
    const counts = run?.counts ?? { created: 0, updated: 0, unchanged: 0, held: 0, failed: 0, notSent: 0 };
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
    if (ended.status !== 'finished') process.exitCode = NOT_ALL_DONE;
  });
}

/**
 * The environment supplies what the keychain lacks. A job can sign in to two services, and neither may be sent
 * the other's secret: if both need one, the user name and password are OneTouch's and the rest are the source's.
 */
async function secretsFromEnvironment(
  engine: CommandEngine,
  { input, connectionId }: Job,
): Promise<SourceSecrets | undefined> {
  const connection = (await engine.ask('connections.list', {})).find(
    ({ id }) => id === connectionId && input.kind !== 'source',
  );
  const source = (await engine.ask('sources.list', {})).find(
    ({ id }) => 'sourceId' in input && id === input.sourceId,
  );
  const connectionNeeds = connection?.secret === 'missing';
  const sourceNeeds = source?.secrets === 'missing';

  if (connectionNeeds) await unlockFromEnvironment(engine, connection, { passwordOnly: sourceNeeds });
  if (!sourceNeeds) return undefined;
  const secrets = await environmentSecrets(engine, source.connector);
  return connectionNeeds ? { ...secrets, username: secrets.token, password: undefined } : secrets;
}
