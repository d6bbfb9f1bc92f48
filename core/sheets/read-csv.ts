import Papa from 'papaparse';
import { refuse } from '../contract/result.ts';
import { cleanCell, dropTrailingBlanks } from './cell-text.ts';
import { type CsvDialect, dialectOf } from './csv-dialect.ts';
import { decodeText } from './decode-text.ts';
import { checkColumnCount, checkRowCount } from './limits.ts';
import type { Sheet, SheetRow } from './table.ts';
import { refuseFile } from './unreadable.ts';

const MARKUP = /^\s*<(?:\?xml|!doctype|html|head|meta|body|style|table|div)\b/i;
const ROWS_PER_PROGRESS = 5_000;

export function readCsv(bytes: Uint8Array, onProgress: (fraction: number) => void): Sheet {
  const text = decodeText(bytes).trimEnd();
  if (MARKUP.test(text)) refuseFile('markup');
  const dialect = dialectOf(text);
  const sheet =
    parse(text, dialect, onProgress) ?? parse(escapeStrayQuotes(text, dialect), dialect, onProgress);
  if (!sheet) throw new Error('A misplaced quote was neither escaped nor refused');
  return sheet;
}

/** Gives up at a misplaced quote, after which Papa Parse would run several rows together. */
function parse(text: string, dialect: CsvDialect, onProgress: (fraction: number) => void): Sheet | undefined {
  const rows: SheetRow[] = [];
  const cellCounts: number[] = [];
  let number = 0;
  let wellQuoted = true;
  Papa.parse<string[]>(text.slice(dialect.preambleLength), {
    delimiter: dialect.delimiter,
    newline: dialect.newline,
    // Despite its name, fast mode is slower here and holds a second copy of every line.
    fastMode: false,
    step({ data, errors, meta }, parser) {
      if (errors.length > 0) {
        wellQuoted = false;
        parser.abort();
        return;
      }
      if (++number % ROWS_PER_PROGRESS === 0) onProgress(meta.cursor / text.length);
      const cells = data.map(cleanCell);
      dropTrailingBlanks(cells);
      if (cells.length === 0) return;
      rows.push({ number, cells });
      cellCounts.push(data.length);
      checkColumnCount(cells.length);
      checkRowCount(rows.length);
    },
  });
  return wellQuoted ? { name: 'Sheet1', rows, cellCounts } : undefined;
}

/** Makes plain text of a cell such as `"Bea" Testa`, and refuses the file at a quote that is never closed. */
function escapeStrayQuotes(text: string, { delimiter, newline }: CsvDialect): string {
  const ends = [delimiter, newline].map(asPatternEscape).join('');
  const wellQuoted = `"[^"]*(?:""[^"]*)*"(?=\\s*?(?:[${ends}]|$))`;
  const closedEarly = `"[^"${ends}]*"[^"${ends}]*(?:"[^"${ends}]*"[^"${ends}]*)*(?=[${ends}]|$)`;
  const cellOpeningWithQuote = new RegExp(`(?<=^|[${ends}])(?:(${wellQuoted})|(${closedEarly})|")`, 'g');

  return text.replace(cellOpeningWithQuote, (cell, quoted?: string, stray?: string, offset = 0) => {
    if (quoted) return cell;
    if (stray) return `"${cell.replaceAll('"', '""')}"`;
    const line = text.slice(0, offset).split(newline).length;
    return refuse(
      'file',
      `A quotation mark (") on line ${line} is not closed properly, so Muster cannot tell where that row ends. ` +
        'Open the file in Notepad or TextEdit, remove the mark or add its partner, and try again.',
    );
  });
}

function asPatternEscape(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`;
}
