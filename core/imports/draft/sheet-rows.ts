import { createHash } from 'node:crypto';
import { type ByField, FIELDS } from '../../contract/fields.ts';
import type { Import, SkippedRow } from '../../contract/imports.ts';
import type { DateOrder, MappedField } from '../../contract/mapping.ts';
import { dateHintsIn, decideDateOrders, usualOrderIn } from '../../input/checks/date-order.ts';
import { garbledNames, showsOtherEncoding } from '../../input/checks/garbled.ts';
import { applyLayout, columnKeys } from '../../input/mapping/layouts.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import { findLeavingDateColumn, suggestMapping } from '../../input/mapping/suggest-mapping.ts';
import type { Sheet, SheetRow, Table } from '../../input/sheets/table.ts';
import { leaversTitle } from '../../input/tables/find-table.ts';
import { type Mended, type MendSettings, mendCells } from '../../input/tables/mend-cells.ts';
import { mergeRows } from '../../input/tables/merge-rows.ts';
import { bareLeaverTest, passedOverTest } from '../../input/tables/passed-over.ts';
import {
  describeSheets,
  type FoundTable,
  findTable,
  sheetNamed,
  type Where,
} from '../../input/tables/tabs.ts';
import { type FailedRow, restoreFailedFile } from '../../runs/results/failed-file.ts';
import { memoized } from '../../system/collections.ts';
import { type DraftFiles, encodingPreviews, isEncodingGuessed } from './draft-files.ts';
import type { InputRows } from './draft-state.ts';
import { type Choices, FIRST_SHEET_CHOICES, type SheetChoices } from './draft-store.ts';
import { placeIn, type RowPlace, type Tabs } from './marks.ts';
import { conditionsTest, dateFilterColumns } from './row-conditions.ts';

/** Typed-in rows are stored under their sheet's name with this suffix, which no real tab name can have. */
const ADDED = '\nadded';

export function countMarked(rows: SheetRow[]): Pick<Import, 'hiddenRowCount' | 'struckRowCount'> {
  return {
    hiddenRowCount: rows.filter((row) => row.hidden).length,
    struckRowCount: rows.filter((row) => row.struck).length,
  };
}

/** One table of a workbook: a sheet read from one heading row, with any others that follow it or are joined to it. */
export class SheetRows {
  readonly files: DraftFiles;
  readonly sheet: Sheet;
  readonly found: FoundTable;
  readonly table: Table;
  readonly tabs: Tabs;
  /** Empty unless it is a failed-rows file. */
  readonly failedRows: Map<number, FailedRow>;
  readonly #background: Required<Pick<InputRows, 'doubts' | 'warnings' | 'lastRow'>>;
  #outline: Pick<Import, 'sheets' | 'encodings'> | undefined;
  #fingerprint: string | undefined;
  #sorted: ({ key: string; carers: SheetRow[]; skipped: SkippedRow[] } & Omit<Mended, 'rows'>) | undefined;

