import { IconHistory } from '@tabler/icons-react';
import { FIELDS, type Field, fieldEntries } from '../../../core/contract/fields.ts';
import type { ReviewRow } from '../../../core/contract/review.ts';
import { shownValue } from '../../ui/wording/values.ts';

/** The cells that are corrected as in an earlier import. A left-out row has none. */
export function correctedFields(row: ReviewRow | undefined): Field[] {
  return row && !row.leftOut ? fieldEntries(row.corrected).map(([field]) => field) : [];
}

export function correctionInWords({ corrected, texts }: ReviewRow, field: Field, revealed: boolean): string {
  const quoted = (text = '') => (text === '' ? 'nothing' : `“${shownValue(field, text, revealed)}”`);
  const correction = texts[field] ? `Corrected to ${quoted(texts[field])}` : 'Made blank';
  return `${FIELDS[field].label}: your file has ${quoted(corrected[field])}. ${correction}, as before.`;
}

/** Marks what Muster has done again because a person did it in an earlier import. */
export function AsBeforeIcon({ label }: { label: string }) {
  return (
    <IconHistory
      size={15}
      role="img"
      aria-label={label}
      color="var(--mantine-color-teal-text)"
      style={{ flex: 'none', marginBlock: 2 }}
    />
  );
}
