import { hash } from 'node:crypto';
import { REMOVED } from '../../contract/reports.ts';

// A value that Muster no longer keeps leaves a stand-in. It can be compared, but never shown or sent.

/** No cell has a control character. */
const MARK = '\u001f';

/** For the run log, which keeps only that there was a value, and whether the one that it replaced was another. */
export const [SOME_VALUE, ANOTHER_VALUE] = [`${MARK}a`, `${MARK}b`];

/** What the register needs of a value: a fingerprint of its text, its meaning, and who it stands for, if anyone. */
interface Prints {
  text: string;
  meaning: string;
  person: string;
}

export function isSealed(value: unknown): boolean {
  return typeof value === 'string' && value.startsWith(MARK);
}

export function fingerprint(text: string): string {
  return text && hash('sha256', text, 'base64url').slice(0, 14);
}

export function seal({ text, meaning, person }: Prints): string {
  return MARK + [text, meaning, person].map(fingerprint).join(' ');
}

export function printsIn(sealed: string): Prints {
  const [text = '', meaning = text, person = ''] = sealed.slice(MARK.length).split(' ');
  return { text, meaning, person };
}

/** The fingerprint of a value's text, whether or not it is sealed. */
export function printOf(text: string): string {
  return isSealed(text) ? printsIn(text).text : fingerprint(text);
}

/** Whether two values are the same to the letter, even if either is sealed. */
export function isSameText(one: unknown, other: unknown): boolean {
  if (one === other) return true;
  if (typeof one !== 'string' || typeof other !== 'string' || isSealed(one) === isSealed(other)) return false;
  return printOf(one) === printOf(other);
}

export function unlessSealed<Value>(value: Value): Value | string {
  return isSealed(value) ? REMOVED : value;
}
