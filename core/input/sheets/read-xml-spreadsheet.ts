import { RichText, SheetBuilder } from './sheet-builder.ts';
import { UNCALCULATED, type Workbook } from './table.ts';
import { isoDayOf, numberReader } from './workbook-cell.ts';
import { type Attributes, attribute, isTrue, walkXml } from './xml.ts';

/** Formats that this kind of file calls by name. */
const NAMED_DATE = /^(General|Long|Medium|Short) Date$/;

function numberIn(attributes: Attributes, name: string): number {
  return Math.max(0, Math.floor(Number(attribute(attributes, name))) || 0);
}

/** Excel 2003's XML Spreadsheet, which reporting tools still export under the ending .xls. */
export function readXmlSpreadsheet(xml: string, onProgress: (fraction: number) => void): Workbook {
  const readNumber = numberReader(false);
  const styles = new Map<string | undefined, { format?: string; isStruck?: boolean }>();
  let style: { format?: string; isStruck?: boolean } = {};

  const builder = new SheetBuilder();
  let row: Attributes = {};
  let [rowIndex, column, strikes] = [0, 0, 0];
  let type: string | undefined;
  let text = new RichText();
  let [isData, isHidden] = [false, false];

  function open(name: string, attributes: Attributes): void {
    if (isData) strikes += Number(name === 'S');
    else if (name === 'Cell') [type, text] = [undefined, new RichText()];
    else if (name === 'Data') [isData, type] = [true, attribute(attributes, 'Type') ?? 'String'];
    else if (name === 'Row') {
      [row, column] = [attributes, 0];
      rowIndex = (numberIn(row, 'Index') || rowIndex + 1) - 1;
    } else if (name === 'Worksheet') [rowIndex, isHidden] = [0, false];
    else if (name === 'Visible') isHidden = true;
    else if (name === 'Style') {
      style = { ...styles.get(attribute(attributes, 'Parent')) };
      styles.set(attribute(attributes, 'ID'), style);
    } else if (name === 'Font') style.isStruck = isTrue(attribute(attributes, 'StrikeThrough'));
    else if (name === 'NumberFormat') style.format = attribute(attributes, 'Format');
  }

  function textOf(cell: Attributes, format: string): string {
    if (type === undefined) return attribute(cell, 'Formula') ? UNCALCULATED : '';
    if (type === 'DateTime') return isoDayOf(text.whole);
    if (type === 'Boolean') return isTrue(text.whole) ? 'TRUE' : 'FALSE';
    if (type !== 'Number' || text.whole === '') return text.whole;
    const isNamed = /^[A-Z][a-z]+([ /][A-Z][a-z]+)?$/.test(format);
    return readNumber(text.whole, NAMED_DATE.test(format) ? 'yyyy-mm-dd' : isNamed ? 'General' : format);
  }

  function endCell(cell: Attributes): void {
    const { format = 'General', isStruck } =
      styles.get(attribute(cell, 'StyleID') ?? attribute(row, 'StyleID')) ?? {};
    const value = textOf(cell, format);
    column = (numberIn(cell, 'Index') || column + 1) - 1;
    builder.set(column, value, isStruck ? '' : value === text.whole ? text.unstruck : value);
    const right = column + numberIn(cell, 'MergeAcross');
    builder.merge({ top: rowIndex, left: column, bottom: rowIndex + numberIn(cell, 'MergeDown'), right });
    column = right + 1;
  }

  function close(name: string, attributes: Attributes): void {
    if (name === 'Data') isData = false;
    else if (isData) strikes -= Number(name === 'S');
    else if (name === 'Cell') endCell(attributes);
    else if (name === 'Row') {
      builder.endRow(rowIndex, isTrue(attribute(row, 'Hidden')));
      rowIndex += 1 + numberIn(row, 'Span');
    } else if (name === 'Worksheet') builder.endSheet(attribute(attributes, 'Name') ?? '', isHidden);
  }

  const add = (piece: string) => isData && text.add(piece, strikes > 0);
  walkXml(xml, { skipped: ['Comment'], open, text: add, close }, onProgress);
  return { sheets: builder.sheets, date1904: false };
}
