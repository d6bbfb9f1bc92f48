import type { NameOrder } from '../../contract/mapping.ts';

interface SplitName {
  first: string;
  last: string;
  /** Nothing in the name shows for certain where the surname begins. */
  guessed: boolean;
}

const TITLE =
  /^(mr|mrs|miss|ms|mx|dr|doctor|prof|professor|rev|revd|fr|sr|sister|sir|dame|lady|lord|master|mstr)\.?$/i;
/** Titles that are never a surname, and so can be dropped from the end of a name too. */
export const PLAIN_TITLES = ['mr', 'mrs', 'miss', 'ms', 'mx', 'dr'];
const PLAIN_TITLE = new RegExp(`^(${PLAIN_TITLES.join('|')})\\.?$`, 'i');
/** A note such as "(Bank)" or "LEFT", a nickname, an email, a job title, or a nurse's letters. */
const ASIDE =
  /\([^()]*\)|\[[^\]]*\]|<[^<>]*>|(?<=\S \S+,) .*\b(?:[Cc]arer|[Aa]ssistant|[Ww]orker|[Mm]anager)$|(?<=\S \S+,?) (?:(?:[-–]|n[eé]e) .*|R[GM]?N|RNLD|NVQ\d?|[MO]BE|LEFT|LEAVER)$|^(?:ZZ+|LEFT) |\*+/g;
const SUFFIX = /^(jr|jnr|sr|snr|ii|iii|iv)\.?$/i;
/** "Ann Testa, RGN" has the shape of "Testa, Ann". */
const QUALIFICATION = /^([A-Z]{2,4}|[BM]Sc|PhD)$/;
const INITIAL = /^\p{Lu}\.?$/u;
/** Words that begin a surname. */
const PARTICLES = new Set(
  `o ó ní ni nic mac mc mhic mag uí ui ua ap de del della di da das do dos du des la le van von der den
   ter ten al el bin binti bint ibn st st.`.split(/\s+/),
);

export function isTitle(word: string): boolean {
  return TITLE.test(word);
}

/** Splits "Mrs Mary Byrne", "Byrne, Mary" or "BYRNE Mary". A title is dropped; middle names stay with the first name. */
export function splitFullName(name: string, order?: NameOrder): SplitName {
  const bare = name.normalize().replace(ASIDE, ' ');
  const [beforeComma = [], ...rest] = bare.split(/[,;]/).map(wordsOf);
  const afterComma = rest.flat();
  const last = afterComma.length > 0 ? afterComma : beforeComma;
  // In "Byrne, Mrs" the title is all that there is of her first name.
  const endsInTitle = beforeComma.length + afterComma.length > 2 && PLAIN_TITLE.test(last.at(-1) ?? '');
  if (endsInTitle) last.pop();

  const split = afterComma.every((word) => SUFFIX.test(word))
    ? splitWithoutComma([...beforeComma, ...afterComma], order)
    : {
        first: withoutTitles(afterComma).join(' ').replace(PLAIN_TITLE, ''),
        last: withoutTitles(beforeComma).join(' '),
        guessed: beforeComma.length > 1 && QUALIFICATION.test(afterComma.join(' ')),
      };
  const isEitherOrder = endsInTitle && !order && afterComma.length === 0 && !beforeComma.some(isShouted);
  return { ...split, guessed: split.guessed || isEitherOrder || bare.length < name.normalize().length };
}

/** Whether a column has the surname first, by its heading or by the names whose capitals show it. */
export function hasSurnameFirst(headingWords: string[], names: string[]): boolean {
  const at = (pattern: RegExp) => headingWords.findIndex((word) => pattern.test(word));
  const [surname, first] = [at(/^(surname|last|family)$/), at(/^(forename|first|given|initials?)$/)];
  if (surname >= 0 && first >= 0) return surname < first;
  const shown = names
    .map(wordsOf)
    .filter(([one = '', ...rest]) => isShouted(one) && /\p{Ll}/u.test(`${rest}`));
  const contrary = names.filter((name) => /^\S*\p{Ll}.* \p{Lu}{3,}$/u.test(name));
  return contrary.length === 0 && shown.length > names.length / 3;
}

/** Two capitals may be initials, as in "JJ Byrne". */
function isShouted(word: string): boolean {
  return /^(Mc|Mac)?[\p{Lu}'’-]{3,}$/u.test(word) && !SUFFIX.test(word);
}

function join(first: string[], last: string[], guessed = false): SplitName {
  return { first: withoutTitles(first).join(' '), last: last.join(' '), guessed };
}

/** Many systems put only the surname in capitals. */
function splitWithoutComma(allWords: string[], order: NameOrder | undefined): SplitName {
  const words = withoutTitles(allWords);
  const isQuiet = (word: string) => /\p{Ll}/u.test(word) && !isShouted(word);
  const isSurname = (part: string[]) =>
    part.some(isShouted) && part.every((word) => !isQuiet(word) || PARTICLES.has(word));

  const lastShouted = words.findLastIndex(isShouted);
  const [start, end] = [words.slice(0, lastShouted + 1), words.slice(lastShouted + 1)];
  if (order !== 'firstNameFirst' && isSurname(start) && end.some(isQuiet)) return join(end, start);
  const endsInInitial = words.length > 1 && INITIAL.test(words.at(-1) ?? '') && !INITIAL.test(words[0] ?? '');
  if (!order && endsInInitial) return { ...splitWithoutComma(allWords, 'surnameFirst'), guessed: true };
  if (order === 'surnameFirst') {
    const at =
      Math.min(words.findIndex((word) => !PARTICLES.has(word.toLowerCase())) + 1 || 1, words.length - 1) || 1;
    return join(words.slice(at), words.slice(0, at), words.length - at > 1);
  }
  const split = splitInOrder(allWords);
  const firstShouted = words.findIndex(isShouted);
  if (split.guessed && firstShouted > 0 && isSurname(words.slice(firstShouted)) && isQuiet(words[0] ?? ''))
    return join(words.slice(0, firstShouted), words.slice(firstShouted), firstShouted > 1);
  const mayBeSurname = !order && /^\p{Lu}{2}$/u.test(words[0] ?? '') && words.some(isQuiet);
  return { ...split, guessed: split.guessed || mayBeSurname };
}

function splitInOrder(allWords: string[]): SplitName {
  const words = withoutTitles(allWords);
  const splitAt = (index: number, guessed = false) =>
    join(words.slice(0, index), words.slice(index), guessed);
  // "Mrs Byrne" is a surname, and "Mary" a first name.
  if (words.length < 2) return splitAt(allWords.length > 1 ? 0 : 1);

  const lastName = words.length - (words.length > 2 && SUFFIX.test(words.at(-1) ?? '') ? 2 : 1);
  const particle = words.findIndex((word, index) => index > 0 && PARTICLES.has(word.toLowerCase()));
  // These begin some surnames, but are middle names in Vietnam.
  const isDoubtful = /^(Le|Van|Do)$/.test(words[particle] ?? '');
  return particle > 0 && particle < lastName
    ? splitAt(particle, isDoubtful)
    : splitAt(lastName, lastName > 1);
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** The last word is never a title: Lord and Master are surnames too. */
function withoutTitles(words: string[]): string[] {
  return words.slice(words.findIndex((word, index) => index === words.length - 1 || !isTitle(word)));
}
