import { Badge, Table, Text } from '@mantine/core';
import type { Outcome, RunRow } from '../../../core/contract/runs.ts';
import { CarerLink } from '../../carers/carer-link.tsx';
import { ChangeList, hasSensitive } from '../../ui/change-list.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { PagedList } from '../../ui/paged-list.tsx';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { Hint, Lines } from '../../ui/text.tsx';
import { OUTCOME_LOOKS, SETTLED_LOOKS } from '../../ui/wording/runs.ts';
import { ExchangeButton } from './exchange.tsx';

const KEPT_BACK = { label: 'Kept back', color: 'red' };
const REJECTED = { label: 'Rejected', color: 'red' };
const TO_RETRY = { label: 'To try again', color: 'orange' };

function lookOf({ outcome, failure, wasSent }: RunRow) {
  if (outcome !== 'failed') return OUTCOME_LOOKS[outcome];
  if (failure === 'putRight' || failure === 'leftOut') return SETTLED_LOOKS[failure];
  if (failure === 'toRetry') return TO_RETRY;
  return wasSent ? REJECTED : KEPT_BACK;
}

function Line({ runId, row, revealed }: { runId: string; row: RunRow; revealed: boolean }) {
  const { label, color } = lookOf(row);
  const asides = [
    !row.isInSheet && 'This carer was ticked as a leaver.',
    !row.message &&
      row.changes.length + row.notes.length === 0 &&
      row.oneTouchId &&
      `OneTouch ID ${row.oneTouchId}`,
  ];
  return (
    <Table.Tr style={{ verticalAlign: 'baseline' }}>
      <Table.Td c="dimmed">{row.isInSheet ? row.row : '–'}</Table.Td>
      <Table.Td>{row.externalId}</Table.Td>
      <Table.Td>
        <CarerLink carer={row.carer} name={row.name} back={{ screen: 'run', id: runId, looking: true }} />
      </Table.Td>
      <Table.Td>
        <Badge color={color}>{label}</Badge>
      </Table.Td>
      <Table.Td colSpan={row.wasSent ? 1 : 2}>
        <ChangeList changes={row.changes} revealed={revealed} />
        {row.message}
        <Lines>{row.notes}</Lines>
        <Text inherit c="dimmed">
          {asides.filter(Boolean).join(' ')}
        </Text>
      </Table.Td>
      {row.wasSent && (
        <Table.Td pl={0}>
          <ExchangeButton runId={runId} row={row.row} name={row.isInSheet ? undefined : row.name} />
        </Table.Td>
      )}
    </Table.Tr>
  );
}

export function RowTable({ runId, rows }: { runId: string; rows: RunRow[] }) {
  const { revealed, revealSwitch } = useReveal();
  return (
    <>
      <DataTable
        label="Rows and their outcomes"
        verticalSpacing={5}
        columns={{
          Row: 60,
          'Staff ID': 80,
          Name: '18%',
          Outcome: 128,
          Details: 'auto',
          'Request and reply': 114,
        }}
        unseen="Request and reply"
      >
        {rows.map((row) => (
          <Line key={row.row} runId={runId} row={row} revealed={revealed} />
        ))}
      </DataTable>
      {rows.some(({ changes }) => hasSensitive(changes)) && revealSwitch}
    </>
  );
}

export function OutcomeTable({ runId, ...filter }: { runId: string; outcome?: Outcome; isNoted?: true }) {
  return (
    <PagedList
      name="runs.rows"
      input={{ id: runId, ...filter }}
      empty={<Hint>There are no rows to show.</Hint>}
    >
      {({ rows }) => <RowTable runId={runId} rows={rows} />}
    </PagedList>
  );
}
