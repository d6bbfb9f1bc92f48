import { Table, Text } from '@mantine/core';
import { FIELDS } from '../../../core/contract/fields.ts';
import { LEFT_BECAUSE, type LeftField, type UndoRow } from '../../../core/contract/history.ts';
import { listed } from '../../../core/contract/words.ts';
import { ChangeList, hasSensitive } from '../../ui/change-list.tsx';
import { DataTable } from '../../ui/data-table.tsx';
import { usePages } from '../../ui/pager.tsx';
import { useReveal } from '../../ui/reveal-switch.tsx';

function LeftAlone({ left }: { left: LeftField[] }) {
  return [...new Set(left.map(({ reason }) => reason))].map((reason) => (
    <div key={reason}>
      {listed(left.filter((each) => each.reason === reason).map(({ field }) => FIELDS[field].label))}:{' '}
      <Text span inherit c="dimmed">
        {LEFT_BECAUSE[reason]}
      </Text>
    </div>
  ));
}

export function UndoTable({ rows }: { rows: UndoRow[] }) {
  const { page, shown, pager } = usePages(rows);
  const { revealed, revealSwitch } = useReveal();
  const hasLeft = rows.some(({ left }) => left.length > 0);
  return (
    <>
      <DataTable
        key={page}
        label="What undo would do"
        data-fits
        verticalSpacing={6}
        columns={{
          'Staff ID': 84,
          Name: '20%',
          'Goes back': 'auto',
          ...(hasLeft && { 'Left alone': '35%' }),
        }}
      >
        {shown.map(({ row, externalId, name, restores, left }) => (
          <Table.Tr key={row} style={{ verticalAlign: 'baseline' }}>
            <Table.Td>{externalId}</Table.Td>
            <Table.Td>{name}</Table.Td>
            <Table.Td c={restores.length === 0 ? 'dimmed' : undefined}>
              {restores.length === 0 ? 'Nothing' : <ChangeList changes={restores} revealed={revealed} />}
            </Table.Td>
            {hasLeft && (
              <Table.Td>
                <LeftAlone left={left} />
              </Table.Td>
            )}
          </Table.Tr>
        ))}
      </DataTable>
      {rows.some(({ restores }) => hasSensitive(restores)) && revealSwitch}
      {pager}
    </>
  );
}
