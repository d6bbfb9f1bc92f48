import { Badge, Table, Text, VisuallyHidden } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { Outcome } from '../../core/contract/runs.ts';
import { useCall } from '../engine/calls.ts';
import { NotLoaded } from '../feedback/loaded.tsx';
import { ScrollPanel } from '../layout/screen.tsx';
import { Pager, pageRange } from '../paging/pager.tsx';
import { OUTCOME_LOOKS } from '../wording/runs.ts';
import { ExchangeButton } from './exchange.tsx';

export function OutcomeTable({ runId, outcome }: { runId: string; outcome: Outcome | undefined }) {
  const [page, setPage] = useState(1);
  const query = useCall(
    'runs.rows',
    { id: runId, outcome, ...pageRange(page) },
    { placeholderData: keepPreviousData },
  );
  if (!query.isSuccess) return <NotLoaded query={query} />;
  const { rows, total } = query.data;
  if (total === 0) return <Text c="dimmed">There are no rows to show.</Text>;
  return (
    <>
      <ScrollPanel key={page} label="Rows and their outcomes">
        <Table layout="fixed" stickyHeader verticalSpacing={5} style={{ overflowWrap: 'anywhere' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={60}>Row</Table.Th>
              <Table.Th w={84}>Staff ID</Table.Th>
              <Table.Th w="19%">Name</Table.Th>
              <Table.Th w={108}>Outcome</Table.Th>
              <Table.Th>Details</Table.Th>
              <Table.Th w={126}>
                <VisuallyHidden>Request and reply</VisuallyHidden>
              </Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.map((row) => (
              <Table.Tr key={row.row}>
                <Table.Td c="dimmed">{row.row}</Table.Td>
                <Table.Td>{row.externalId}</Table.Td>
                <Table.Td>{row.name}</Table.Td>
                <Table.Td>
                  <Badge color={OUTCOME_LOOKS[row.outcome].color}>{OUTCOME_LOOKS[row.outcome].label}</Badge>
                </Table.Td>
                <Table.Td c={row.message ? undefined : 'dimmed'}>
                  {row.message ?? (row.oneTouchId && `OneTouch ID ${row.oneTouchId}`)}
                </Table.Td>
                <Table.Td>
                  {row.outcome !== 'notSent' && <ExchangeButton runId={runId} row={row.row} />}
                </Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </ScrollPanel>
      <Pager page={page} total={total} onChange={setPage} />
    </>
  );
}
