import { Button, Checkbox, Group, Modal, Select, Stack, Table, TextInput } from '@mantine/core';
import { useState } from 'react';
import { archivedStatuses, leaverStatus } from '../../../core/contract/fields.ts';
import type { Leaver } from '../../../core/contract/plan.ts';
import { readableDate } from '../../../core/contract/shown-text.ts';
import { counted } from '../../../core/contract/words.ts';
import { PlainButton, SmallButton } from '../../ui/buttons.tsx';
import { useDownload } from '../../ui/download.ts';
import { Notice } from '../../ui/notice.tsx';
import { usePages } from '../../ui/pager.tsx';
import { ScrollPanel } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import type { StepProps } from '../wizard/step.tsx';

function LeaverRow({
  leaver,
  ticked,
  onTick,
}: {
  leaver: Leaver;
  ticked: boolean;
  onTick(ticked: boolean): void;
}) {
  const { texts, externalId, leftOn } = leaver;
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
      <Table.Td>{leftOn ? `Left on ${readableDate(leftOn)}` : 'No longer in this list'}</Table.Td>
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
  const [statusId, setStatusId] = useState(
    draft.archive?.statusId ?? leaverStatus(draft.account?.lists ?? {})?.id,
  );
  const [search, setSearch] = useState('');
  const file = useDownload('imports.leaversFile');
  const found = leavers.filter(({ texts: { external_id, firstname, lastname, location } }) =>
    [external_id, firstname, lastname, location]
      .join(' ')
      .toLowerCase()
      .includes(search.trim().toLowerCase()),
  );
  const idsOf = (some: Leaver[]) => some.flatMap(({ externalId }) => externalId ?? []);
  const dated = idsOf(found.filter(({ leftOn }) => leftOn));
  const { shown, pager } = usePages(found);
  const status = statuses.find(({ id }) => id === statusId);
  const chosen = leavers.flatMap(({ externalId }) =>
    externalId && ticked.includes(externalId) ? externalId : [],
  );

  const foundTicked = idsOf(found).filter((id) => ticked.includes(id)).length;

  function tick(externalIds: string[], isTicked: boolean) {
    const others = ticked.filter((each) => !externalIds.includes(each));
    setTicked(isTicked ? [...others, ...externalIds] : others);
  }

  function keep() {
    choose({ archive: status && chosen.length > 0 ? { statusId: status.id, externalIds: chosen } : null });
    onClose();
  }

  return (
    <Modal opened size={720} title="Carers who may have left" onClose={onClose}>
      <Stack gap="sm" mah="max(90vh - 80px, 440px)">
        <Hint>
          Tick only those who have really left. They are given an archived status when you press Send, and
          nobody is deleted.
        </Hint>
        <Group gap="xs">
          <TextInput
            size="xs"
            type="search"
            mr="auto"
            aria-label="Search these carers"
            placeholder="Search"
            value={search}
            onChange={(event) => setSearch(event.currentTarget.value)}
          />
          {dated.length > 0 && dated.length < found.length && (
            <SmallButton onClick={() => tick(dated, true)}>
              Tick the {dated.length} with a leaving date
            </SmallButton>
          )}
          <SmallButton loading={file.isPending} onClick={() => file.mutate({ id: draft.id })}>
            Save this list
          </SmallButton>
        </Group>
        <ScrollPanel label="Carers who may have left">
          <Table stickyHeader verticalSpacing={6}>
            <Table.Thead>
              <Table.Tr>
                <Table.Th>
                  <Checkbox
                    size="xs"
                    styles={{ label: { fontSize: 'inherit' } }}
                    label={search.trim() ? 'Archive all of these' : 'Archive all'}
                    checked={foundTicked > 0 && foundTicked === idsOf(found).length}
                    indeterminate={foundTicked > 0 && foundTicked < idsOf(found).length}
                    onChange={(event) => tick(idsOf(found), event.currentTarget.checked)}
                  />
                </Table.Th>
                <Table.Th>Staff ID</Table.Th>
                <Table.Th>Location</Table.Th>
                <Table.Th>Why</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {shown.map((leaver) => (
                <LeaverRow
                  key={leaver.oneTouchId}
                  leaver={leaver}
                  ticked={chosen.includes(leaver.externalId ?? '')}
                  onTick={(isTicked) => tick(idsOf([leaver]), isTicked)}
                />
              ))}
            </Table.Tbody>
          </Table>
        </ScrollPanel>
        {pager}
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
          <PlainButton onClick={onClose}>Cancel</PlainButton>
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
