import { Group, TextInput } from '@mantine/core';
import { type Pair, replaced, rowId, without } from '../form/rows.ts';
import { AddButton, FieldGroup, RemoveButton } from './controls.tsx';
import { type Part, useFields } from './fields.ts';
import { type Insert, TemplateInput } from './template-input.tsx';

interface PairListProps extends Part<Pair[]> {
  /** What one of them is called, such as "Parameter". */
  noun: string;
  description: string;
  inserts?: Insert[];
}

export function PairList({ noun, description, inserts = [], ...part }: PairListProps) {
  const { value: pairs, onChange } = part;
  const { errorAt } = useFields(part);
  const lower = noun.toLowerCase();
  return (
    <FieldGroup label={`${noun}s`} description={description}>
      {pairs.map((pair, index) => (
        <Group key={pair.id} gap={6} align="flex-start" wrap="nowrap">
          <TextInput
            size="xs"
            flex={2}
            spellCheck={false}
            aria-label={`${noun} ${index + 1} name`}
            placeholder="Name"
            value={pair.name}
            onChange={(event) => onChange(replaced(pairs, { ...pair, name: event.currentTarget.value }))}
          />
          <TemplateInput
            flex={3}
            aria-label={`${noun} ${index + 1} value`}
            placeholder="Value"
            inserts={inserts}
            value={pair.value}
            error={errorAt(pair.name.trim())}
            onChange={(value) => onChange(replaced(pairs, { ...pair, value }))}
          />
          <RemoveButton
            label={`Remove ${lower} ${index + 1}`}
            onClick={() => onChange(without(pairs, pair))}
          />
        </Group>
      ))}
      <AddButton onClick={() => onChange([...pairs, { id: rowId(), name: '', value: '' }])}>
        {`Add ${/^[aeiou]/.test(lower) ? 'an' : 'a'} ${lower}`}
      </AddButton>
    </FieldGroup>
  );
}
