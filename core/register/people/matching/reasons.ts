import { FIELDS, type Field } from '../../../contract/fields.ts';
import { listed } from '../../../contract/words.ts';
import type { Details, Evidence } from './evidence.ts';

const NAMES: Field[] = ['firstname', 'lastname'];

/** "Same date of birth, mobile and address. The first name differs: Liz, Elizabeth." Only names are quoted. */
export function describeEvidence({ same, near, different }: Evidence, one: Details, other: Details): string {
  const sentences: string[] = [];
  const isSameName = NAMES.every((field) => same.includes(field));
  const sameLabels = same.map((field) => (isSameName && NAMES.includes(field) ? 'name' : labelOf(field)));
  if (same.length > 0) sentences.push(`Same ${listed([...new Set(sameLabels)])}.`);

  const nearLabels = labelsBesidesNames(near);
  if (nearLabels.length > 0) sentences.push(`Nearly the same ${listed(nearLabels)}.`);

  for (const field of NAMES.filter((name) => near.includes(name) || different.includes(name))) {
    const names = [one[field], other[field]].map((name) => name || 'none');
    sentences.push(`The ${labelOf(field)} differs: ${names.join(', ')}.`);
  }

  const differentLabels = labelsBesidesNames(different);
  if (differentLabels.length > 0) sentences.push(`Different ${listed(differentLabels)}.`);
  return sentences.join(' ');
}

function labelsBesidesNames(fields: Field[]): string[] {
  return fields.filter((field) => !NAMES.includes(field)).map(labelOf);
}

/** The label for the middle of a sentence: "date of birth", but "NI number". */
function labelOf(field: Field): string {
  return FIELDS[field].label.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}
