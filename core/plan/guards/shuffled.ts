import { type AccountLists, type ByField, FIELDS, type Field } from '../../contract/fields.ts';
import { counted } from '../../contract/words.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { isArchivedByUndo, knownValue, type PresentCarer } from '../../register/people/carer.ts';
import { asShown } from '../../register/people/shown-carer.ts';
import { groupBy, tally } from '../../system/collections.ts';
import {
  changeTo,
  type Finding,
  fromDoubts,
  type Guard,
  type GuardContext,
  isPersonal,
  keyOf,
  type NumberedProposal,
} from './guard.ts';

/** Fields in which two carers seldom have the same value, unlike a town, title or surname. */
const DISTINCTIVE: Field[] = ['primary_email', 'secondary_email', 'phone_mobile', 'phone_home', 'address'];
/** In ordinary life, a new town comes with a new address, and a new title with a new surname. */
const CHANGES_WITH: ByField<Field> = {
  title: 'lastname',
  address: 'postcode',
  town: 'address',
  county: 'address',
  postcode: 'address',
  country: 'address',
  phone_home: 'address',
};
/** A value that more carers have, such as a town or the office's own number, is a common one. */
const MOST_OWNERS = 2;
/** In a large office, a few carers take up a common value every week while others give it up. */
const SHARE_FOR_COMMON = 1 / 100;
/** A sheet may be in order of location, and a few carers may trade places in one week. */
const LEAST_SORTED = { carers: 4, share: 1 / 50 };
/** How many rows down or up a column may have slipped. */
const SLIPS = [1, 2, 3, 4, 5].flatMap((rows) => [rows, -rows]);
/** How far the cells for a slip must outnumber those against. A slip down leaves a gap, and is less likely without one. */
const LEAD = { withGap: 2, withoutGap: 4, hopeless: -10 };

/** One row of a column. Each value is its `keyOf`, which is empty for no value. */
interface Cell {
  row: NumberedProposal;
  before: string;
  after: string;
}

/** Its cells are worked out only when they are wanted, which in an ordinary week is for the last few rows. */
interface Column {
  length: number;
  isMostlyFilled: boolean;
  cellAt(index: number): Cell | undefined;
}

/** Carers would get each other's values, as when one column was sorted alone or has slipped by a row. */
export const shuffled: Guard = {
  kind: 'shuffled',
  survey(sheet, context) {
    if (!sheet.some(({ carer }) => carer)) return [];
    const changing = new Set(sheet.flatMap(({ changes }) => changes.map(({ field }) => field)));
    const found = new Map<Field, Finding[]>();
    // These come first, because a column that is itself in disorder explains no other change.
    for (const field of new Set<Field>(['address', 'lastname', ...changing])) {
      if (!changing.has(field) || field === 'external_id') continue;
      const cause = CHANGES_WITH[field];
      const isExplained = ({ row }: Cell) => Boolean(cause && !found.has(cause) && changeTo(cause, row));
      const astray = isPersonal(field)
        ? countAstray(sheet, field, isExplained, context)
        : countSorted(sheet, field, context.lists);
      const isMostlyFilled = sheet.filter(({ values }) => field in values).length > sheet.length / 2;
      const cellAt = (index: number) => sheet[index] && cellOf(sheet[index], field, context.lists);
      const column = { length: sheet.length, isMostlyFilled, cellAt };
      const carers = Math.max(astray, ...SLIPS.map((rows) => countSlipped(column, rows)));
      if (carers === 0) continue;
      // A value that nobody had before, such as a starter's, may have landed in the wrong row too.
      const changed = sheet.filter((row) => changeTo(field, row));
      found.set(
        field,
        changed.map(({ number }) => [number, { field, carers }]),
      );
    }
    return [...found.values()].flat();
  },
  check: fromDoubts('shuffled', ({ field, carers = 0 }) => ({
    message: `${counted(carers, 'carer')} would get the ${inSentence(field)} that another carer has now. Check whether the ${FIELDS[field].label} column was sorted on its own, or has slipped up or down.`,
  })),
};

function cellOf(row: NumberedProposal, field: Field, lists: AccountLists): Cell {
  const [carer, change] = [row.carer, changeTo(field, row)];
  const known = carer ? keyOf(knownValue(carer, field), field, lists) : '';
  // A value that was only ever typed into OneTouch has not gone missing from the sheet.
  if (row.blanks?.includes(field))
    return { row, before: carer?.record.fields[field]?.agreed?.length ? known : '', after: '' };
  const after = change ? keyOf(asShown(change.to), field, lists) : known;
  // A carer whose full record has yet to be read may have the value already.
  const isUnread = carer && !change?.from && !carer.record.lookedUpAt;
  // An undo archives a run's starters, who are often the last rows. Bringing them back is no slip.
  const isBack = field === 'status' && carer && isArchivedByUndo(carer, lists);
  return { row, before: isUnread || isBack ? after : known, after };
}

