import { Table, Text } from '@mantine/core';
import { useState } from 'react';
import type { Extraction } from '../../../core/contract/sources.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { Loaded } from '../../ui/loaded.tsx';
import { Pager, pageRange } from '../../ui/pager.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { figure } from '../../ui/wording/figures.ts';
import classes from '../sources.module.css';
import { isRunning, POLL_MS } from './use-extraction.ts';

const timeFormat = new Intl.DateTimeFormat('en-GB', { timeStyle: 'medium' });

export function RequestLog({ extraction }: { extraction: Extraction }) {
  const [page, setPage] = useState(1);
  const query = useCall(
    'extractions.requests',
    { id: extraction.id },
    { refetchInterval: isRunning(extraction) && POLL_MS },
  );
  const { offset, limit } = pageRange(page);
  const made = extraction.endpoints.reduce((sum, { requests }) => sum + requests, 0);
  return (
    <Loaded query={query}>
      {(requests) =>
        requests.length === 0 ? (
          <Text c="dimmed">No requests have been made.</Text>
        ) : (
          <>
            {!isRunning(extraction) && made > requests.length && (
              <Text size="sm" c="dimmed">
                Only the last {figure(requests.length)} are kept.
              </Text>
            )}
            <ScrollPanel key={page} label="Requests">
              <Table layout="fixed" stickyHeader verticalSpacing={5}>
                <Table.Thead>
                  <Table.Tr>
                    <Table.Th w={84}>Time</Table.Th>
                    <Table.Th w={120}>Endpoint</Table.Th>
                    <Table.Th>Request</Table.Th>
                    <Table.Th w={90}>Status</Table.Th>
                    <Table.Th w={84} ta="right">
                      Took
                    </Table.Th>
                  </Table.Tr>
                </Table.Thead>
                <Table.Tbody className={classes.raw}>
                  {[...requests.slice(offset, offset + limit).entries()].map(([place, request]) => (
                    <Table.Tr key={place}>
                      <Table.Td>{timeFormat.format(new Date(request.at))}</Table.Td>
                      <Table.Td>{request.endpoint}</Table.Td>
                      <Table.Td ff="monospace" fz="xs">
                        {request.method} {request.url}
                      </Table.Td>
                      <Table.Td c={request.status && request.status < 400 ? undefined : 'red'}>
                        {request.status ?? 'No answer'}
                      </Table.Td>
                      <Table.Td ta="right">{figure(Math.round(request.durationMs))} ms</Table.Td>
                    </Table.Tr>
                  ))}
                </Table.Tbody>
              </Table>
            </ScrollPanel>
            <Pager page={page} total={requests.length} onChange={setPage} />
          </>
        )
      }
    </Loaded>
  );
}
