import { type AccountLists, FIELDS, fieldEntries, TEMPLATE_FIELDS } from '../contract/fields.ts';
import { writeWorkbook } from '../input/sheets/write-workbook.ts';

/** Empty cells that are already formatted as text, so that Excel keeps the leading zeros typed into them. */
const BLANK_ROWS = 500;

/** A blank workbook under headings that Muster knows, with the account's lists to choose from. */
export function template(lists: AccountLists): Uint8Array {
  const headings = TEMPLATE_FIELDS.map((field) => FIELDS[field].label);
  const carers = {
    name: 'Carers',
    rows: [headings, ...Array.from({ length: BLANK_ROWS }, () => headings.map(() => ''))],
  };

  const columns = fieldEntries(lists).map(([field, entries]) => [
    FIELDS[field].label,
    ...entries.map(({ name }) => name),
  ]);
  const height = Math.max(0, ...columns.map((column) => column.length));
  const rows = Array.from({ length: height }, (_, row) => columns.map((column) => column[row] ?? ''));
  return writeWorkbook(height > 0 ? [carers, { name: 'Lists', rows }] : [carers]);
}
