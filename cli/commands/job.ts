import type { Connection } from '../../core/contract/connections.ts';
import { SECRETS_OF, type SourceSecrets } from '../../core/contract/connector.ts';
import type { Job } from '../../core/contract/jobs.ts';
import { refuse } from '../../core/contract/result.ts';
import { describeSchedule } from '../../core/contract/schedule.ts';
import { onInterruption } from '../interruption.ts';
import { columns, NOT_ALL_DONE, NOT_STARTED, print, say } from '../report.ts';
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
    const couldNotStart = ended.status === 'waiting' && !wasInterrupted && job.input.kind !== 'source';
    if (ended.status !== 'finished') process.exitCode = couldNotStart ? NOT_STARTED : NOT_ALL_DONE;
  });
}

/**
 * A job can sign in to two services, and neither may be sent the other's secret. Who gets what never depends on
 * the keychain, which may list a secret that it cannot give, as under cron.
 */
async function secretsFromEnvironment(
  engine: CommandEngine,
  { input, connectionId }: Job,
): Promise<SourceSecrets | undefined> {
  const { env } = process;
  const connections = (await engine.ask('connections.list', {})).filter(({ practice }) => !practice);
  const sources = await engine.ask('sources.list', {});
  const auth = sources.find(({ id }) => 'sourceId' in input && id === input.sourceId)?.connector.auth;
  const readFrom = connections.find(
    ({ id, name }) =>
      auth?.type === 'oneTouch' &&
      (id === auth.connection || name.toLowerCase() === auth.connection?.toLowerCase()),
  );
  const account = input.kind === 'source' ? readFrom : connections.find(({ id }) => id === connectionId);
  const plain = { username: env.MUSTER_USERNAME, password: env.MUSTER_PASSWORD, token: env.MUSTER_TOKEN };
  const own = {
    username: env.MUSTER_SOURCE_USERNAME,
    password: env.MUSTER_SOURCE_PASSWORD,
    token: env.MUSTER_SOURCE_TOKEN,
  };

  const needs = auth ? SECRETS_OF[auth.type].needs : [];
  const mayTakeToken = needs.includes('token') || needs.includes('username');
  const isTokenOneTouchs = account?.signIn === 'token';
  if (isTokenOneTouchs && mayTakeToken && plain.token && !own.token && !own.username) {
    refuse(
      'invalid',
      'MUSTER_TOKEN could be for OneTouch or for the source. Put the source’s in MUSTER_SOURCE_TOKEN.',
    );
  }
  if (account) await signIn(engine, account, plain);
  if (readFrom && readFrom !== account) await signIn(engine, readFrom, own);
  if (needs.length === 0) return undefined;

  const isOneTouchUser = connections.some(
    ({ username }) => username.toLowerCase() === plain.username?.toLowerCase(),
  );
  const login = own.username || account || isOneTouchUser || !plain.username ? own : plain;
  const token = own.token || (isTokenOneTouchs ? undefined : plain.token);
  return {
    // Basic sign-in takes a token as its key or, beside a user name, as its password.
    username: login.username || token,
    password: login.password || (login.username && token),
    token,
    clientSecret: env.MUSTER_CLIENT_SECRET,
    refreshToken: env.MUSTER_REFRESH_TOKEN,
  };
}

/** A connection takes only the kind of secret that it was saved with. */
async function signIn(engine: CommandEngine, connection: Connection, given: SourceSecrets): Promise<void> {
  const { id, signIn } = connection;
  const secret = given[signIn];
  const username = signIn === 'password' ? given.username || connection.username : '';
  if (secret) await engine.ask('connections.signInAs', { id, signIn, username, secret });
}
