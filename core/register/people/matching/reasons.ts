import type { Field } from '../../../contract/fields.ts';
import { listed } from '../../../contract/words.ts';
import { inSentence } from '../../../input/checks/wording.ts';
import type { Details, Evidence } from './evidence.ts';

const NAMES: Field[] = ['firstname', 'lastname'];

/** "Same date of birth, mobile and address. The first name differs: Liz, Elizabeth." Only names are quoted. */
export function describeEvidence({ same, near, different }: Evidence, one: Details, other: Details): string {
  const changedNames = NAMES.filter((name) => near.includes(name) || different.includes(name));
  const both = (name: Field) => `${one[name] || 'none'}, ${other[name] || 'none'}`;
  const sentences = [
    ...phrase('Same', labelsOf(same)),
    ...phrase('Nearly the same', labelsBesidesNames(near)),
    ...changedNames.map((name) => `The ${inSentence(name)} differs: ${both(name)}`),
    ...phrase('Different', labelsBesidesNames(different)),
  ];
  return sentences.map((sentence) => `${sentence}.`).join(' ');
}

/** Completes "Row 3 has…", as in "the same name and date of birth". It quotes nothing. */
export function describeLikeness({ same, near }: Evidence): string {
  return [...phrase('the same', labelsOf(same)), ...phrase('nearly the same', labelsOf(near))].join(', and ');
}

function phrase(start: string, labels: string[]): string[] {
  return labels.length > 0 ? [`${start} ${listed(labels)}`] : [];
}

function labelsOf(fields: Field[]): string[] {
  const isWholeName = NAMES.every((field) => fields.includes(field));
  const labels = fields.map((field) => (isWholeName && NAMES.includes(field) ? 'name' : inSentence(field)));
  return [...new Set(labels)];
}

function labelsBesidesNames(fields: Field[]): string[] {
  return fields.filter((field) => !NAMES.includes(field)).map(inSentence);
}
