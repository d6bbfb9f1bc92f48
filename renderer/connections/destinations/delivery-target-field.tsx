import { Select, SimpleGrid, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import type { DeliveryTarget } from '../../../core/contract/destinations.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';

const NOWHERE = 'nowhere';

interface DeliveryTargetFieldProps {
  /** Such as "Where to save the failed rows". */
  label: string;
  value: DeliveryTarget | undefined;
  /** The path that a newly chosen destination starts with. */
  defaultPath: string;
  /** Shown under the path. */
  error?: ReactNode;
  onChange(value: DeliveryTarget | undefined): void;
}

/** Where one result file goes: a destination and a path inside it, or nowhere. */
export function DeliveryTargetField({
  label,
  value,
  defaultPath,
  error,
  onChange,
}: DeliveryTargetFieldProps) {
  const destinations = useCall('destinations.list', {}).data;
  const isRemoved = value && destinations?.every(({ id }) => id !== value.destinationId);

  function choose(destinationId: string | null) {
    if (destinationId === null || destinationId === NOWHERE) onChange(undefined);
    else onChange({ destinationId, path: value?.path ?? defaultPath });
  }

  return (
    <SimpleGrid cols={2} spacing="sm" role="group" aria-label={label}>
      <Select
        label={label}
        description={destinations?.length === 0 && 'Add a destination in Connections first.'}
        inputWrapperOrder={BELOW_THE_BOX}
        data={[
          { value: NOWHERE, label: 'Nowhere' },
          ...(destinations ?? []).map(({ id, name }) => ({ value: id, label: name })),
        ]}
        value={isRemoved ? null : (value?.destinationId ?? NOWHERE)}
        error={isRemoved && 'That destination has been removed. Choose another.'}
        allowDeselect={false}
        onChange={choose}
      />
      {value && (
        <TextInput
          label="Path"
          description="Put / between folders. Muster fills in {date}, {time}, {run} and {file}."
          inputWrapperOrder={BELOW_THE_BOX}
          spellCheck={false}
          value={value.path}
          error={error ?? (value.path.trim() === '' && 'Give the file a name.')}
          onChange={(event) => onChange({ ...value, path: event.currentTarget.value })}
        />
      )}
    </SimpleGrid>
  );
}
