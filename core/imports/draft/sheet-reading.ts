import { SHIFTED } from '../../carers/checks/check-row.ts';
import { decideDateOrders, orderLeantTo } from '../../carers/checks/date-order.ts';
import { applyLayout, findLayout, type Layout, leavingColumnOf } from '../../carers/mapping/layouts.ts';
import { originText } from '../../carers/mapping/origin-text.ts';
import type { Recipe } from '../../carers/mapping/recipe.ts';
import {
  findLeavingDateColumn,
  scoreHeadings,
  suggestMapping,
} from '../../carers/mapping/suggest-mapping.ts';
import { type ByField, type CarerValues, FIELDS } from '../../contract/fields.ts';
import type { Import, Question } from '../../contract/imports.ts';
import type { DateOrder, MappedField, Mapping } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import { counted } from '../../contract/words.ts';
import { restoreFailedFile } from '../../results/failed-file.ts';
import { chooseSheet, findHeadingRow, tableOf } from '../../sheets/find-table.ts';
import type { Sheet, SheetRow, Table, Workbook } from '../../sheets/table.ts';
import type { Choices, FIRST_CHOICES } from './draft-store.ts';
import type { Background, Reading } from './reading.ts';
import { conditionsTest, dateFilterColumns } from './row-conditions.ts';

const PREVIEW_ROWS = 8;
const EXAMPLES = 3;
const ROWS_SEARCHED_FOR_EXAMPLES = 200;

/** One sheet of a workbook, read from one heading row. */
export class SheetReading implements Reading {
  readonly workbook: Workbook;
  readonly sheet: Sheet;
  readonly headingRow: number;
  readonly table: Table;
  readonly background: Background;
  /** For a failed-rows file: each row's earlier request. */
  readonly requests: Map<number, CarerValues>;
  readonly hiddenRowCount: number;

  /** What is not named is found. */
  constructor(workbook: Workbook, sheetName?: string, headingRow?: number) {
    this.workbook = workbook;
    this.sheet =
      sheetName === undefined ? chooseSheet(workbook, scoreHeadings) : sheetNamed(workbook, sheetName);
    this.headingRow =
      headingRow ?? (this.sheet.numericColumns ? 1 : findHeadingRow(this.sheet, scoreHeadings));
    if (!this.sheet.rows.some(({ number }) => number === this.headingRow)) {
      refuse('file', `Row ${this.headingRow} is empty, so it cannot hold the headings.`);
    }
    const found = tableOf(workbook, this.sheet, this.headingRow);
    const { table, requests, ...background } = restoreFailedFile(found, SHIFTED.message);
    this.table = table;
    this.requests = requests;
    this.background = background;
    this.hiddenRowCount = this.table.rows.filter((row) => row.hidden).length;
  }

  /** The choices that start afresh with each sheet and heading row. */
  firstChoices(layouts: Layout[]): Omit<Choices, keyof typeof FIRST_CHOICES> {
    const { headings } = this.table;
    const automatic = suggestMapping(this.table);
    const layout = findLayout(headings, layouts);
    return {
      sheet: this.sheet.name,
      headingRow: this.headingRow,
      hiddenRows: null,
      dateOrder: null,
      leavingColumn: (layout && leavingColumnOf(layout, headings)) ?? findLeavingDateColumn(this.table),
      mapping: layout ? applyLayout(layout, headings, automatic) : automatic,
      remembered: layout
        ? { fileName: layout.fileName, usedAt: layout.usedAt, monthFirst: layout.monthFirst }
        : null,
    };
  }

  /** How a filter reads the dates in a column, which need not be mapped. */
  orderOf(column: number, { dateOrder, remembered }: Choices): DateOrder {
    return (
      dateOrder ??
      orderLeantTo(this.table.rows.map(({ cells }) => cells[column] ?? '')) ??
      (remembered?.monthFirst ? 'mdy' : 'dmy')
    );
  }

