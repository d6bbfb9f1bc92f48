import { Checkbox, Group, SegmentedControl } from '@mantine/core';
import type { ReportOptions } from '../../core/contract/reports.ts';

export const USUAL_REPORT: ReportOptions = { format: 'xlsx', showsSensitive: false };

export function ReportFields({
  value,
  onChange,
}: {
  value: ReportOptions;
  onChange(value: ReportOptions): void;
}) {
  return (
    <Group gap="md">
      <SegmentedControl
        size="xs"
        aria-label="Kind of file"
        data={[
          { value: 'xlsx', label: 'Excel' },
          { value: 'csv', label: 'CSV' },
        ]}
        value={value.format}
        onChange={(format) => onChange({ ...value, format })}
      />
      <Checkbox
        label="Include bank, NI and PPS details"
        checked={value.showsSensitive}
        onChange={({ currentTarget }) => onChange({ ...value, showsSensitive: currentTarget.checked })}
      />
    </Group>
  );
}
