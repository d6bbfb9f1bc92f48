import { brotliCompressSync, brotliDecompressSync, constants } from 'node:zlib';
import { SENSITIVE_FIELDS } from '../../contract/fields.ts';
import type { Departures, Import, ImportChoices, JobOfImport } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';
import type { ListColumn } from '../../input/mapping/list-columns.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import type { Sheet, SheetRow, Workbook } from '../../input/sheets/table.ts';
import { Queries } from '../../store/table.ts';
import { inChunks } from '../../system/collections.ts';
import { type DatabaseFile, openDatabase, scrub } from '../../system/sqlite.ts';
import type { DraftFiles } from './draft-files.ts';
import type { Mark, RowPlace } from './marks.ts';

const MIGRATIONS = [
  `CREATE TABLE facts (name TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;
   CREATE TABLE row_blocks (sheet INTEGER NOT NULL, rows TEXT NOT NULL) STRICT;
   CREATE TABLE marks (
     sheet TEXT NOT NULL, row INTEGER NOT NULL, key TEXT NOT NULL, value TEXT NOT NULL,
     PRIMARY KEY (sheet, row, key)
   ) STRICT, WITHOUT ROWID;`,
  // Rejected rows are read from their run, so only the edits to them are kept here.
  `DELETE FROM row_blocks WHERE (SELECT json_array_length(value, '$.rejections') FROM facts WHERE name = 'outline') > 0;
   UPDATE facts SET value = value -> 'workbook' WHERE name = 'outline';`,
  `CREATE TABLE texts (file_name TEXT, bytes BLOB NOT NULL) STRICT;
   UPDATE facts SET value = json_set(
       value, '$.moreSheets', json('[]'), '$.join', NULL, '$.encoding', NULL, '$.struckRows', NULL,
       '$.broughtBack', json('[]'), '$.addedRows', 0
     ) WHERE name = 'choices';`,
  // Sending is now a part of Review.
  `UPDATE facts SET value = json_set(value, '$.step', 'review') WHERE name = 'choices' AND value ->> 'step' = 'send';`,
  // Remembered mappings have become jobs. An import that began with one keeps its own mapping.
  `UPDATE facts SET value = json_remove(
       json_set(value, '$.wasMonthFirst', json(coalesce(value -> '$.remembered.monthFirst', 'false'))), '$.remembered', '$.jobId'
     ) WHERE name = 'choices';`,
  // A block has its JSON either in `rows` or, compressed, in this column.
  'ALTER TABLE row_blocks ADD COLUMN compressed BLOB',
];

const ROWS_PER_BLOCK = 1000;
const QUICKEST = { params: { [constants.BROTLI_PARAM_QUALITY]: 0 }, chunkSize: 2 ** 17 };

type Block = { rows: string; compressed: Buffer | null };

/** Compressing a big sheet's full blocks takes less time than it saves in encrypting and writing them. */
function blockOf(rows: SheetRow[]): Block {
  const json = JSON.stringify(rows);
  if (rows.length < ROWS_PER_BLOCK) return { rows: json, compressed: null };
  return { rows: '', compressed: brotliCompressSync(json, QUICKEST) };
}

function rowsIn({ rows, compressed }: Block): SheetRow[] {
  return JSON.parse(compressed ? brotliDecompressSync(compressed).toString() : rows);
}

/** What an import needs to know of a job. */
export interface FollowedJob extends Pick<JobOfImport, 'id' | 'name' | 'options'> {
  recipe: Recipe;
  answers: string[];
  /** The choices that are not in its recipe. */
  target: Pick<ImportChoices, 'connectionId' | 'operation' | 'isCompleteList' | 'allow'>;
  /** A person drops its files. Any other job may be run by a scheduler, so no import may move it to another account. */
  isDropped: boolean;
}

export interface Choices extends ImportChoices, Pick<Import, 'table'> {
  /** Its changes were picked on a screen. `withoutId` names the carers who are left out for having no staff ID. */
  picked?: { withoutId: string[] };
  /** The columns whose values are entries of this connection's lists. They are looked for once. */
  byValues?: { connectionId: string | null; columns: ListColumn[] };
  /** The job that it is read under. */
  job?: FollowedJob & { departures: Departures };
  /** The jobs that it could be for, until a person has said which. */
  jobChoices?: Import['jobChoices'];
  /** The ID that its `newJob` will have. */
  newJobId?: string;
  /** The last file like this one had the month first. */
  wasMonthFirst?: boolean;
}

/** The choices that do not depend on the sheet. */
export const FIRST_CHOICES = {
  step: 'file',
  table: null,
  encoding: null,
  addedRows: 0,
  conditions: [],
  connectionId: null,
  operation: 'create',
  resendAll: false,
  sendHeld: false,
  isCompleteList: false,
  archive: null,
} satisfies Partial<Choices>;

