import { Progress, Table, Text } from '@mantine/core';
import type { EndpointProgress, Extraction } from '../../../core/contract/sources.ts';
import { ScrollPanel } from '../../ui/screen.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import classes from '../sources.module.css';
import { CHANGES } from './wording.tsx';

const COUNTS = ['Requests', 'Records', 'Added', 'Changed', 'Removed'];

function State({ endpoint, running }: { endpoint: EndpointProgress; running: boolean }) {
  const { name, state, fraction } = endpoint;
  if (state === 'done') return 'Done';
  if (state === 'waiting') return running ? 'Waiting' : 'Not reached';
  if (!running) return 'Stopped';
  return (
    <Progress
      aria-label={`Progress of ${name}`}
      value={Math.round((fraction ?? 1) * 100)}
      animated={fraction === null}
      transitionDuration={300}
    />
  );
}

export function EndpointProgressTable({ extraction: { endpoints, status } }: { extraction: Extraction }) {
  const running = status === 'running';
  if (endpoints.length === 0)
    return <Text c="dimmed">{running ? 'Starting…' : 'It ended before any endpoint was read.'}</Text>;
  return (
    <ScrollPanel label="Endpoints">
      <Table layout="fixed" stickyHeader>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Endpoint</Table.Th>
            <Table.Th w={104}>Progress</Table.Th>
            {COUNTS.map((heading) => (
              <Table.Th key={heading} w={80} ta="right">
                {heading}
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {endpoints.map((endpoint) => (
            <Table.Tr key={endpoint.name}>
              <Table.Td className={classes.raw}>
                <Text size="sm" fw={550}>
                  {endpoint.name}
                </Text>
                <SmallHint>
                  {endpoint.mode === 'full' ? 'In full.' : 'Incremental.'} {endpoint.reason}
                </SmallHint>
              </Table.Td>
              <Table.Td>
                <State endpoint={endpoint} running={running} />
              </Table.Td>
              <Table.Td ta="right">{figure(endpoint.requests)}</Table.Td>
              <Table.Td ta="right">{figure(endpoint.records)}</Table.Td>
              {CHANGES.map((kind) => {
                const count = running || status === 'finished' ? endpoint.changes?.[kind] : undefined;
                return (
                  <Table.Td key={kind} ta="right" fw={count ? 600 : undefined} c={count ? 'teal' : 'dimmed'}>
                    {count === undefined ? '–' : figure(count)}
                  </Table.Td>
                );
              })}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </ScrollPanel>
  );
}
