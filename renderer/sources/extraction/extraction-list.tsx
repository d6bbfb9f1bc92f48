import { Anchor, Table } from '@mantine/core';
import type { Extraction } from '../../../core/contract/sources.ts';
import { DataTable } from '../../ui/data-table.tsx';
import { PagedList } from '../../ui/paged-list.tsx';
import { useRunFilters } from '../../ui/run-filters.tsx';
import { moment } from '../../ui/wording/times.ts';
import { changesText, kindOf, STATUS_LABELS, StatusBadge } from './wording.tsx';

interface ExtractionListProps {
  /** Left out, the runs of every source are listed. */
  sourceId?: string;
  onOpen(extraction: Extraction): void;
}

function ExtractionTable({ rows, sourceId, onOpen }: ExtractionListProps & { rows: Extraction[] }) {
  return (
    <DataTable
      label="Extractions"
      highlightOnHover
      verticalSpacing="xs"
      columns={{ Started: 160, ...(!sourceId && { Source: 'auto' }), Kind: 130, Status: 104, Rows: 'auto' }}
    >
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
    </DataTable>
  );
}

export function ExtractionList({ sourceId, onOpen }: ExtractionListProps) {
  const { input, bar, empty } = useRunFilters({ status: STATUS_LABELS });
  return (
    <>
      {bar}
      <PagedList
        name="extractions.list"
        input={{ sourceId, ...input }}
        polls
        empty={empty('Each run of a source is recorded here.')}
      >
        {({ rows }) => <ExtractionTable rows={rows} sourceId={sourceId} onOpen={onOpen} />}
      </PagedList>
    </>
  );
}
