import { Badge, Checkbox, Group, Select, Table, Text } from '@mantine/core';
import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { columnsOf, type MappedField, type Origin } from '../../../core/contract/mapping.ts';
import { isSensitive, mask, sensitiveColumns } from '../../masking/mask.ts';
import { readableDate } from '../../wording/times.ts';
import { OriginPicker } from './origin-picker.tsx';

const SEND_AS = [
  { value: 'either', label: 'Names or IDs' },
  { value: 'name', label: 'All names' },
  { value: 'id', label: 'All IDs' },
];

function examplesOf(draft: Import, field: Field, origin: Origin, revealed: boolean): string {
  if (origin.kind === 'fixed') return 'The same for every carer';
  const sensitive = sensitiveColumns(draft);
  const examples = columnsOf(origin).map((column) => {
    const texts = draft.columns[column]?.examples ?? [];
    return !revealed && (isSensitive(field) || sensitive.has(column))
      ? texts.map(mask)
      : texts.map(readableDate);
  });
  if (origin.kind === 'joined') return examples.flatMap((texts) => texts.slice(0, 1)).join(' + ');
  const shown = examples.flat().slice(0, 3).join('  ·  ');
  if (shown === '') return 'This column is empty';
  return origin.kind === 'namePart' ? `Taken from: ${shown}` : shown;
}

interface FieldRowProps {
  draft: Import;
  field: Field;
  revealed: boolean;
  onChange(mapped: MappedField | null): void;
}

export function FieldRow({ draft, field, revealed, onChange }: FieldRowProps) {
  const { label, kind } = FIELDS[field];
  const mapped = draft.mapping.find((each) => each.field === field);
  const dateOrder = draft.dateOrders[field];
  return (
    <Table.Tr>
      <Table.Th scope="row" fw={mapped ? 550 : 400} c={mapped ? undefined : 'dimmed'}>
        {label}
      </Table.Th>
      <Table.Td>
        <OriginPicker
          draft={draft}
          field={field}
          origin={mapped?.origin}
          revealed={revealed}
          onChange={(origin) => onChange(origin && { ...mapped, field, origin })}
        />
      </Table.Td>
      <Table.Td>
        {mapped && (
          <Group gap="xs" wrap="nowrap" data-folds>
            {draft.operation === 'upsert' && mapped.origin.kind === 'fixed' ? (
              <Checkbox
                size="xs"
                flex={1}
                label="Give it to existing carers too"
                description={mapped.forExisting ? 'It replaces what they have.' : 'Only new carers get it.'}
                checked={mapped.forExisting === true}
                // Left unsaid and not false, so that a column chosen in its place goes to everyone.
                onChange={(event) =>
                  onChange({ ...mapped, forExisting: event.currentTarget.checked || undefined })
                }
              />
            ) : (
              <Text size="sm" c="dimmed" flex={1} truncate>
                {examplesOf(draft, field, mapped.origin, revealed)}
              </Text>
            )}
            {dateOrder && <Badge color="gray">{dateOrder === 'dmy' ? 'Day first' : 'Month first'}</Badge>}
            {kind === 'list' && (
              <Select
                size="xs"
                w={124}
                aria-label={`Send ${label} as`}
                data={SEND_AS}
                value={mapped.sendAs ?? 'either'}
                onChange={(as) =>
                  onChange({ ...mapped, sendAs: as === 'id' || as === 'name' ? as : undefined })
                }
              />
            )}
          </Group>
        )}
      </Table.Td>
    </Table.Tr>
  );
}
