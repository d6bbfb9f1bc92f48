import { Switch } from '@mantine/core';

export function RevealSwitch({
  revealed,
  onChange,
}: {
  revealed: boolean;
  onChange(revealed: boolean): void;
}) {
  return (
    <Switch
      size="xs"
      flex="none"
      label="Show bank, NI and PPS details"
      checked={revealed}
      onChange={(event) => onChange(event.currentTarget.checked)}
    />
  );
}
