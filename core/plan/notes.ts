import { type AccountLists, FIELDS, type Field } from '../contract/fields.ts';
import { readableDate } from '../contract/shown-text.ts';
import { listed } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import { isArchivedCarer, knownValue, type PresentCarer } from '../register/people/carer.ts';
import { isTakenBack } from '../register/people/last-given.ts';
import { hasArchivedStatus, readable } from '../register/people/shown-carer.ts';
import type { FieldChange } from './changes.ts';
import { UNREADABLE_DATE } from './holds.ts';
import type { PlanContext, PlannedRow } from './planner.ts';
import { isHalfBack, seemsToBeBack } from './returning.ts';

const ADDRESS_PARTS: Field[] = ['address', 'town', 'county', 'postcode'];

/** What an update leaves undone, as sentences. OneTouch's API cannot empty a field, so a person must do that. */
export function notesOn(row: PlannedRow, changes: FieldChange[], carer: PresentCarer, context: PlanContext) {
  const { lists, layout, input } = context;
  const remains = (field: Field) => {
    const known = field in row.values ? undefined : knownValue(carer, field);
    return known !== undefined && known.text !== '';
  };
  const hasMoved = changes.some(
    ({ field, from, verdict }) =>
      (field === 'address' || field === 'postcode') && from?.text && verdict !== 'form',
  );
  const oldParts = hasMoved ? ADDRESS_PARTS.filter(remains) : [];
  const blanks = (row.blanks ?? []).filter((field) => {
    const isNews = !carer.record.fields[field]?.blankIn?.includes(layout) && !oldParts.includes(field);
    const isOptional = FIELDS[field].group !== 'Required';
    return isOptional && remains(field) && isNews && isTakenBack(carer.record, field, input);
  });

  const notes: string[] = [];
  if (oldParts.length > 0) {
    const parts = oldParts.map(
      (field) => `${inSentence(field)} (${readable(knownValue(carer, field) ?? {}, field, lists)})`,
    );
    notes.push(`The address changes, but OneTouch keeps the old ${listed(parts)}. Check the address there.`);
  }
  if (blanks.length > 0) notes.push(describeBlanks(blanks));
  if (
    row.leftOn === UNREADABLE_DATE &&
    !isArchivedCarer(carer, lists) &&
    !hasArchivedStatus(row.values, lists)
  )
    notes.push(
      'Their leaving date cannot be read, so Muster does not know whether they have left. Correct it in the sheet.',
    );
  if (isHalfBack(row, carer, context) && !seemsToBeBack(row, carer, context))
    notes.push(
      'The sheet gives them a working status again, but still has their leaving date, so they stay archived. If they have come back, remove that date.',
    );
  const notice = noticeNote(row, carer, lists);
  return notice ? [...notes, notice] : notes;
}

/** A carer who is working their notice still has visits to make, so the row's archived status is not sent yet. */
export function noticeNote(row: PlannedRow, carer: PresentCarer | null, lists: AccountLists): string | null {
  const { leavesOn, values, typed } = row;
  if (!leavesOn || !hasArchivedStatus(values, lists) || typed?.includes('status')) return null;
  if (carer && isArchivedCarer(carer, lists)) return null;
  return `Their last day is ${readableDate(leavesOn)}, so they are not archived until that has passed.`;
}

export function describeBlanks(fields: Field[]): string {
  const them = fields.length > 1 ? 'them' : 'it';
  return `The sheet no longer has their ${listed(fields.map(inSentence))}. Muster cannot empty a field, so clear ${them} in OneTouch.`;
}
