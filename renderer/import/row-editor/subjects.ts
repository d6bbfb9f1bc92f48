import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import type { Condition, Subject } from '../../../core/contract/review.ts';
import { readableDate } from '../../../core/contract/shown-text.ts';
import { counted, listed } from '../../../core/contract/words.ts';
import { isSensitive, mask, sensitiveColumns } from '../../ui/mask.ts';
import { columnName } from '../wizard/columns/column-names.ts';

const MOST_VALUES_NAMED = 3;

export const TEST_LABELS: Record<Condition['test'], string> = {
  is: 'is',
  isNot: 'is not',
  contains: 'contains',
};

export function subjectKey(subject: Subject): string {
  return 'field' in subject ? subject.field : `column-${subject.column}`;
}

export function subjectName(draft: Import, subject: Subject): string {
  return 'field' in subject ? FIELDS[subject.field].label : columnName(draft, subject.column);
}

export function isPrivate(draft: Import, subject: Subject): boolean {
  return 'field' in subject ? isSensitive(subject.field) : sensitiveColumns(draft).has(subject.column);
}

/** What rows can be filtered by: the grid's own columns, and those of the sheet that it does not show whole. */
export function subjectsOf(draft: Import, fields: Field[]): { mapped: Subject[]; others: Subject[] } {
  const shown = new Set(draft.mapping.map(({ origin }) => origin.kind === 'column' && origin.column));
  return {
    mapped: fields.map((field) => ({ field })),
    others: draft.columns.flatMap((_, column) => (shown.has(column) ? [] : { column })),
  };
}

export function valueName(text: string): string {
  return text === '' ? '(blank)' : readableDate(text);
}

/** "Department is Office or Kitchen". */
export function conditionInWords(draft: Import, { subject, test, texts }: Condition, revealed: boolean) {
  const shown = !revealed && isPrivate(draft, subject) ? texts.map(mask) : texts;
  const values =
    shown.length > MOST_VALUES_NAMED
      ? `one of ${counted(shown.length, 'value')}`
      : listed(shown.map(valueName), 'or');
  return `${subjectName(draft, subject)} ${TEST_LABELS[test]} ${values}`;
}
