import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import { readableDate } from '../../../core/contract/shown-text.ts';
import { isSensitive, mask } from '../mask.ts';

/** A carer's value as it goes on screen. */
export function shownValue(field: Field, text: string, revealed: boolean): string {
  if (isSensitive(field) && !revealed) return mask(text);
  return FIELDS[field].kind === 'date' ? readableDate(text) : text;
}