  rows(choices: Choices): SheetRow[] {
    const { hiddenRows, conditions } = choices;
    const passes = conditionsTest(
      this.table,
      conditions,
      (column) => this.orderOf(column, choices),
      new Date(),
    );
    return this.table.rows.filter((row) => !(row.hidden && hiddenRows === 'skip') && passes(row));
  }

  /** A number that an API gave as a number is an ID, unless the mapping says otherwise. */
  typed(mapping: Mapping): Mapping {
    const isNumeric = ({ origin }: MappedField) =>
      origin.kind === 'column' && this.sheet.numericColumns?.includes(origin.column);
    return mapping.map((mapped) =>
      isNumeric(mapped) ? { ...mapped, sendAs: mapped.sendAs ?? 'id' } : mapped,
    );
  }

  interpret(choices: Choices): Pick<Import, 'dateOrders' | 'questions'> {
    // A filter must not hide the dates that show which order a column is in.
    const rows = this.rows({ ...choices, conditions: [] });
    const dates: ByField<string[]> = {};
    for (const { field, origin } of choices.mapping.filter(
      (mapped) => FIELDS[mapped.field].kind === 'date',
    )) {
      dates[field] = rows.map((row) => originText(origin, row.cells));
    }
    const { orders, question } = decideDateOrders(dates, choices.dateOrder, choices.remembered?.monthFirst);

    const questions: Question[] = [];
    if (this.hiddenRowCount > 0 && !choices.hiddenRows) {
      const hidden = counted(this.hiddenRowCount, 'row that is', 'rows that are');
      const message = `The sheet has ${hidden} hidden or filtered out. Choose whether to include or skip them.`;
      questions.push({ kind: 'hiddenRows', message });
    }
    if (question) questions.push({ kind: 'dateOrder', message: question });
    return { dateOrders: orders, questions };
  }

  recipe(choices: Choices, dateOrders: Import['dateOrders']): Recipe {
    const { sheet, hiddenRows, dateOrder, mapping, leavingColumn, conditions, table } = choices;
    const monthFirst = [
      ...Object.values(dateOrders),
      ...dateFilterColumns(this.table, conditions).map((column) => this.orderOf(column, choices)),
    ].includes('mdy');
    return {
      sheet,
      hiddenRows,
      dateOrder,
      mapping,
      leavingColumn,
      conditions,
      table,
      monthFirst,
      headings: this.table.headings,
      otherSheets: this.workbook.sheets.map(({ name }) => name).filter((name) => name !== sheet),
      hiddenRowCount: this.hiddenRowCount,
    };
  }

  describe(): ReturnType<Reading['describe']> {
    const sample = this.table.rows.slice(0, ROWS_SEARCHED_FOR_EXAMPLES);
    const examplesOf = (column: number) =>
      [...new Set(sample.flatMap((row) => row.cells[column] || []))].slice(0, EXAMPLES);
    const headingIndex = this.sheet.rows.findIndex(({ number }) => number === this.headingRow);
    return {
      sheets: this.workbook.sheets.map(({ name, rows }) => ({ name, rows: rows.length })),
      columns: this.table.headings.map((heading, column) => ({ heading, examples: examplesOf(column) })),
      preview: this.sheet.rows
        .slice(Math.max(0, headingIndex - 50), headingIndex + 1 + PREVIEW_ROWS)
        .map(({ number, cells }) => ({ row: number, cells })),
      rowCount: this.table.rows.length,
      hiddenRowCount: this.hiddenRowCount,
    };
  }
}

function sheetNamed({ sheets }: Workbook, name: string): Sheet {
  const names = sheets.map((sheet) => `“${sheet.name}”`).join(', ');
  return (
    sheets.find((sheet) => sheet.name.toLowerCase() === name.toLowerCase()) ??
    refuse('file', `The file has no sheet “${name}” with anything in it. It has ${names}.`)
  );
}
