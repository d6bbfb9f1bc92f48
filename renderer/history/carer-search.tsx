import { Anchor, EmptyState, Table, Text, TextInput } from '@mantine/core';
import { IconSearch, IconUserSearch } from '@tabler/icons-react';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { HistoryCarer } from '../../core/contract/history.ts';
import { useCall } from '../engine/calls.ts';
import { Loaded } from '../feedback/loaded.tsx';
import { ScrollPanel } from '../layout/screen.tsx';
import { useGo } from '../navigation/place.ts';
import { figure } from '../wording/figures.ts';

const MOST_FOUND = 50;

function Nobody({ title, description }: { title: string; description: string }) {
  return (
    <EmptyState
      mt={80}
      variant="light"
      icon={<IconUserSearch aria-hidden />}
      title={title}
      description={description}
    />
  );
}

function Found({ carers, foundBy }: { carers: HistoryCarer[]; foundBy: string }) {
  const go = useGo();
  if (carers.length === 0)
    return (
      <Nobody
        title="No carer matches"
        description="Only people whom Muster knows of on this computer can be found."
      />
    );
  return (
    <>
      <ScrollPanel label="Carers found">
        <Table layout="fixed" stickyHeader highlightOnHover verticalSpacing="xs">
          <Table.Thead>
            <Table.Tr>
              <Table.Th>Name</Table.Th>
              <Table.Th w={140}>Staff ID</Table.Th>
              <Table.Th>Account</Table.Th>
              <Table.Th w={140}>Times changed</Table.Th>
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {carers.map((carer) => (
              // The name is the keyboard's way in: pressing it clicks the row.
              <Table.Tr
                key={carer.carer}
                style={{ cursor: 'pointer' }}
                onClick={() =>
                  go({ screen: 'carer', carer: carer.carer, back: { screen: 'runs', find: foundBy } })
                }
              >
                <Table.Td>
                  <Anchor component="button" size="sm" fw={550} maw="100%" display="block" truncate>
                    {carer.name || 'No name'}
                  </Anchor>
                  {!carer.isInOneTouch && (
                    <Text size="xs" c="dimmed">
                      Never reached OneTouch
                    </Text>
                  )}
                </Table.Td>
                <Table.Td c={carer.externalId ? undefined : 'dimmed'}>{carer.externalId || 'None'}</Table.Td>
                <Table.Td>{carer.accountName}</Table.Td>
                <Table.Td>{figure(carer.writes)}</Table.Td>
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </ScrollPanel>
      {carers.length >= MOST_FOUND && (
        <Text size="sm" c="dimmed">
          These are the first {MOST_FOUND}. Type more to narrow them down.
        </Text>
      )}
    </>
  );
}

export function CarerSearch({ initial = '' }: { initial?: string }) {
  const [typed, setTyped] = useState(initial);
  const text = typed.trim();
  const found = useCall(
    'history.findCarers',
    { text },
    { enabled: text !== '', placeholderData: keepPreviousData },
  );
  return (
    <>
      <TextInput
        size="xs"
        w={312}
        label="Name or staff ID"
        leftSection={<IconSearch size={14} aria-hidden />}
        value={typed}
        onChange={(event) => setTyped(event.currentTarget.value)}
      />
      {text === '' ? (
        <Nobody
          title="Look up one carer"
          description="See every change that Muster has made to them from this computer: what, when and by whom."
        />
      ) : (
        <Loaded query={found}>{(carers) => <Found carers={carers} foundBy={text} />}</Loaded>
      )}
    </>
  );
}
