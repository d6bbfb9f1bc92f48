import { Parser } from 'htmlparser2';
import { checkLimit } from './limits.ts';
import { RichText, SheetBuilder } from './sheet-builder.ts';
import type { Workbook } from './table.ts';
import { refuseFile } from './unreadable.ts';
import type { Attributes } from './xml.ts';

const UNSEEN = ['script', 'style', 'title'];
const STRUCK = ['s', 'strike', 'del'];
const NEW_LINE = ['br', 'p', 'div', 'li'];
const MAX_DEPTH = 500;

function span(text: string | undefined): number {
  return Math.max(1, Number.parseInt(text ?? '', 10) || 1);
}

/** The classes that a page's own styles strike through. */
function struckClasses(html: string): Set<string> {
  const end = html.lastIndexOf('</style');
  const rules = html.slice(0, Math.max(0, end)).split('}');
  const selectors = rules.flatMap((rule) => (rule.includes('line-through') && rule.split('{').at(-2)) || []);
  return new Set(selectors.flatMap((selector) => selector.match(/(?<=\.)[\w-]+(?=\s*(?:,|$))/g) ?? []));
}

/** The tables, counted from 0, that only lay out one cell's text: they are in a cell, and one cell wide or one row deep. */
function layoutTables(html: string): Set<number> {
  const found = new Set<number>();
  const open: { index: number; rows: number; cells: number; holdsList: boolean }[] = [];
  let count = 0;
  for (const [, closes, name = ''] of html.matchAll(/<(\/?)(table|tr|td|th)\b/gi)) {
    const [tag, table] = [closes + name.toLowerCase(), open.at(-1)];
    if (tag === 'table') open.push({ index: count++, rows: 0, cells: 0, holdsList: false });
    else if (table && tag === 'tr') table.rows++;
    else if (table && !closes) table.cells++;
    else if (table && tag === '/table') {
      const outer = open.at(-2);
      open.pop();
      if (outer && (table.holdsList || (table.rows > 1 && table.cells > table.rows))) outer.holdsList = true;
      else if (outer) found.add(table.index);
    }
  }
  return found;
}

/** As in Excel, a page's tables follow one another down one sheet. A list inside a cell takes that row's place. */
export function readHtml(html: string): Workbook {
  const builder = new SheetBuilder();
  /** How each open element looks. */
  const looks = [{ isStruck: false, isUnseen: false, isLayout: false }];
  const [struck, layouts] = [struckClasses(html), layoutTables(html)];
  /** For each column, the first row that no cell above reaches down into. */
  let freeFrom: number[] = [];
  let [row, column, isHidden, tables] = [0, 0, false, 0];
  let cell: { text: RichText; attributes: Attributes } | null = null;

  function add(text: string): void {
    const { isStruck = false, isUnseen } = looks.at(-1) ?? {};
    if (!isUnseen) cell?.text.add(text, isStruck);
  }

  function endRow(): void {
    if (column > 0) builder.endRow(row++, isHidden);
    column = 0;
  }

  function endCell({ text, attributes }: NonNullable<typeof cell>): void {
    while ((freeFrom[column] ?? 0) > row) column++;
    const tidy = (raw: string) => raw.replace(/ *\n[\n ]*/g, '\n').replace(/ {2,}/g, ' ');
    builder.set(column, tidy(text.whole), tidy(text.unstruck));
    const [bottom, right] = [row + span(attributes.rowspan) - 1, column + span(attributes.colspan) - 1];
    checkLimit('columns', right + 1);
    builder.merge({ top: row, left: column, bottom, right });
    for (; column <= right; column++) freeFrom[column] = bottom + 1;
  }

  const parser = new Parser({
    onopentag(name, attributes) {
      const { style = '', class: classes = '' } = attributes;
      const isUnseen = UNSEEN.includes(name) || /display:\s*none/i.test(style) || 'hidden' in attributes;
      const outer = looks.at(-1);
      const isLayout = (name === 'table' && layouts.has(tables++)) || outer?.isLayout === true;
      const isStruck =
        STRUCK.includes(name) ||
        /line-through/i.test(style) ||
        classes.split(' ').some((one) => struck.has(one));
      const depth = looks.push({
        isLayout,
        isStruck: outer?.isStruck || isStruck,
        // Hidden rows are asked about, and hidden columns are read.
        isUnseen: outer?.isUnseen || (isUnseen && !['tr', 'td', 'th'].includes(name)),
      });
      if (depth > MAX_DEPTH) refuseFile('damaged');
      if (isLayout) add(name === 'td' ? ' ' : name === 'tr' || NEW_LINE.includes(name) ? '\n' : '');
      else if (name === 'table') {
        endRow();
        [cell, freeFrom] = [null, []];
      } else if (name === 'tr') {
        endRow();
        isHidden = isUnseen;
      } else if (name === 'td' || name === 'th') cell = { text: new RichText(), attributes };
      else if (NEW_LINE.includes(name)) add('\n');
    },
    ontext: (text) => add(text.replace(/[\t\r\n]/g, ' ')),
    onclosetag(name) {
      if (looks.pop()?.isLayout) return;
      if (cell && (name === 'td' || name === 'th')) {
        endCell(cell);
        cell = null;
      } else if (name === 'tr' || name === 'table') endRow();
    },
  });
  parser.end(html);
  if (tables === 0) refuseFile('markup');
  const lastTags = html.match(/<\/?(?:table|tr)\b/gi)?.at(-1);
  if (lastTags?.toLowerCase() !== '</table') refuseFile('damaged');
  builder.endSheet('Sheet1', false);
  return { sheets: builder.sheets, date1904: false };
}
