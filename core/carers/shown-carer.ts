import {
  type AccountLists,
  archivedStatuses,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
} from '../contract/fields.ts';
import type { Change, KnownCarer } from '../contract/plan.ts';

/** What OneTouch shows for a field. A list field may show its name, its ID or both. Empty is `{ text: '' }`. */
export interface ShownValue {
  text?: string;
  id?: number;
}

/** A carer as read back from OneTouch. A field that it does not show is absent. */
export interface ShownCarer {
  /** OneTouch's own. */
  id: string;
  fields: ByField<ShownValue>;
}

/** Empty for a carer who has none, and undefined where OneTouch does not show it. */
export function externalIdOf(carer: ShownCarer): string | undefined {
  return carer.fields.external_id?.text;
}

/** Whether OneTouch holds a value, or null when what it shows cannot tell. */
export function hasValue(
  shown: ShownValue | undefined,
  field: Field,
  value: FieldValue,
  lists: AccountLists,
): boolean | null {
  if (!shown) return null;
  if (shown.text === '') return false;
  const entries = lists[field] ?? [];
  if (typeof value === 'number') {
    const id = shown.id ?? entries.find((entry) => entry.name === shown.text)?.id;
    if (id !== undefined) return id === value;
    return shown.text === String(value) ? true : null;
  }
  const text = shown.text ?? entries.find((entry) => entry.id === shown.id)?.name;
  return text === undefined ? null : text === String(value);
}

/** The fields in which OneTouch plainly holds something other than these values. */
export function differingFields(carer: ShownCarer, values: CarerValues, lists: AccountLists): Field[] {
  return fieldEntries(values)
    .filter(([field, value]) => hasValue(carer.fields[field], field, value, lists) === false)
    .map(([field]) => field);
}

/** A shown value as it would be sent, or undefined if it is empty. */
export function asValue(shown: ShownValue | undefined): FieldValue | undefined {
  return shown?.id ?? (shown?.text || undefined);
}

export function asShown(value: FieldValue): ShownValue {
  return typeof value === 'number' ? { id: value } : { text: String(value) };
}

/** A value as a person would read it: an entry by its name, where that is known. */
export function readable({ text, id }: ShownValue, field: Field, lists: AccountLists): string {
  return text ?? lists[field]?.find((entry) => entry.id === id)?.name ?? String(id);
}

/** Some of a carer's fields, to show to a person. */
export function knownCarer(
  oneTouchId: string,
  values: ByField<ShownValue>,
  fields: Field[],
  lists: AccountLists,
): KnownCarer {
  const texts = fields.flatMap((field) =>
    values[field] ? [[field, readable(values[field], field, lists)]] : [],
  );
  return { oneTouchId, texts: Object.fromEntries(texts) };
}

export function isArchived(status: ShownValue | undefined, lists: AccountLists): boolean {
  return archivedStatuses(lists).some(({ id }) => hasValue(status, 'status', id, lists));
}

/** The changes that writing `values` makes to what `before` shows. A field that it does not show counts as one. */
export function changesTo(before: ByField<ShownValue>, values: CarerValues, lists: AccountLists): Change[] {
  return fieldEntries(values).flatMap(([field, value]) => {
    const shown = before[field];
    const isSame = hasValue(shown, field, value, lists);
    if (isSame || field === 'external_id') return [];
    return {
      field,
      from: shown ? readable(shown, field, lists) : null,
      to: readable(asShown(value), field, lists),
    };
  });
}
