import type { Field } from '../../contract/fields.ts';
import { TAB_COLUMN } from '../../contract/imports.ts';
import { placeholderTest } from '../checks/cell-kinds.ts';
import { otherPeoplesColumns } from '../mapping/column-context.ts';
import { readColumns } from '../mapping/columns.ts';
import { NEW_VALUE } from '../mapping/heading-meanings.ts';
import { columnKeys } from '../mapping/layouts.ts';
import { suggestMapping } from '../mapping/suggest-mapping.ts';
import { padded } from '../sheets/cell-text.ts';
import { checkLimit } from '../sheets/limits.ts';
import type { Table } from '../sheets/table.ts';
import { rearranged } from './blocks.ts';

export interface Tab {
  name: string;
  table: Table;
}

const LEAST_ROWS_APART = 1000;

/** Each column that holds a field by itself, with that field. */
export function fieldColumns(table: Table): Map<number, Field | 'fullName'> {
  return new Map(
    suggestMapping(table).flatMap(({ field, origin }) =>
      'column' in origin ? [[origin.column, origin.kind === 'namePart' ? 'fullName' : field]] : [],
    ),
  );
}

export function columnsHolding(fields: Map<number, string>, wanted: string[]): number[] {
  return [...fields].flatMap(([column, field]) => (wanted.includes(field) ? column : []));
}

/** "New mobile" is mapped in place of "Mobile", so a row that has no new mobile is given its present one there. */
export function withPresentValues(table: Table): Table {
  if (!table.headings.some((heading) => NEW_VALUE.test(heading))) return table;
  const headings = table.headings.map((heading) => (NEW_VALUE.test(heading) ? 'Previous' : heading));
  const present = fieldColumns({ ...table, headings });
  let { rows } = table;
  for (const [to, field] of fieldColumns(table)) {
    const [from] = columnsHolding(present, [field]);
    if (from === undefined || headings[to] === table.headings[to]) continue;
    const isPlaceholder = placeholderTest(field === 'fullName' ? 'lastname' : field);
    rows = rows.map((row) => {
      const { [from]: text, [to]: newText } = row.cells;
      const isUnchanged = text && (!newText || isPlaceholder(newText));
      return isUnchanged ? { ...row, cells: padded(row.cells, to + 1).with(to, text) } : row;
    });
  }
  return { ...table, rows };
}

/** A plain "Mobile" that is the next of kin's in one tab must not line up with the carer's own in another. */
function plainHeadings(table: Table): string[] {
  const columns = readColumns(table);
  const owners = otherPeoplesColumns(columns);
  return columns.map((column) =>
    [owners.get(column), column].flatMap((one) => (one ? table.headings[one.index] : [])).join(' '),
  );
}

/**
 * Several tabs as one table. Columns are lined up by heading or, failing that, by the field that they hold. Each tab's
 * rows are numbered from a round number, so that row 2005 is row 5 of the third.
 */
export function stackTabs(tabs: Tab[]): { table: Table; offsets: { sheet: string; offset: number }[] } {
  const columns: { heading: string; key: string; field?: string }[] = [];
  const places = tabs.map(({ table }) => {
    const headings = plainHeadings(table);
    const keys = columnKeys(headings);
    const fields = fieldColumns(table);
    const known = [...columns];
    return keys.map((key, column) => {
      const field = fields.get(column);
      const byHeading = known.findIndex((one) => one.key === key);
      const byField = known.findIndex((one) => field && one.field === field && !keys.includes(one.key));
      const place = byHeading >= 0 ? byHeading : byField;
      return place >= 0 ? place : columns.push({ heading: headings[column] ?? '', key, field }) - 1;
    });
  });
  const width = columns.length + 1;
  checkLimit('columns', width);
  checkLimit('cells', width * tabs.reduce((total, { table }) => total + table.rows.length, 0));

  const longest = Math.max(...tabs.map(({ table }) => table.rows.at(-1)?.number ?? 0));
  const apart = Math.max(LEAST_ROWS_APART, 10 ** String(longest).length);
  const rows = tabs.flatMap(({ name, table }, index) =>
    table.rows.map((row) => {
      const moved = rearranged(row, places[index] ?? [], width);
      moved.cells[width - 1] = name;
      return { ...moved, number: row.number + index * apart };
    }),
  );
  return {
    table: {
      headings: [...columns.map(({ heading }) => heading), TAB_COLUMN],
      rows,
      hiddenColumns: tabs[0]?.table.hiddenColumns,
      date1904: tabs.some(({ table }) => table.date1904),
    },
    offsets: tabs.map(({ name }, index) => ({ sheet: name, offset: index * apart })),
  };
}
