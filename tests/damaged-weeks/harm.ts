import { DEFAULT_STATUS_ID } from '../../core/practice/onetouch/contents.ts';
import type { Damaged } from './damage.ts';
import { type Row, WORK_COLUMNS } from './office.ts';
import type { Account } from './senders.ts';

/** No ordinary week passes one of these from one carer to another. */
const NEVER_PASSED_ON = ['primary_email', 'phone_mobile', 'ni_number', 'bank_account_number'];

/** A value in OneTouch that is neither the carer's true one, nor the one that they had last week. */
export interface WrongValue {
  staffId: string;
  field: string;
  had: unknown;
  has: unknown;
}

export function wrongValues(before: Account, after: Account, truth: Account): WrongValue[] {
  return [...after].flatMap(([staffId, values]) =>
    Object.keys({ ...values, ...before.get(staffId) }).flatMap((field) => {
      const [had, has] = [before.get(staffId)?.[field], values[field]];
      const isDefault = field === 'status' && had === undefined && has === DEFAULT_STATUS_ID;
      return has === had || has === truth.get(staffId)?.[field] || isDefault
        ? []
        : { staffId, field, had, has };
    }),
  );
}

/**
 * Whether an ordinary week could have given a carer this wrong value, so that no guard could hold it back without also
 * asking needless questions. That is so in only three cases.
 */
export function looksOrdinary(
  { kind, rows }: Damaged,
  wrong: WrongValue,
  lastWeek: Row[],
  truth: Row[],
): boolean {
  const { staffId, field, had } = wrong;
  const rowIn = (sheet: Row[], id: string) => sheet.find(({ external_id }) => external_id === id);
  const isStarter = (id: string) => !rowIn(lastWeek, id);
  const row = rowIn(rows, staffId);
  if (kind === 'old') return false;

  // 1. Junk is nobody else's value, and here it replaces nothing: it fills an empty field, or is in a starter's row.
  const trueId = truth[rows.indexOf(row)].external_id;
  if (kind === 'junk') return had === undefined && (trueId === staffId || isStarter(trueId));

  // 2. A starter has another starter's staff ID. Nothing says which of two new IDs is whose.
  if (trueId !== staffId) return isStarter(staffId) && isStarter(trueId);

  // 3. The misplaced values are new this week, or go to starters, except that one known carer at most gets a value
  // from last week's column. That is how it looks when one carer changes town.
  const lastValues = new Set(lastWeek.map((one) => one[field]));
  if (NEVER_PASSED_ON.includes(field) && lastValues.has(row[field])) return false;
  const misplaced = rows.filter(({ external_id: id, [field]: text }) => {
    const isChange = !isStarter(id) && text !== rowIn(lastWeek, id)[field];
    return isChange && text && text !== rowIn(truth, id)[field] && lastValues.has(text);
  });
  // In a sheet that is in order of location, it is also how it looks when up to three carers trade places.
  return misplaced.length <= (kind === 'sort' && WORK_COLUMNS.includes(field) ? 3 : 1);
}
