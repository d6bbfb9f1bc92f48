import {
  type AccountLists,
  archivedStatuses,
  type ByField,
  type CarerValues,
  FIELDS,
  type Field,
  type FieldValue,
  fieldEntries,
} from '../../contract/fields.ts';
import type { Change } from '../../contract/plan.ts';
import { meansTheSame } from './meaning.ts';
import { isSameText, isSealed, unlessSealed } from './sealed.ts';

/** What OneTouch shows for a field. A list field may show its name, its ID or both. Empty is `{ text: '' }`. */
export interface ShownValue {
  text?: string;
  id?: number;
  /** What Muster sent, where OneTouch stored that as `text`: "Łukasz" for "?ukasz". */
  standsFor?: string;
}

/** A carer as read back from OneTouch. A field that it does not show is absent. */
export interface ShownCarer {
  /** OneTouch's ID for the carer, which is not their staff ID. */
  id: string;
  fields: ByField<ShownValue>;
  /** The text of `fields.external_id`, where that can be had without the other fields. */
  staffId?: string;
}

/** Converts each field's value, and leaves out the fields for which `convert` gives nothing. */
export function mapFields<From, To>(
  values: ByField<From>,
  convert: (value: From, field: Field) => To | undefined,
): ByField<To> {
  const converted: ByField<To> = {};
  for (const field of Object.keys(values) as Field[]) {
    const from = values[field];
    const to = from === undefined ? undefined : convert(from, field);
    if (to !== undefined) converted[field] = to;
  }
  return converted;
}

/** The staff ID. It is empty for a carer who has none, and undefined where OneTouch does not show it. */
export function externalIdOf(carer: ShownCarer): string | undefined {
  return carer.staffId ?? carer.fields.external_id?.text;
}

export function showsExternalIds(list: ShownCarer[]): boolean {
  return list.length === 0 || list.some((carer) => externalIdOf(carer) !== undefined);
}

/** Whether OneTouch holds a value, in any form, or null when what it shows cannot tell. */
export function hasValue(
  shown: ShownValue | undefined,
  field: Field,
  value: FieldValue,
  lists: AccountLists,
): boolean | null {
  if (!shown) return null;
  if (shown.text === '') return false;
  if (shown.standsFor && meansTheSame(field, shown.standsFor, String(value))) return true;
  const entries = lists[field] ?? [];
  if (typeof value === 'number') {
    const id = shown.id ?? entries.find((entry) => entry.name === shown.text)?.id;
    if (id !== undefined) return id === value;
    return shown.text === String(value) ? true : null;
  }
  const text = shown.text ?? entries.find((entry) => entry.id === shown.id)?.name;
  if (text === undefined) return null;
  // Two of a list's entries may differ only in form.
  const isEntry = (name: string) => entries.some((entry) => entry.name === name);
  return isEntry(text) && isEntry(String(value)) ? text === value : meansTheSame(field, text, String(value));
}

/** Whether two readings of a field could be of one value. */
export function isSameShown(one: ShownValue, other: ShownValue, field: Field, lists: AccountLists): boolean {
  if (one.text === '' || other.text === '') return one.text === other.text;
  return hasValue(one, field, other.id ?? other.text ?? '', lists) !== false;
}

/** The fields in which OneTouch plainly holds something other than these values. */
export function differingFields(carer: ShownCarer, values: CarerValues, lists: AccountLists): Field[] {
  return fieldEntries(values)
    .filter(([field, value]) => hasValue(carer.fields[field], field, value, lists) === false)
    .map(([field]) => field);
}

/** A shown value as it would be sent, or undefined if it is empty or no longer kept. */
export function asValue(shown: ShownValue | undefined): FieldValue | undefined {
  return shown?.id ?? ((!isSealed(shown?.text) && (shown?.standsFor ?? shown?.text)) || undefined);
}

/** The values that are not empty, as they would be sent. */
export function asSent(shown: ByField<ShownValue>): CarerValues {
  return mapFields(shown, (one, field) => {
    const value = asValue(one);
    return value !== undefined && FIELDS[field].kind === 'boolean' ? value === 'true' : value;
  });
}

/** Whether OneTouch holds a value. Unlike in `hasValue`, text must be the same to the letter. */
export function hasExactly(
  shown: ShownValue | undefined,
  field: Field,
  value: FieldValue,
  lists: AccountLists,
): boolean {
  if (shown?.text === value) return true;
  return FIELDS[field].kind === 'text'
    ? isSameText(shown?.text, value) || isSameText(shown?.standsFor, value)
    : hasValue(shown, field, value, lists) === true;
}

export function asShown(value: FieldValue): ShownValue {
  return typeof value === 'number' ? { id: value } : { text: String(value) };
}

/** A value as a person would read it: an entry by its name, where that is known. */
export function readable({ text, id }: ShownValue, field: Field, lists: AccountLists): string {
  return unlessSealed(text) ?? lists[field]?.find((entry) => entry.id === id)?.name ?? String(id);
}

/** Some of a carer's fields, to show to a person. */
export function readableTexts(
  values: ByField<ShownValue>,
  fields: Field[],
  lists: AccountLists,
): ByField<string> {
  return Object.fromEntries(
    fields.flatMap((field) => (values[field] ? [[field, readable(values[field], field, lists)]] : [])),
  );
}

export function isArchived(status: ShownValue | undefined, lists: AccountLists): boolean {
  return archivedStatuses(lists).some(({ id }) => hasValue(status, 'status', id, lists));
}

/** The changes that writing `values` makes to what `before` shows. A field that it does not show counts as one. */
export function changesTo(before: ByField<ShownValue>, values: CarerValues, lists: AccountLists): Change[] {
  return fieldEntries(values).flatMap(([field, value]) => {
    const shown = before[field];
    // Every write repeats the staff ID, which is a change only when it gives the carer another.
    const isRepeatedId = field === 'external_id' && hasValue(shown, field, value, lists) !== false;
    if (isRepeatedId || hasExactly(shown, field, value, lists)) return [];
    return {
      field,
      from: shown ? readable(shown, field, lists) : null,
      to: readable(asShown(value), field, lists),
    };
  });
}

export function hasArchivedStatus({ status }: CarerValues, lists: AccountLists): boolean {
  return status !== undefined && isArchived(asShown(status), lists);
}
