import { Button, Group, Select, Stack, TextInput } from '@mantine/core';
import { type SyntheticEvent, useState } from 'react';
import type { MappedField, TidyStep } from '../../../../core/contract/mapping.ts';
import { RemovablePill, SmallButton } from '../../../ui/buttons.tsx';
import { mask } from '../../../ui/mask.ts';
import { SmallHint } from '../../../ui/text.tsx';
import { BeforeAfter } from '../../row-editor/before-after.tsx';
import { ToolPopover } from '../../row-editor/tool-popover.tsx';
import { labelOf } from './column-uses.ts';

type Kind = TidyStep['kind'];

const KINDS: Record<Kind, { label: string; asks: string[] }> = {
  properCase: { label: 'Proper case', asks: [] },
  upperCase: { label: 'Capitals', asks: [] },
  prefix: { label: 'Add a prefix', asks: ['Prefix'] },
  pad: { label: 'Pad with zeros', asks: ['Number of digits'] },
  replace: { label: 'Replace text', asks: ['Find', 'Replace with'] },
  firstPhone: { label: 'First phone number', asks: [] },
  secondPhone: { label: 'Second phone number', asks: [] },
};

function stepInWords(step: TidyStep): string {
  if (step.kind === 'prefix') return `Prefix “${step.text}”`;
  if (step.kind === 'pad') return `Zeros to make ${step.length} digits`;
  return step.kind === 'replace' ? `“${step.find}” becomes “${step.replaceWith}”` : KINDS[step.kind].label;
}

/** Null until it has all that it needs. */
function stepOf(kind: Kind, [first = '', second = '']: string[]): TidyStep | null {
  if (kind === 'prefix') return first.trim() ? { kind, text: first.trimStart() } : null;
  if (kind === 'pad') return /^([1-9]|[1-3]\d|40)$/.test(first) ? { kind, length: Number(first) } : null;
  if (kind === 'replace') return first ? { kind, find: first, replaceWith: second } : null;
  return { kind };
}

interface TidyProps {
  mapped: MappedField;
  samples: { before: string; after: string }[];
  isMasked: boolean;
  onChange(mapped: MappedField): void;
}

function TidyForm({ mapped, samples, isMasked, onChange, onDone }: TidyProps & { onDone(): void }) {
  const { tidy = [] } = mapped;
  const [kind, setKind] = useState<Kind>(mapped.field === 'external_id' ? 'prefix' : 'properCase');
  const [answers, setAnswers] = useState(['', '']);
  const step = stepOf(kind, answers);
  const setSteps = (steps: TidyStep[]) => onChange({ ...mapped, tidy: steps.length > 0 ? steps : undefined });

  function add(event: SyntheticEvent) {
    event.preventDefault();
    if (step) setSteps([...tidy, step]);
    setAnswers(['', '']);
  }

  /** What has been typed is meant, whether or not its own button was pressed. */
  function finish() {
    if (step && KINDS[kind].asks.length > 0) setSteps([...tidy, step]);
    onDone();
  }

  return (
    <Stack component="form" gap="xs" onSubmit={add}>
      <Select
        size="xs"
        label={tidy.length > 0 ? 'Another step' : 'Step'}
        comboboxProps={{ withinPortal: false }}
        data={Object.entries(KINDS).map(([value, { label }]) => ({ value, label }))}
        value={kind}
        onChange={(picked) => picked && setKind(picked as Kind)}
      />
      {KINDS[kind].asks.map((label, index) => (
        <TextInput
          key={label}
          size="xs"
          label={label}
          value={answers[index]}
          onChange={(event) => setAnswers(answers.with(index, event.currentTarget.value))}
        />
      ))}
      {tidy.length > 0 && (
        <>
          <Group gap={4}>
            {[...tidy.entries()].map(([place, one]) => (
              <RemovablePill
                key={place}
                removeLabel={`Remove ${stepInWords(one)}`}
                onRemove={() => setSteps(tidy.toSpliced(place, 1))}
              >
                {place + 1}. {stepInWords(one)}
              </RemovablePill>
            ))}
          </Group>
          <BeforeAfter
            pairs={samples.map(({ before, after }) =>
              isMasked ? { before: mask(before), after: mask(after) } : { before, after },
            )}
          />
        </>
      )}
      <SmallHint>Steps are made in order, and again for the next file like this one.</SmallHint>
      <Group gap="xs" justify="flex-end">
        <SmallButton onClick={finish}>Done</SmallButton>
        <Button size="xs" type="submit" disabled={!step}>
          Add this step
        </Button>
      </Group>
    </Stack>
  );
}

export function TidyButton(props: TidyProps) {
  const { field, tidy = [] } = props.mapped;
  const [only, another] = tidy;
  return (
    <ToolPopover
      label={another ? `${tidy.length} steps` : only ? stepInWords(only) : 'Tidy…'}
      aria-label={[`Tidy ${labelOf(field)}`, ...tidy.map(stepInWords)].join(': ')}
      size="compact-xs"
      maw={150}
      variant={only ? 'light' : 'subtle'}
    >
      {(close) => <TidyForm {...props} onDone={close} />}
    </ToolPopover>
  );
}
