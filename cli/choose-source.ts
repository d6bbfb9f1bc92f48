import { existsSync } from 'node:fs';
import type { Connector, SourceSecrets } from '../core/contract/connector.ts';
import { refuse } from '../core/contract/result.ts';
import type { Source } from '../core/contract/sources.ts';
import { unlockFromEnvironment } from './choose-connection.ts';
import { readBytes } from './open-sheet.ts';
import type { CommandEngine } from './with-engine.ts';

/** A saved source by its name, or the one that a connector file names. */
export async function findSource(
  engine: CommandEngine,
  nameOrFile: string,
): Promise<{ source?: Source; connector: Connector }> {
  const sources = await engine.ask('sources.list', {});
  const named = (name: string) =>
    sources.find(({ connector }) => connector.name.toLowerCase() === name.toLowerCase());
  const source = named(nameOrFile);
  if (source) return { source, connector: source.connector };
  if (!existsSync(nameOrFile)) {
    const names = sources.map(({ connector }) => connector.name).join(', ') || 'none';
    refuse('notFound', `There is no source or connector file “${nameOrFile}”. Saved sources: ${names}.`);
  }
  const connector = await engine.ask('sources.readFile', { bytes: await readBytes(nameOrFile) });
  return { source: named(connector.name), connector };
}

/** The environment's secrets for a source. A OneTouch source's go to its connection instead. */
export async function environmentSecrets(engine: CommandEngine, { auth }: Connector): Promise<SourceSecrets> {
  if (auth.type === 'oneTouch') {
    const connections = await engine.ask('connections.list', {});
    const connection = connections.find(({ name }) => name.toLowerCase() === auth.connection?.toLowerCase());
    if (connection) await unlockFromEnvironment(engine, connection);
    return {};
  }
  const { MUSTER_USERNAME, MUSTER_PASSWORD, MUSTER_TOKEN, MUSTER_CLIENT_SECRET, MUSTER_REFRESH_TOKEN } =
    process.env;
  return {
    // Basic sign-in takes a token as its key or, beside a user name, as its password.
    username: MUSTER_USERNAME || MUSTER_TOKEN,
    password: MUSTER_PASSWORD || (MUSTER_USERNAME && MUSTER_TOKEN),
    token: MUSTER_TOKEN,
    clientSecret: MUSTER_CLIENT_SECRET,
    refreshToken: MUSTER_REFRESH_TOKEN,
  };
}
