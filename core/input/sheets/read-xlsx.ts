import { checkLimit } from './limits.ts';
import { SheetBuilder } from './sheet-builder.ts';
import { UNCALCULATED, type Workbook } from './table.ts';
import { refuseFile } from './unreadable.ts';
import { isoDayOf, type NumberReader, numberReader } from './workbook-cell.ts';
import {
  PHONETIC_GUIDE,
  readXlsxParts,
  type StoredText,
  StringReader,
  textOfRuns,
  unescaped,
  type XlsxParts,
} from './xlsx-parts.ts';
import { type Attributes, isTrue, walkXml, type XmlHandlers } from './xml.ts';
import { release, type Zip } from './zip.ts';

const A = 'A'.charCodeAt(0);

export function readXlsx(zip: Zip, onProgress: (fraction: number) => void): Workbook {
  const parts = readXlsxParts(zip);
  const builder = new SheetBuilder();
  const readNumber = numberReader(parts.date1904);
  const totalBytes = parts.tabs.reduce((total, { path }) => total + zip.sizeOf(path), 0);
  let doneBytes = 0;
  for (const { name, path, isHidden } of parts.tabs) {
    const xml = zip.part(path) ?? refuseFile('damaged');
    // Counting is far quicker than parsing, so a sheet that is much too big is refused at once.
    checkLimit('cells', occurrences('</v>', xml) + occurrences('</is>', xml));
    walkXml(xml, worksheetHandlers(builder, parts, readNumber), (fraction) =>
      onProgress((doneBytes + fraction * xml.length) / totalBytes),
    );
    doneBytes += xml.length;
    release(xml);
    builder.endSheet(name, isHidden);
  }
  return { sheets: builder.sheets, date1904: parts.date1904 };
}

function occurrences(text: string, xml: Buffer): number {
  // Only a sheet this big could be over the limit.
  if (xml.length < 90_000_000) return 0;
  const wanted = Buffer.from(text);
  let count = 0;
  for (let at = xml.indexOf(wanted); at >= 0; at = xml.indexOf(wanted, at + 1)) count++;
  return count;
}

/** `C7` is column 2. */
function columnOf(address: string): number {
  let column = 0;
  for (let index = 0; address.charCodeAt(index) >= A; index++)
    column = column * 26 + (address.charCodeAt(index) & 31);
  return column - 1;
}

function rowOf(address: string): number {
  return Number(address.replace(/\D/g, '')) - 1;
}

/** Rows and cells may leave their addresses out, and then follow the one before. */
function worksheetHandlers(builder: SheetBuilder, parts: XlsxParts, readNumber: NumberReader): XmlHandlers {
  const inline = new StringReader();
  let [row, column] = [-1, -1];
  let value: string | undefined;
  let hasFormula = false;

  function contents(cell: Attributes, format: string): StoredText {
    // Programs that write formulas without working them out store no result, or store 0 and leave it to Excel.
    const isCalculated = value
      ? !(parts.awaitsCalculation && value === '0')
      : value === '' && cell.t === 'str';
    const text = inline.take();
    if (text) return text;
    if (hasFormula && !isCalculated) return UNCALCULATED;
    if (!value) return '';
    switch (cell.t ?? 'n') {
      case 's':
        return parts.strings[Number(value)] ?? refuseFile('damaged');
      case 'n':
        return readNumber(value, format);
      case 'b':
        return isTrue(value) ? 'TRUE' : 'FALSE';
      case 'd':
        return isoDayOf(value);
      default:
        return unescaped(value);
    }
  }

  function endCell(cell: Attributes): void {
    const { format = 'General', isStruck = false } = parts.styles[Number(cell.s ?? 0)] ?? {};
    const text = contents(cell, format);
    column = cell.r ? columnOf(cell.r) : column + 1;
    if (typeof text === 'string') builder.set(column, text, isStruck ? '' : text);
    else {
      const unstruck = text.filter((run) => !(run.isStruck ?? isStruck));
      builder.set(column, textOfRuns(text), textOfRuns(unstruck));
    }
    value = undefined;
    hasFormula = false;
  }

  function close(name: string, attributes: Attributes, text: string): void {
    if (name === 'c') endCell(attributes);
    else if (name === 'v') value = text;
    else if (name === 'is') value = '';
    else if (name === 'f') hasFormula = true;
    else if (name === 'row') {
      row = attributes.r ? rowOf(attributes.r) : row + 1;
      column = -1;
      builder.endRow(row, isTrue(attributes.hidden));
    } else if (name === 'col' && (isTrue(attributes.hidden) || attributes.width === '0')) {
      builder.hideColumns(
        Math.max(0, Number(attributes.min) - 1),
        Number(attributes.max) - Number(attributes.min) + 1,
      );
    } else if (name === 'mergeCell') {
      const [first = '', last = first] = attributes.ref?.replaceAll('$', '').split(':') ?? [];
      builder.merge({ top: rowOf(first), left: columnOf(first), bottom: rowOf(last), right: columnOf(last) });
    } else inline.close(name, attributes, text);
  }

  return { skipped: [PHONETIC_GUIDE], close };
}
