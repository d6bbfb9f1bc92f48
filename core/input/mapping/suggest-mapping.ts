import { type ByField, FIELD_NAMES, type Field } from '../../contract/fields.ts';
import { columnsIn, type Mapping, type Origin } from '../../contract/mapping.ts';
import type { Table } from '../sheets/table.ts';
import { addressOrigins } from './address-origins.ts';
import { fitsContext, hasOtherSubject, mayNameClients, otherPeoplesColumns } from './column-context.ts';
import { type Column, readColumns } from './columns.ts';
import { hasSurnameFirst, isTitle } from './full-name.ts';
import { meaningsOfPart, namesField } from './heading-meanings.ts';
import type { Meaning } from './heading-rules.ts';
import { areOtherStatuses, likelyFieldOf, meaningOfValues, share, valuesContradict } from './value-shapes.ts';
import { FILLER } from './vocabulary.ts';

interface Candidate {
  column: Column;
  meaning: Meaning;
  /** The lower, the surer. */
  rank: number;
}

type Chosen = Map<Meaning, Column>;

const OWN_NAME_RANK = -2;
const PART_RANK = 50;
const VALUES_ONLY_RANK = 100;

/** The mapping that the headings and values point to. A column in doubt is left for the person. */
export function suggestMapping(table: Table): Mapping {
  const { candidates, chosen } = matchColumns(table);
  keepOneNationalNumber(chosen);

  const columnsMeaning = (meaning: Meaning) =>
    candidates.filter((each) => each.meaning === meaning).map(({ column }) => column);
  const derived = new Map([...nameOrigins(chosen), ...addressOrigins(chosen, columnsMeaning, table)]);
  return FIELD_NAMES.flatMap((field): Mapping => {
    const column = chosen.get(field);
    const origin = derived.get(field) ?? (column && { kind: 'column', column: column.index });
    return origin ? [{ field, origin }] : [];
  });
}

/** How many cells look like the headings of carer fields. A title merged across the row counts once. */
export function scoreHeadings(cells: string[]): number {
  return [...new Set(cells)].filter(namesField).length;
}

export function findLeavingDateColumn(table: Table): number | null {
  return matchColumns(table).chosen.get('leavingDate')?.index ?? null;
}

/** The heading of the names that were left unmapped because they may be clients'. */
export function clientNamesIn(table: Table): string | undefined {
  return matchColumns(table).clients?.text;
}

/** The columns that have some NI or PPS numbers in them. A mapping can use only one of the two. */
export function nationalNumberColumns(table: Table): ByField<number> {
  const { chosen } = matchColumns(table);
  const filled = (meaning: Meaning) =>
    chosen.get(meaning)?.values.length ? chosen.get(meaning)?.index : undefined;
  return { ni_number: filled('ni_number'), pps: filled('pps') };
}

/** The unused columns whose values suit a field that nothing is mapped to, as a "Grade" that holds job titles does. */
export function doubtfulColumns(table: Table, mapping: Mapping): { field: Field; column: number }[] {
  const columns = readColumns(table);
  const otherPeoples = otherPeoplesColumns(columns);
  return columns.flatMap((column) => {
    const { index, words, values, meanings, own, ruledOut } = column;
    const isSpare = !own && !ruledOut && meanings.size === 0 && !columnsIn(mapping).includes(index);
    const isOthers =
      otherPeoples.has(column) || words.some((word) => /^(last|second|other|reference)$/.test(word));
    const field = isSpare && !isOthers && likelyFieldOf(values);
    return field && !mapping.some((mapped) => mapped.field === field) ? { field, column: index } : [];
  });
}

/** Where the names may be clients', so may any other detail, and only a staff ID such as "Carer ID" is matched. */
function matchColumns(table: Table): { candidates: Candidate[]; chosen: Chosen; clients?: Column } {
  const columns = readColumns(table);
  const candidates = findCandidates(columns);
  const chosen = chooseColumns(candidates);
  const names = chosen.get('lastname') ?? chosen.get('fullName');
  if (!names || !mayNameClients(names, columns)) return { candidates, chosen };
  const ids = candidates.filter(({ meaning, column }) => meaning === 'external_id' && column.namesCarer);
  return { candidates: ids, chosen: chooseColumns(ids), clients: names };
}

