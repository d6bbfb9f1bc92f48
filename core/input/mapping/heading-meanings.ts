import { FIELD_NAMES, FIELDS, type Field } from '../../contract/fields.ts';
import { memoized } from '../../system/collections.ts';
import { HEADING_RULES, type Meaning } from './heading-rules.ts';
import { headingWords, RULE_WORDS } from './heading-words.ts';
import { FILLER, HELPING_VERBS, RULED_OUT, wordSet } from './vocabulary.ts';

export interface Heading {
  words: string[];
  /** The field whose own name or label this is. */
  own: Field | undefined;
  /** The column is about something else, whatever its values look like. */
  ruledOut: boolean;
  /** The heading occurs only in Muster's result files. */
  isResultHeading?: boolean;
  /** What it may mean, each with a rank: the lower, the surer. */
  meanings: Map<Meaning, number>;
}

const LONGEST_HEADING = 150;
/** Small enough that spare words only break a tie between equally sure names. */
const RANK_PER_SPARE_WORD = 0.1;
/** Surer even than a field's own name. */
const NEW_VALUE_RANK = -10;
/** The start of a heading in a sheet of changes, such as "New mobile". */
export const NEW_VALUE = /^(?:new|revised|correct(?:ed)?)[\s_]+(.+)/i;
export const IN_EVERY_LIST: Meaning[] = ['external_id', 'firstname', 'lastname', 'fullName'];
const RESULT_FILE_HEADING = /^(error|request json|onetouch id|muster error codes|muster row id)$/;
const OWN_NAMES = new Map(
  FIELD_NAMES.flatMap((field) => [
    [field, field] as const,
    [FIELDS[field].label.toLowerCase(), field] as const,
  ]),
);
const RULES = Object.entries(HEADING_RULES).map(([meaning, { names, allows = '' }]) => ({
  meaning: meaning as Meaning,
  names: names.map((name) => name.split(' ').map((choices) => choices.split('|'))),
  allows: wordSet(allows),
}));

/** Brackets that only say how to fill a column in, as "(as on passport)" does. Their words rule nothing out. */
const ADVICE =
  /\((?:(?:as|if|with|on your|please|leave blank|must|max|format|(?:for )?office use)\b|inc\b|(?:in|ex)cl|without|e\.?g|[^)]*\betc\b)[^)]*\)|\sincl(?:uding|\.)? .*/gi;
/** Brackets that list choices or limits, "(M/F)", and the indexes in an API's paths. */
const HINT =
  /\([^)]*(?:[/,]|\b(?:only|or|surname first|chars?|characters|digits|format|dashes|hyphens|spaces|capitals|known|name first)\b)[^)]*\)|\[\d*\]|\.0\b/gi;
