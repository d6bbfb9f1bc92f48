import { Group, Input, SegmentedControl, Select } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Connection } from '../../../../core/contract/connections.ts';
import { type Operation, operationSchema } from '../../../../core/contract/runs.ts';
import { BELOW_THE_BOX } from '../../../ui/input-order.ts';
import { OPERATION_LABELS } from '../../../ui/wording/runs.ts';

const OPERATION_HINTS = {
  create: 'Carers already in OneTouch are left as they are.',
  update: 'Carers are found by Staff ID, email, NI or PPS number. Nobody is added.',
  upsert: 'New carers are added, and existing ones updated.',
};

interface AccountSelectProps {
  connections: Connection[] | undefined;
  description?: ReactNode;
  value: string | null;
  onChange(connectionId: string | null): void;
}

export function AccountSelect({ connections, ...select }: AccountSelectProps) {
  return (
    <Select
      {...select}
      label="Account"
      placeholder="Choose an account"
      inputWrapperOrder={BELOW_THE_BOX}
      data={connections?.map(({ id, name, practice }) => ({
        value: id,
        label: practice ? 'Practice account' : `LIVE: ${name}`,
      }))}
    />
  );
}

export function OperationChoice({ value, onChange }: { value: Operation; onChange(value: Operation): void }) {
  return (
    <Input.Wrapper
      label="What to do"
      labelElement="div"
      description={OPERATION_HINTS[value]}
      inputWrapperOrder={BELOW_THE_BOX}
    >
      <Group mb={5}>
        <SegmentedControl
          aria-label="What to do"
          flex={1}
          color="teal"
          data={operationSchema.options.map((one) => ({ value: one, label: OPERATION_LABELS[one] }))}
          value={value}
          onChange={onChange}
        />
      </Group>
    </Input.Wrapper>
  );
}
