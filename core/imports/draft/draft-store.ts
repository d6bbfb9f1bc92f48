import type { Layout } from '../../carers/mapping/layouts.ts';
import type { Import, ImportChoices } from '../../contract/imports.ts';
import { refuse } from '../../contract/result.ts';
import type { Sheet, SheetRow, Workbook } from '../../sheets/table.ts';
import { openDatabase, type Sqlite, scrub } from '../../system/sqlite.ts';
import type { Mark } from './marks.ts';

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
];

const ROWS_PER_BLOCK = 1000;

export interface Choices extends ImportChoices, Pick<Import, 'table'> {
  /** The layout that the mapping started from. */
  remembered: Omit<Layout, 'columns' | 'mapping'> | null;
}

/** The choices that do not depend on the sheet. */
export const FIRST_CHOICES = {
  step: 'file',
  table: null,
  conditions: [],
  connectionId: null,
  operation: 'create',
  resendAll: false,
  sendHeld: false,
  isCompleteList: false,
  archive: null,
} satisfies Partial<Choices>;

type Outline = Omit<Workbook, 'sheets'> & { sheets: Omit<Sheet, 'rows'>[] };

/**
 * An unfinished import on disk. It has a file to itself, so that storing a big sheet never holds up a run's
 * history, and so that deleting the file leaves nothing of the columns that were not mapped.
 */
export class DraftStore {
  readonly #database: Sqlite;

  constructor(path: string) {
    this.#database = openDatabase(path, MIGRATIONS);
  }

  saveWorkbook(workbook: Workbook): void {
    const sheets = workbook.sheets.map(({ rows: _, ...outline }) => outline);
    const insert = this.#database.prepare('INSERT INTO row_blocks VALUES (?, ?)');
    this.#database.transaction(() => {
      this.#save('outline', { ...workbook, sheets } satisfies Outline);
      this.#database.exec('DELETE FROM row_blocks');
      workbook.sheets.forEach(({ rows }, sheet) => {
        for (let start = 0; start < rows.length; start += ROWS_PER_BLOCK) {
          insert.run(sheet, JSON.stringify(rows.slice(start, start + ROWS_PER_BLOCK)));
        }
      });
    })();
  }

  workbook(): Workbook {
    const workbook = this.#load<Outline>('outline');
    const blocks = this.#database.prepare<[number], string>(
      'SELECT rows FROM row_blocks WHERE sheet = ? ORDER BY rowid',
    );
    const sheets = workbook.sheets.map((outline, sheet) => ({
      ...outline,
      rows: blocks
        .pluck()
        .all(sheet)
        .flatMap((block): SheetRow[] => JSON.parse(block)),
    }));
    return { ...workbook, sheets };
  }

  saveChoices(choices: Choices): void {
    this.#save('choices', choices);
  }

  choices(): Choices {
    return this.#load('choices');
  }

  saveMarks(sheet: string, marks: Mark[]): void {
    const set = this.#database.prepare('INSERT OR REPLACE INTO marks VALUES (?, ?, ?, ?)');
    const clear = this.#database.prepare('DELETE FROM marks WHERE sheet = ? AND row = ? AND key = ?');
    this.#database.transaction(() => {
      for (const { row, key, value } of marks) {
        if (value === null) clear.run(sheet, row, key);
        else set.run(sheet, row, key, value);
      }
    })();
  }

  marks(sheet: string): Mark[] {
    return this.#database
      .prepare<[string], Mark>('SELECT row, key, value FROM marks WHERE sheet = ?')
      .all(sheet);
  }

  /** Removes every mark of these rows, and all trace of what has been removed. */
  eraseRows(rows: { sheet: string; number: number }[]): void {
    const erase = this.#database.prepare('DELETE FROM marks WHERE sheet = @sheet AND row = @number');
    for (const row of rows) erase.run(row);
    scrub(this.#database);
  }

  #save(name: string, value: object): void {
    this.#database.prepare('INSERT OR REPLACE INTO facts VALUES (?, ?)').run(name, JSON.stringify(value));
  }

  #load<T>(name: string): T {
    const json = this.#database
      .prepare<[string], string>('SELECT value FROM facts WHERE name = ?')
      .pluck()
      .get(name);
    return JSON.parse(
      json ?? refuse('notFound', 'This import’s rows are missing. Discard it and open the file again.'),
    );
  }
}
