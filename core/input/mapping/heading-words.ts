import { slipsBetween } from '../checks/nearest-entries.ts';
import { HEADING_RULES } from './heading-rules.ts';
import { FILLER, RULED_OUT, STANDARD_WORDS, wordSet } from './vocabulary.ts';

export const RULE_WORDS = wordSet(
  Object.values(HEADING_RULES)
    .flatMap(({ names, allows = '' }) => [...names, allows])
    .join(' ')
    .replaceAll('|', ' '),
);
const KNOWN_WORDS = new Set([...RULE_WORDS, ...FILLER, ...RULED_OUT, ...STANDARD_WORDS.keys()]);
const LONGEST_COMPOUND = 40;
/** Words that are often mistyped, and that no slip turns into another word, as one turns “started” into “starter”. */
const MISTYPED = [
  ...wordSet(`forename surname address postcode nationality telephone mobile employee emergency birth title first start date preferred
    email position location account national insurance number gender`),
];
/** As in "Tel (M)". */
const PHONE_KINDS: Record<string, string> = { h: 'home', m: 'mobile', w: 'work' };
const QUESTION_NUMBER = /^\W*(q(uestion)? ?\d+\W|\d+(\.\d+|[a-z])?[.):])/i;
const DATE_FORMAT = /\b(dd?|mm?|yyyy)[-/. ]?(dd?|m{1,3})[-/. ]?(dd?|yy|yyyy)\b/gi;

/** A heading's words in their standard spelling: `Emp_TelNo*` is employee, phone, number. */
export function headingWords(heading: string): string[] {
  const spaced = heading
    .normalize('NFKD')
    .replace(/\p{M}/gu, '')
    .replace(QUESTION_NUMBER, '')
    .replace(DATE_FORMAT, ' ')
    .replace(/\bcare[-_ ]?giver/gi, 'carer')
    .replace(/\b(?:[a-z][. ]){1,3}[a-z]\b/gi, (initials) => initials.replace(/[. ]/g, ''))
    .replace(/\ba\/c\b/gi, 'account')
    .replace(/\b(dob|d\.? of b|d\/o\/b)\b/gi, 'dob')
    .replace(/([a-z])([A-Z])/g, '$1 $2')
    .replace(/([A-Z])([A-Z][a-z])/g, '$1 $2')
    .toLowerCase()
    .replace(/\be[-_ ]mail/g, 'email')
    .replace(/(?<=\b(?:tel|telephone|phone)\b.*)\(([hmw])\)/, (_, letter) => ` ${PHONE_KINDS[letter]}`)
    .replace(/\bs[ui]r[-_ ]?name/g, 'surname')
    .replace(
      /\b(care|support)[-_ ]?worker|\bteam[-_ ]?member|\b(hca|care (assistant|pro(fessional)?))(?= (id|no|number|ref|name)\b)/g,
      'employee',
    )
    .replaceAll('#', ' number ');
  return (spaced.match(/1st|2nd|\p{L}+|\d+/gu) ?? [])
    .flatMap((word) => splitCompound(respelt(word)) ?? word)
    .map((word) => STANDARD_WORDS.get(word) ?? word);
}

/** Undoes a plural such as “branches”, or a typing slip such as “adress” or “moblie”. */
function respelt(word: string): string {
  const known = [word, word.replace(/(?<=..)s$/, ''), word.replace(/(?<=ss|ch)es$/, '')].find((one) =>
    KNOWN_WORDS.has(one),
  );
  return known ?? MISTYPED.find((meant) => meant[0] === word[0] && slipsBetween(meant, word) === 1) ?? word;
}

/** Splits `dateofbirth` into known words, or gives null when some of it is unknown. */
function splitCompound(text: string): string[] | null {
  if (KNOWN_WORDS.has(text)) return [text];
  if (text.length > LONGEST_COMPOUND) return null;
  for (let end = text.length - 2; end >= 2; end--) {
    const word = text.slice(0, end);
    const rest = KNOWN_WORDS.has(word) ? splitCompound(text.slice(end)) : null;
    if (rest) return [word, ...rest];
  }
  return null;
}
