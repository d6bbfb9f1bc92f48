import { RichText, SheetBuilder } from './sheet-builder.ts';
import { UNCALCULATED, type Workbook } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { isoDayOf, type NumberReader, numberAsShown, numberReader } from './workbook-cell.ts';
import { type Attributes, walkXml } from './xml.ts';
import type { Zip } from './zip.ts';

const CELLS = ['table-cell', 'covered-table-cell'];
/** Comments and drawings have paragraphs of their own. */
const ASIDES = ['annotation', 'frame', 'custom-shape', 'shapes'];
const SPACES: Record<string, string> = { s: ' ', tab: '\t', 'line-break': '\n' };

function count(attributes: Attributes, name: string): number {
  return Math.max(1, Number(attributes[`table:number-${name}`]) || 1);
}

/** `shown` is the text that the cell displays, which the file stores. `readDate` is for a cell styled as a date. */
function textOf(cell: Attributes, shown: string, readDate: NumberReader | null): string {
  if (cell['calcext:value-type'] === 'error') return shown.startsWith('#') ? shown : '#VALUE!';
  switch (cell['office:value-type']) {
    case 'float':
    case 'currency':
    case 'percentage':
      return (
        readDate?.(cell['office:value'] ?? '', 'yyyy-mm-dd') ??
        numberAsShown(Number(cell['office:value']), shown)
      );
    case 'date':
      return isoDayOf(cell['office:date-value'] ?? shown);
    case 'boolean':
      return cell['office:boolean-value'] === 'true' ? 'TRUE' : 'FALSE';
    case undefined:
      return shown || (cell['table:formula'] && !cell.hasParagraph ? UNCALCULATED : '');
    default:
      return shown || (cell['office:string-value'] ?? '');
  }
}

export function readOds(zip: Zip, onProgress: (fraction: number) => void): Workbook {
  if (zip.part('META-INF/manifest.xml')?.includes('encryption-data')) refuseFile('password');
  const hiddenStyles = new Set<string | undefined>();
  const struckStyles = new Map<string | undefined, boolean>();
  const dataStyles = new Map<string | undefined, string | undefined>();
  const dateStyles = new Set<string | undefined>();
  let style: string | undefined;
  let date1904 = false;

  const builder = new SheetBuilder();
  let cell: Attributes = {};
  let [rowIndex, column] = [0, 0];
  /** A cell with no style of its own has its column's. */
  let columnStyles: { upTo: number; style?: string }[] = [];
  let text = new RichText();
  /** Whether the cell, and each paragraph and span that is open in it, is struck through. */
  let strikes: boolean[] = [];

  function open(name: string, attributes: Attributes): void {
    if (CELLS.includes(name)) {
      cell = attributes;
      text = new RichText();
      cell['table:style-name'] ??= columnStyles.find(({ upTo }) => column < upTo)?.style;
      strikes = [struckStyles.get(cell['table:style-name']) ?? false];
    } else if (name === 'p' || name === 'span') {
      const isStruck = struckStyles.get(attributes['text:style-name']) ?? strikes.at(-1) ?? false;
      if (name === 'p' && cell.hasParagraph) text.add('\n', isStruck);
      cell.hasParagraph = 'true';
      strikes.push(isStruck);
    } else if (Object.hasOwn(SPACES, name)) text.add(SPACES[name] ?? '', strikes.at(-1) ?? false);
    else if (name === 'table-row') column = 0;
    else if (name === 'table-column' && columnStyles.length < 1000) {
      const upTo = (columnStyles.at(-1)?.upTo ?? 0) + count(attributes, 'columns-repeated');
      const repeats = count(attributes, 'columns-repeated');
      if (attributes['table:visibility'] === 'collapse') builder.hideColumns(upTo - repeats, repeats);
      columnStyles.push({ upTo, style: attributes['table:default-cell-style-name'] });
    } else if (name === 'table') [rowIndex, columnStyles] = [0, []];
    else if (name === 'style') {
      style = attributes['style:name'];
      dataStyles.set(style, attributes['style:data-style-name']);
    } else if (name === 'date-style') dateStyles.add(attributes['style:name']);
    else if (name === 'null-date') date1904 = attributes['table:date-value'] === '1904-01-01';
    else if (attributes['table:display'] === 'false' && name === 'table-properties') hiddenStyles.add(style);
    else if (attributes['style:text-line-through-style'])
      struckStyles.set(style, attributes['style:text-line-through-style'] !== 'none');
  }

  function endCell(): void {
    const isDate = dateStyles.has(dataStyles.get(cell['table:style-name']));
    const value = textOf(cell, text.whole, isDate ? numberReader(date1904) : null);
    const unstruck = value === text.whole ? text.unstruck : strikes[0] ? '' : value;
    const repeats = count(cell, 'columns-repeated');
    for (let repeat = 0; value.trim() && repeat < repeats; repeat++)
      builder.set(column + repeat, value, unstruck);
    const [bottom, right] = [rowIndex + count(cell, 'rows-spanned'), column + count(cell, 'columns-spanned')];
    builder.merge({ top: rowIndex, left: column, bottom: bottom - 1, right: right - 1 });
    column += repeats;
  }

  function close(name: string, attributes: Attributes): void {
    if (name === 'p' || name === 'span') strikes.pop();
    else if (CELLS.includes(name)) endCell();
    else if (name === 'table-row') {
      const repeats = count(attributes, 'rows-repeated');
      builder.endRow(rowIndex, (attributes['table:visibility'] ?? 'visible') !== 'visible', repeats);
      rowIndex += repeats;
    } else if (name === 'table')
      builder.endSheet(attributes['table:name'] ?? '', hiddenStyles.has(attributes['table:style-name']));
  }

  const add = (piece: string) => strikes.length > 1 && text.add(piece, strikes.at(-1) ?? false);
  const handlers = { skipped: ASIDES, open, close };
  walkXml(zip.part('styles.xml') ?? '', handlers);
  walkXml(zip.part('content.xml') ?? refuseFile('damaged'), { ...handlers, text: add }, onProgress);
  return { sheets: builder.sheets, date1904 };
}
