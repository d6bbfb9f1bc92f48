import { type Field, fieldEntries } from '../../../core/contract/fields.ts';
import type { RowIssue } from '../../../core/contract/mapping.ts';
import type { Change } from '../../../core/contract/plan.ts';
import type { IssueGroup, ReviewRow, Severity } from '../../../core/contract/review.ts';
import { isSensitive, maskWithin } from '../../ui/mask.ts';

export type Issue = RowIssue & { severity: Severity };

/** OneTouch's ways of saying that a value is badly formed, which is what Muster's warning on a cell says too. */
const BADLY_FORMED = /\b(in)?valid\b|\bformat\b/i;

function saysTheSame(error: Pick<RowIssue, 'field' | 'cause'>, warning: Pick<RowIssue, 'field'>): boolean {
  return error.field !== null && error.field === warning.field && BADLY_FORMED.test(error.cause);
}

/** Leaves out a warning that only repeats a rejection, unless it has a correction to offer. */
export function distinctGroups(groups: IssueGroup[]): IssueGroup[] {
  const rejections = groups.filter(({ acceptable }) => acceptable);
  const isEcho = (group: IssueGroup) =>
    group.severity === 'warning' &&
    group.fixable === 0 &&
    rejections.some((rejection) => rejection.rows === group.rows && saysTheSame(rejection, group));
  return groups.filter((group) => !isEcho(group));
}

/** Errors first, each taking over the correction of a warning that repeats it. A left-out row has none. */
export function issuesOf(row: ReviewRow | undefined): Issue[] {
  if (!row || row.leftOut) return [];
  const { errors, warnings } = row;
  return [
    ...errors.map((error) => ({
      ...error,
      fix: error.fix ?? warnings.find((warning) => saysTheSame(error, warning))?.fix,
      severity: 'error' as const,
    })),
    ...warnings
      .filter((warning) => !errors.some((error) => saysTheSame(error, warning)))
      .map((warning) => ({ ...warning, severity: 'warning' as const })),
  ];
}

export function issuesAt(row: ReviewRow | undefined, field: Field): Issue[] {
  return issuesOf(row).filter((issue) => issue.field === field);
}

/** Until a row is compared, a value that OneTouch has not shown may well be there already. */
export function changesOf(row: ReviewRow | undefined): Change[] {
  const plan = row?.plan;
  return plan?.changes.filter(({ from }) => from !== null || plan.kind !== 'uncompared') ?? [];
}

export function changeAt(row: ReviewRow | undefined, field: Field): Change | undefined {
  return changesOf(row).find((change) => change.field === field);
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
