import { Anchor, Button, EmptyState, Group, Table } from '@mantine/core';
import { IconHistory } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { Extraction } from '../../../core/contract/sources.ts';
import { filterInput } from '../../runs/list/run-filters.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { DayInput } from '../../ui/day-input.tsx';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager, pageRange } from '../../ui/pager.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { moment } from '../../ui/wording/times.ts';
import { Choice } from '../builder/controls.tsx';
import { POLL_MS } from './use-extraction.ts';
import { changesText, kindOf, STATUS_LABELS, StatusBadge } from './wording.tsx';

const UNFILTERED = { status: 'any' as Extraction['status'] | 'any', fromDay: '', toDay: '' };

interface ExtractionListProps {
  /** Left out, the runs of every source are listed. */
  sourceId?: string;
  onOpen(extraction: Extraction): void;
}

function ExtractionTable({ rows, sourceId, onOpen }: ExtractionListProps & { rows: Extraction[] }) {
  return (
    <ScrollPanel label="Extractions">
      <Table layout="fixed" stickyHeader highlightOnHover verticalSpacing="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th w={160}>Started</Table.Th>
            {!sourceId && <Table.Th>Source</Table.Th>}
            <Table.Th w={130}>Kind</Table.Th>
            <Table.Th w={104}>Status</Table.Th>
            <Table.Th>Rows</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row) => (
            // The time is the keyboard's way in: pressing it clicks the row.
            <Table.Tr key={row.id} style={{ cursor: 'pointer' }} onClick={() => onOpen(row)}>
              <Table.Td>
                <Anchor component="button" size="sm" fw={550}>
                  {moment(row.startedAt)}
                </Anchor>
              </Table.Td>
              {!sourceId && <Table.Td style={{ overflowWrap: 'anywhere' }}>{row.sourceName}</Table.Td>}
              <Table.Td>{kindOf(row)}</Table.Td>
              <Table.Td>
                <StatusBadge status={row.status} />
              </Table.Td>
              <Table.Td>{changesText(row)}</Table.Td>
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </ScrollPanel>
  );
}

export function ExtractionList({ sourceId, onOpen }: ExtractionListProps) {
  const [filters, setFilters] = useState(UNFILTERED);
  const [page, setPage] = useState(1);
  const { status, fromDay, toDay } = filters;
  const { from, to } = filterInput({ fromDay, toDay });
  const query = useCall(
    'extractions.list',
    { sourceId, status: status === 'any' ? undefined : status, from, to, ...pageRange(page) },
    { placeholderData: keepPreviousData, refetchInterval: POLL_MS },
  );
  const isFiltered = status !== 'any' || fromDay !== '' || toDay !== '';

  function filter(changes: Partial<typeof filters>) {
    setFilters({ ...filters, ...changes });
    setPage(1);
  }

  return (
    <>
      <Group gap="sm" align="flex-start">
        <Choice
          w={160}
          label="Status"
          labels={{ any: 'Any', ...STATUS_LABELS }}
          value={status}
          onChange={(next) => filter({ status: next })}
        />
        <DayInput label="From" value={fromDay} onChange={(typed) => filter({ fromDay: typed })} />
        <DayInput label="To" value={toDay} onChange={(typed) => filter({ toDay: typed })} />
        {isFiltered && (
          <Button size="xs" variant="subtle" mt={24} onClick={() => filter(UNFILTERED)}>
            Clear filters
          </Button>
        )}
      </Group>
      <Loaded query={query}>
        {({ rows, total }) =>
          total === 0 ? (
            <EmptyState
              mt={60}
              variant="light"
              icon={<IconHistory aria-hidden />}
              title={isFiltered ? 'No runs match' : 'No runs yet'}
              description={
                isFiltered
                  ? 'Try other dates, or clear the filters.'
                  : 'Each run of a source is recorded here.'
              }
            />
          ) : (
            <>
              <ExtractionTable key={page} rows={rows} sourceId={sourceId} onOpen={onOpen} />
              <Pager page={page} total={total} onChange={setPage} />
            </>
          )
        }
      </Loaded>
    </>
  );
}
