import { SegmentedControl, Select, Stack } from '@mantine/core';
import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { RowFilter } from '../../../core/contract/review.ts';

interface SortFormProps {
  fields: Field[];
  /** What the order is with no sort. */
  usual?: string;
  sort: RowFilter['sort'];
  onSort(sort: RowFilter['sort']): void;
}

/** The keyboard's way of doing what a click on a heading does. */
export function SortForm({ fields, usual = 'The file’s order', sort, onSort }: SortFormProps) {
  return (
    <Stack gap="xs">
      <Select
        size="xs"
        label="Sort by"
        comboboxProps={{ withinPortal: false }}
        data={[
          { value: 'row', label: usual },
          ...fields.map((value) => ({ value, label: FIELDS[value].label })),
        ]}
        value={sort?.field ?? 'row'}
        onChange={(picked) => {
          const field = fields.find((one) => one === picked);
          onSort(field && { field, descending: sort?.descending ?? false });
        }}
      />
      <SegmentedControl
        size="xs"
        aria-label="Order"
        disabled={!sort}
        data={['A to Z', 'Z to A']}
        value={sort?.descending ? 'Z to A' : 'A to Z'}
        onChange={(order) => onSort(sort && { ...sort, descending: order === 'Z to A' })}
      />
    </Stack>
  );
}
