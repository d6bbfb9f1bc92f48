import { type ByField, FIELDS } from '../../contract/fields.ts';
import { type Import, placeOfRow, type Question, type SkippedRow } from '../../contract/imports.ts';
import type { DateOrder, MappedField, Mapping } from '../../contract/mapping.ts';
import { counted } from '../../contract/words.ts';
import { decideDateOrders, orderLeantTo } from '../../input/checks/date-order.ts';
import {
  applyLayout,
  columnKeys,
  columnsGone,
  findLayout,
  type Layout,
  leavingColumnOf,
} from '../../input/mapping/layouts.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { Recipe } from '../../input/mapping/recipe.ts';
import { findLeavingDateColumn, suggestMapping } from '../../input/mapping/suggest-mapping.ts';
import type { Sheet, SheetRow, Table, Workbook } from '../../input/sheets/table.ts';
import { notCarerTest } from '../../input/tables/not-carers.ts';
import {
  describeSheets,
  type FoundTable,
  findTable,
  sheetNamed,
  type Where,
} from '../../input/tables/tabs.ts';
import { type FailedRow, restoreFailedFile } from '../../runs/results/failed-file.ts';
import type { Choices, SheetChoices } from './draft-store.ts';
import { conditionsTest, dateFilterColumns } from './row-conditions.ts';
import type { Background, RowPlace, RowSource } from './row-source.ts';
import { describeRows, notesOn } from './sheet-description.ts';

/** What rows that were typed in are stored under, after their sheet's name. No tab's name can have it. */
const ADDED = '\nadded';

/** What decides which rows are carers. */
type Sorting = Pick<Choices, 'mapping' | 'broughtBack'>;

/** One table of a workbook: a sheet read from one heading row, with any others that follow it or are joined to it. */
export class SheetRows implements RowSource {
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  readonly where: Where;
  readonly table: Table;
  readonly background: Background;
  /** Empty unless it is a failed-rows file. */
  readonly failedRows: Map<number, FailedRow>;
  readonly #found: FoundTable;
  #sheets: Import['sheets'] | undefined;
  #sorted: { key: string; carers: SheetRow[]; skipped: SkippedRow[] } | undefined;

