import { Anchor, Badge, Table, Text } from '@mantine/core';
import type { CarerChange } from '../../../core/contract/history.ts';
import { useGo } from '../../shell/place.ts';
import { ChangeList } from '../../ui/change-list.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { madeBy } from '../../ui/wording/runs.ts';
import { moment } from '../../ui/wording/times.ts';

const COLORS: Partial<Record<CarerChange['action'], string>> = {
  Undone: 'gray',
  Archived: 'gray',
  'Perhaps added': 'orange',
  'Perhaps changed': 'orange',
};

function Line({ write, revealed }: { write: CarerChange; revealed: boolean }) {
  const go = useGo();
  return (
    <Table.Tr style={{ verticalAlign: 'baseline' }}>
      <Table.Td>
        {moment(write.at)}
        <Text size="xs" c="dimmed">
          {madeBy(write)}
        </Text>
      </Table.Td>
      <Table.Td>
        <Badge color={COLORS[write.action]}>{write.action}</Badge>
      </Table.Td>
      <Table.Td>
        <ChangeList changes={write.changes} revealed={revealed} isNew={write.isNew} />
        {write.changes.length === 0 && 'Sent again, with the same values.'}
      </Table.Td>
      <Table.Td>
        <Anchor
          component="button"
          size="sm"
          ta="left"
          onClick={() => go({ screen: 'run', id: write.runId, looking: true })}
        >
          {write.fileName}
        </Anchor>
        <Text size="xs" c="dimmed">
          {write.row === null ? 'ticked as a leaver' : `row ${write.row}`}
        </Text>
      </Table.Td>
    </Table.Tr>
  );
}

export function CarerChanges({
  writes,
  isInOneTouch,
  revealed,
}: {
  writes: CarerChange[];
  isInOneTouch: boolean;
  revealed: boolean;
}) {
  if (writes.length === 0)
    return (
      <Text c="dimmed">
        {isInOneTouch
          ? 'No run that is kept on this computer has changed this carer.'
          : 'Muster knows this person only from rows that never reached OneTouch.'}
      </Text>
    );
  return (
    <>
      <Text size="sm" c="dimmed">
        Every change in this computer’s runs, newest first. Edits made in OneTouch are not here.
      </Text>
      <ScrollPanel label="Changes to this carer">
        <Table layout="fixed" stickyHeader verticalSpacing="xs" style={{ overflowWrap: 'anywhere' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={160}>When</Table.Th>
              <Table.Th w={136}>Action</Table.Th>
              <Table.Th>What changed</Table.Th>
              <Table.Th w="22%">File</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {writes.toReversed().map((write) => (
              <Line key={`${write.runId} ${write.row}`} write={write} revealed={revealed} />
            ))}
          </Table.Tbody>
        </Table>
      </ScrollPanel>
    </>
  );
}
