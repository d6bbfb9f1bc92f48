import {
  type Connection,
  type ConnectionSettings,
  PRACTICE_CONNECTION_ID,
  ROUTE_NAMES,
} from '../core/contract/connections.ts';
import { refuse } from '../core/contract/result.ts';
import { findNamed } from '../core/system/collections.ts';
import { oneTouchCredentials, unlockConnection } from './environment-secrets.ts';
import { splitOption } from './mapping-options.ts';
import type { CommandEngine } from './with-engine.ts';

export interface AccountOptions {
  practice?: boolean;
  connection?: string;
  baseUrl?: string;
  key?: ConnectionSettings['key'];
  route?: string[];
}

/** Returns the ID of the connection that the options name. */
export async function chooseConnection(engine: CommandEngine, options: AccountOptions): Promise<string> {
  if (options.practice) return PRACTICE_CONNECTION_ID;
  const connections = await engine.ask('connections.list', {});
  if (options.baseUrl) return saveAddress(engine, options.baseUrl, options, connections);

  const wanted =
    options.connection ??
    refuse('invalid', 'Say which account: --practice, --connection NAME or --base-url URL.');
  const connection = connectionNamed(wanted, connections);
  await unlockConnection(engine, connection);
  return connection.id;
}

function connectionNamed(wanted: string, connections: Connection[]): Connection {
  const names = connections.map(({ name }) => name).join(', ');
  return (
    findNamed(connections, wanted) ??
    refuse('notFound', `There is no connection “${wanted}”. There are: ${names}.`)
  );
}

/** The address is kept as a connection, without its secret, so that its runs can be resumed. */
async function saveAddress(
  engine: CommandEngine,
  baseUrl: string,
  options: AccountOptions,
  connections: Connection[],
): Promise<string> {
  const credentials =
    oneTouchCredentials() ??
    refuse('invalid', '--base-url needs MUSTER_USERNAME and MUSTER_PASSWORD, or MUSTER_TOKEN.');
  const routes: ConnectionSettings['routes'] = {};
  for (const [name, path] of (options.route ?? []).map((text) => splitOption('--route', text))) {
    const route =
      ROUTE_NAMES.find((known) => known === name) ??
      refuse('invalid', `--route takes one of ${ROUTE_NAMES.join(', ')}.`);
    routes[route] = path;
  }
  const address = baseUrl.replace(/^\w+:\/\/|\/+$/g, '');
  const name = `${credentials.username || 'Token'} at ${address}`.slice(0, 200);
  const id = findNamed(connections, name)?.id;
  const settings = { id, name, baseUrl, key: options.key ?? 'unsure', routes, ...credentials };
  const saved = await engine.ask('connections.save', {
    ...settings,
    remember: false,
    leavesKeychainAlone: true,
  });
  return saved.id;
}

/** For a command that asks nothing of OneTouch, so a saved connection needs no password. With none named, the command covers every account. */
export async function connectionIfNamed(
  engine: CommandEngine,
  options: AccountOptions,
): Promise<string | undefined> {
  if (options.connection !== undefined)
    return connectionNamed(options.connection, await engine.ask('connections.list', {})).id;
  return options.practice || options.baseUrl ? chooseConnection(engine, options) : undefined;
}