  constructor(files: DraftFiles, given: Partial<Where> = {}) {
    this.files = files;
    this.found = findTable(files, given);
    const { where, joined, offsets } = this.found;
    this.sheet = sheetNamed(files, where.sheet);
    const { table, failedRows, doubts, warnings } = restoreFailedFile(this.found.table);
    this.table = table;
    this.failedRows = failedRows;
    const lastRow = table.rows.at(-1)?.number ?? where.headingRow;
    const ownTabs = offsets.length > 0 ? offsets : [{ sheet: where.sheet, offset: 0 }];
    this.tabs = [...ownTabs, { sheet: where.sheet + ADDED, offset: lastRow }];
    this.#background = {
      doubts: new Map([...(joined?.doubts ?? []), ...doubts]),
      warnings: new Map([...(joined?.warnings ?? []), ...warnings]),
      lastRow,
    };
  }

  /** What the files hold besides this table, whatever is chosen. */
  get outline(): Pick<Import, 'sheets' | 'encodings'> {
    this.#outline ??= {
      sheets: describeSheets(this.files, this.found),
      encodings: encodingPreviews(this.files),
    };
    return this.#outline;
  }

  /** The same for a file with the same rows in any order, whatever its name and format. An extracted table has none. */
  get fingerprint(): string | undefined {
    if (this.sheet.numericColumns) return undefined;
    this.#fingerprint ??= this.table.rows
      .map(({ cells }) => `${cells.join('\t')}\n`)
      .sort()
      .reduce((digest, line) => digest.update(line), createHash('sha256'))
      .digest('base64url')
      .slice(0, 16);
    return this.#fingerprint;
  }

  /** The choices that start afresh with each table. The columns that a job's `recipe` has met are read as it says. */
  firstChoices(recipe?: Recipe): SheetChoices {
    const mapping = suggestMapping(this.table);
    const leavingColumn = findLeavingDateColumn(this.table);
    const automatic = { ...FIRST_SHEET_CHOICES, ...this.found.where, mapping, leavingColumn };
    if (!recipe) return automatic;
    const applied = applyLayout(recipe, this.table.headings, mapping);
    const isNew = !columnKeys(recipe.headings).includes(
      columnKeys(this.table.headings)[leavingColumn ?? -1] ?? '',
    );
    return {
      ...automatic,
      mapping: applied.mapping,
      repeatedRows: recipe.repeatedRows,
      leavingColumn: applied.leavingColumn ?? (isNew ? leavingColumn : null),
    };
  }

  /** A row's own place, and that of any row which is joined to it. */
  placesOf(number: number): RowPlace[] {
    const { joined } = this.found;
    const partner = joined?.partners.get(number);
    return [
      placeIn(this.tabs, number),
      ...(joined && partner ? [{ sheet: joined.join.sheet, row: partner }] : []),
    ];
  }

  /** How a filter reads the dates in a column, which need not be mapped. */
  orderOf(column: number, { dateOrder, wasMonthFirst }: Choices): DateOrder {
    return dateOrder ?? usualOrderIn(this.table, column) ?? (wasMonthFirst ? 'mdy' : 'dmy');
  }

  included(choices: Choices): SheetRow[] {
    const { hiddenRows, struckRows, conditions, addedRows } = choices;
    const passes = conditionsTest(this.table, conditions, (column) => this.orderOf(column, choices));
    const { lastRow } = this.#background;
    const { carers } = this.sort(choices);
    return carers
      .filter(
        (row) =>
          !(row.hidden && hiddenRows === 'skip') && !(row.struck && struckRows === 'skip') && passes(row),
      )
      .concat(Array.from({ length: addedRows }, (_, index) => ({ number: lastRow + index + 1, cells: [] })));
  }

  /** `wasMonthFirst` is for a failed-rows file whose run read its dates in that way. */
  input(choices: Choices, wasMonthFirst: boolean): InputRows {
    const { mapping, dateOrder, encoding } = choices;
    // A filter must not hide the dates that show which order a column is in.
    const unfiltered = this.included({ ...choices, conditions: [] });
    const dates: ByField<string[]> = {};
    for (const mapped of mapping.filter(({ field }) => FIELDS[field].kind === 'date'))
      dates[mapped.field] = unfiltered.map((row) => fieldText(mapped, row.cells));
    const hints = dateHintsIn(this.table, mapping, wasMonthFirst || choices.wasMonthFirst);
    const { orders, question } = decideDateOrders(dates, dateOrder, hints);

    // A number that an API gave as a number is an ID, unless the mapping says otherwise.
    const isNumeric = ({ origin }: MappedField) =>
      origin.kind === 'column' && this.sheet.numericColumns?.includes(origin.column);
    const { rows: included, ...merged } = mergeRows({ ...this.table, rows: this.included(choices) }, choices);
    const garbled = this.files.texts.length > 0 && !encoding ? garbledNames(this.table, mapping) : [];
    return {
      ...this.#background,
      table: { ...this.table, rows: this.sort(choices).carers },
      included,
      merged,
      mapping: mapping.map((mapped) =>
        isNumeric(mapped) ? { ...mapped, sendAs: mapped.sendAs ?? 'id' } : mapped,
      ),
      dateOrders: orders,
      dateQuestion: question,
      isGarbled: garbled.length > 0,
      isMisread: isEncodingGuessed(this.files) && garbled.some(showsOtherEncoding),
    };
  }

  recipe(choices: Choices, dateOrders: Import['dateOrders']): Recipe {
    const { sheet, moreSheets, join, encoding, hiddenRows, struckRows, dateOrder } = choices;
    const { mapping, leavingColumn, conditions, table, swappedDates, repeatedRows } = choices;
    const monthFirst = [
      ...Object.values(dateOrders),
      ...dateFilterColumns(this.table, conditions).map((column) => this.orderOf(column, choices)),
    ].includes('mdy');
    const used = [sheet, ...moreSheets, join?.sheet];
    const { sheets } = this.files;
    return {
      ...{ sheet, moreSheets, join, encoding, hiddenRows, struckRows, dateOrder },
      ...{ mapping, leavingColumn, conditions, table, monthFirst, swappedDates, repeatedRows },
      isOneOff:
        choices.headingRow === 0 || sheets.some(({ name, fileName }) => fileName && used.includes(name)),
      headings: this.table.headings,
      otherSheets: sheets.map(({ name }) => name).filter((name) => name !== sheet),
      hiddenRowCount: countMarked(this.sort(choices).carers).hiddenRowCount,
      rowCount: this.table.rows.length,
      hasNewPeople: choices.job?.recipe.hasNewPeople,
    };
  }

  /** Parts the carers from totals, footers and the like, and mends their cells. */
  sort(choices: Pick<Choices, 'broughtBack'> & MendSettings) {
    const { mapping, broughtBack, leavingColumn, swappedDates } = choices;
    const origins = mapping.map(({ field, origin }) => [field, origin]);
    const key = JSON.stringify([
      origins,
      broughtBack,
      leavingColumn,
      swappedDates,
      choices.job?.recipe.swappedDates,
    ]);
    if (this.#sorted?.key === key) return this.#sorted;
    const kindOf = this.#passedOverTest(choices);
    const skipped: SkippedRow[] = [];
    const carers = this.table.rows.filter((row, index) => {
      const kind = kindOf(row, index);
      if (!kind || broughtBack.includes(row.number)) return true;
      skipped.push({ row: row.number, kind, cells: row.cells });
      return false;
    });
    const { rows, ...mended } = mendCells(carers, choices, this.failedRows.size > 0);
    this.#sorted = { key, carers: rows, skipped, ...mended };
    return this.#sorted;
  }

  #passedOverTest(choices: MendSettings): ReturnType<typeof passedOverTest> {
    // An extracted table has only records in it, with no titles or totals.
    if (this.sheet.numericColumns) {
      const isBareLeaver = bareLeaverTest(this.table, choices);
      return (row) => (isBareLeaver(row) ? 'leaver' : null);
    }
    const listsLeavers = memoized((name: string) => {
      const sheet = sheetNamed(this.files, name);
      return leaversTitle(sheet, sheet === this.sheet ? this.found.where.headingRow : 0) !== undefined;
    });
    return passedOverTest(this.table, choices, ({ number }) =>
      listsLeavers(placeIn(this.tabs, number).sheet),
    );
  }
}
