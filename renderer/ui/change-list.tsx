import { Text, VisuallyHidden } from '@mantine/core';
import { FIELDS } from '../../core/contract/fields.ts';
import type { Change } from '../../core/contract/plan.ts';
import { isSensitive } from './mask.ts';
import { shownValue } from './wording/values.ts';

export function hasSensitive(changes: Change[]): boolean {
  return changes.some(({ field }) => isSensitive(field));
}

interface ChangeListProps {
  changes: Change[];
  revealed: boolean;
  /** A new carer had no old values. */
  isNew?: boolean;
}

/** Old beside new, a field to a line. */
export function ChangeList({ changes, revealed, isNew = false }: ChangeListProps) {
  return changes.map(({ field, from, to }) => (
    <div key={field}>
      {FIELDS[field].label}:{' '}
      {!isNew && (
        <Text span inherit c="dimmed">
          {from ? shownValue(field, from, revealed) : <i>{from === null ? 'not known' : 'empty'}</i>}{' '}
          <span aria-hidden>→ </span>
          <VisuallyHidden>to </VisuallyHidden>
        </Text>
      )}
      <Text span inherit fw={600}>
        {shownValue(field, to, revealed)}
      </Text>
    </div>
  ));
}
