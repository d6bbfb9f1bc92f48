import { FIELDS, type Field } from '../contract/fields.ts';
import { listed } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import { knownValue, type PresentCarer } from '../register/people/carer.ts';
import { isTakenBack } from '../register/people/last-given.ts';
import { readable } from '../register/people/shown-carer.ts';
import type { Proposal } from './guards/guard.ts';
import type { PlanContext } from './planner.ts';

const ADDRESS_PARTS: Field[] = ['address', 'town', 'county', 'postcode'];

/** OneTouch's API cannot empty a field. These sentences say what a person must therefore clear in OneTouch itself. */
export function notesOn(
  { values, blanks: allBlanks = [], changes }: Pick<Proposal, 'values' | 'blanks' | 'changes'>,
  carer: PresentCarer,
  { lists, layout, input }: PlanContext,
): string[] {
  const remains = (field: Field) => {
    const known = field in values ? undefined : knownValue(carer, field);
    return known !== undefined && known.text !== '';
  };
  const hasMoved = changes.some(
    ({ field, from, verdict }) =>
      (field === 'address' || field === 'postcode') && from?.text && verdict !== 'form',
  );
  const oldParts = hasMoved ? ADDRESS_PARTS.filter(remains) : [];
  const blanks = allBlanks.filter((field) => {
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
  return notes;
}

export function describeBlanks(fields: Field[]): string {
  const them = fields.length > 1 ? 'them' : 'it';
  return `The sheet no longer has their ${listed(fields.map(inSentence))}. Muster cannot empty a field, so clear ${them} in OneTouch.`;
}