const PATH_SEPARATOR = /(?<=\w{2})\.(?=[a-z])|\s*[:>]+\s*|\s[-–|]\s|['’]s\s/i;
/** The records inside which an API or a report keeps a person's own details. */
const SECTIONS = wordSet(`personal private contact employment job about home attributes fields properties
  record core hr custom legal name address demographics identity payroll financial user starter`);

/** What a heading may mean by itself, before the other headings and the values are considered. */
export function readHeading(text: string): Heading {
  const plain = text.trim().toLowerCase();
  const isResultHeading = RESULT_FILE_HEADING.test(plain);
  if (text.length > LONGEST_HEADING || isResultHeading) {
    return { words: [], own: undefined, ruledOut: true, isResultHeading, meanings: new Map() };
  }
  const unadvised = text.replace(ADVICE, '');
  const words = headingWords(unadvised);
  // The employer that some systems name in a hire date is the agency itself.
  const isAgency = (word: string) => word === 'employer' && words.includes('hire');
  // "Leave end date" is a holiday's, but "Leave/End date" is two names for a leaving date.
  const isHoliday =
    /^(?!.*\/).*\bleave\b/i.test(text) && words.some((word) => /^(start|end|from|to)$/.test(word));
  const ruledOut =
    isHoliday || isFlag(unadvised, words) || words.some((word) => RULED_OUT.has(word) && !isAgency(word));
  const meanings = ruledOut ? new Map() : (newValueIn(unadvised) ?? meaningsOf(unadvised));
  return { words, own: OWN_NAMES.get(plain), ruledOut, meanings };
}

export function means(heading: Heading, meanings: Meaning[]): boolean {
  return meanings.some((meaning) => heading.meanings.has(meaning));
}

/** A sheet's first rows are searched for headings several times, so the answers are kept. */
export const namesField = memoized((text) => {
  const { own, meanings } = readHeading(text);
  return own !== undefined || meanings.size > 0;
});

/** Whether a heading only asks about a field, as "Has email?" and "Phone type" do, and so does not hold the field. */
function isFlag(text: string, words: string[]): boolean {
  const isQuestion = /\?\W*$/.test(text) && !words.some((word) => /^(what|which|where|when|how)$/.test(word));
  const isKind = words.some((word) => /^(type|category|class|kind)$/.test(word));
  return (
    (HELPING_VERBS.has(words[0] ?? '') && !words.some((word) => /^(or|anything)$/.test(word))) ||
    /^(use|send|allow|show|include)$/.test(words[0] ?? '') ||
    words.some((word) => /^(flag|indicator|ind|opt|yn|enabled)$/.test(word)) ||
    /^email payslips?$/.test(words.join(' ')) ||
    (isQuestion && /^(email|mobile|phone|transport|employee|start|leave)$/.test(words.join(' '))) ||
    (isKind && !words.some((word) => /^(transport|vehicle)$/.test(word)))
  );
}

/** In a sheet of changes, "New area" outranks "Area". "New staff ID" and "New starter" mean nothing. */
function newValueIn(text: string): Map<Meaning, number> | undefined {
  const [, rest] = NEW_VALUE.exec(text) ?? [];
  if (!rest || headingWords(rest).every((word) => FILLER.has(word) || word === 'hire')) return undefined;
  const meanings = [...meaningsOf(rest)].filter(([meaning]) => meaning !== 'external_id');
  return new Map(meanings.map(([meaning, rank]) => [meaning, NEW_VALUE_RANK + rank * RANK_PER_SPARE_WORD]));
}

/** Reads the whole heading if it can, since "Phone (home)" needs its brackets, and then less and less of it. */
function meaningsOf(text: string): Map<Meaning, number> {
  for (const wording of new Set(wordings(text))) {
    const meanings = matchRules(headingWords(wording));
    if (meanings.size > 0) return meanings;
  }
  return new Map();
}

function wordings(text: string): string[] {
  const unhinted = text.replace(HINT, '');
  const path = unhinted.split(PATH_SEPARATOR);
  const result = [text, unhinted];
  while (path.length > 1 && isOwnSection(path.shift() ?? '', path)) result.push(path.join(' '));
  return result;
}

/** `job.id` and `address.name` are the job's and the address's, so a section cannot be dropped from a vague word. */
function isOwnSection(section: string, rest: string[]): boolean {
  return (
    !isVague(rest.join(' ')) && headingWords(section).every((word) => SECTIONS.has(word) || FILLER.has(word))
  );
}

function isVague(text: string): boolean {
  return /^(id|name|code|number|reference|status|address|branch)$/.test(headingWords(text).join(' '));
}

/**
 * What a heading means by one of two names, as in "Notes / updates", or without its brackets. Brackets can change the
 * subject, as in "Start date (NVQ)", so they are ignored only for the columns that every list has: "Surname (CAPS)".
 */
export function meaningsOfPart(text: string): Meaning[] {
  const bare = text.replace(/\(.*\)|\[.*\]/, '');
  const parts = bare.split('/');
  const [first, ...others] = parts
    .map((part) => [...matchRules(headingWords(part)).keys()])
    .filter((one) => one.length > 0);
  if (!first || parts.some(isVague)) return [];
  return first
    .filter((meaning) => others.every((other) => other.includes(meaning)))
    .filter((meaning) => bare === text || IN_EVERY_LIST.includes(meaning));
}

function isNamedIn(words: string[], name: string[][]): boolean {
  return name.every((choices) => choices.some((choice) => words.includes(choice)));
}

/** The meanings that account for every word of a heading. "Work mobile" is only as sure as the name that has "work". */
function matchRules(words: string[]): Map<Meaning, number> {
  const meanings = new Map<Meaning, number>();
  const nonFiller = words.filter((word) => !FILLER.has(word));
  // The search for the heading row brings many carers' names and addresses here, which no rule could match.
  if (words.length === 0 || !nonFiller.every((word) => RULE_WORDS.has(word))) return meanings;
  for (const { meaning, names, allows } of RULES) {
    let unexplained = nonFiller.filter((word) => !allows.has(word));
    const rank = names.findIndex((name) => {
      if (!isNamedIn(words, name)) return false;
      unexplained = unexplained.filter((word) => !name.flat().includes(word));
      return unexplained.length === 0;
    });
    if (rank >= 0) meanings.set(meaning, rank + nonFiller.length * RANK_PER_SPARE_WORD);
  }
  return meanings;
}

/** The meanings that a heading names among other words, as "Delegate surname" names the surname. */
export function meaningsMentionedIn(words: string[]): Meaning[] {
  return RULES.flatMap(({ meaning, names }) => (names.some((name) => isNamedIn(words, name)) ? meaning : []));
}
