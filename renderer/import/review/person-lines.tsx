import { Group, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import type { ByField } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { asksWho, HOLD_KINDS, isForSheet, isWaiting } from '../../../core/contract/plan.ts';
import type { ReviewRow, RowFilter } from '../../../core/contract/review.ts';
import { readableDate } from '../../../core/contract/shown-text.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { ChangeList } from '../../ui/change-list.tsx';
import { useFirstLines } from '../../ui/first-lines.tsx';
import { NotLoaded } from '../../ui/loaded.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { Lines } from '../../ui/text.tsx';
import { HeldRow } from '../held/held-row.tsx';
import { changesOf, issuesOf, messageOf } from '../row-editor/issues.ts';
import { readableTexts } from '../row-editor/shown-text.ts';
import type { RowChanges } from '../row-editor/use-row-changes.ts';

interface ListProps {
  draft: Import;
  filter: Partial<RowFilter>;
  revealed: boolean;
  decide: RowChanges['decide'];
}

/** "Care Assistant at Riverside, start date 8 Feb 2027". */
function newCarerInWords({ position = 'New carer', location, branch, date_start }: ByField<string>): string {
  const post = [position, location ?? branch].filter(Boolean).join(' at ');
  return date_start ? `${post}, start date ${readableDate(date_start)}` : post;
}

function PersonLine({ row, filter, draft, revealed, decide }: ListProps & { row: ReviewRow }) {
  const { kind, holds = [], notes = [] } = row.plan ?? {};
  const texts = readableTexts(row, draft.account?.lists ?? {});
  const nameInSheet = `${texts.firstname ?? ''} ${texts.lastname ?? ''}`.trim();
  const name = texts.lastname ? nameInSheet : (row.found?.name ?? nameInSheet);
  const changes = changesOf(row);
  // The rows under a sheet's question have lines of their own for any other questions.
  const ownHolds = filter.holdKind ? [] : holds.filter((hold) => !isForSheet(hold));
  const issues = issuesOf(row).filter(
    ({ field, severity }) =>
      severity === 'error' || kind === 'new' || changes.some((change) => change.field === field),
  );
  // A question about a masked value already says more than "•••••• → ••••••" would.
  const masked = revealed ? [] : ownHolds.flatMap(({ fields }) => fields.filter(isSensitive));
  const sideBySide = ownHolds.flatMap((hold) => (asksWho(hold) && isWaiting(hold) ? hold.fields : []));
  const shown = changes.filter(({ field }) => !masked.includes(field) && !sideBySide.includes(field));
  const declined = holds.filter((hold) => isForSheet(hold) && hold.decision === 'skip');
  return (
    <HeldRow
      {...{ texts, revealed }}
      connectionId={draft.connectionId ?? ''}
      row={row.row}
      name={name || `Row ${row.row}`}
      staffId={texts.external_id ?? ''}
      holds={ownHolds}
      onAnswer={(answer) => decide([row.row], answer)}
    >
      {kind === 'new' && newCarerInWords(texts)}
      {kind === 'changed' && changes.length === 0 && 'Sent again, although nothing has changed.'}
      {shown.length > 0 && (
        <Group gap="0 20px">
          <ChangeList changes={shown} revealed={revealed} />
          {filter.section === 'leaving' && row.leftOn && `Their last day was ${readableDate(row.leftOn)}.`}
        </Group>
      )}
      {declined.map(({ key, kind }) => (
        <div key={key}>Not changed, as you answered for “{HOLD_KINDS[kind].label}”.</div>
      ))}
      <Lines>{notes}</Lines>
      {issues.map((issue) => (
        <Text
          key={`${issue.field} ${issue.message}`}
          inherit
          c={issue.severity === 'error' ? 'red' : 'orange'}
        >
          {messageOf(issue, row, revealed)}
        </Text>
      ))}
    </HeldRow>
  );
}

/** A line in words for each row that passes a filter. */
export function PersonLines({ total, ...list }: ListProps & { total: number }) {
  const { more, ...range } = useFirstLines(total);
  const input = { id: list.draft.id, filter: list.filter, ...range };
  const query = useCall('imports.rows', input, { placeholderData: keepPreviousData, enabled: total > 0 });
  if (total === 0) return null;
  if (!query.isSuccess) return <NotLoaded query={query} />;
  return [...query.data.rows.map((row) => <PersonLine key={row.row} row={row} {...list} />), more];
}
