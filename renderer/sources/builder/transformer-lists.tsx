import { Checkbox, Group, Paper, Stack, TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { Choice } from '../../ui/choice.tsx';
import { replaced, without } from '../form/rows.ts';
import { type TransformerValues, transformerValues } from '../form/source-values.ts';
import { AddButton, FieldGroup, RemoveButton } from './controls.tsx';
import { type Part, useFields } from './fields.ts';

type RowProps = Part<TransformerValues> & { onRemove(): void };

const PAGING_TYPES = {
  translating: 'The reply gives a cursor or the next address',
  incrementing: 'Count up a page number or an offset',
};

/** Paging rules and outputs share one list in the connector, and a problem's path counts both. */
function rowsOf(
  { value: all, path, onChange }: Part<TransformerValues[]>,
  isWanted: (transformer: TransformerValues) => boolean,
  Row: (props: RowProps) => ReactNode,
) {
  return all.map(
    (value, index) =>
      isWanted(value) && (
        <Row
          key={value.id}
          value={value}
          path={[...path, index]}
          onChange={(next) => onChange(replaced(all, next))}
          onRemove={() => onChange(without(all, value))}
        />
      ),
  );
}

function PagingRule({ onRemove, ...part }: RowProps) {
  const { text, set } = useFields(part);
  const { type, step } = part.value;
  return (
    <Paper p="xs">
      <Stack gap="xs">
        <Group gap={6} wrap="nowrap">
          <Choice
            flex={1}
            aria-label="How the next page is found"
            labels={PAGING_TYPES}
            value={type === 'incrementing' ? type : 'translating'}
            onChange={(next) => set({ type: next })}
          />
          <RemoveButton label="Remove this paging rule" onClick={onRemove} />
        </Group>
        {type === 'translating' ? (
          <>
            <TextInput
              label="Where it is in the reply"
              description="Such as meta.next_cursor, header:X-Next or link:next"
              {...text('selector')}
            />
            <TextInput
              label="Send it as the parameter"
              description="Leave this empty if the reply gives a whole address."
              {...text('parameter')}
            />
          </>
        ) : (
          <>
            <TextInput
              label="Parameter to count up"
              description="Give its first value under Parameters."
              {...text('parameter')}
            />
            <Checkbox
              size="xs"
              label="Add the number of records received, as for an offset"
              checked={step === 'records'}
              onChange={(event) => set({ step: event.currentTarget.checked ? 'records' : '1' })}
            />
            {step !== 'records' && <TextInput label="Add each time" inputMode="numeric" {...text('step')} />}
            <TextInput
              label="Count on from this value in the reply"
              placeholder="The value last sent"
              {...text('selector')}
            />
          </>
        )}
      </Stack>
    </Paper>
  );
}

export function PagingRules(part: Part<TransformerValues[]>) {
  const add = () => part.onChange([...part.value, transformerValues({ type: 'translating', selector: '' })]);
  return (
    <FieldGroup label="Paging rules" description="With none, only the first page is read.">
      {rowsOf(part, ({ type }) => type !== 'output', PagingRule)}
      <AddButton onClick={add}>Add a paging rule</AddButton>
    </FieldGroup>
  );
}

function Output({ onRemove, ...part }: RowProps) {
  const { text } = useFields(part);
  return (
    <Group gap={6} align="flex-start" wrap="nowrap">
      <TextInput flex={1} label="Value in each record" {...text('selector')} />
      <TextInput flex={1} label="Output name" {...text('name')} />
      <RemoveButton mt={22} label={`Remove the output ${part.value.name}`} onClick={onRemove} />
    </Group>
  );
}

export function Outputs(part: Part<TransformerValues[]>) {
  const add = () =>
    part.onChange([...part.value, transformerValues({ type: 'output', selector: '', name: '' })]);
  return (
    <FieldGroup
      label="Values to pass on"
      description="An endpoint that depends on this one is asked once for each record, and can use these values."
    >
      {rowsOf(part, ({ type }) => type === 'output', Output)}
      <AddButton onClick={add}>Add an output</AddButton>
    </FieldGroup>
  );
}
