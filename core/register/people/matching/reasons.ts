import { FIELDS, type Field } from '../../../contract/fields.ts';
import { listed } from '../../../contract/words.ts';
import type { Details, Evidence } from './evidence.ts';

const NAMES: Field[] = ['firstname', 'lastname'];

/** "Same date of birth, mobile and address. The first name differs: Liz, Elizabeth." Only names are quoted. */
export function describeEvidence({ same, near, different }: Evidence, one: Details, other: Details): string {
  const sentences: string[] = [];
  if (same.length > 0) sentences.push(`Same ${listed(labelsOf(same))}.`);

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

/** Completes "Row 3 has…", as in "the same name and date of birth". It quotes nothing. */
export function describeLikeness({ same, near }: Evidence): string {
  const phrase = (how: string, fields: Field[]) =>
    fields.length > 0 ? `${how} ${listed(labelsOf(fields))}` : [];
  return [phrase('the same', same), phrase('nearly the same', near)].flat().join(', and ');
}

function labelsOf(fields: Field[]): string[] {
  const isWholeName = NAMES.every((field) => fields.includes(field));
  return [
    ...new Set(fields.map((field) => (isWholeName && NAMES.includes(field) ? 'name' : labelOf(field)))),
  ];
}

function labelsBesidesNames(fields: Field[]): string[] {
  return fields.filter((field) => !NAMES.includes(field)).map(labelOf);
}

/** The label for the middle of a sentence: "date of birth", but "NI number". */
function labelOf(field: Field): string {
  return FIELDS[field].label.replace(/^[A-Z](?=[a-z])/, (letter) => letter.toLowerCase());
}
