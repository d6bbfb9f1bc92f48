import type { Field } from '../../contract/fields.ts';
import { isPostcode } from '../checks/formats.ts';
import { wordSet } from './vocabulary.ts';

/** Small in the middle of a surname. Le, Do and their like are left out, being names in their own right. */
const PARTICLES = wordSet('van von der den ter ten de del della da das dos du des bin binti bint ap');
const LINKS = wordSet('of the on upon under in by and le en de la y super');
const CAPITALS = /^(II|III|IV|UK|GB|PO|NHS)$/;
/** After these, Irish puts a small h or n before a vowel: Ó hAodha. */
const IRISH_PREFIX = /^(ó|ní|uí|ua)$/;

function capitalised(word: string): string {
  return word
    .replace(/^\P{L}*\p{L}/u, (start) => start.toUpperCase())
    .replace(/(?<=^\P{L}*(?:Mc|(?:\p{L}|Dell)['’‘`´]))\p{L}(?=\p{L})|(?<=[.(–])\p{L}/gu, (letter) =>
      letter.toUpperCase(),
    );
}

/**
 * Changes only the words that are all capitals or all small, since any other was written with care. Mac is left
 * plain: Mackey and Machado are as common as MacLeod.
 */
export function properCase(text: string, field: Field): string {
  const isName = field === 'firstname' || field === 'lastname' || field === 'known_as';
  const isMixed = /\p{Lu}/u.test(text) && /\p{Ll}/u.test(text);
  return text.replace(/[^,\n]+/g, (piece) => {
    if (!isName && isPostcode(piece.trim())) return piece.toUpperCase();
    const words = piece.match(/[^\s/-]+/g) ?? [];
    let index = -1;
    return piece.replace(/[^\s/-]+/g, (word) => {
      const small = word.toLowerCase();
      const [before, isLast] = [words[index++]?.toLowerCase() ?? '', index === words.length - 1];
      const isSmallWord =
        field === 'lastname'
          ? PARTICLES.has(small) || (before === 'de' && /^l[ao]s?$/.test(small))
          : !isName && /^\D+$/.test(before) && LINKS.has(small);
      if (/^Ma?c\p{Lu}{3,}$/u.test(word))
        return word.replace(/\p{Lu}{3,}$/u, (rest) => capitalised(rest.toLowerCase()));
      if (word !== word.toUpperCase() && (word !== small || (isMixed && isSmallWord))) return word;
      if (/\d/.test(word)) return /^\d+(st|nd|rd|th)$/.test(small) ? small : word.toUpperCase();
      if (isSmallWord && !isLast) return small;
      // Initials, such as TC, have no vowel, unless they are like AJ. Nor have St and Ng.
      if (
        CAPITALS.test(word) ||
        (field !== 'lastname' && isName && /^([B-DF-HJ-NP-TV-XZ]{2}|.J)$/.test(word))
      )
        return word;
      if (IRISH_PREFIX.test(before) && /^h[aeiouáéíóú]/.test(small)) return `h${capitalised(small.slice(1))}`;
      return capitalised(small);
    });
  });
}
