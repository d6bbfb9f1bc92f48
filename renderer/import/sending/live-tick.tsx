import { Checkbox, type CheckboxProps } from '@mantine/core';
import { handedOverWarning } from '../../../core/contract/safekeeping.ts';
import { useCall } from '../../shell/engine/calls.ts';

interface LiveTickProps extends Pick<CheckboxProps, 'checked' | 'description' | 'ml'> {
  accountName: string;
  onChange(checked: boolean): void;
}

/** The one question asked before anything may write to a live account. */
export function LiveTick({ accountName, onChange, ...checkbox }: LiveTickProps) {
  const handedOverAt = useCall('app.status', {}).data?.handedOverAt;
  return (
    <Checkbox
      {...checkbox}
      error={handedOverAt && handedOverWarning(handedOverAt)}
      color="orange"
      label={`Yes, change real carers’ records in ${accountName}`}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
