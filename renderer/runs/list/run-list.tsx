import { Anchor, Badge, Table, Text } from '@mantine/core';
import type { Run } from '../../../core/contract/runs.ts';
import { AccountBadge } from '../../connections/account/account-badge.tsx';
import { useGo } from '../../shell/place.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { PagedList } from '../../ui/paged-list.tsx';
import { useRunFilters } from '../../ui/run-filters.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { madeBy, OPERATION_LABELS, STATUS_LABELS, statusOf } from '../../ui/wording/runs.ts';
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
        <SmallHint>
          {OPERATION_LABELS[run.operation]}
          {run.fixedBy.length > 0 && ', with fixed rows'}
        </SmallHint>
      </Table.Td>
      <Table.Td>
        {moment(run.startedAt)}
        <SmallHint>{madeBy(run)}</SmallHint>
      </Table.Td>
      <Table.Td>
        <AccountBadge account={run.connection} />
      </Table.Td>
      <Table.Td>
        <Badge color={status.color}>{status.label}</Badge>
      </Table.Td>
      <Table.Td>
        {run.status !== 'running' && outcomesText(run)}
        {run.status !== 'running' && toDo.length > 0 && (
          <Text size="xs" c="red">
            {toDo.join(', ')}
          </Text>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

function RunTable({ runs }: { runs: Run[] }) {
  return (
    <DataTable
      label="Runs"
      highlightOnHover
      verticalSpacing="xs"
      columns={{ File: 'auto', Started: 146, Account: 176, Status: 120, Rows: 'auto' }}
    >
      {runs.map((run) => (
        <RunLine key={run.id} run={run} />
      ))}
    </DataTable>
  );
}

export function RunList() {
  const status = { ...STATUS_LABELS, stopped: 'Paused or stopped' };
  const { input, bar, empty } = useRunFilters({ operation: OPERATION_LABELS, status });
  const none = empty(
    'Each import that you send is recorded here, row by row.',
    <GoButton to={{ screen: 'home' }}>Import a spreadsheet</GoButton>,
  );
  return (
    <>
      {bar}
      <PagedList name="runs.list" input={input} polls empty={none}>
        {({ rows }) => <RunTable runs={rows} />}
      </PagedList>
    </>
  );
}
