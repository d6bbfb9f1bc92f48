import { Badge, Table, Text } from '@mantine/core';
import type { CarerChange } from '../../../core/contract/history.ts';
import { GoLink } from '../../ui/buttons.tsx';
import { ChangeList } from '../../ui/change-list.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { Hint, SmallHint } from '../../ui/text.tsx';
import { madeBy } from '../../ui/wording/runs.ts';
import { moment } from '../../ui/wording/times.ts';

const COLORS: Partial<Record<CarerChange['action'], string>> = {
  Undone: 'gray',
  Archived: 'gray',
  'Perhaps added': 'orange',
  'Perhaps changed': 'orange',
};

function Line({ write, revealed }: { write: CarerChange; revealed: boolean }) {
  return (
    <Table.Tr style={{ verticalAlign: 'baseline' }}>
      <Table.Td>
        {moment(write.at)}
        <SmallHint>{madeBy(write)}</SmallHint>
      </Table.Td>
      <Table.Td>
        <Badge color={COLORS[write.action]}>{write.action}</Badge>
      </Table.Td>
      <Table.Td>
        <ChangeList changes={write.changes} revealed={revealed} isNew={write.isNew} />
        {write.changes.length === 0 && 'Sent again, with the same values.'}
      </Table.Td>
      <Table.Td>
        <GoLink to={{ screen: 'run', id: write.runId, looking: true }}>{write.fileName}</GoLink>
        <SmallHint>{write.row === null ? 'ticked as a leaver' : `row ${write.row}`}</SmallHint>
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
          : 'This person is not in OneTouch, and no run that is kept on this computer has added them.'}
      </Text>
    );
  return (
    <>
      <Hint>
        Every change that Muster has made to this carer from this computer, newest first. Edits made in
        OneTouch are not here.
      </Hint>
      <DataTable
        label="Changes to this carer"
        verticalSpacing="xs"
        columns={{ When: 160, Action: 136, 'What changed': 'auto', File: '22%' }}
      >
        {writes.toReversed().map((write) => (
          <Line key={`${write.runId} ${write.row}`} write={write} revealed={revealed} />
        ))}
      </DataTable>
    </>
  );
}
