import { type Field, fieldEntries } from '../../core/contract/fields.ts';
import type { ReviewRow, Severity } from '../../core/contract/imports.ts';
import type { RowIssue } from '../../core/contract/mapping.ts';
import { isSensitive, maskWithin } from '../masking/mask.ts';

export type Issue = RowIssue & { severity: Severity };

/** Errors first. A row that is left out has none that matter. */
export function issuesOf(row: ReviewRow | undefined): Issue[] {
  if (!row || row.leftOut) return [];
  return [
    ...row.errors.map((issue) => ({ ...issue, severity: 'error' as const })),
    ...row.warnings.map((issue) => ({ ...issue, severity: 'warning' as const })),
  ];
}

export function issuesAt(row: ReviewRow | undefined, field: Field): Issue[] {
  return issuesOf(row).filter((issue) => issue.field === field);
}

/** The contract marks OneTouch's own rejections only by their wording. */
export function isRejection({ message }: Issue): boolean {
  return message.startsWith('OneTouch said:');
}

/** A message can quote the very value that its cell hides. */
export function messageOf({ message, field, fix }: Issue, row: ReviewRow, revealed: boolean): string {
  if (revealed) return message;
  const hidden = fieldEntries(row.texts).flatMap(([each, text]) => (isSensitive(each) ? [text] : []));
  return maskWithin(message, field && fix && isSensitive(field) ? [...hidden, fix] : hidden);
}
