import { Anchor, Group, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import type { Source } from '../../../core/contract/sources.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { DayInput, readDay } from '../../ui/day-input.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Hint } from '../../ui/text.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { moment } from '../../ui/wording/times.ts';

const CLOCK_TIME = /^([01]?\d|2[0-3])[:.]([0-5]\d)$/;

function ProcessedToForm({ source: { id, processedTo }, onClose }: { source: Source; onClose(): void }) {
  const now = processedTo ? new Date(processedTo) : null;
  const [typedDay, setDay] = useState(now?.toLocaleDateString('en-GB') ?? '');
  const [typedTime, setTime] = useState(now?.toLocaleTimeString('en-GB', { timeStyle: 'short' }) ?? '00:00');
  const change = useAction('sources.setProcessedTo');
  const set = (to: string | null) => change.mutate({ id, processedTo: to }, { onSuccess: onClose });
  const day = readDay(typedDay);
  const [, hour, minute] = CLOCK_TIME.exec(typedTime.trim()) ?? [];
  const chosen = day && hour && new Date(`${day}T${hour.padStart(2, '0')}:${minute}`).toISOString();
  return (
    <FormDialog
      title="Change Processed To"
      action={change}
      isReady={Boolean(chosen)}
      onSubmit={() => chosen && set(chosen)}
      onClose={onClose}
    >
      <Text size="sm">
        The next run asks for what has changed since this time. Move it back to fetch changes again, or clear
        it to make the next run a full one.
      </Text>
      <Group gap="sm" align="flex-start">
        <DayInput label="Date" value={typedDay} onChange={setDay} />
        <TextInput
          size="xs"
          w={140}
          label="Time"
          value={typedTime}
          error={!hour && 'Type it as 14:30'}
          onChange={(event) => setTime(event.currentTarget.value)}
        />
        <SmallButton mt={24} disabled={!processedTo} onClick={() => set(null)}>
          Clear it
        </SmallButton>
      </Group>
    </FormDialog>
  );
}

export function ProcessedTo({ source }: { source: Source }) {
  const form = useDialog();
  return (
    <Group gap="xs" wrap="nowrap">
      <Hint>Processed To: {source.processedTo ? moment(source.processedTo) : 'not set'}</Hint>
      <Anchor component="button" size="sm" aria-label="Change Processed To" onClick={() => form.open(true)}>
        Change
      </Anchor>
      {form.subject && <ProcessedToForm source={source} onClose={form.close} />}
    </Group>
  );
}
