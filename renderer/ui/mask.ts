import { FIELD_NAMES, FIELDS, type Field } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import { columnsOf } from '../../core/contract/mapping.ts';
import { MASK } from '../../core/contract/reports.ts';

const SENSITIVE_HEADING =
  /bank|iban|sort.?code|\bacc(oun)?t\b|\bni(no)?\b|\bppsn?\b|national.insurance|^request json$/i;
const SENSITIVE_PROPERTY = new RegExp(
  `"(?:${FIELD_NAMES.filter(isSensitive).join('|')})"\\s*:\\s*"((?:[^"\\\\]|\\\\.)+)"`,
  'g',
);

export function isSensitive(field: Field): boolean {
  return FIELDS[field].sensitive === true;
}

export function isSensitiveHeading(heading: string): boolean {
  return SENSITIVE_HEADING.test(heading.replaceAll('_', ' '));
}

export function mask(text: string): string {
  return text === '' ? '' : MASK;
}

/** Hides values wherever a message or a reply quotes them. */
export function maskWithin(text: string, values: string[]): string {
  return values
    .map((value) => value.trim())
    .filter((value) => value !== '')
    .sort((a, b) => b.length - a.length)
    .reduce((masked, value) => masked.replaceAll(value, MASK), text);
}

/** The bank details and NI and PPS numbers in a raw request or reply. */
export function sensitiveValuesIn(raw: string): string[] {
  return [...raw.matchAll(SENSITIVE_PROPERTY)].map((match) => match[1] ?? '');
}

/** Headings count as well as the mapping: a bank column is no less private for being unused. */
export function sensitiveColumns({ mapping, columns }: Import): Set<number> {
  return new Set([
    ...mapping.filter(({ field }) => isSensitive(field)).flatMap(({ origin }) => columnsOf(origin)),
    ...columns.flatMap(({ heading }, column) => (isSensitiveHeading(heading) ? [column] : [])),
  ]);
}
