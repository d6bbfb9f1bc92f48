import { distance } from 'fastest-levenshtein';
import type { ListEntry } from '../../contract/fields.ts';

const MOST_SUGGESTIONS = 3;
const LEAST_LIKENESS = 0.5;
/** Below this, two spellings are different words. */
const LEAST_SPELLING_LIKENESS = 0.7;
const ABBREVIATION_LIKENESS = 0.8;

/** The entries that a person may have meant, best first. Empty when nothing is near. */
export function nearestEntries(text: string, entries: ListEntry[]): ListEntry[] {
  const words = wordsOf(text);
  return entries
    .map((entry) => ({ entry, likeness: nameLikeness(words, wordsOf(entry.name)) }))
    .filter(({ likeness }) => likeness >= LEAST_LIKENESS)
    .sort((a, b) => b.likeness - a.likeness)
    .slice(0, MOST_SUGGESTIONS)
    .map(({ entry }) => entry);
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

function spellingLikeness(a: string, b: string): number {
  const swapped = a.length === b.length && a.length > 3 && [...a].sort().join('') === [...b].sort().join('');
  // Two letters typed the wrong way round are one slip, though they take two edits.
  const slips = Math.max(0, distance(a, b) - Number(swapped));
  const likeness = 1 - slips / Math.max(a.length, b.length);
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
