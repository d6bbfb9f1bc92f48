import type { Connection, ConnectionSettings } from '../core/contract/connections.ts';
import { type Auth, SECRETS_OF, type SourceSecrets } from '../core/contract/connector.ts';
import type { Job } from '../core/contract/jobs.ts';
import { refuse } from '../core/contract/result.ts';
import type { Run } from '../core/contract/runs.ts';
import type { CommandEngine } from './with-engine.ts';

// One shell may hold the secrets of OneTouch and of a source, and neither may be sent the other's. Who gets what
// never depends on the keychain, which may list a secret that it cannot give, as under cron.

const { env } = process;
/** For OneTouch or for a source. */
const SHARED = { username: env.MUSTER_USERNAME, password: env.MUSTER_PASSWORD, token: env.MUSTER_TOKEN };
const SOURCE_ONLY = {
  username: env.MUSTER_SOURCE_USERNAME,
  password: env.MUSTER_SOURCE_PASSWORD,
  token: env.MUSTER_SOURCE_TOKEN,
};

export const FILE_PASSWORD = env.MUSTER_FILE_PASSWORD || undefined;

type Credentials = Pick<ConnectionSettings, 'signIn' | 'username'> & { secret: string };

/** A password is preferred, since a token can expire in the middle of a run. */
export function oneTouchCredentials(usualUsername = ''): Credentials | null {
  const { password, token } = SHARED;
  const username = SHARED.username || usualUsername;
  if (username && password) return { signIn: 'password', username, secret: password };
  return token ? { signIn: 'token', username: '', secret: token } : null;
}

/**
 * Has a connection sign in with the environment's secret, if there is one, for this process only. Only a connection with no
 * secret of its own may change between password and token: otherwise the other kind is probably a source's.
 */
export async function unlockConnection(engine: CommandEngine, connection: Connection): Promise<void> {
  if (connection.practice) return;
  if (connection.secret !== 'missing') return signInAsSaved(engine, connection, SHARED);
  const credentials = oneTouchCredentials(connection.username);
  if (credentials) await engine.ask('connections.signInAs', { id: connection.id, ...credentials });
}

/** Returns the connection to use, where the environment names the user of another at the run's address. */
export async function unlockRun(engine: CommandEngine, run: Run): Promise<string | undefined> {
  const connections = await ownConnections(engine);
  const own = connections.find(({ id }) => id === run.connection.id);
  const isNamed = ({ baseUrl, username }: Connection) =>
    baseUrl === own?.baseUrl && username.toLowerCase() === SHARED.username?.toLowerCase();
  const other = own?.username && !isNamed(own) && SHARED.password ? connections.find(isNamed) : undefined;
  const connection = other ?? own;
  if (connection) await unlockConnection(engine, connection);
  // A run that was killed has not yet said where its result files go.
  await unlockByName(
    engine,
    (await engine.ask('destinations.list', {})).map(({ id }) => id),
  );
  return other?.id;
}

/** “Head office” has MUSTER_DESTINATION_HEAD_OFFICE. Two names that give one variable would get each other's secret. */
function secretNamed(
  prefix: string,
  { name }: { name: string },
  all: { name: string }[],
): string | undefined {
  const variableOf = (one: string) =>
    `MUSTER_${prefix}_${one
      .toUpperCase()
      .replace(/[^A-Z\d]+/g, '_')
      .replace(/^_|_$/g, '')}`;
  const variable = variableOf(name);
  const twin = all.find((other) => other.name !== name && variableOf(other.name) === variable);
  if (env[variable] && twin)
    refuse('invalid', `${variable} could be for “${name}” or “${twin.name}”. Rename one of them.`);
  return env[variable] || undefined;
}

