import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import type { Field } from '../core/contract/fields.ts';
import {
  type Import,
  type ImportChoices,
  importChoicesSchema,
  MAX_FILE_BYTES,
} from '../core/contract/imports.ts';
import { finderOf, withFinder } from '../core/contract/mapping.ts';
import { refuse } from '../core/contract/result.ts';
import type { RowFilter } from '../core/contract/review.ts';
import { FILE_PASSWORD } from './environment-secrets.ts';
import {
  applyMappingOptions,
  columnNamed,
  columnsNamedIn,
  fieldNamed,
  type MappingOptions,
} from './mapping-options.ts';
import { say } from './report.ts';
import { allPages, type CommandEngine } from './with-engine.ts';

type ReadingChoice =
  'headingRow' | 'dateOrder' | 'swappedDates' | 'repeatedRows' | 'hiddenRows' | 'struckRows';

export interface SheetOptions extends MappingOptions, Partial<Pick<ImportChoices, ReadingChoice>> {
  sheet?: string[];
  join?: string;
  joinSheet?: string;
  carerRow?: number[];
  encoding?: string;
  keep?: string[];
  leavingColumn?: string;
  operation?: ImportChoices['operation'];
  matchOn?: Field;
}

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
  const { id, operation: usual } = await engine.ask('imports.open', {
    fileName: basename(path),
    bytes: await readBytes(path),
    password: FILE_PASSWORD,
    keep: false,
    encoding: options.encoding,
  });
  const { headingRow, join, joinSheet, dateOrder = null, hiddenRows = null, struckRows = null } = options;
  const { operation = usual, matchOn = 'external_id', swappedDates, repeatedRows, leavingColumn } = options;
  if (!importChoicesSchema.shape.repeatedRows.safeParse(repeatedRows).success)
    refuse('invalid', '--repeated-rows takes first, last or latest:COLUMN.');
  if (matchOn !== 'external_id' && operation !== 'update')
    refuse('invalid', '--match-on needs --operation update.');
  const broughtBack = options.carerRow ?? [];
  const [sheet, ...moreSheets] = options.sheet ?? [];
  const sameFile = joinSheet === undefined || join ? null : { sheet: joinSheet };
  await engine.ask('imports.choose', { id, choices: { sheet, headingRow, moreSheets, join: sameFile } });
  if (join) {
    const file = { fileName: basename(join), bytes: await readBytes(join), password: FILE_PASSWORD };
    await engine.ask('imports.addFile', { id, ...file, as: 'columns', sheet: joinSheet });
  }
  const found = await engine.ask('imports.choose', {
    id,
    choices: { dateOrder, swappedDates, repeatedRows, hiddenRows, struckRows, broughtBack, operation },
  });
  if (found.sheets.length > 1 && !sheet) say(`Reading the sheet “${found.sheet}”. Use --sheet for another.`);

  const applyOptions = ({ mapping, columns }: Import) => {
    const headings = columns.map(({ heading }) => heading);
    return engine.ask('imports.choose', {
      id,
      choices: {
        mapping: withFinder(applyMappingOptions(mapping, headings, options), matchOn),
        settledColumns: columnsNamedIn(options.map ?? [], headings).map(([column]) => column),
        leavingColumn:
          leavingColumn === '' ? null : leavingColumn ? columnNamed(leavingColumn, headings) : undefined,
      },
    });
  };
  // What a script sends must not change because of something done in the app, so a remembered mapping is
  // used only where the command would otherwise be refused.
  const automatic = await applyOptions(found);
  const from = automatic.mappingProblems.length > 0 && (await engine.ask('imports.borrowMapping', { id }));
  const mapped = from ? await applyOptions(await engine.ask('imports.get', { id })) : automatic;
  if (finderOf(mapped.mapping) !== matchOn)
    refuse('mapping', `--match-on names ${matchOn}, which is not mapped.`);
  if (from) say(`Mapping the columns as they were for ${from}.`);
  if (mapped.isGarbled)
    say('Some names are garbled. If the file is in another encoding, name it with --encoding.');
  if (mapped.disagreeingCarers > 0 && !repeatedRows)
    say(
      'Some carers have several rows that disagree. Choose one with --repeated-rows first, last or latest:COLUMN.',
    );
  for (const field of (options.keep ?? []).map(fieldNamed))
    await engine.ask('imports.accept', { id, rows: {}, field });
  return mapped;
}

export function allRows(engine: CommandEngine, id: string, show: RowFilter['show'] = 'all') {
  return allPages((page) => engine.ask('imports.rows', { id, filter: { show }, ...page }));
}