  /** What is not given is found. */
  constructor(workbook: Workbook, given: Partial<Where> = {}) {
    this.workbook = workbook;
    this.#found = findTable(workbook, given);
    const { where, joined } = this.#found;
    this.where = where;
    this.sheet = sheetNamed(workbook, where.sheet);
    const { table, failedRows, doubts, warnings } = restoreFailedFile(this.#found.table);
    this.table = table;
    this.failedRows = failedRows;
    this.background = {
      doubts: new Map([...(joined?.doubts ?? []), ...doubts]),
      warnings: new Map([...(joined?.warnings ?? []), ...warnings]),
      lastRow: table.rows.at(-1)?.number ?? where.headingRow,
    };
  }

  /** Reads a workbook as the last one like it was read, if that took several of its sheets. */
  static asRemembered(workbook: Workbook, layouts: Layout[]): SheetRows {
    const plain = new SheetRows(workbook);
    const own = findLayout(plain.table.headings, layouts);
    const has = (name: string) => workbook.sheets.some((sheet) => sheet.name === name);
    for (const layout of layouts) {
      if (layout === own && !layout.tabs) break;
      const [sheet, ...moreSheets] = layout.tabs
        ? [layout.tabs.sheet, ...layout.tabs.moreSheets].filter(has)
        : [];
      const join = layout.tabs?.join && has(layout.tabs.join.sheet) ? layout.tabs.join : null;
      const source =
        sheet && (moreSheets.length > 0 || join) && new SheetRows(workbook, { sheet, moreSheets, join });
      if (source && findLayout(source.table.headings, [layout])) return source;
    }
    return plain;
  }

  get problem(): string | null {
    return this.#found.problem;
  }

  get sheets(): Import['sheets'] {
    this.#sheets ??= describeSheets(this.workbook, this.#found);
    return this.#sheets;
  }

  /** The choices that start afresh with each table. */
  firstChoices(layouts: Layout[]): SheetChoices {
    const { headings } = this.table;
    const automatic = suggestMapping(this.table);
    const layout = findLayout(headings, layouts);
    const { tabs } = layout ?? {};
    const wanted = tabs ? [tabs.sheet, ...tabs.moreSheets, ...(tabs.join ? [tabs.join.sheet] : [])] : [];
    return {
      ...this.where,
      hiddenRows: null,
      struckRows: null,
      broughtBack: [],
      dateOrder: null,
      leavingColumn: (layout && leavingColumnOf(layout, headings)) ?? findLeavingDateColumn(this.table),
      mapping: layout ? applyLayout(layout, headings, automatic) : automatic,
      remembered: layout
        ? {
            fileName: layout.fileName,
            usedAt: layout.usedAt,
            monthFirst: layout.monthFirst,
            target: layout.target,
            isExact: layout.columns.toSorted().join() === columnKeys(headings).toSorted().join(),
            sheets: wanted,
            gone: columnsGone(layout, headings).map((column) => ({
              heading: layout.columns[column]?.split('\n')[0] ?? '',
              successor: null,
            })),
          }
        : null,
    };
  }

  placeOf(number: number): RowPlace {
    const { lastRow = Infinity } = this.background;
    if (number > lastRow) return { sheet: this.where.sheet + ADDED, number: number - lastRow };
    const { sheet = this.where.sheet, row = number } = placeOfRow(this.#found, number) ?? {};
    return { sheet, number: row };
  }

  get tabs(): Import['offsets'] {
    const { where, offsets } = this.#found;
    const added = { sheet: where.sheet + ADDED, offset: this.background.lastRow ?? 0 };
    return [...(offsets.length > 0 ? offsets : [{ sheet: where.sheet, offset: 0 }]), added];
  }

  /** Its own place, and that of any row which is joined to it. */
  placesOf(number: number): RowPlace[] {
    const { joined } = this.#found;
    const partner = joined?.partners.get(number);
    return [
      this.placeOf(number),
      ...(joined && partner ? [{ sheet: joined.join.sheet, number: partner }] : []),
    ];
  }

  /** How a filter reads the dates in a column, which need not be mapped. */
  orderOf(column: number, { dateOrder, remembered }: Choices): DateOrder {
    return (
      dateOrder ??
      orderLeantTo(this.table.rows.map(({ cells }) => cells[column] ?? '')) ??
      (remembered?.monthFirst ? 'mdy' : 'dmy')
    );
  }

  carers(choices: Sorting): SheetRow[] {
    return this.#sort(choices).carers;
  }

  skipped(choices: Sorting): SkippedRow[] {
    return this.#sort(choices).skipped;
  }

  rows(choices: Choices): SheetRow[] {
    const { hiddenRows, struckRows, conditions, addedRows } = choices;
    const passes = conditionsTest(
      this.table,
      conditions,
      (column) => this.orderOf(column, choices),
      new Date(),
    );
    const { lastRow = 0 } = this.background;
    return this.carers(choices)
      .filter(
        (row) =>
          !(row.hidden && hiddenRows === 'skip') && !(row.struck && struckRows === 'skip') && passes(row),
      )
      .concat(Array.from({ length: addedRows }, (_, index) => ({ number: lastRow + index + 1, cells: [] })));
  }

  /** A number that an API gave as a number is an ID, unless the mapping says otherwise. */
  typed(mapping: Mapping): Mapping {
    const isNumeric = ({ origin }: MappedField) =>
      origin.kind === 'column' && this.sheet.numericColumns?.includes(origin.column);
    return mapping.map((mapped) =>
      isNumeric(mapped) ? { ...mapped, sendAs: mapped.sendAs ?? 'id' } : mapped,
    );
  }

  interpret(choices: Choices, wasMonthFirst: boolean): Pick<Import, 'dateOrders' | 'questions'> {
    // A filter must not hide the dates that show which order a column is in.
    const rows = this.rows({ ...choices, conditions: [] });
    const dates: ByField<string[]> = {};
    for (const mapped of choices.mapping.filter(({ field }) => FIELDS[field].kind === 'date'))
      dates[mapped.field] = rows.map((row) => fieldText(mapped, row.cells));
    const { orders, question } = decideDateOrders(
      dates,
      choices.dateOrder,
      wasMonthFirst || choices.remembered?.monthFirst,
    );

    const { hiddenRowCount, struckRowCount } = this.countMarked(choices);
    const ask = (kind: 'hiddenRows' | 'struckRows', count: number, how: string): Question[] => {
      const some = counted(count, 'row that is', 'rows that are');
      const message = `The sheet has ${some} ${how}. Choose whether to include or skip them.`;
      return count > 0 && !choices[kind] ? [{ kind, message }] : [];
    };
    const questions = [
      ...ask('hiddenRows', hiddenRowCount, 'hidden or filtered out'),
      ...ask('struckRows', struckRowCount, 'struck through'),
    ];
    if (question) questions.push({ kind: 'dateOrder', message: question });
    return { dateOrders: orders, questions };
  }

  countMarked(choices: Sorting): Pick<Import, 'hiddenRowCount' | 'struckRowCount'> {
    const carers = this.carers(choices);
    return {
      hiddenRowCount: carers.filter((row) => row.hidden).length,
      struckRowCount: carers.filter((row) => row.struck).length,
    };
  }

  recipe(choices: Choices, dateOrders: Import['dateOrders']): Recipe {
    const { sheet, moreSheets, join, encoding, hiddenRows, struckRows, dateOrder } = choices;
    const { mapping, leavingColumn, conditions, table } = choices;
    const monthFirst = [
      ...Object.values(dateOrders),
      ...dateFilterColumns(this.table, conditions).map((column) => this.orderOf(column, choices)),
    ].includes('mdy');
    const used = [sheet, ...moreSheets, join?.sheet];
    const { sheets } = this.workbook;
    return {
      ...{ sheet, moreSheets, join, encoding, hiddenRows, struckRows, dateOrder },
      ...{ mapping, leavingColumn, conditions, table, monthFirst },
      isOneOff:
        choices.headingRow === 0 || sheets.some(({ name, fileName }) => fileName && used.includes(name)),
      headings: this.table.headings,
      otherSheets: sheets.map(({ name }) => name).filter((name) => name !== sheet),
      hiddenRowCount: this.countMarked(choices).hiddenRowCount,
    };
  }

  describe(choices: Choices): ReturnType<RowSource['describe']> {
    const { offsets, joined } = this.#found;
    const { carers, skipped } = this.#sort(choices);
    const { sheets } = this;
    return {
      ...describeRows(this.sheet, this.table, carers, skipped, choices),
      ...this.countMarked(choices),
      sheets,
      offsets,
      notes: [...notesOn(choices, { sheets, offsets, skipped }), ...(joined?.notes ?? [])],
    };
  }

  /** An extracted table has only records in it. */
  #sort({ mapping, broughtBack }: Sorting) {
    const key = JSON.stringify([mapping.map(({ field, origin }) => [field, origin]), broughtBack]);
    if (this.#sorted?.key === key) return this.#sorted;
    const kindOf = this.sheet.numericColumns ? () => null : notCarerTest(this.table, mapping);
    const skipped: SkippedRow[] = [];
    const carers = this.table.rows.filter((row, index) => {
      const kind = kindOf(row, index);
      if (!kind || broughtBack.includes(row.number)) return true;
      skipped.push({ row: row.number, kind, cells: row.cells });
      return false;
    });
    this.#sorted = { key, carers, skipped };
    return this.#sorted;
  }
}
