import { Checkbox, CloseButton, Group, Select, Table, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { FIELD_NAMES, type Field } from '../../../../core/contract/fields.ts';
import type { MappedField } from '../../../../core/contract/mapping.ts';
import { isSensitive } from '../../../ui/mask.ts';
import { Hint } from '../../../ui/text.tsx';
import type { StepProps } from '../step.tsx';
import { labelOf, missingFields, replacing } from './column-uses.ts';

const TYPING_PAUSE_MS = 300;

export function fixedField(field: Field): MappedField {
  return { field, origin: { kind: 'fixed', text: '' } };
}

function FixedRow({
  draft,
  choose,
  mapped,
  text,
  revealed,
}: StepProps & { mapped: MappedField; text: string; revealed: boolean }) {
  const { field, forExisting } = mapped;
  const change = (changes: Partial<MappedField>) =>
    choose({ mapping: replacing(draft.mapping, [{ ...mapped, ...changes }]) });
  const setText = useDebouncedCallback(
    (typed: string) => change({ origin: { kind: 'fixed', text: typed } }),
    TYPING_PAUSE_MS,
  );
  return (
    <Table.Tr>
      <Table.Th scope="row" fw={550}>
        {labelOf(field)}
      </Table.Th>
      <Table.Td>
        <TextInput
          size="xs"
          aria-label={`${labelOf(field)} for everyone`}
          placeholder="Type the value"
          autoFocus={text === ''}
          type={isSensitive(field) && !revealed ? 'password' : 'text'}
          defaultValue={text}
          onChange={(event) => setText(event.currentTarget.value)}
          onBlur={() => setText.flush()}
        />
      </Table.Td>
      <Table.Td>
        <Group gap="xs" wrap="nowrap" justify="space-between">
          {draft.operation === 'upsert' ? (
            <Checkbox
              size="xs"
              label="Give it to existing carers too"
              description={forExisting ? 'It replaces what they have.' : 'Only new carers get it.'}
              checked={forExisting === true}
              onChange={(event) => change({ forExisting: event.currentTarget.checked || undefined })}
            />
          ) : (
            <Hint>The same for every carer</Hint>
          )}
          <CloseButton
            aria-label={`Remove the value for ${labelOf(field)}`}
            onClick={() => choose({ mapping: draft.mapping.filter((one) => one.field !== field) })}
          />
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

/** Values that are in no column, and go to everyone. */
export function FixedValues({ draft, choose, revealed }: StepProps & { revealed: boolean }) {
  const free = missingFields(draft, FIELD_NAMES).filter((field) => field !== 'external_id');
  return (
    <Table.Tbody>
      <Table.Tr bg="var(--canvas)">
        <Table.Th scope="rowgroup" fz="xs" fw={600}>
          The same value for everyone
        </Table.Th>
        <Table.Td colSpan={2}>
          <Select
            size="xs"
            maw={220}
            searchable
            aria-label="Add a value for everyone"
            placeholder="Add a field…"
            comboboxProps={{ keepMounted: false }}
            key={free.length}
            data={free.map((value) => ({ value, label: labelOf(value) }))}
            value={null}
            onChange={(field) =>
              field && choose({ mapping: replacing(draft.mapping, [fixedField(field as Field)]) })
            }
          />
        </Table.Td>
      </Table.Tr>
      {draft.mapping.map(
        (mapped) =>
          mapped.origin.kind === 'fixed' && (
            <FixedRow key={mapped.field} {...{ draft, choose, mapped, revealed }} text={mapped.origin.text} />
          ),
      )}
    </Table.Tbody>
  );
}
