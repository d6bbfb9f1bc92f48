import { distance } from 'fastest-levenshtein';
import type { Field, ListEntry } from '../../contract/fields.ts';

const MOST_SUGGESTIONS = 3;
const LEAST_LIKENESS = 0.5;
/** Below this, two spellings are different words. */
const LEAST_SPELLING_LIKENESS = 0.7;
const ABBREVIATION_LIKENESS = 0.8;

/** Each standard word, with what offices write for it: "Snr" is "senior". A word with no other forms is dropped. */
const OTHER_WORDS = Object.entries({
  senior: 'snr|sr|sen',
  junior: 'jnr|jr',
  assistant: 'asst|assist|ass',
  manager: 'mgr|mngr',
  coordinator: 'co ?ord(?:inator)?',
  supervisor: 'supv|spvr',
  administrator: 'admin',
  deputy: 'dep|dpty',
  registered: 'reg',
  leader: 'ldr|lead',
  carer: '(?:health ?|home ?)?care (?:assistant|worker)|care ?giver|hca',
  north: 'nth',
  south: 'sth',
  and: '',
}).map(([word, others]) => [new RegExp(`\\b(?:${others || word})\\b`, 'g'), others && word] as const);

/** What payroll calls a status: the words that mean just the same, the words that are near, and OneTouch's type. */
const STATUSES = [
  { same: /^(active|current|employed|working|live|in post)$/, near: /^(probation|notice)/, type: 'Active' },
  {
    same: /^(left|leavers?|ex (employee|staff)|former)$/,
    near: /^(resign|terminat|dismiss|retire|deceased)/,
    type: 'Archived',
  },
  { same: /^(on )?leave$/, near: /^(mat|pat|sick|long term|career break|suspend)/, type: 'Inactive' },
  { same: /^on ?boarding$/, near: /^(new )?starter|^(pre |applicant|induction)/, type: 'Pending' },
];
const PLACES: Field[] = ['location', 'branch', 'area'];
/** One slip in a shorter name may make another name, as in Bolton and Boston. */
const SHORTEST_WITH_SLIP = { place: 8, other: 6 };

/** A text without its spaces, except between digits: "Zone 1 2" is not "Zone 12". */
export function closedUp(key: string): string {
  return key.replace(/(?<!\d) | (?!\d)/g, '');
}

function standardWords(text: string): string[] {
  const spaced = wordsOf(text).join(' ');
  return wordsOf(OTHER_WORDS.reduce((sofar, [pattern, word]) => sofar.replace(pattern, word), spaced));
}

function statusMeant(text: string) {
  const plain = wordsOf(text).join(' ');
  const same = STATUSES.find((one) => one.same.test(plain));
  return { same, type: (same ?? STATUSES.find((one) => one.near.test(plain)))?.type };
}

/** The entries that a text is only another spelling, an abbreviation or a plain synonym of. No word may come or go. */
export function sameEntries(field: Field, text: string, entries: ListEntry[]): ListEntry[] {
  const { same, type } = field === 'status' ? statusMeant(text) : {};
  if (type)
    return entries.filter(
      (one) => same && same === statusMeant(one.name).same && (one.type ?? type) === type,
    );
  const isPlace = PLACES.includes(field);
  const shortest = isPlace ? SHORTEST_WITH_SLIP.place : SHORTEST_WITH_SLIP.other;
  // One letter in place of another makes Wallington of Wellington and, at the end, Trainer of Trainee.
  const mayBeAnother = (a: string, b: string) =>
    a.length === b.length && distance(a, b) === 1 && (isPlace || a.at(-1) !== b.at(-1));
  const isSameWord = (a: string, b = '') =>
    a === b ||
    (Math.max(a.length, b.length) >= shortest &&
      a[0] === b[0] &&
      !/\d/.test(a + b) &&
      slipsBetween(a, b) <= 1 &&
      !mayBeAnother(a, b));
  const words = standardWords(text);
  if (words.length === 0) return [];
  const exact = entries.filter(
    ({ name }) => closedUp(standardWords(name).join(' ')) === closedUp(words.join(' ')),
  );
  if (exact.length > 0) return exact;
  const isSlipOf = (theirs: string[]) =>
    theirs.length === words.length && words.every((word, at) => isSameWord(word, theirs[at]));
  return entries.filter(({ name }) => isSlipOf(standardWords(name)) || isSlipOf(wordsOf(name)));
}

/** The entries that a person may have meant, best first. A status is never offered for a word of another type. */
export function nearestEntries(field: Field, text: string, entries: ListEntry[]): ListEntry[] {
  const same = sameEntries(field, text, entries);
  // A leaver may have retired, so a status has other choices even beside its plain synonym.
  if (same.length > 0 && field !== 'status') return same.slice(0, MOST_SUGGESTIONS);
  const { type } = field === 'status' ? statusMeant(text) : {};
  const likenessTo = (name: string) =>
    Math.max(...[wordsOf, standardWords].map((split) => nameLikeness(split(text), split(name))));
  const near = entries
    .filter((entry) => !type || (entry.type ?? statusMeant(entry.name).type ?? type) === type)
    .map((entry) => ({ entry, likeness: likenessTo(entry.name) }))
    .filter(({ entry, likeness }) => likeness >= LEAST_LIKENESS || (type && entry.type === type))
    .sort((a, b) => b.likeness - a.likeness)
    .map(({ entry }) => entry);
  return [...new Set([...same, ...near])].slice(0, MOST_SUGGESTIONS);
}

function wordsOf(text: string): string[] {
  const unaccented = text.normalize('NFD').replace(/\p{M}/gu, '');
  return unaccented.toLowerCase().match(/[\p{L}\d]+/gu) ?? [];
}

/** From 0, for nothing in common, to 1. */
function nameLikeness(a: string[], b: string[]): number {
  if (a.length === 0 || b.length === 0) return 0;
  if (areInitials(a, b) || areInitials(b, a)) return ABBREVIATION_LIKENESS;
  const byWord = (wordsFound(a, b) + wordsFound(b, a)) / (a.length + b.length);
  return Math.max(byWord, spellingLikeness(a.join(''), b.join('')));
}

function wordsFound(words: string[], among: string[]): number {
  return words.reduce((sum, word) => sum + Math.max(...among.map((other) => wordLikeness(word, other))), 0);
}

function wordLikeness(a: string, b: string): number {
  return Math.max(spellingLikeness(a, b), abbreviates(a, b) || abbreviates(b, a) ? ABBREVIATION_LIKENESS : 0);
}

/** Two letters typed the wrong way round are one slip, though they take two edits. */
export function slipsBetween(a: string, b: string): number {
  const swapped = a.length === b.length && a.length > 3 && [...a].sort().join('') === [...b].sort().join('');
  return Math.max(0, distance(a, b) - Number(swapped));
}

function spellingLikeness(a: string, b: string): number {
  const likeness = 1 - slipsBetween(a, b) / Math.max(a.length, b.length);
  return likeness >= LEAST_SPELLING_LIKENESS ? likeness : 0;
}

/** "Snr" and "Asst" begin as their words do, and keep some of the other letters in order. */
function abbreviates(short: string, word: string): boolean {
  if (short.length < 2 || short.length >= word.length || short[0] !== word[0] || /\d/.test(short))
    return false;
  let found = 0;
  for (const letter of word) if (letter === short[found]) found++;
  return found === short.length;
}

function areInitials([initials, ...others]: string[], words: string[]): boolean {
  return others.length === 0 && words.length > 1 && initials === words.map((word) => word[0]).join('');
}
