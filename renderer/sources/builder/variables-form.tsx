import { Autocomplete, Group, Paper, Stack, Text, TextInput } from '@mantine/core';
import { listed } from '../../../core/contract/words.ts';
import { Choice } from '../../ui/choice.tsx';
import { Hint, SmallHint } from '../../ui/text.tsx';
import { freeName, replaced, without } from '../form/rows.ts';
import { type VariableValues, variableValues } from '../form/source-values.ts';
import { AddButton, RemoveButton } from './controls.tsx';
import { type Part, useFields } from './fields.ts';
import { Fold } from './fold.tsx';
import { insertsOf } from './template-input.tsx';

const TYPES = { text: 'Text', date: 'Date', dateRange: 'Range of dates', numberRange: 'Range of numbers' };
const STARTING_VALUES: Record<VariableValues['type'], Partial<VariableValues>> = {
  text: { value: '' },
  date: { value: 'ProcessedTo' },
  dateRange: { from: '', to: 'CurrentTime', step: '7 days' },
  numberRange: { from: '1', to: '', step: '100' },
};
const MOMENTS = ['ProcessedTo', 'CurrentTime'];
const FORMATS = ['YYYY-MM-DD', 'YYYY-MM-DD HH:mm:ss', 'YYYY-MM-DDTHH:mm:ssZ', 'DD/MM/YYYY', 'unix', 'unixMs'];
const ZONES = ['Europe/London', 'Europe/Dublin', 'UTC'];

function VariableCard({ onRemove, ...part }: Part<VariableValues> & { onRemove(): void }) {
  const { text, field, set, countUnder } = useFields(part);
  const { type, name, offset, format, timeZone } = part.value;
  const suggesting = (label: string, key: keyof VariableValues, data: string[], placeholder: string) => (
    <Autocomplete
      size="xs"
      label={label}
      placeholder={placeholder}
      data={data}
      filter={({ options }) => options}
      {...field(key)}
    />
  );
  return (
    <Paper p="xs" role="group" aria-label={`Variable ${name}`}>
      <Stack gap="xs">
        <Group gap={6} align="flex-start" wrap="nowrap">
          <TextInput flex={1} label="Variable name" {...text('name')} />
          <Choice
            flex={1}
            label="Type"
            labels={TYPES}
            value={type}
            onChange={(next) => next !== type && set({ type: next, ...STARTING_VALUES[next] })}
          />
          <RemoveButton mt={22} label={`Remove the variable ${name}`} onClick={onRemove} />
        </Group>
        {type === 'text' && <TextInput label="Value" {...text('value')} />}
        {type === 'date' && suggesting('Date', 'value', MOMENTS, '2026-01-31')}
        {type === 'dateRange' && (
          <Group gap={6} align="flex-start" grow>
            {suggesting('From', 'from', MOMENTS, '2026-01-31')}
            {suggesting('To', 'to', MOMENTS, '2026-12-31')}
            <TextInput label="Step" placeholder="7 days" {...text('step')} />
          </Group>
        )}
        {type === 'numberRange' && (
          <Group gap={6} align="flex-start" grow>
            <TextInput label="From" {...text('from')} />
            <TextInput label="To" {...text('to')} />
            <TextInput label="Step" {...text('step')} />
          </Group>
        )}
        {(type === 'date' || type === 'dateRange') && (
          <Fold
            title="Format and offset"
            summary={[format, timeZone, offset].filter(Boolean).join(', ')}
            problems={countUnder('format') + countUnder('timeZone') + countUnder('offset')}
          >
            {suggesting('Format', 'format', FORMATS, 'ISO 8601, as in 2026-01-31T09:00:00.000Z')}
            <Group gap={6} align="flex-start" grow>
              {suggesting('Time zone', 'timeZone', ZONES, 'UTC')}
              <TextInput label="Move it by" placeholder="-7 days" {...text('offset')} />
            </Group>
          </Fold>
        )}
        <SmallHint>
          Use it as {listed(insertsOf(part.value).map((insert) => `{${insert.name}}`))}.
          {type.endsWith('Range') && ' The endpoint is read once for each step.'}
        </SmallHint>
      </Stack>
    </Paper>
  );
}

export function VariablesForm({ value: variables, path, onChange }: Part<VariableValues[]>) {
  function add() {
    const names = variables.map(({ name }) => name);
    onChange([...variables, variableValues({ type: 'text', name: freeName('variable', names), value: '' })]);
  }
  return (
    <Stack gap="sm">
      <Hint>
        A variable is a value to put in a path, a parameter, a header or a body. Two dates are always there:
        ProcessedTo, when the last good run started, and CurrentTime. Add a date of your own if the API wants
        one of them written another way.
      </Hint>
      {variables.length === 0 && <Text size="sm">This source has no variables of its own.</Text>}
      {variables.map((variable, index) => (
        <VariableCard
          key={variable.id}
          value={variable}
          path={[...path, index]}
          onChange={(next) => onChange(replaced(variables, next))}
          onRemove={() => onChange(without(variables, variable))}
        />
      ))}
      <AddButton onClick={add}>Add a variable</AddButton>
    </Stack>
  );
}
