interface SplitName {
  first: string;
  last: string;
  /** Nothing in the name shows for certain where the surname begins. */
  guessed: boolean;
}

const TITLE =
  /^(mr|mrs|miss|ms|mx|dr|doctor|prof|professor|rev|revd|fr|sr|sister|sir|dame|lady|lord|master)\.?$/i;
const SUFFIX = /^(jr|jnr|sr|snr|ii|iii|iv)\.?$/i;
/** "Ann Testa, RGN" has the shape of "Testa, Ann". */
const QUALIFICATION = /^([A-Z]{2,4}|[BM]Sc|PhD)$/;
/** Words that begin a surname. */
const PARTICLES = new Set(
  `o ó ní ni nic mac mc mhic mag uí ui ua ap de del della di da das do dos du des la le van von der den
   ter ten al el bin binti bint ibn st st.`.split(/\s+/),
);

export function isTitle(word: string): boolean {
  return TITLE.test(word);
}

/** Splits "Mrs Mary Byrne" or "Byrne, Mary". A title is dropped; middle names stay with the first name. */
export function splitFullName(name: string): SplitName {
  const [beforeComma = [], ...rest] = name.normalize().split(',').map(wordsOf);
  const afterComma = rest.flat();
  if (afterComma.every((word) => SUFFIX.test(word))) return splitInOrder([...beforeComma, ...afterComma]);
  return {
    first: withoutTitles(afterComma).join(' '),
    last: withoutTitles(beforeComma).join(' '),
    guessed: beforeComma.length > 1 && QUALIFICATION.test(afterComma.join(' ')),
  };
}

function splitInOrder(allWords: string[]): SplitName {
  const words = withoutTitles(allWords);
  const splitAt = (index: number, guessed = false) => ({
    first: words.slice(0, index).join(' '),
    last: words.slice(index).join(' '),
    guessed,
  });
  // "Mrs Byrne" is a surname, and "Mary" a first name.
  if (words.length < 2) return splitAt(allWords.length > 1 ? 0 : 1);

  const lastName = words.length - (words.length > 2 && SUFFIX.test(words.at(-1) ?? '') ? 2 : 1);
  const particle = words.findIndex((word, index) => index > 0 && PARTICLES.has(word.toLowerCase()));
  return particle > 0 && particle < lastName ? splitAt(particle) : splitAt(lastName, lastName > 1);
}

function wordsOf(text: string): string[] {
  return text.match(/\S+/g) ?? [];
}

/** The last word is never a title: Lord and Master are surnames too. */
function withoutTitles(words: string[]): string[] {
  return words.slice(words.findIndex((word, index) => index === words.length - 1 || !isTitle(word)));
}
