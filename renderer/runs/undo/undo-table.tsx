import { Table, Text } from '@mantine/core';
import { useState } from 'react';
import { FIELDS } from '../../../core/contract/fields.ts';
import { LEFT_BECAUSE, type LeftField, type UndoRow } from '../../../core/contract/history.ts';
import { listed } from '../../../core/contract/words.ts';
import { ChangeList, hasSensitive } from '../../ui/change-list.tsx';
import { PAGE_SIZE, Pager, pageRange } from '../../ui/pager.tsx';
import { RevealSwitch } from '../../ui/reveal-switch.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';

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
  const [page, setPage] = useState(1);
  const [revealed, setRevealed] = useState(false);
  const { offset } = pageRange(page);
  const hasLeft = rows.some(({ left }) => left.length > 0);
  return (
    <>
      <ScrollPanel key={page} label="What undo would do">
        <Table data-fits layout="fixed" stickyHeader verticalSpacing={6} style={{ overflowWrap: 'anywhere' }}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w={84}>Staff ID</Table.Th>
              <Table.Th w="20%">Name</Table.Th>
              <Table.Th>Goes back</Table.Th>
              {hasLeft && <Table.Th w="35%">Left alone</Table.Th>}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {rows.slice(offset, offset + PAGE_SIZE).map(({ row, externalId, name, restores, left }) => (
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
          </Table.Tbody>
        </Table>
      </ScrollPanel>
      {rows.some(({ restores }) => hasSensitive(restores)) && (
        <RevealSwitch revealed={revealed} onChange={setRevealed} />
      )}
      <Pager page={page} total={rows.length} onChange={setPage} />
    </>
  );
}
