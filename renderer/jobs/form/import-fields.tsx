import { Checkbox, Group, NumberInput, Select, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { archivedStatuses, FIELDS } from '../../../core/contract/fields.ts';
import { PaceAndErrors } from '../../import/sending/advanced-options.tsx';
import { AccountSelect, OperationChoice } from '../../import/wizard/file/target-fields.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { Advanced } from '../../ui/advanced.tsx';
import { TinyButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';
import { isSensitive, mask } from '../../ui/mask.ts';
import { SmallHint } from '../../ui/text.tsx';
import type { JobFieldsProps } from './job-values.ts';

export function AccountFields({ values, onChange, children }: JobFieldsProps & { children: ReactNode }) {
  const connections = useCall('connections.list', {});
  return (
    <>
      <SimpleGrid cols={2} spacing="sm">
        <AccountSelect
          connections={connections.data}
          value={values.connectionId}
          onChange={(connectionId) => onChange({ connectionId })}
        />
        <OperationChoice value={values.operation} onChange={(operation) => onChange({ operation })} />
      </SimpleGrid>
      {children}
      <Failure error={connections.error} onRetry={() => void connections.refetch()} />
      <NumberInput
        label="Most carers it may change"
        description="If the job runs by itself and would add, change or archive more carers than this, it sends nothing and waits for you."
        inputWrapperOrder={BELOW_THE_BOX}
        styles={{ wrapper: { width: 120 } }}
        min={1}
        allowDecimal={false}
        allowNegative={false}
        value={values.maxChanges || ''}
        onChange={(typed) => onChange({ maxChanges: Number(typed) || 0 })}
      />
      <Checkbox
        label="Send changed bank details without asking"
        description="Tick this only if every change of bank account is checked before it reaches the job."
        checked={values.trustsBankDetails ?? false}
        onChange={(event) => onChange({ trustsBankDetails: event.currentTarget.checked })}
      />
      {values.decides?.map((field) => (
        <Group key={field} gap="xs">
          <Text size="sm">Where jobs disagree, this one decides {FIELDS[field].label}.</Text>
          <TinyButton onClick={() => onChange({ decides: values.decides?.filter((one) => one !== field) })}>
            Ask me again about {FIELDS[field].label}
          </TinyButton>
        </Group>
      ))}
    </>
  );
}

export function LeaverFields({
  values: { connectionId, isCompleteList, archivesLeaversAs },
  onChange,
}: JobFieldsProps) {
  const lists =
    useCall('carers.lists', { account: connectionId ?? '' }, { enabled: connectionId !== null }).data ?? {};
  const statuses = archivedStatuses(lists).map(({ id, name }) => ({
    value: id,
    label: `Archive them as “${name}”`,
  }));
  return (
    <>
      <Checkbox
        label="This is the complete staff list"
        description="A carer who drops out of it goes on the to-do list, as somebody who may have left."
        checked={isCompleteList ?? false}
        onChange={(event) => onChange({ isCompleteList: event.currentTarget.checked })}
      />
      <Select
        maw={420}
        label="When it runs by itself, and a leaving date has passed"
        data={[{ value: 0, label: 'Put them on the to-do list' }, ...statuses]}
        value={archivesLeaversAs ?? 0}
        onChange={(id) => onChange({ archivesLeaversAs: id || null })}
      />
    </>
  );
}

export function AdvancedFields({ values, onChange }: JobFieldsProps) {
  return (
    <Advanced>
      <Stack>
        <SimpleGrid cols={2} spacing="lg">
          <PaceAndErrors options={values} onChange={onChange} />
        </SimpleGrid>
        <div>
          <Text size="sm" fw={550}>
            Columns
          </Text>
          <SmallHint>
            To change these, open the job’s next file, and go back to Columns before you send it.
          </SmallHint>
          <Table verticalSpacing={4} mt={4} layout="fixed">
            <Table.Thead>
              <Table.Tr>
                <Table.Th pl={0}>OneTouch field</Table.Th>
                <Table.Th>Comes from</Table.Th>
              </Table.Tr>
            </Table.Thead>
            <Table.Tbody>
              {values.mapped.map(({ field, from }) => (
                <Table.Tr key={field}>
                  <Table.Th scope="row" fw={500} pl={0}>
                    {FIELDS[field].label}
                  </Table.Th>
                  <Table.Td>
                    {isSensitive(field) && !values.headings.includes(from) ? mask(from) : from}
                  </Table.Td>
                </Table.Tr>
              ))}
            </Table.Tbody>
          </Table>
        </div>
      </Stack>
    </Advanced>
  );
}
