import { Anchor, Badge, Table, Text } from '@mantine/core';
import type { Run } from '../../../core/contract/runs.ts';
import { AccountBadge } from '../../connections/account/account-badge.tsx';
import { useGo } from '../../shell/place.ts';
import { ScrollPanel } from '../../ui/screen.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { madeBy, OPERATION_LABELS, statusOf } from '../../ui/wording/runs.ts';
import { moment } from '../../ui/wording/times.ts';
import { talliesOf } from '../page/tallies.ts';

const NO_BREAK_SPACE = '\u00a0';

function outcomesText(run: Run): string {
  return talliesOf(run)
    .map(({ count, words }) => `${figure(count)} ${words}`.replaceAll(' ', NO_BREAK_SPACE))
    .join(', ');
}

function RunLine({ run }: { run: Run }) {
  const go = useGo();
  const { toFix, toRetry } = run.failures;
  const status = statusOf(run);
  const toDo = [
    toFix > 0 && `${figure(toFix)} still to fix`,
    toRetry > 0 && run.canCarryOn && `${figure(toRetry)} to try again`,
  ].filter(Boolean);
  return (
    // The file name is the keyboard's way in: pressing it clicks the row.
    <Table.Tr style={{ cursor: 'pointer' }} onClick={() => go({ screen: 'run', id: run.id, looking: true })}>
      <Table.Td>
        <Anchor component="button" size="sm" fw={550} maw="100%" display="block" truncate>
          {run.fileName}
        </Anchor>
        <Text size="xs" c="dimmed">
          {OPERATION_LABELS[run.operation]}
          {run.fixedBy.length > 0 && ', with fixed rows'}
        </Text>
      </Table.Td>
      <Table.Td>
        {moment(run.startedAt)}
        <Text size="xs" c="dimmed" truncate>
          {madeBy(run)}
        </Text>
      </Table.Td>
      <Table.Td>
        <AccountBadge account={run.connection} />
      </Table.Td>
      <Table.Td>
        <Badge color={status.color}>{status.label}</Badge>
      </Table.Td>
      <Table.Td>
        {run.status === 'running' ? 'Under way' : outcomesText(run)}
        {run.status !== 'running' && toDo.length > 0 && (
          <Text size="xs" c="red">
            {toDo.join(', ')}
          </Text>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

export function RunTable({ runs }: { runs: Run[] }) {
  return (
    <ScrollPanel label="Runs">
      <Table layout="fixed" stickyHeader highlightOnHover verticalSpacing="xs">
        <Table.Thead>
          <Table.Tr>
            <Table.Th>File</Table.Th>
            <Table.Th w={156}>Started</Table.Th>
            <Table.Th w={150}>Account</Table.Th>
            <Table.Th w={128}>Status</Table.Th>
            <Table.Th>Rows</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {runs.map((run) => (
            <RunLine key={run.id} run={run} />
          ))}
        </Table.Tbody>
      </Table>
    </ScrollPanel>
  );
}
