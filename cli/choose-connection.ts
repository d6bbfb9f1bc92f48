import {
  type Connection,
  type ConnectionSettings,
  PRACTICE_CONNECTION_ID,
  ROUTE_NAMES,
} from '../core/contract/connections.ts';
import { refuse } from '../core/contract/result.ts';
import type { Run } from '../core/contract/runs.ts';
import { splitOption } from './mapping-options.ts';
import type { CommandEngine } from './with-engine.ts';

export interface AccountOptions {
  practice?: boolean;
  connection?: string;
  baseUrl?: string;
  key?: ConnectionSettings['key'];
  route?: string[];
}

type Credentials = Pick<ConnectionSettings, 'signIn' | 'username'> & { secret: string };

/** A password is preferred, since a token can expire in the middle of a run. */
function environmentCredentials(usualUsername = ''): Credentials | null {
  const { MUSTER_USERNAME, MUSTER_PASSWORD: password, MUSTER_TOKEN: token } = process.env;
  const username = MUSTER_USERNAME || usualUsername;
  if (username && password) return { signIn: 'password', username, secret: password };
  return token ? { signIn: 'token', username: '', secret: token } : null;
}

/** Has a connection sign in with the environment's secret, if there is one, for this process only. */
export async function unlockFromEnvironment(engine: CommandEngine, connection: Connection): Promise<void> {
  const credentials = connection.practice ? null : environmentCredentials(connection.username);
  if (credentials) await engine.ask('connections.signInAs', { id: connection.id, ...credentials });
}

export async function unlockRun(engine: CommandEngine, run: Run): Promise<void> {
  const connection = (await engine.ask('connections.list', {})).find(({ id }) => id === run.connection.id);
  if (connection) await unlockFromEnvironment(engine, connection);
}

/** Returns the ID of the connection that the options name. */
export async function chooseConnection(engine: CommandEngine, options: AccountOptions): Promise<string> {
  if (options.practice) return PRACTICE_CONNECTION_ID;
  const connections = await engine.ask('connections.list', {});
  if (options.baseUrl) return saveAddress(engine, options.baseUrl, options, connections);

  const wanted =
    options.connection ??
    refuse('invalid', 'Say where to import: --practice, --connection NAME or --base-url URL.');
  const connection =
    connections.find(({ name }) => name.toLowerCase() === wanted.toLowerCase()) ??
    refuse(
      'notFound',
      `There is no connection “${wanted}”. There are: ${connections.map(({ name }) => name).join(', ')}.`,
    );
  await unlockFromEnvironment(engine, connection);
  return connection.id;
}

/** The address is kept as a connection, without its secret, so that its runs can be resumed. */
async function saveAddress(
  engine: CommandEngine,
  baseUrl: string,
  options: AccountOptions,
  connections: Connection[],
): Promise<string> {
  const credentials =
    environmentCredentials() ??
    refuse('invalid', '--base-url needs MUSTER_USERNAME and MUSTER_PASSWORD, or MUSTER_TOKEN.');
  const routes: ConnectionSettings['routes'] = {};
  for (const [name, path] of (options.route ?? []).map((text) => splitOption('--route', text))) {
    const route =
      ROUTE_NAMES.find((known) => known === name) ??
      refuse('invalid', `--route takes one of ${ROUTE_NAMES.join(', ')}.`);
    routes[route] = path;
  }
  const name = `${credentials.username || 'Token'} at ${baseUrl.replace(/^\w+:\/\/|\/+$/g, '')}`.slice(
    0,
    200,
  );
  const id = connections.find((connection) => connection.name.toLowerCase() === name.toLowerCase())?.id;
  const settings = { name, baseUrl, key: options.key ?? 'unsure', routes };
  return (await engine.ask('connections.save', { id, ...settings, ...credentials, remember: false })).id;
}