/** How many carers would get a value that another has now. It is 0 if an ordinary week could have so many. */
function countAstray(
  sheet: NumberedProposal[],
  field: Field,
  isExplained: (cell: Cell) => boolean,
  { matcher, lists, firstRun }: GuardContext,
): number {
  // A value that these very rows have given somebody, before a stop, was not theirs to begin with.
  const hadBefore = ({ record }: PresentCarer) =>
    !firstRun || record.fields[field]?.sent?.at(-1)?.firstRunId !== firstRun.id;
  const owners = tally(
    matcher.carers.filter(hadBefore).map((one) => keyOf(knownValue(one, field), field, lists)),
  );
  const changed = sheet
    .filter((row) => changeTo(field, row) || row.blanks?.includes(field))
    .map((row) => cellOf(row, field, lists))
    .filter(({ before, after }) => before !== after);
  const givers = groupBy(changed, ({ before }) => before);
  const givenUp = new Set(changed.flatMap((cell) => (isExplained(cell) ? [] : cell.before)));
  const isDistinctive = DISTINCTIVE.includes(field);

  /** A starter may have shared a phone with a relative, who is now getting their own. */
  const isFromHousehold = ({ row: { values }, after }: Cell) =>
    values.address !== undefined &&
    givers
      .get(after)
      ?.some(({ row }) => row.values.address === values.address && row.values.lastname === values.lastname);

  /** How many carers like this one it takes to raise the question. */
  function numberNeeded(cell: Cell): number {
    const isRare = (owners.get(cell.after) ?? Infinity) <= MOST_OWNERS;
    const isStarter = cell.row.carer === null;
    const isPassedOn = () =>
      isStarter ? givenUp.has(cell.after) && !isFromHousehold(cell) : givers.has(cell.after);
    if (isRare && isDistinctive && isPassedOn()) return 1;
    // A starter often has the title or town that somebody else is giving up, and may have a relative's phone.
    if (isStarter || isExplained(cell)) return Infinity;
    if (isRare && (isDistinctive || givenUp.has(cell.after))) return 2;
    return givenUp.has(cell.after) ? Math.max(2, matcher.carers.length * SHARE_FOR_COMMON) : Infinity;
  }
  const needed = changed.filter(({ after }) => after).map(numberNeeded);
  const astray = needed.filter(Number.isFinite).sort((a, b) => a - b);
  return astray.some((least, index) => index + 1 >= least) ? astray.length : 0;
}

/** How many carers would only trade values such as locations, if that leaves the column in order. Otherwise it is 0. */
function countSorted(sheet: NumberedProposal[], field: Field, lists: AccountLists): number {
  const least = Math.max(LEAST_SORTED.carers, sheet.length * LEAST_SORTED.share);
  if (sheet.filter((row) => row.carer && changeTo(field, row)).length < least) return 0;
  const cells = sheet.flatMap((row) => (row.carer ? cellOf(row, field, lists) : []));
  const isInOrder = (values: string[]) =>
    values.filter((value, index) => value !== values[index - 1]).length === new Set(values).size;
  if (!isInOrder(cells.map(({ after }) => after)) || isInOrder(cells.map(({ before }) => before))) return 0;
  const changed = cells.filter(({ before, after }) => before !== after);
  const givenUp = tally(changed.map(({ before }) => before));
  const taken = [...tally(changed.map(({ after }) => after))];
  const traded = taken.reduce((sum, [value, count]) => sum + Math.min(count, givenUp.get(value) ?? 0), 0);
  return traded >= least ? traded : 0;
}

/**
 * How many carers would get the value from so many rows above, if the end of the column has slipped by that much.
 * Working up from the last row, a cell that is emptied or takes that value counts for the slip, and a cell that fails to
 * take it counts against.
 */
function countSlipped({ length, isMostlyFilled, cellAt }: Column, rows: number): number {
  let [lead, moved, slipped] = [0, 0, 0];
  const taken = new Set<string>();
  let needed = rows > 0 ? LEAD.withoutGap : LEAD.withGap;
  for (let index = length - 1; index >= 0 && lead > LEAD.hopeless; index--) {
    const { row, before, after } = cellAt(index) as Cell;
    const above = cellAt(index - rows);
    const source = above?.row.number === row.number - rows ? above : undefined;
    const isGap = after === '' && (before !== '' || (isMostlyFilled && index - rows >= length));
    const isChanged = row.carer !== null && before !== after;
    // An empty field that gets a value which the neighbour keeps, such as the only location, is no sign of a slip.
    const isReplacing = isChanged && before !== '';
    if (isGap) {
      lead++;
      taken.add('');
      needed = LEAD.withGap;
    } else if (after !== (source?.before ?? '')) {
      // The value may be new this week: a starter's, or a change that has slipped with the rest.
      // A starter in the last rows may have been added already, by an earlier try with the same file.
      const isFromStarter = source && (!source.row.carer || (!source.before && index - 2 * rows >= length));
      if (isChanged && isFromStarter) moved++;
      if (!isFromStarter && !(isChanged && source)) lead--;
    } else if (before !== after && (isReplacing || source?.after !== after)) {
      lead++;
      moved++;
      taken.add(after);
    }
    // With no gap, neighbours who all take one value have only been transferred together.
    if (lead >= needed && (taken.size > 1 || taken.has(''))) slipped = moved;
  }
  return slipped;
}
