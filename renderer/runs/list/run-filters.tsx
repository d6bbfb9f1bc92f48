import { Button, Group, Select } from '@mantine/core';
import type { Run } from '../../../core/contract/runs.ts';
import { DayInput, readDay } from '../../ui/day-input.tsx';
import { OPERATION_LABELS, STATUS_LABELS } from '../../ui/wording/runs.ts';

export interface Filters {
  operation?: Run['operation'];
  status?: Run['status'];
  /** Days on this computer's calendar, as they were typed. */
  fromDay?: string;
  toDay?: string;
}

/** A date that is still being typed limits nothing. */
function timeOn(typed: string | undefined, time: string): string | undefined {
  const day = readDay(typed ?? '');
  return day && new Date(`${day}T${time}`).toISOString();
}

export function filterInput({ operation, status, fromDay, toDay }: Filters) {
  return { operation, status, from: timeOn(fromDay, '00:00:00.000'), to: timeOn(toDay, '23:59:59.999') };
}

export function isFiltered(filters: Filters): boolean {
  return Object.values(filters).some(Boolean);
}

interface ChoiceProps<Value extends string> {
  label: string;
  labels: Record<Value, string>;
  value: Value | undefined;
  onChange(value: Value | undefined): void;
}

function Choice<Value extends string>({ label, labels, value, onChange }: ChoiceProps<Value>) {
  const values = Object.keys(labels) as Value[];
  return (
    <Select
      size="xs"
      w={160}
      label={label}
      data={[
        { value: 'any', label: 'Any' },
        ...values.map((each) => ({ value: String(each), label: labels[each] })),
      ]}
      value={String(value ?? 'any')}
      onChange={(picked) => onChange(values.find((each) => each === picked))}
    />
  );
}

export function RunFilters({ filters, onChange }: { filters: Filters; onChange(filters: Filters): void }) {
  const day = (key: 'fromDay' | 'toDay', label: string) => (
    <DayInput
      label={label}
      value={filters[key] ?? ''}
      onChange={(text) => onChange({ ...filters, [key]: text })}
    />
  );
  return (
    <Group gap="sm" align="flex-start">
      <Choice
        label="Kind"
        labels={OPERATION_LABELS}
        value={filters.operation}
        onChange={(operation) => onChange({ ...filters, operation })}
      />
      <Choice
        label="Status"
        labels={{ ...STATUS_LABELS, stopped: 'Paused or stopped' }}
        value={filters.status}
        onChange={(status) => onChange({ ...filters, status })}
      />
      {day('fromDay', 'From')}
      {day('toDay', 'To')}
      {isFiltered(filters) && (
        <Button size="xs" variant="subtle" mt={24} onClick={() => onChange({})}>
          Clear filters
        </Button>
      )}
    </Group>
  );
}
