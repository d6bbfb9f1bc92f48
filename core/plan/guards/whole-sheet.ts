import type { FieldValue } from '../../contract/fields.ts';
import { counted } from '../../contract/words.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { isArchivedCarer } from '../../register/people/carer.ts';
import { asShown, hasValue, isArchived } from '../../register/people/shown-carer.ts';
import { groupBy } from '../../system/collections.ts';
import type { FieldChange } from '../changes.ts';
import { type Finding, fromDoubts, type Guard, isPersonal, type NumberedProposal } from './guard.ts';

const SWEEPING = { carers: 10, share: 1 / 5 };

interface Replacement extends FieldChange {
  row: NumberedProposal;
}

/** The changes that would replace a value, and not only fill an empty field. */
function replacementsIn(sheet: NumberedProposal[]): Replacement[] {
  return sheet.flatMap((row) =>
    row.changes.flatMap((change) => (change.from && change.from.text !== '' ? { ...change, row } : [])),
  );
}

function countCarers(changes: Replacement[]): number {
  return new Set(changes.map(({ row }) => row)).size;
}

function doubting(changes: Replacement[]): Finding[] {
  const carers = countCarers(changes);
  return changes.map(({ row, field }) => [row.number, { field, carers }]);
}

/** Carers would go back to values that have since been replaced. */
export const outOfDate: Guard = {
  kind: 'outOfDate',
  survey(sheet, { input, lists }) {
    const recordOf = ({ row, field }: Replacement) => row.carer?.record.fields[field] ?? {};
    const isAmong = ({ field, to }: Replacement, past: FieldValue[]) =>
      past.some((old) => hasValue(asShown(old), field, to, lists));
    const goesBack = (change: Replacement) => {
      const { agreed = [], downloaded = [] } = recordOf(change);
      const past = input.isDownload ? [...agreed, ...downloaded] : agreed;
      return change.verdict === 'change' && isAmong(change, past);
    };
    const undoesEdit = (change: Replacement) => {
      const { adopted, agreed = [], downloaded = [] } = recordOf(change);
      return (
        adopted !== undefined || (input.isDownload && isAmong(change, [...downloaded, ...agreed.slice(-1)]))
      );
    };
    const all = replacementsIn(sheet);
    const [back, onward] = [all.filter(goesBack), all.filter((change) => !goesBack(change))];
    // Coming back from leave, or going on it again, is no sign of an old sheet.
    const suspect = back.filter(({ field, from }) => field !== 'status' || isArchived(from, lists));
    // Nor is an old town with a new address, or a transfer back among changes that are mostly new.
    const withNews = new Set(onward.map(({ row }) => row));
    const isMostlyOld = countCarers(suspect) > withNews.size;
    const signs = suspect.filter(
      ({ field, row }) => !withNews.has(row) && (isPersonal(field) || field === 'status' || isMostlyOld),
    );
    return input.wasSentBefore || countCarers(signs) >= 2 || suspect.some(undoesEdit) ? doubting(back) : [];
  },
  check: fromDoubts('outOfDate', ({ carers = 0 }, { input }) => ({
    message: `${input.wasSentBefore ? 'This file has been imported before, and a newer one since. ' : ''}${counted(carers, 'carer')} would go back to details that have since been replaced. Check that this is the latest file.`,
  })),
};

/** One personal field would be replaced for much of the account, as when the wrong column was chosen for it. */
export const sweeping: Guard = {
  kind: 'sweeping',
  survey(sheet, { matcher, lists }) {
    const replaced = replacementsIn(sheet).filter(({ field }) => isPersonal(field));
    if (replaced.length < SWEEPING.carers) return [];
    const current = matcher.carers.filter((carer) => !isArchivedCarer(carer, lists));
    const least = Math.max(SWEEPING.carers, current.length * SWEEPING.share);
    const columns = [...groupBy(replaced, ({ field }) => field).values()];
    return columns.filter(({ length }) => length >= least).flatMap(doubting);
  },
  check: fromDoubts('sweeping', ({ field, carers = 0 }) => ({
    message: `The ${inSentence(field)} of ${counted(carers, 'carer')} would be replaced. Check that it is being read from the right column.`,
  })),
};
