import { FIELDS, type Field } from '../contract/fields.ts';
import { refuse } from '../contract/result.ts';
import { type NamedMatch, valueKey } from '../input/checks/list-values.ts';
import { isWordField } from '../input/checks/word-forms.ts';
import type { Store } from '../store/store.ts';
import type { OpenImport } from './open-import.ts';

type Match = { field: Field; text: string; to: number | 'empty' | null };

/** Saves matches for the import's account, so that later imports use them too. */
export async function saveMatches(opened: OpenImport, matches: Match[], store: Store): Promise<void> {
  const lists = (await opened.view()).account?.lists;
  const values = matches.some(({ field }) => isWordField(field)) ? await opened.rows('values') : [];
  const { accountId } = await opened.account();
  store.together(() => {
    for (const { field, text, to } of matches) {
      const choices =
        lists?.[field] ??
        values.find((one) => one.field === field && valueKey(one.text) === valueKey(text))?.choices;
      const entry = to === 'empty' ? to : choices?.find((one) => one.id === to);
      if (entry) store.matches.save(accountId, field, valueKey(text), entry);
      else if (to === null) store.matches.forget(accountId, field, valueKey(text));
      else refuse('notFound', `Your choice is not in OneTouch’s ${FIELDS[field].label} list. Choose again.`);
    }
  });
}

/** Applies matches by name, such as a shared job's, to the values that the account has no match for. */
export async function matchByName(opened: OpenImport, matches: NamedMatch[], store: Store): Promise<void> {
  const lists = (await opened.view()).account?.lists;
  const open = (await opened.rows('values')).filter(({ state }) => state !== 'exact' && state !== 'chosen');
  await saveMatches(
    opened,
    open.flatMap(({ field, text, choices = lists?.[field] }) => {
      const match = matches.find((one) => one.field === field && one.valueKey === valueKey(text));
      const [entry, another] = choices?.filter(({ name }) => name === match?.entryName) ?? [];
      const to = match?.entryName === null ? ('empty' as const) : another ? undefined : entry?.id;
      return to === undefined ? [] : { field, text, to };
    }),
    store,
  );
}
