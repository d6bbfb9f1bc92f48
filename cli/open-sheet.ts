import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { type Import, type ImportChoices, MAX_FILE_BYTES } from '../core/contract/imports.ts';
import { refuse } from '../core/contract/result.ts';
import type { ReviewRow } from '../core/contract/review.ts';
import { applyMappingOptions, type MappingOptions } from './mapping-options.ts';
import { say } from './report.ts';
import type { CommandEngine } from './with-engine.ts';

export interface SheetOptions
  extends MappingOptions,
    Partial<Pick<ImportChoices, 'sheet' | 'headingRow' | 'dateOrder' | 'hiddenRows'>> {
  json?: boolean;
}

const PAGE_ROWS = 1000;
const UNREADABLE: Record<string, string> = {
  ENOENT: 'there is no such file. Check its name and folder',
  EISDIR: 'it is a folder, not a file',
  EACCES: 'you are not allowed to read it',
  EBUSY: 'another program has it open. Close it there',
};

export async function readBytes(path: string): Promise<Uint8Array> {
  const cannotRead = (error: NodeJS.ErrnoException) =>
    refuse('file', `${path} cannot be read: ${UNREADABLE[error.code ?? ''] ?? error.message}.`);
  const { size } = await stat(path).catch(cannotRead);
  if (size > MAX_FILE_BYTES)
    refuse('file', `${path} is over Muster’s limit of 100 MB a file. Split it into smaller files.`);
  return readFile(path).catch(cannotRead);
}

/** Opens a file as an import that is not kept, and applies the reading and mapping options. */
export async function openSheet(engine: CommandEngine, path: string, options: SheetOptions): Promise<Import> {
  const { id } = await engine.ask('imports.open', {
    fileName: basename(path),
    bytes: await readBytes(path),
    keep: false,
  });
  const { sheet, headingRow, dateOrder = null, hiddenRows = null } = options;
  const found = await engine.ask('imports.choose', {
    id,
    choices: { sheet, headingRow, dateOrder, hiddenRows },
  });
  if (found.sheets.length > 1 && !sheet) say(`Reading the sheet “${found.sheet}”. Use --sheet for another.`);

  const mapFrom = async (from: 'automatic' | 'remembered') => {
    const { mapping, columns } = await engine.ask('imports.remap', { id, from });
    const headings = columns.map(({ heading }) => heading);
    return engine.ask('imports.choose', {
      id,
      choices: { mapping: applyMappingOptions(mapping, headings, options) },
    });
  };
  // What a script sends must not change because of something done in the app, so a remembered mapping is
  // used only where the command would otherwise be refused.
  const automatic = await mapFrom('automatic');
  if (automatic.mappingProblems.length === 0 || !found.rememberedFrom) return automatic;
  say(`Mapping the columns as they were for ${found.rememberedFrom.fileName}.`);
  return mapFrom('remembered');
}

export async function allRows(engine: CommandEngine, id: string): Promise<ReviewRow[]> {
  const all: ReviewRow[] = [];
  for (;;) {
    const { rows, total } = await engine.ask('imports.rows', {
      id,
      filter: {},
      offset: all.length,
      limit: PAGE_ROWS,
    });
    all.push(...rows);
    if (all.length >= total) return all;
  }
}
