import Papa from 'papaparse';
import { isEmail, isNiNumber, isPhone, isPostcode } from '../checks/formats.ts';
import { namesField } from '../mapping/heading-meanings.ts';
import { headingWords } from '../mapping/heading-words.ts';

// Carers as an email lists them: a block of "Label: value" lines for each, or one line such as "Ada Testa - S11".

type Person = Map<string, string>;

const LONGEST_TEXT = 200_000;
const MAIL_HEADER = /^(from|to|cc|bcc|sent|date|subject|importance|attachments):/i;
const BULLET = /^(?:[>\s]*)(?:[-*•·]\s+|\d{1,3}[.)]\s+)?/;
const LABELLED = /^(\p{L}[^:,;]{0,40}):\s*(.*)$/u;
const BETWEEN_PARTS = /\s[-–—]\s/;
const GAP = / {2,}/;
const SIGN_OFF = /^((many |kind(est)? |best |warm |with )?(thanks|thank you|regards|wishes)|cheers)\b|^--$/i;
const CONTACT_LABEL = /^(mobile|phone|email|fax|office|web(site)?|[a-z])$/;
const OTHER = 'Other text';
/** What a part of a line must be, by its shape alone. */
const SHAPES: [heading: string, fits: (text: string) => boolean][] = [
  ['Email', isEmail],
  ['Phone', isPhone],
  ['NI number', isNiNumber],
  ['Postcode', isPostcode],
  ['Staff ID', (text) => /^[a-z]{0,5}-?\d{1,9}[a-z]?$/i.test(text)],
  ['Full name', (text) => /^\p{Lu}[\p{L}'’.-]*,?( [\p{L}'’.-]+){1,3}$/u.test(text)],
];

/** The same carers as tab-separated text with headings. Null for any other text, such as a table. */
export function writtenListAsTable(text: string): string | null {
  if (text.length > LONGEST_TEXT || text.includes('\t')) return null;
  const lines = text
    .split(/\r\n?|\n/)
    .map((line) => line.replace(BULLET, '').trim())
    .filter((line) => !MAIL_HEADER.test(line));
  const hasHeadings = lines.slice(0, 50).some((line) => line.split(/[,;|]/).filter(namesField).length > 1);
  const people = hasHeadings ? null : (fromAlignedColumns(lines) ?? fromBlocks(lines) ?? fromLines(lines));
  if (!people) return null;
  const headings = [...new Set(people.flatMap((person) => [...person.keys()]))];
  const rows = people.map((person) => headings.map((heading) => person.get(heading) ?? ''));
  return `sep=\t\n${Papa.unparse([headings, ...rows], { delimiter: '\t' })}\n`;
}

/** A table whose columns are lined up with spaces. An empty cell would shift its row, so every row must be full. */
function fromAlignedColumns(lines: string[]): Person[] | null {
  const rows = lines.map((line) => line.split(GAP)).filter((cells) => cells.length > 1);
  const [headings = [], ...below] = rows;
  const isTable =
    headings.filter(namesField).length > 1 && below.every(({ length }) => length === headings.length);
  const first = lines.findIndex((line) => GAP.test(line));
  const isWhole = lines.slice(first).filter(Boolean).length === rows.length;
  if (!isTable || !isWhole || below.length === 0) return null;
  return below.map((cells) => new Map(headings.map((heading, column) => [heading, cells[column] ?? ''])));
}

function fromBlocks(lines: string[]): Person[] | null {
  // "Mobile - 07700 900123" is labelled too, but "Ada Testa - S11" is not.
  const withColon = (line: string) =>
    namesField(line.split(BETWEEN_PARTS)[0] ?? '') && !line.includes(':')
      ? line.replace(BETWEEN_PARTS, ': ')
      : line;
  const labelled = lines.map((line) => LABELLED.exec(BETWEEN_PARTS.test(line) ? withColon(line) : line));
  // "Mob" in one block is the "Mobile" of another.
  const keyOf = (label: string) =>
    headingWords(label)
      .join(' ')
      .replace(/(?<=mobile|phone) number/, '');
  const spellings = new Map(labelled.flatMap((one) => (one?.[1] ? [[keyOf(one[1]), one[1]]] : [])));
  if ([...spellings.values()].filter(namesField).length < 2) return null;
  // Some mail programs put a blank line after every line, and a blank line then parts nobody.
  const hasBlocks = labelled.some((one, index) => one && labelled[index + 1]);
  const people: Person[] = [];
  let person: Person | undefined;
  let signedAfter = Infinity;
  lines.forEach((line, index) => {
    const [, label = '', value = ''] = labelled[index] ?? [];
    const heading = label && spellings.get(keyOf(label));
    const [lastHeading = '', lastValue] = [...(person ?? [])].at(-1) ?? [];
    if (SIGN_OFF.test(line)) signedAfter = people.length;
    if ((line === '' && hasBlocks) || SIGN_OFF.test(line)) person = undefined;
    else if (!heading && line && /address/i.test(lastHeading) && hasBlocks)
      person?.set(lastHeading, lastValue ? `${lastValue}, ${line}` : line);
    if (!heading || (value === '' && !namesField(heading))) return;
    if (!person || person.has(heading)) person = people[people.push(new Map()) - 1];
    person?.set(heading, value);
  });
  // The sender's own numbers follow "Thanks".
  const isContactOnly = (one: Person) => [...one.keys()].every((label) => CONTACT_LABEL.test(keyOf(label)));
  return people.filter((one, index) => index < signedAfter || !isContactOnly(one));
}

function fromLines(lines: string[]): Person[] | null {
  const people = lines.filter(Boolean).map((line) => {
    const parts = line.split(BETWEEN_PARTS).map((part) => part.trim());
    const person: Person = new Map();
    for (const part of parts) {
      const [heading = OTHER] =
        (parts.length > 1 && SHAPES.find(([one, fits]) => !person.has(one) && fits(part))) || [];
      person.set(heading, [person.get(heading) ?? [], part].flat().join(', '));
    }
    return person;
  });
  const isCarer = (person: Person) => person.has('Full name') && person.size - Number(person.has(OTHER)) > 1;
  const hasCells = lines.some((line) => BETWEEN_PARTS.test(line) && line.split(/[,;|]/).length > 2);
  return people.some(isCarer) && !hasCells ? people : null;
}
