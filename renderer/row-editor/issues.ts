import { type Field, fieldEntries } from '../../core/contract/fields.ts';
import type { RowIssue } from '../../core/contract/mapping.ts';
import type { IssueGroup, ReviewRow, Severity } from '../../core/contract/review.ts';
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

/** Whether the person may overrule it, as they may a rejection whose cure was in OneTouch. */
export function isAcceptable({ field, cause }: Issue, groups: IssueGroup[]): boolean {
  return groups.some((group) => group.acceptable && group.field === field && group.cause === cause);
}

/** A message can quote the very value that its cell hides. */
export function messageOf({ message, field, fix }: Issue, row: ReviewRow, revealed: boolean): string {
  if (revealed) return message;
  const hidden = fieldEntries(row.texts).flatMap(([each, text]) => (isSensitive(each) ? [text] : []));
  return maskWithin(message, field && fix && isSensitive(field) ? [...hidden, fix] : hidden);
}
