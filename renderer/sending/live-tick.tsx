import { Checkbox, type CheckboxProps } from '@mantine/core';

interface LiveTickProps extends Pick<CheckboxProps, 'checked' | 'description' | 'ml'> {
  accountName: string;
  onChange(checked: boolean): void;
}

/** The one question asked before anything may write to a live account. */
export function LiveTick({ accountName, onChange, ...checkbox }: LiveTickProps) {
  return (
    <Checkbox
      {...checkbox}
      color="orange"
      label={`Yes, change real carers’ records in ${accountName}`}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
