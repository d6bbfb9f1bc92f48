import Papa from 'papaparse';
import { refuse } from '../../contract/result.ts';
import { dropTrailingBlanks, sharingCleaner } from './cell-text.ts';
import { type CsvDialect, dialectOf } from './csv-dialect.ts';
import { SizeCounter } from './limits.ts';
import type { Sheet, SheetRow } from './table.ts';

const ROWS_PER_PROGRESS = 5_000;
const ROWS_COMPARED = 50;

export function readCsv(saved: string, onProgress: (fraction: number) => void): Sheet {
  // pandas leaves Excel's code for a carriage return in the cells that it copies from a workbook.
  const whole = saved.replace(/_x000D_(\n)?/g, (_, newline = ' ') => newline);
  const dialect = dialectOf(whole);
  const hasLastLineEnding = /[\r\n\t] *$/.test(whole.slice(-80));
  const isCutInQuotes = !hasLastLineEnding && stopsInsideQuotes(whole, dialect);
  const closed = isCutInQuotes ? `${whole}"` : whole.trimEnd();
  const text = closed.includes('"') ? closeUpQuotes(quoteDittos(closed, dialect), dialect) : closed;
  const read = (attempt: string) => parse(attempt, dialect, onProgress);
  const sheet =
    read(text) ??
    (text.includes('\\"') ? read(withoutBackslashes(text)) : undefined) ??
    read(escapeStrayQuotes(text, dialect));
  if (!sheet) throw new Error('A misplaced quote was neither escaped nor refused');
  const last = sheet.rows.at(-1);
  if (last && !hasLastLineEnding && (isCutInQuotes || endsEarly(sheet.cellCounts ?? [])))
    last.isCutShort = true;
  return sheet;
}

/** Whether the last line stops in a quoted cell, after cells that are quoted properly: `"2","Ben","Moc`. */
function stopsInsideQuotes(text: string, { delimiter, newline }: CsvDialect): boolean {
  const between = asPatternEscape(delimiter);
  const lastLine = text.slice(text.lastIndexOf(newline) + 1);
  return new RegExp(`^(?:"[^"]*"${between})*"[^"]+$|^(?:"[^"]*"${between})+"$`).test(lastLine);
}

/**
 * Where every quotation mark stands alone in a cell, each is a ditto, and none opens a quoted cell. `","` could be two
 * dittos or one quoted comma, so it is read as dittos only if its line then has as many cells as the other lines.
 */
function quoteDittos(text: string, { delimiter, newline }: CsvDialect): string {
  const edge = `${asPatternEscape(delimiter)}\\r\\n`;
  if (new RegExp(`[^${edge}]"|"[^${edge}]`).test(text)) return text;
  const lines = text.split(newline);
  const widthOf = (line: string) => line.split(delimiter).length;
  const width = lines.reduce((most, line) => (line.includes('"') ? most : Math.max(most, widthOf(line))), 0);
  const isMisfit = (line: string) => line.includes('"') && widthOf(line) !== width;
  return /"[,;|\r\n]+"/.test(text) && lines.some(isMisfit) ? text : text.replaceAll('"', '""""');
}

/** Whether the last row has fewer cells than any of the few above it. Some programs leave empty cells off every row. */
function endsEarly(cellCounts: number[]): boolean {
  const above = cellCounts.slice(-1 - ROWS_COMPARED, -1).filter((count) => count > 1);
  return above.length > 0 && (cellCounts.at(-1) ?? 0) < Math.min(...above);
}

/** Gives up at a misplaced quote, after which Papa Parse would run several rows together. */
function parse(text: string, dialect: CsvDialect, onProgress: (fraction: number) => void): Sheet | undefined {
  const counter = new SizeCounter();
  const rows: SheetRow[] = [];
  const cellCounts: number[] = [];
  let [number, width] = [0, 0];
  let wellQuoted = true;
  const hasQuotes = text.includes('"');
  const clean = sharingCleaner();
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
      const cells = data.map(clean);
      dropTrailingBlanks(cells);
      if (cells.length === 0) return;
      counter.addRow(cells);
      const holdsRows =
        hasQuotes && width > 1 && data.some((_, column) => isSeveralRows(data, column, width, dialect));
      rows.push(holdsRows ? { number, cells, holdsRows } : { number, cells });
      cellCounts.push(data.length);
      if (!holdsRows) width = data.length;
    },
  });
  return wellQuoted ? { name: 'Sheet1', rows, cellCounts } : undefined;
}

/** Whether two stray quotes have put several rows in one cell: its lines start like rows, or are as wide as rows. */
function isSeveralRows(
  row: string[],
  column: number,
  width: number,
  { newline, delimiter }: CsvDialect,
): boolean {
  const cell = row[column] ?? '';
  if (!cell.includes(newline) || !cell.includes(delimiter)) return false;
  const [first = [], ...later] = cell.split(newline).map((line) => line.split(delimiter));
  const shapeOf = (text = '') => `${text.startsWith(' ')} ${/\d/.test(text)}`;
  const startsAlike = (line: string[]) =>
    line.length > column &&
    row
      .slice(0, Math.min(column, 3))
      .every((own, at) => !own || !line[at] || shapeOf(own) === shapeOf(line[at]));
  if (column > 1) return later.some(startsAlike);
  const last = later.at(-1) ?? [];
  const fillsOut = column + first.length === width && last.length + (row.length - column - 1) === width;
  return (
    (fillsOut && startsAlike(last)) ||
    (width > 2 && later.slice(0, -1).some(({ length }) => length === width))
  );
}

/** A quote opens a cell only at its very start, so the space in `"1", "Ada"` has to go. */
function closeUpQuotes(text: string, { delimiter, newline }: CsvDialect): string {
  if (!text.includes(`${delimiter} "`) && !text.includes(`${delimiter}  `)) return text;
  const ends = asPatternEscape(delimiter + newline);
  const quotedCell = new RegExp(`(?<=^|[${ends}]) *("[^"]*(?:""[^"]*)*")(?=\\s*?(?:[${ends}]|$))`, 'g');
  return text.replace(quotedCell, '$1');
}

/** Databases escape a quote with a backslash, where Excel doubles it. */
function withoutBackslashes(text: string): string {
  return text.replace(/\\(["'\\])/g, (_, escaped: string) => (escaped === '"' ? '""' : escaped));
}

/** Makes plain text of a cell such as `"Bea" Testa`, and refuses the file at a quote that is never closed. */
function escapeStrayQuotes(text: string, { delimiter, newline }: CsvDialect): string {
  const ends = asPatternEscape(delimiter + newline);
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

function asPatternEscape(text: string): string {
  return text.replace(/./gs, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}