/** The choices that start afresh with each sheet, as they are before anything is found or chosen. */
export const FIRST_SHEET_CHOICES = {
  moreSheets: [],
  join: null,
  hiddenRows: null,
  struckRows: null,
  broughtBack: [],
  dateOrder: null,
  swappedDates: undefined,
  repeatedRows: undefined,
  settledColumns: undefined,
  byValues: undefined,
  leavingColumn: null,
} satisfies Partial<Choices>;

export type SheetChoices = Omit<Choices, keyof typeof FIRST_CHOICES>;

type Outline = Omit<Workbook, 'sheets'> & { sheets: Omit<Sheet, 'rows'>[] };

/**
 * An unfinished import on disk. It has a file to itself, so that storing a big sheet never holds up a run's
 * history, and so that deleting the file leaves nothing of the columns that were not mapped.
 */
export class DraftStore extends Queries {
  constructor(file: DatabaseFile) {
    // Through a write-ahead log, a big sheet would be encrypted and written twice.
    super(openDatabase(file, MIGRATIONS, { journal: 'TRUNCATE' }));
  }

  /** Choices name sheets, so they are saved together. */
  saveFiles({ texts, ...workbook }: DraftFiles, choices: Choices): void {
    const sheets = workbook.sheets.map(({ rows: _, ...outline }) => outline);
    const insert = this.sql('INSERT INTO row_blocks VALUES (@sheet, @rows, @compressed)');
    this.database.transaction(() => {
      this.#save('outline', { ...workbook, sheets } satisfies Outline);
      this.saveChoices(choices);
      this.database.exec('DELETE FROM row_blocks; DELETE FROM texts');
      for (const { fileName = null, bytes } of texts)
        this.sql('INSERT INTO texts VALUES (?, ?)').run(fileName, bytes);
      for (const [sheet, { rows }] of workbook.sheets.entries())
        for (const some of inChunks(rows, ROWS_PER_BLOCK)) insert.run({ sheet, ...blockOf(some) });
    })();
  }

  files(): DraftFiles {
    const workbook = this.#load<Outline>('outline');
    const blocks = this.sql<[number], Block>('SELECT * FROM row_blocks WHERE sheet = ? ORDER BY rowid');
    const sheets = workbook.sheets.map((outline, sheet) => ({
      ...outline,
      rows: blocks.all(sheet).flatMap(rowsIn),
    }));
    const texts = this.sql<[], { name: string | null; bytes: Buffer }>(
      'SELECT file_name AS name, bytes FROM texts',
    )
      .all()
      .map(({ name, bytes }) => ({ fileName: name ?? undefined, bytes }));
    return { ...workbook, sheets, texts };
  }

  saveChoices(choices: Choices): void {
    this.#save('choices', choices);
  }

  choices(): Choices {
    return this.#load('choices');
  }

  saveMarks(marks: (Mark & RowPlace)[]): void {
    const set = this.sql('INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)');
    const clear = this.sql('DELETE FROM marks WHERE sheet = ? AND row = ? AND key = ?');
    this.database.transaction(() => {
      for (const { sheet, row, key, value } of marks) {
        if (value === null) clear.run(sheet, row, key);
        else set.run(sheet, row, key, value);
      }
    })();
  }

  marks(sheet: string): Mark[] {
    return this.sql<[string], Mark>('SELECT row, key, value FROM marks WHERE sheet = ?').all(sheet);
  }

  /** Removes every mark of these rows, and all trace of what has been removed. */
  eraseRows(rows: RowPlace[]): void {
    const erase = this.sql('DELETE FROM marks WHERE sheet = @sheet AND row = @row');
    for (const row of rows) erase.run(row);
    scrub(this.database);
  }

  /** Removes whatever was typed into, or kept in, a bank, NI or PPS cell, and all trace of what has been removed. */
  eraseSensitiveEdits(): void {
    const erase = this.sql(`DELETE FROM marks WHERE instr(' ' || key || ' ', ' ' || ? || ' ')`);
    for (const field of SENSITIVE_FIELDS) erase.run(field);
    scrub(this.database);
  }

  #save(name: string, value: object): void {
    this.sql('INSERT OR REPLACE INTO facts VALUES (?, ?)').run(name, JSON.stringify(value));
  }

  #load<T>(name: string): T {
    const [json] = this.column<string>('SELECT value FROM facts WHERE name = ?', name);
    return JSON.parse(
      json ?? refuse('notFound', 'This import’s rows are missing. Discard it and open the file again.'),
    );
  }
}