function findCandidates(columns: Column[]): Candidate[] {
  const otherPeoples = otherPeoplesColumns(columns);
  const names = columns.filter(({ meanings }) => meanings.has('lastname') || meanings.has('fullName'));
  const nameCount = Math.max(0, ...names.map(({ values }) => new Set(values).size));
  return columns.flatMap((column): Candidate[] => {
    if (otherPeoples.has(column)) return [];
    // Muster's own files use these headings, and must come back as they went out.
    if (column.own && !isNamesake(column, columns))
      return [{ column, meaning: column.own, rank: OWN_NAME_RANK }];
    if (column.ruledOut) return [];

    const fits = ([meaning]: [Meaning, number]) =>
      fitsContext(meaning, column, columns) && !valuesContradict(meaning, column.values, nameCount);
    const isUnknown = column.meanings.size === 0 && !hasOtherSubject(column, columns);
    const byPart = () => meaningsOfPart(column.text).map((one): [Meaning, number] => [one, PART_RANK]);
    const byHeading = (isUnknown ? byPart() : [...column.meanings]).filter(fits);
    if (byHeading.length > 0) return byHeading.map(([meaning, rank]) => ({ column, meaning, rank }));

    const meaning = meaningOfValues(column.values, column.text);
    // "Submitted by" and "Checker email" say whose address it is.
    const words = column.words.filter((word) => !FILLER.has(word) && !/\d/.test(word));
    const isOthers =
      meaning === 'primary_email'
        ? words.length > 1 && words[0] !== 'email'
        : meaning === 'postcode' && hasOtherSubject(column, columns);
    return meaning && !isOthers ? [{ column, meaning, rank: VALUES_ONLY_RANK }] : [];
  });
}

/** Whether a column has a field's name but holds something else, as a "Status" of Married or Single does. */
function isNamesake(column: Column, columns: Column[]): boolean {
  const { own, values } = column;
  if (columns.some(({ isResultHeading }) => isResultHeading)) return false;
  if (own === 'date_start') return !fitsContext(own, column, columns);
  if (own === 'status') return areOtherStatuses(values);
  return own === 'title' && share(values, (value) => /\p{L}{4}/u.test(value) && !isTitle(value)) > 0.5;
}

/** Gives each meaning its surest column, and each column one meaning. A tie goes to the leftmost. */
function chooseColumns(candidates: Candidate[]): Chosen {
  const chosen: Chosen = new Map();
  const taken = new Set<Column>();
  // "Personal email" is the second email only once another column is the first.
  const waits = ({ meaning, column }: Candidate) =>
    Number(meaning === 'secondary_email' && !column.own && column.meanings.has('primary_email'));

  const isLastResort = ({ column }: Candidate) => Number(column.isLastResort);
  const ranked = candidates.toSorted(
    (a, b) => isLastResort(a) - isLastResort(b) || waits(a) - waits(b) || a.rank - b.rank,
  );

  for (const { column, meaning } of ranked) {
    if (chosen.has(meaning) || taken.has(column)) continue;
    // A hidden "Mobile" beside a visible one, or a form sender's "Email", must not become a second number or email.
    if (column.isLastResort && meaning !== ranked.find((one) => one.column === column)?.meaning) continue;
    chosen.set(meaning, column);
    taken.add(column);
  }
  return chosen;
}

/** OneTouch refuses a mapping with both NI and PPS numbers, so this keeps the kind that more carers have. */
function keepOneNationalNumber(chosen: Chosen): void {
  const ni = chosen.get('ni_number');
  const pps = chosen.get('pps');
  if (!ni || !pps) return;
  const ppsLead = pps.values.length - ni.values.length || Number(!!pps.own) - Number(!!ni.own);
  chosen.delete(ppsLead > 0 ? 'ni_number' : 'pps');
}

function nameOrigins(chosen: Chosen): [Field, Origin][] {
  const name = chosen.get('fullName');
  if (!name || chosen.has('firstname')) return [];
  const column = name.index;
  const order = hasSurnameFirst(name.words, name.values) && { order: 'surnameFirst' as const };
  const first: [Field, Origin] = ['firstname', { kind: 'namePart', column, part: 'first', ...order }];

  const surnames = chosen.get('lastname')?.values;
  if (!surnames) return [first, ['lastname', { kind: 'namePart', column, part: 'last', ...order }]];

  // "Name" beside "Surname" is the first name, unless it turns out to hold the surname too.
  const holdsSurname = (value: string) => surnames.some((each) => value !== each && value.includes(each));
  const isWhole = name.words.includes('full') || share(name.values, holdsSurname) > 0.5;
  return [isWhole ? first : ['firstname', { kind: 'column', column }]];
}
