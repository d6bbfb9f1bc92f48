import { crc32 } from 'node:zlib';
import type { ByField, Field, ListEntry } from '../../contract/fields.ts';
import type { SheetValue } from '../../contract/sheet-values.ts';
import { memoized, tally } from '../../system/collections.ts';
import type { CheckContext } from './check-context.ts';
import { valueKey } from './list-values.ts';

/** OneTouch lists no choices for sex and title, but an account's own carers show how the office writes them. */
const WORD_FIELDS = ['sex', 'title'] as const;
type WordField = (typeof WORD_FIELDS)[number];

/** Each inner list is one sex or title: its usual form, then its other spellings. */
const STANDARD: Record<WordField, string[][]> = {
  sex: [
    ['Female', 'f', 'woman'],
    ['Male', 'm', 'man'],
  ],
  title: [['Mr', 'mister'], ['Mrs'], ['Miss'], ['Ms'], ['Mx'], ['Dr', 'doctor']],
};

export function isWordField(field: Field): field is WordField {
  return WORD_FIELDS.some((one) => one === field);
}

function keyOf(text: string): string {
  return valueKey(text).replace(/\.$/, '');
}

/** "Mr" for "mister" or "MR.". */
function standardOf(field: WordField, text: string): string | undefined {
  return STANDARD[field].find((spellings) => spellings.some((one) => keyOf(one) === keyOf(text)))?.[0];
}

function formEntry(name: string): ListEntry {
  return { id: crc32(name), name };
}

/** The forms that OneTouch has shown, the commonest first. */
export function formsIn(register: { fields: ByField<{ seen?: { text?: string } }> }[]): ByField<string[]> {
  return Object.fromEntries(
    WORD_FIELDS.map((field) => {
      const counts = tally(register.flatMap(({ fields }) => fields[field]?.seen?.text || []));
      return [field, [...counts].sort((a, b) => b[1] - a[1]).map(([text]) => text)];
    }),
  );
}

/** What a sex or title can be matched to. */
export function formChoices(field: WordField, forms: ByField<string[]> = {}, text = ''): ListEntry[] {
  const names = [...(forms[field] ?? []), ...STANDARD[field].map(([usual = '']) => usual), text];
  return [...new Set(names.filter(Boolean))].map(formEntry);
}

type Resolved = Pick<SheetValue, 'state' | 'entry'> & { value: string | undefined };

/** Writes a sex or title as the account's carers have it, such as Female for F, or else leaves it as it is. */
export function wordResolver(field: WordField, { forms, matches }: CheckContext): (text: string) => Resolved {
  // A single letter may be only how OneTouch shows a word that it wants in full.
  const known = forms?.[field]?.filter(({ length }) => length > 1) ?? [];
  const writesStandard = known.some((form) => form === standardOf(field, form));

  return memoized((text): Resolved => {
    const match = matches[field]?.get(valueKey(text));
    if (match === 'empty') return { state: 'chosen', entry: null, value: undefined };
    const chosen = formChoices(field, forms, text).find(({ id }) => id === match);
    if (chosen) return { state: 'chosen', entry: chosen, value: chosen.name };

    const standard = standardOf(field, text);
    const own = known.find((form) =>
      standard ? standardOf(field, form) === standard : keyOf(form) === keyOf(text),
    );
    const form = own ?? (writesStandard ? standard : undefined);
    if (form) return { state: form === text ? 'exact' : 'usual', entry: formEntry(form), value: form };
    const isFamiliar = text === standard || forms?.[field]?.includes(text);
    return { state: isFamiliar ? 'exact' : 'unfamiliar', entry: null, value: text };
  });
}

/** For a value that is `unfamiliar`: what it is short for. */
export function formSuggestions(field: WordField, text: string): ListEntry[] {
  const standard = standardOf(field, text);
  return standard ? [formEntry(standard)] : [];
}
