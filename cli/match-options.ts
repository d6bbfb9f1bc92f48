import type { Import } from '../core/contract/imports.ts';
import { refuse } from '../core/contract/result.ts';
import type { SheetValue } from '../core/contract/sheet-values.ts';
import { findNamed } from '../core/system/collections.ts';
import { fieldNamed, splitOption } from './mapping-options.ts';
import type { CommandEngine } from './with-engine.ts';

/** Acts on each --match, once the account has been read. */
export async function applyMatches(engine: CommandEngine, sheet: Import, options: string[]): Promise<void> {
  if (options.length === 0) return;
  const { id } = sheet;
  const values = await engine.ask('imports.values', { id });
  await engine.ask('imports.match', { id, matches: options.map((text) => parseMatch(text, sheet, values)) });
}

function parseMatch(option: string, { account }: Import, values: SheetValue[]) {
  const [value, wanted] = splitOption('--match', option, option.lastIndexOf('='));
  const [name = '', text] = value.split(/:(.*)/s);
  if (!text) refuse('invalid', `--match “${option}” should be field:VALUE=ENTRY.`);
  const field = fieldNamed(name);
  if (!wanted) return { field, text, to: 'empty' as const };

  const entries =
    account?.lists[field] ?? values.flatMap((one) => (one.field === field && one.choices) || []);
  const entry =
    entries.find(({ id }) => String(id) === wanted) ??
    findNamed(entries, wanted) ??
    refuse(
      'invalid',
      `--match: “${wanted}” is not in the account’s list for ${field}: ${entries.map((one) => one.name).join(', ')}.`,
    );
  return { field, text, to: entry.id };
}
