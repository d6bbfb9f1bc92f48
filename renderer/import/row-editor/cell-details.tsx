import { Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import { type Import, placeOfRow } from '../../../core/contract/imports.ts';
import type { IssueGroup } from '../../../core/contract/review.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { Hint, SmallHint } from '../../ui/text.tsx';
import { dayInWords } from '../../ui/wording/times.ts';
import { AsBeforeIcon, correctedFields, correctionInWords } from './corrections.tsx';
import { isAcceptable, issuesOf, messageOf } from './issues.ts';
import classes from './row-editor.module.css';
import { SeverityIcon } from './severity-icon.tsx';
import type { RowChanges } from './use-row-changes.ts';
import type { ActiveCell } from './view.ts';

const HOW_TO_EDIT =
  'Double-click a cell to change it, or paste from Excel. Your own file is never changed. Once you send, Muster keeps your corrections for next time.';

function describe({ row, field }: ActiveCell): string {
  if (row.mergedInto)
    return `This is the same carer as row ${row.mergedInto}, so the two rows are sent as one.`;
  if (row.leftOutBefore)
    return 'This row is left out, as it was in an earlier import. Tick it to bring it back.';
  if (row.leftOut) return 'This row is left out, and will not be sent.';
  const value = field && row.values[field];
  if (field && FIELDS[field].kind === 'date' && typeof value === 'string') {
    return `${FIELDS[field].label} is read as ${dayInWords(value)}.`;
  }
  return HOW_TO_EDIT;
}

interface CellDetailsProps {
  draft: Import;
  cell: ActiveCell | null;
  groups: IssueGroup[];
  revealed: boolean;
  changes: RowChanges;
  rowAction?(row: number): ReactNode;
}

/** The active row's problems in full, for the keyboard and screen readers as much as the mouse. */
export function CellDetails({ draft, cell, groups, revealed, changes, rowAction }: CellDetailsProps) {
  if (!cell) return <Hint className={classes.details}>{HOW_TO_EDIT}</Hint>;
  const { row } = cell;
  // A row that was added has no cells, and is on no sheet.
  const place = row.cells.some(Boolean) && placeOfRow(draft, row.row);
  const { external_id, firstname, lastname } = row.texts;
  const name = firstname || lastname ? [firstname, lastname] : [row.found?.name];
  const activeFirst = (a: { field: Field | null }, b: { field: Field | null }) =>
    Number(b.field === cell.field) - Number(a.field === cell.field);
  const issues = issuesOf(row).toSorted(activeFirst);
  const corrected = correctedFields(row).toSorted((a, b) => activeFirst({ field: a }, { field: b }));
  const planned = (row.plan?.holds ?? []).map(({ message }) => message);
  return (
    <section className={classes.details} aria-label="About this row">
      <Group gap={4} wrap="nowrap" mb={2}>
        <Text size="sm" fw={600} flex={1} truncate>
          Row {row.row}
          {place && ` (row ${place.row} of ${place.sheet})`}: {[external_id, ...name].join(' ')}
        </Text>
        {rowAction?.(row.row)}
        <Button size="compact-xs" variant="subtle" onClick={() => changes.leaveOut([row.row], !row.leftOut)}>
          {row.leftOut ? 'Bring this row back' : 'Leave this row out'}
        </Button>
      </Group>
      <div aria-live="polite">
        {issues.map((issue) => {
          const { field, fix } = issue;
          return (
            <Group key={`${field}:${issue.message}`} gap={6} wrap="nowrap" align="flex-start" mb={2}>
              <SeverityIcon severity={issue.severity} />
              <Text size="sm" flex={1}>
                {messageOf(issue, row, revealed)}
              </Text>
              {isAcceptable(issue, groups) && (
                <TinyButton onClick={() => changes.accept([row.row], field)}>Keep as it is</TinyButton>
              )}
              {field && fix !== undefined && (
                <Button size="compact-xs" maw={220} onClick={() => changes.edit(row.row, field, fix)}>
                  {isSensitive(field) && !revealed ? 'Correct it' : `Change to ${fix || 'blank'}`}
                </Button>
              )}
            </Group>
          );
        })}
        {corrected.map((field) => (
          <Group key={field} gap={6} wrap="nowrap" align="flex-start" mb={2}>
            <AsBeforeIcon label="Correction" />
            <Text size="sm" flex={1}>
              {correctionInWords(row, field, revealed)}
            </Text>
            <TinyButton
              aria-label={`Drop the correction to ${FIELDS[field].label}`}
              onClick={() => changes.dropCorrections([row.row], field)}
            >
              Drop
            </TinyButton>
          </Group>
        ))}
        {planned.map((sentence) => (
          <Text key={sentence} size="sm">
            {sentence}
          </Text>
        ))}
        {issues.length + corrected.length + planned.length <= 1 && <SmallHint>{describe(cell)}</SmallHint>}
      </div>
    </section>
  );
}
