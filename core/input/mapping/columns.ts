import { isPlaceholder } from '../checks/cell-kinds.ts';
import type { SheetRow, Table } from '../sheets/table.ts';
import { type Heading, meaningsMentionedIn, means, readHeading } from './heading-meanings.ts';
import { RULE_WORDS } from './heading-words.ts';
import { CARER } from './vocabulary.ts';

const SAMPLE_ROWS = 200;
/** An online form's export begins with columns of times, and this heading is the last of them. */
const SUBMISSION_TIME = /^(completion time|timestamp)$/i;
/** The columns that a form adds after `SUBMISSION_TIME`, about the account that sent the form in. */
const SENDER = /^(email( address)?|name|username)$/i;

export interface Column extends Heading {
  index: number;
  text: string;
  /** Used only where no other column has its meaning: a hidden column, or one about whoever sent a form in. */
  isLastResort: boolean;
  /** The heading says that it is about the carer, as "Staff name" does and "Name" does not. */
  namesCarer: boolean;
  /** The filled cells of a sample of the rows. */
  values: string[];
}

/** Spread over the whole sheet, so that a sorted one does not show only one kind of row. */
export function sampleOf({ rows }: Pick<Table, 'rows'>): SheetRow[] {
  const step = Math.ceil(rows.length / SAMPLE_ROWS);
  return rows.filter((_, index) => index % step === 0);
}

/** An office heads only the first of an address's columns, so those between "Address" and "Postcode" are its lines. */
function withAddressLines(texts: string[]): string[] {
  const isLine = (index: number) =>
    means(readHeading(texts.slice(0, index).findLast(Boolean) ?? ''), ['address']) &&
    means(readHeading(texts.slice(index).find(Boolean) ?? ''), ['town', 'county', 'postcode']);
  return texts.map((text, index) => text || (isLine(index) ? 'Address 2' : ''));
}

/** A sheet with "CW_FNAME" and "CW_SNAME" calls its carers CW, so its "CW_REF" is read as "Employee ref". */
function readHeadings(texts: string[]): Heading[] {
  const headings = texts.map(readHeading);
  if (headings.some(({ meanings }) => meanings.has('lastname'))) return headings;
  const [first, last] = (['firstname', 'lastname'] as const).map((name) =>
    headings.find(({ words, ruledOut }) => !ruledOut && meaningsMentionedIn(words).includes(name)),
  );
  const isTerm = (word: string) =>
    first !== last && !RULE_WORDS.has(word) && first?.words.includes(word) && last?.words.includes(word);
  return headings.map((heading) =>
    heading.meanings.size === 0 && heading.words.some(isTerm)
      ? readHeading(heading.words.map((word) => (isTerm(word) ? 'employee' : word)).join(' '))
      : heading,
  );
}

/** Kept for each table, because showing an import once needs its columns several times. */
const columnsRead = new WeakMap<Table, Column[]>();

export function readColumns(table: Table): Column[] {
  const columns = columnsRead.get(table) ?? columnsOf(table);
  columnsRead.set(table, columns);
  return columns;
}

function columnsOf({ headings, rows, hiddenColumns = [] }: Table): Column[] {
  const sample = sampleOf({ rows });
  const time = headings.findIndex((heading) => SUBMISSION_TIME.test(heading));
  const isSenders = (index: number) =>
    time >= 0 && index > time && headings.slice(time + 1, index + 1).every((one) => SENDER.test(one));
  return readHeadings(withAddressLines(headings)).map((heading, index) => ({
    ...heading,
    text: headings[index] ?? '',
    // Microsoft Forms numbers its responses under "ID", and the next form starts again at 1.
    ...(/^id,start time,completion time$/i.test(headings.slice(index, index + 3).join()) && {
      ruledOut: true,
    }),
    index,
    namesCarer: heading.words.some((word) => CARER.has(word)),
    isLastResort: hiddenColumns.includes(index) || isSenders(index),
    values: sample.map(({ cells }) => cells[index] ?? '').filter((cell) => cell && !isPlaceholder(cell)),
  }));
}
