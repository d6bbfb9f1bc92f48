import { Button, Checkbox, Group, Modal, Select, Stack, Table, Text } from '@mantine/core';
import { useState } from 'react';
import { archivedStatuses } from '../../core/contract/fields.ts';
import type { Leaver } from '../../core/contract/plan.ts';
import { counted } from '../../core/contract/words.ts';
import { Notice } from '../feedback/notice.tsx';
import { ScrollPanel } from '../layout/screen.tsx';
import { Pager, pageRange } from '../paging/pager.tsx';
import type { StepProps } from '../wizard/step.tsx';

const REASONS: Record<Leaver['reason'], string> = {
  missing: 'Not in your file',
  leavingDate: 'Has a past leaving date',
};

function LeaverRow({
  leaver,
  ticked,
  onTick,
}: {
  leaver: Leaver;
  ticked: boolean;
  onTick(ticked: boolean): void;
}) {
  const { texts, externalId, reason } = leaver;
  const name = [texts.firstname, texts.lastname].join(' ');
  return (
    <Table.Tr bg={ticked ? 'var(--accent-wash)' : undefined}>
      <Table.Td>
        <Checkbox
          size="xs"
          fw={550}
          styles={{ label: { fontSize: 'inherit' } }}
          label={name}
          disabled={!externalId}
          checked={ticked}
          onChange={(event) => onTick(event.currentTarget.checked)}
        />
      </Table.Td>
      <Table.Td c={externalId ? undefined : 'dimmed'}>{externalId ?? 'None: archive in OneTouch'}</Table.Td>
      <Table.Td>{texts.location}</Table.Td>
      <Table.Td>{REASONS[reason]}</Table.Td>
    </Table.Tr>
  );
}

export function LeaversDialog({
  draft,
  choose,
  leavers,
  onClose,
}: StepProps & { leavers: Leaver[]; onClose(): void }) {
  const statuses = archivedStatuses(draft.account?.lists ?? {});
  const [ticked, setTicked] = useState(draft.archive?.externalIds ?? []);
  const [statusId, setStatusId] = useState(draft.archive?.statusId);
  const [page, setPage] = useState(1);
  const { offset, limit } = pageRange(page);
  const status = statuses.find(({ id }) => id === statusId);
  const chosen = leavers.flatMap(({ externalId }) =>
    externalId && ticked.includes(externalId) ? externalId : [],
  );

  function tick({ externalId }: Leaver, isTicked: boolean) {
    const others = ticked.filter((each) => each !== externalId);
    setTicked(isTicked && externalId ? [...others, externalId] : others);
  }

  function keep() {
    choose({ archive: status && chosen.length > 0 ? { statusId: status.id, externalIds: chosen } : null });
    onClose();
  }

  return (
    <Modal opened size={720} title="Carers who may have left" onClose={onClose}>
      <Stack gap="sm" mah="max(90vh - 80px, 440px)">
        <Text size="sm" c="dimmed">
          Tick only those who have really left. They are given an archived status when you press Send, and
          nobody is deleted.
        </Text>
        <ScrollPanel label="Carers who may have left">
          <Table stickyHeader verticalSpacing={6}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>Archive</Table.Th>
                <Table.Th>Staff ID</Table.Th>
                <Table.Th>Location</Table.Th>
                <Table.Th>Why</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {leavers.slice(offset, offset + limit).map((leaver) => (
                <LeaverRow
                  key={leaver.oneTouchId}
                  leaver={leaver}
                  ticked={chosen.includes(leaver.externalId ?? '')}
                  onTick={(isTicked) => tick(leaver, isTicked)}
                />
              ))}
            </Table.Tbody>
          </Table>
        </ScrollPanel>
        <Pager page={page} total={leavers.length} onChange={setPage} />
        {statuses.length === 0 && (
          <Notice tone="warning">
            Muster found no archived status in this account, so archive these carers in OneTouch itself.
          </Notice>
        )}
        <Group gap="xs" align="flex-end">
          <Select
            label="Status to give them"
            placeholder="Choose a status"
            mr="auto"
            disabled={statuses.length === 0}
            data={statuses.map(({ id, name }) => ({ value: id, label: name }))}
            value={status?.id ?? null}
            onChange={(id) => setStatusId(id ?? undefined)}
          />
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button disabled={chosen.length > 0 && !status} onClick={keep}>
            {chosen.length === 0
              ? 'Archive nobody'
              : `Archive ${counted(chosen.length, 'carer')} when I send`}
          </Button>
        </Group>
      </Stack>
    </Modal>
  );
}
