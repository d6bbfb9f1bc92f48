import { existsSync } from 'node:fs';
import type { Connector } from '../core/contract/connector.ts';
import { refuse } from '../core/contract/result.ts';
import type { Source } from '../core/contract/sources.ts';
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
