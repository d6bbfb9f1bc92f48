import { MultiSelect, Select, Stack, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { columnsOf, type Origin } from '../../../core/contract/mapping.ts';
import { isSensitive } from '../../masking/mask.ts';
import { columnOptions } from './column-names.ts';

const TYPING_PAUSE_MS = 300;

function otherWays(field: Field) {
  return [
    { value: 'fixed', label: 'The same value for everyone…' },
    ...(FIELDS[field].kind === 'text' ? [{ value: 'joined', label: 'Several columns joined…' }] : []),
    ...(field === 'firstname' || field === 'lastname'
      ? [{ value: 'namePart', label: 'Part of a full name…' }]
      : []),
  ];
}

/** A new kind of origin starts from the column that the field had. */
function originFor(choice: string, field: Field, before: Origin | undefined): Origin {
  const [column = 0] = before ? columnsOf(before) : [];
  if (choice === 'fixed') return { kind: 'fixed', text: '' };
  if (choice === 'joined') return { kind: 'joined', columns: [column] };
  if (choice === 'namePart')
    return { kind: 'namePart', column, part: field === 'lastname' ? 'last' : 'first' };
  return { kind: 'column', column: Number(choice) };
}

interface OriginPickerProps {
  draft: Import;
  field: Field;
  origin: Origin | undefined;
  revealed: boolean;
  onChange(origin: Origin | null): void;
}

export function OriginPicker({ draft, field, origin, revealed, onChange }: OriginPickerProps) {
  const { label, group } = FIELDS[field];
  const required = group === 'Required';
  const columns = columnOptions(draft);
  const current = origin?.kind === 'column' ? String(origin.column) : (origin?.kind ?? null);
  const setFixed = useDebouncedCallback((text: string) => onChange({ kind: 'fixed', text }), TYPING_PAUSE_MS);

  function pick(choice: string | null) {
    if (choice === current) return;
    onChange(choice === null || choice === 'none' ? null : originFor(choice, field, origin));
  }

  return (
    <Stack gap={4}>
      <Select
        size="xs"
        aria-label={`Column for ${label}`}
        placeholder={required ? 'Choose a column' : 'Not imported'}
        error={required && !origin}
        maxDropdownHeight={300}
        comboboxProps={{ keepMounted: false }}
        data={[
          ...(required ? [] : [{ value: 'none', label: 'Do not import' }]),
          { group: 'Columns in your file', items: columns },
          { group: 'Something else', items: otherWays(field) },
        ]}
        value={current}
        onChange={pick}
      />
      {origin?.kind === 'fixed' && (
        <TextInput
          size="xs"
          aria-label={`${label} for everyone`}
          placeholder="Type the value"
          type={isSensitive(field) && !revealed ? 'password' : 'text'}
          defaultValue={origin.text}
          onChange={(event) => setFixed(event.currentTarget.value)}
          onBlur={() => setFixed.flush()}
        />
      )}
      {origin?.kind === 'joined' && (
        <MultiSelect
          size="xs"
          aria-label={`Columns joined for ${label}, in order`}
          data={columns}
          value={origin.columns.map(String)}
          onChange={(picked) =>
            onChange(picked.length === 0 ? null : { kind: 'joined', columns: picked.map(Number) })
          }
        />
      )}
      {origin?.kind === 'namePart' && (
        <Select
          size="xs"
          aria-label={`Full-name column for ${label}`}
          data={columns}
          value={String(origin.column)}
          onChange={(column) => onChange({ ...origin, column: Number(column) })}
        />
      )}
    </Stack>
  );
}
