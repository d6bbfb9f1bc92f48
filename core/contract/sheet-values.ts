import { FIELDS, type Field, type ListEntry } from './fields.ts';
import type { Problem } from './result.ts';
import { listed } from './words.ts';

/** One distinct value of a list field, and what it will be sent as. */
export interface SheetValue {
  field: Field;
  text: string;
  rows: number;
  /**
   * `exact` needed no help. `ambiguous` is one entry's name and another's ID, and blocks sending. A sex or title is
   * `usual` when it goes in the account's own form, and `unfamiliar` when it goes as it is for want of one.
   */
  state: 'exact' | 'chosen' | 'unknown' | 'ambiguous' | 'usual' | 'unfamiliar';
  /** What it can be matched to, where the account has no list. */
  choices?: ListEntry[];
  /** Null for `unknown` and `ambiguous`, and when the person chose to leave the field empty. */
  entry: ListEntry | null;
  /** The likeliest entries, best first. Never used until accepted. */
  suggestions: ListEntry[];
  /** The first suggestion is only another spelling or word for the same thing, so nobody need read it. */
  isSafe?: boolean;
}

/** Under a job the Values step is needed only while some wording is unmatched, such as this week's first "Leaver". */
export function needsValuesStep(values: SheetValue[], isUnderJob: boolean): boolean {
  return values.some(({ state }) =>
    isUnderJob ? state === 'unknown' || state === 'ambiguous' : state !== 'exact',
  );
}

/** The question about the first value that could mean two entries, if there is one. */
export function ambiguity(values: SheetValue[]): Problem | null {
  const value = values.find(({ state }) => state === 'ambiguous');
  if (!value) return null;
  const meanings = listed(value.suggestions.map(({ id, name }) => `“${name}” (ID ${id})`));
  const message = `${FIELDS[value.field].label} “${value.text}” fits ${meanings}. Choose which is meant.`;
  return { code: 'question', question: 'idOrName', message };
}
