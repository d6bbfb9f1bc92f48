import { FIELD_NAMES, type Field } from '../../contract/fields.ts';
import { counted } from '../../contract/words.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { knownValue, type PresentCarer } from '../../register/people/carer.ts';
import { meaningKey } from '../../register/people/meaning.ts';
import {
  asShown,
  hasValue,
  isArchived,
  readable,
  type ShownValue,
} from '../../register/people/shown-carer.ts';
import { groupBy } from '../../system/collections.ts';
import type { FieldChange } from '../changes.ts';
import { type Doubt, fromDoubts, type Guard, type GuardContext, type NumberedProposal } from './guard.ts';

// The guards that ask one question about many rows.

/** An office changes these for many carers at once, on purpose. */
const NOT_PERSONAL: Field[] = [
  'external_id',
  'unique_email',
  'location',
  'branch',
  'area',
  'position',
  'status',
];
const PERSONAL = FIELD_NAMES.filter((field) => !NOT_PERSONAL.includes(field));
/** Two carers seldom come by the same one of these. They often have the same town, title or surname. */
const DISTINCTIVE: Field[] = ['primary_email', 'secondary_email', 'phone_mobile', 'phone_home', 'address'];
/** A value that more carers have, such as the office's own number, is nobody's in particular. */
const MOST_OWNERS = 2;
/** With this many values astray the whole column is in disorder, so values that nobody had before may be astray too. */
const WHOLE_COLUMN = 5;
const SWEEPING = { carers: 10, share: 1 / 5 };

interface Cell extends FieldChange {
  row: NumberedProposal;
}
type Found = [row: number, Omit<Doubt, 'kind'>][];

function cellsOf(
  sheet: NumberedProposal[],
  wanted: (change: FieldChange, row: NumberedProposal) => unknown,
): Cell[] {
  return sheet.flatMap((row) =>
    row.changes.flatMap((change) => (wanted(change, row) ? { ...change, row } : [])),
  );
}

function doubting(cells: Cell[], carers: number): Found {
  return cells.map(({ row, field }) => [row.number, { field, carers }]);
}

function isReplacing({ from }: FieldChange): boolean {
  return from !== undefined && from.text !== '';
}

function keyOf(value: ShownValue | undefined, field: Field, lists: GuardContext['lists'] = {}): string {
  return value ? meaningKey(field, value.text ?? readable(value, field, lists)) : '';
}

/** The carers who have each value of a field now, by its `meaningKey`. */
export function holdersOf(
  field: Field,
  carers: PresentCarer[],
  lists?: GuardContext['lists'],
): Map<string, PresentCarer[]> {
  return groupBy(carers, (carer) => keyOf(knownValue(carer, field), field, lists));
}

