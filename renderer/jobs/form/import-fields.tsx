import { Checkbox, NumberInput, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { FIELDS } from '../../../core/contract/fields.ts';
import { useCall } from '../../engine/calls.ts';
import { Failure } from '../../feedback/failure.tsx';
import { Advanced } from '../../layout/advanced.tsx';
import { isSensitive, mask } from '../../masking/mask.ts';
import { PaceAndErrors } from '../../sending/advanced-options.tsx';
import { AccountSelect, OperationChoice } from '../../wizard/file/target-fields.tsx';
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
        description="If a run would add or change more than this, it sends nothing and waits for you."
        inputWrapperOrder={['label', 'input', 'description']}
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
          <Text size="xs" c="dimmed">
            To change these, choose “Look at it first” from the job’s menu, then “Save to the job”.
          </Text>
          <Table verticalSpacing={4} mt={4} layout="fixed">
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
