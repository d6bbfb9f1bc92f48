import { Group, TextInput } from '@mantine/core';
import { Choice } from '../../ui/choice.tsx';
import type { TerminatorValues } from '../form/source-values.ts';
import { type Part, useFields, useProblemAt } from './fields.ts';

const KINDS: Record<TerminatorValues['kind'], string> = {
  never: 'Only when the pages run out',
  false: 'When a value in the reply is false',
  true: 'When a value in the reply is true',
  null: 'When a value in the reply is null',
  text: 'When a value is a certain text',
  number: 'When a value is a certain number',
  selector: 'When two values in the reply are equal',
};

export function TerminatorFields(part: Part<TerminatorValues>) {
  const { text, field, errorAt } = useFields(part);
  const { kind } = part.value;
  return (
    <>
      <Choice label="Stop" labels={KINDS} {...field('kind')} error={useProblemAt(part.path)} />
      {kind !== 'never' && (
        <Group gap={6} align="flex-start" grow>
          <TextInput label="Value to watch" placeholder="meta.has_more" {...text('selector')} />
          {(kind === 'text' || kind === 'number' || kind === 'selector') && (
            <TextInput
              label={kind === 'selector' ? 'The other value' : 'Stop when it is'}
              {...text('value')}
              error={errorAt('value') ?? errorAt('equalsSelector')}
            />
          )}
        </Group>
      )}
    </>
  );
}