/** Carers would get each other's values, as when one column was sorted alone or has slipped by a row. */
export const shuffled: Guard = {
  kind: 'shuffled',
  survey(sheet, { matcher, lists, firstRun }) {
    const updated = new Set(
      sheet.flatMap(({ carer, changes }) => (carer ? changes.map(({ field }) => field) : [])),
    );
    const rowOf = new Map(sheet.map((row) => [row.carer?.id, row]));
    return PERSONAL.filter((field) => updated.has(field)).flatMap((field) => {
      const cells = cellsOf(sheet, (change) => change.field === field);
      if (cells.length < 2) return [];
      // A value that these very rows have given somebody, before a stop, was not theirs to begin with.
      const hadBefore = ({ record }: PresentCarer) =>
        !firstRun || record.fields[field]?.sent?.at(-1)?.firstRunId !== firstRun.id;
      const holders = holdersOf(field, matcher.carers.filter(hadBefore), lists);
      const givesUp = ({ id }: PresentCarer) => {
        const row = rowOf.get(id);
        return (
          row !== undefined && (row.changes.some((one) => one.field === field) || row.blanks?.includes(field))
        );
      };
      const givenUp = new Set(
        [...holders].flatMap(([key, owners]) => (key && owners.some(givesUp) ? key : [])),
      );
      const newKey = ({ to }: Cell) => keyOf(asShown(to), field, lists);
      const astray = cells.filter((cell) => {
        const owners = holders.get(newKey(cell)) ?? [];
        const isOwned = owners.length > 0 && owners.length <= MOST_OWNERS;
        // A new carer often has the title or town that somebody else is giving up, and may have a relative's phone.
        if (!cell.row.carer) return isOwned && givenUp.has(newKey(cell));
        // A carer whose full record has yet to be read may have the value already.
        if (!cell.from && !cell.row.carer.record.lookedUpAt) return false;
        return givenUp.has(newKey(cell)) || (isOwned && DISTINCTIVE.includes(field));
      });
      // Two starters may well live in the town that one carer is leaving.
      const isTelling = DISTINCTIVE.includes(field) || astray.some(({ row }) => row.carer);
      if (astray.length < 2 || !isTelling) return [];
      const moved = new Set(astray.map(newKey));
      const isInvolved = (cell: Cell) => astray.includes(cell) || moved.has(keyOf(cell.from, field, lists));
      return doubting(astray.length >= WHOLE_COLUMN ? cells : cells.filter(isInvolved), astray.length);
    });
  },
  check: fromDoubts('shuffled', ({ field, carers = 0 }) => ({
    message: `${counted(carers, 'carer')} would get the ${inSentence(field)} that another carer has now. Check whether that column was sorted alone, or has slipped.`,
  })),
};

/** Carers would go back to values that have since been replaced. */
export const outOfDate: Guard = {
  kind: 'outOfDate',
  survey(sheet, { input, lists }) {
    const isAmong = ({ field, to }: FieldChange, past: Cell['to'][] = []) =>
      past.some((old) => hasValue(asShown(old), field, to, lists));
    const recordOf = ({ carer }: NumberedProposal, field: Field) => carer?.record.fields[field] ?? {};
    const cells = cellsOf(sheet, (change, row) => {
      const { agreed = [], downloaded = [] } = recordOf(row, change.field);
      const past = input.isDownload ? [...agreed, ...downloaded] : agreed;
      return change.verdict === 'change' && row.carer?.believed[change.field] && isAmong(change, past);
    });
    // Coming back from leave, or going on it again, is no sign of an old sheet.
    const signs = cells.filter(({ field, from }) => field !== 'status' || isArchived(from, lists));
    const undoesEdit = (cell: Cell) => {
      const { adopted, agreed = [], downloaded = [] } = recordOf(cell.row, cell.field);
      const undoesDownloadedEdit = input.isDownload && isAmong(cell, [...downloaded, ...agreed.slice(-1)]);
      return adopted !== undefined || undoesDownloadedEdit;
    };
    const carersIn = (some: Cell[]) => new Set(some.map(({ row }) => row)).size;
    const isOld = input.wasSentBefore || carersIn(signs) >= 2 || signs.some(undoesEdit);
    return isOld ? doubting(cells, carersIn(cells)) : [];
  },
  check: fromDoubts('outOfDate', ({ carers = 0 }, { input }) => ({
    message: `${input.wasSentBefore ? 'This file was sent before a later one, and ' : ''}${counted(carers, 'carer')} would go back to details that have since been replaced. Check that this is the latest file.`,
  })),
};

export const sweeping: Guard = {
  kind: 'sweeping',
  survey(sheet, { matcher, lists }) {
    const replaced = cellsOf(sheet, (change) => isReplacing(change) && PERSONAL.includes(change.field));
    if (replaced.length < SWEEPING.carers) return [];
    const current = matcher.carers.filter(({ believed }) => !isArchived(believed.status, lists));
    const least = Math.max(SWEEPING.carers, current.length * SWEEPING.share);
    const columns = [...groupBy(replaced, ({ field }) => field).values()];
    return columns.flatMap((cells) => (cells.length >= least ? doubting(cells, cells.length) : []));
  },
  check: fromDoubts('sweeping', ({ field, carers = 0 }) => ({
    message: `The ${inSentence(field)} of ${counted(carers, 'carer')} would be replaced. Check that the right column was chosen for it.`,
  })),
};