/** Gives each of these destinations and channels the secret that the environment has under its name. */
async function unlockByName(engine: CommandEngine, ids: (string | undefined)[]): Promise<void> {
  const destinations = await engine.ask('destinations.list', {});
  for (const destination of destinations.filter(({ id }) => ids.includes(id))) {
    const secret = secretNamed('DESTINATION', destination, destinations);
    const passphrase = secretNamed('PASSPHRASE', destination, destinations);
    if (secret) await engine.ask('destinations.unlock', { id: destination.id, secret, passphrase });
  }
  const channels = await engine.ask('channels.list', {});
  for (const channel of channels.filter(({ id }) => ids.includes(id))) {
    const secret = secretNamed('CHANNEL', channel, channels);
    if (secret) await engine.ask('channels.unlock', { id: channel.id, secret });
  }
}

/** Returns the secrets for a source that is run alone. A OneTouch source's go to its connection instead. */
export async function unlockSource(engine: CommandEngine, auth: Auth): Promise<SourceSecrets> {
  const connections = await ownConnections(engine);
  const readFrom = connectionOf(auth, connections);
  if (readFrom) await unlockConnection(engine, readFrom);
  return sourceSecrets(connections);
}

/** Unlocks a job's connections, destinations and channels, and returns the secrets for its source. */
export async function unlockJob(
  engine: CommandEngine,
  { input, connectionId, failedFile, writtenFile, channelIds }: Job,
): Promise<SourceSecrets | undefined> {
  const connections = await ownConnections(engine);
  const sources = await engine.ask('sources.list', {});
  const auth = sources.find(({ id }) => 'sourceId' in input && id === input.sourceId)?.connector.auth;
  const readFrom = connectionOf(auth, connections);
  const account = input.kind === 'source' ? readFrom : connections.find(({ id }) => id === connectionId);

  const needs = auth ? SECRETS_OF[auth.type].needs : [];
  const couldBothTakeToken =
    account?.signIn === 'token' && (needs.includes('token') || needs.includes('username'));
  if (couldBothTakeToken && SHARED.token && !SOURCE_ONLY.token && !SOURCE_ONLY.username) {
    refuse(
      'invalid',
      'MUSTER_TOKEN could be for OneTouch or for the source. Put the source’s in MUSTER_SOURCE_TOKEN.',
    );
  }
  await unlockByName(engine, [failedFile?.destinationId, writtenFile?.destinationId, ...channelIds]);
  if (account) await signInAsSaved(engine, account, SHARED);
  if (readFrom && readFrom !== account) await signInAsSaved(engine, readFrom, SOURCE_ONLY);
  return needs.length > 0 ? sourceSecrets(connections, account) : undefined;
}

/** `account` is the connection that the same command signs in to, if there is one. */
function sourceSecrets(connections: Connection[], account?: Connection): SourceSecrets {
  const isOneTouchUser = connections.some(
    ({ username }) => username.toLowerCase() === SHARED.username?.toLowerCase(),
  );
  const login = SOURCE_ONLY.username || account || isOneTouchUser || !SHARED.username ? SOURCE_ONLY : SHARED;
  const token = SOURCE_ONLY.token || (account?.signIn === 'token' ? undefined : SHARED.token);
  return {
    // Basic sign-in takes a token as its key or, beside a username, as its password.
    username: login.username || token,
    password: login.password || (login.username && token),
    token,
    clientSecret: env.MUSTER_CLIENT_SECRET,
    refreshToken: env.MUSTER_REFRESH_TOKEN,
  };
}

/** Gives a connection only the kind of secret that it was saved with. */
async function signInAsSaved(
  engine: CommandEngine,
  connection: Connection,
  given: SourceSecrets,
): Promise<void> {
  const { id, signIn } = connection;
  const secret = given[signIn];
  const username = signIn === 'password' ? given.username || connection.username : '';
  if (secret) await engine.ask('connections.signInAs', { id, signIn, username, secret });
}

async function ownConnections(engine: CommandEngine): Promise<Connection[]> {
  return (await engine.ask('connections.list', {})).filter(({ practice }) => !practice);
}

function connectionOf(auth: Auth | undefined, connections: Connection[]): Connection | undefined {
  if (auth?.type !== 'oneTouch') return undefined;
  return connections.find(
    ({ id, name }) => id === auth.connection || name.toLowerCase() === auth.connection?.toLowerCase(),
  );
}
