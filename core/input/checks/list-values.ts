import {
  type AccountLists,
  type ByField,
  FIELDS,
  type Field,
  type ListEntry,
} from '../../contract/fields.ts';
import type { MappedField } from '../../contract/mapping.ts';
import type { SheetValue } from '../../contract/sheet-values.ts';
import { groupBy } from '../../system/collections.ts';
import { closedUp, nearestEntries } from './nearest-entries.ts';

type SendAs = MappedField['sendAs'];
/** The person's choice for a value: an entry's ID, or to send nothing. */
export type Match = number | 'empty';
/** For each field, by `valueKey`. */
export type Matches = ByField<Map<string, Match>>;

export interface ResolvedValue {
  state: SheetValue['state'];
  entry: ListEntry | null;
  /** What to send. Undefined when the value is unknown, ambiguous or to be left empty. */
  value: string | number | undefined;
  suggestions: ListEntry[];
}

/** A column with more unknown values than this is the wrong column, and searching for each is slow. */
const MOST_VALUES_HELPED = 500;

/** The same for values that differ only in case and spaces. */
export function valueKey(text: string): string {
  return text.normalize().toLowerCase().replace(/\s+/g, ' ').trim();
}

/** Makes the function that decides which entry of the account's list a cell means. It never settles for a near one. */
export function createListResolver(
  field: Field,
  entries: ListEntry[],
  sendAs: SendAs,
): (text: string, match?: Match) => ResolvedValue {
  const entriesNamed = indexByName(entries);
  const byId = new Map<number | undefined, ListEntry>(entries.map((entry) => [entry.id, entry]));
  let unknownCount = 0;
  const suggest = (text: string) => {
    const ofType = field === 'status' ? statusesOfType(text, entries) : [];
    return ofType.length > 0 ? ofType : nearestEntries(field, text, entries);
  };

  return (text, match) => {
    if (match === 'empty') return { state: 'chosen', entry: null, value: undefined, suggestions: [] };
    const chosen = byId.get(match);
    // A match made to settle "ID or name?" in a spreadsheet says nothing about a value known to be an ID.
    const isOutranked =
      chosen && sendAs === 'id' && byId.has(asId(text, sendAs)) && entriesNamed(text).includes(chosen);
    if (chosen && !isOutranked) return { state: 'chosen', entry: chosen, value: chosen.id, suggestions: [] };

    const named = sendAs === 'id' ? [] : entriesNamed(text);
    const numbered = sendAs === 'name' ? undefined : byId.get(asId(text, sendAs));
    const meant = numbered && !named.includes(numbered) ? [...named, numbered] : named;
    if (meant.length > 1) return { state: 'ambiguous', entry: null, value: undefined, suggestions: meant };

    const [entry] = meant;
    if (entry)
      return { state: 'exact', entry, value: named.length > 0 ? entry.name : entry.id, suggestions: [] };

    const suggestions = ++unknownCount <= MOST_VALUES_HELPED ? suggest(text) : [];
    return { state: 'unknown', entry: null, value: undefined, suggestions };
  };
}

/** Reads digits as an ID. `007` is more likely a code than ID 7, unless the mapping says otherwise. */
export function asId(text: string, sendAs: SendAs): number | undefined {
  const id = Number(text);
  if (!/^\d+$/.test(text) || !Number.isSafeInteger(id)) return undefined;
  return sendAs === 'id' || String(id) === text ? id : undefined;
}

/** The statuses of a type such as Archived, which is not itself a status. */
export function statusesOfType(text: string, statuses: ListEntry[]): ListEntry[] {
  const key = valueKey(text);
  return statuses.filter(({ type }) => type !== undefined && valueKey(type) === key);
}

/** "Health Care" finds "Healthcare" too, unless another entry has the spaces where the cell has them. */
function indexByName(entries: ListEntry[]): (text: string) => ListEntry[] {
  const byName = groupBy(entries, ({ name }) => closedUp(valueKey(name)));
  return (text) => {
    const key = valueKey(text);
    const alike = byName.get(closedUp(key)) ?? [];
    const same = alike.filter(({ name }) => valueKey(name) === key);
    return same.length > 0 ? same : alike;
  };
}

/** A value match by name, which can be used on another account. A null entry sends nothing. */
export interface NamedMatch {
  field: Field;
  valueKey: string;
  entryName: string | null;
}

export interface SavedMatch extends NamedMatch {
  entryId: number | null;
}

/** A match lapses once its ID has another name, since it may then mean something else. */
export function currentMatches(saved: SavedMatch[], lists: AccountLists): Matches {
  const matches: Matches = {};
  for (const { field, valueKey, entryId, entryName } of saved) {
    const isListed = lists[field]?.some(({ id, name }) => id === entryId && name === entryName);
    if (entryId !== null && FIELDS[field].kind === 'list' && !isListed) continue;
    matches[field] ??= new Map();
    matches[field].set(valueKey, entryId ?? 'empty');
  }
  return matches;
}
