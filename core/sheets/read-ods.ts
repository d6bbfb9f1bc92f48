import type { RowInfo, WorkBook } from '@e965/xlsx';
import { VALUES_ONLY } from './from-sheetjs.ts';
import { checkColumnCount, checkRowCount, checkUnpackedSize } from './limits.ts';
import { UNCALCULATED } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { editPart, parseParts, type ZipParts } from './zip-parts.ts';

const TABLE = /<table:table ([^<>]*)(?<!\/)>.*?<\/table:table>/gs;
const ROW = /<table:table-row\b(?!-)([^<>]*)>(.*?)<\/table:table-row>/gs;
const CELL = /<table:(?:covered-)?table-cell\b([^<>]*)>/g;
const CHILDLESS_ROW = /<table:table-row\b([^<>]*)\/>/g;
const CHILDLESS_CELL = /<table:table-cell\b([^<>]*(?:table:formula|office:value-type)=[^<>]*)\/>/g;
const HIDDEN_TABLE_STYLE =
  /style:name="([^"]*)"[^<>]*>\s*<style:table-properties[^<>]*table:display="false"/g;
/** SheetJS would take an error that Excel lacks, such as `Err:502`, for ordinary text. */
const LIBREOFFICE_ERROR = /(calcext:value-type="error"[^<>]*>\s*<text:p>)Err:\d+/g;
/** SheetJS complains of these on the console, and the stored display text already reflects them. */
const FORMAT_CONDITION = /<style:map [^<>]*\/>/g;

/** What a repeated cell would take up if it were written out. */
const SHORTEST_CELL_BYTES = '<table:table-cell><text:p>1</text:p></table:table-cell>'.length;

export function readOds(parts: ZipParts): WorkBook {
  if (parts.get('META-INF/manifest.xml')?.includes('encryption-data')) refuseFile('password');
  const xml = parts.get('content.xml')?.toString('latin1') ?? '';
  if (!xml.includes('</office:document-content>')) refuseFile('damaged');
  const content = spellOutChildless(xml)
    .replace(LIBREOFFICE_ERROR, '$1#VALUE!')
    .replace(FORMAT_CONDITION, '');
  const tables = Array.from(content.matchAll(TABLE), ([table, attributes = '']) => ({
    hidden: isHiddenTable(attributes, content),
    hiddenRows: surveyRows(table),
  }));

  parts.set('content.xml', Buffer.from(content, 'latin1'));
  editPart(parts, 'styles.xml', (styles) => styles.replace(FORMAT_CONDITION, ''));
  // The display text is stored in the file, and is all that SheetJS keeps of a format set on a whole column.
  const book = parseParts(parts, { ...VALUES_ONLY, cellText: true });
  book.SheetNames.forEach((name, index) => {
    const worksheet = book.Sheets[name];
    if (worksheet) worksheet['!rows'] = tables[index]?.hiddenRows;
  });
  book.Workbook = { ...book.Workbook, Sheets: tables.map(({ hidden }) => ({ Hidden: hidden ? 1 : 0 })) };
  return book;
}

function isHiddenTable(attributes: string, content: string): boolean {
  const style = /table:style-name="([^"]*)"/.exec(attributes)?.[1];
  return [...content.matchAll(HIDDEN_TABLE_STYLE)].some(([, name]) => name === style);
}

/** SheetJS passes over an element that closes itself, even a cell that has a value or a formula. */
function spellOutChildless(xml: string): string {
  return xml
    .replace(CHILDLESS_ROW, '<table:table-row$1></table:table-row>')
    .replace(CHILDLESS_CELL, (cell, attributes: string) => {
      if (attributes.includes('office:value-type="string"')) return cell;
      const text = attributes.includes('office:value-type=') ? '' : `<text:p>${UNCALCULATED}</text:p>`;
      return `<table:table-cell${attributes}>${text}</table:table-cell>`;
    });
}

/** Finds the hidden rows, which SheetJS ignores, and applies the limits before it expands any repeats. */
function surveyRows(table: string): RowInfo[] {
  const hiddenRows: RowInfo[] = [];
  let index = 0;
  let filledRows = 0;
  let unpackedBytes = 0;
  for (const [, attributes = '', cells = ''] of table.matchAll(ROW)) {
    const count = repeats(attributes);
    const width = filledWidth(cells);
    if (width > 0) {
      filledRows += count;
      unpackedBytes += count * Math.max(cells.length, width * SHORTEST_CELL_BYTES);
      checkRowCount(filledRows);
      checkColumnCount(width);
      checkUnpackedSize(unpackedBytes);
      if (/table:visibility="(?:collapse|filter)"/.test(attributes)) {
        for (let repeat = 0; repeat < count; repeat++) hiddenRows[index + repeat] = { hidden: true };
      }
    }
    index += count;
  }
  return hiddenRows;
}

function filledWidth(cells: string): number {
  let column = 0;
  let width = 0;
  for (const [, attributes = ''] of cells.matchAll(CELL)) {
    column += repeats(attributes);
    if (!attributes.endsWith('/')) width = column;
  }
  return width;
}

function repeats(attributes: string): number {
  return Number(/table:number-(?:rows|columns)-repeated="(\d+)"/.exec(attributes)?.[1] ?? 1);
}
