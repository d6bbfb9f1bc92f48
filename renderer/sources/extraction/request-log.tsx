import { Table } from '@mantine/core';
import type { Extraction } from '../../../core/contract/sources.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { DataTable } from '../../ui/data-table.tsx';
import { NotLoaded } from '../../ui/loaded.tsx';
import { usePages } from '../../ui/pager.tsx';
import { Hint } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { isRunning, POLL_MS } from './use-extraction.ts';

const timeFormat = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export function RequestLog({ extraction }: { extraction: Extraction }) {
  const query = useCall(
    'extractions.requests',
    { id: extraction.id },
    { refetchInterval: isRunning(extraction) && POLL_MS },
  );
  const { page, shown, pager } = usePages(query.data ?? []);
  if (!query.data) return <NotLoaded query={query} />;
  const made = extraction.endpoints.reduce((sum, { requests }) => sum + requests, 0);
  const kept = query.data.length;
  if (kept === 0)
    return (
      <Hint>{made > 0 ? 'This run’s requests are no longer kept.' : 'No requests have been made.'}</Hint>
    );
  return (
    <>
      {!isRunning(extraction) && made > kept && <Hint>Only the last {figure(kept)} requests are kept.</Hint>}
      <DataTable
        key={page}
        label="Requests"
        verticalSpacing={5}
        columns={{ Time: 84, Endpoint: 120, Request: 'auto', Status: 90, Took: 84 }}
      >
        {[...shown.entries()].map(([place, request]) => (
          <Table.Tr key={place}>
            <Table.Td>{timeFormat.format(new Date(request.at))}</Table.Td>
            <Table.Td>{request.endpoint}</Table.Td>
            <Table.Td ff="monospace" fz="xs">
              {request.method} {request.url}
            </Table.Td>
            <Table.Td c={request.status && request.status < 400 ? undefined : 'red'}>
              {request.status ?? 'No answer'}
            </Table.Td>
            <Table.Td>{figure(Math.round(request.durationMs))} ms</Table.Td>
          </Table.Tr>
        ))}
      </DataTable>
      {pager}
    </>
  );
}
