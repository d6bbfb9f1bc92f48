import { Group, Paper, Text, TextInput } from '@mantine/core';
import { type SubmitEvent, useState } from 'react';
import type { CarerDetails } from '../../../core/contract/directory.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { RemovablePill, SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';

/** The staff IDs, besides their own, by which a file can refer to a carer. */
export function CarerLinks({ carer, links }: Pick<CarerDetails, 'carer' | 'links'>) {
  const [typed, setTyped] = useState('');
  const link = useAction('carers.link', { onDone: () => setTyped('') });
  const unlink = useAction('carers.unlink', { onError: announceFailure });

  function submit(event: SubmitEvent) {
    event.preventDefault();
    link.mutate({ carer, staffId: typed });
  }

  return (
    <Paper component="section" aria-label="Other staff IDs" p="sm" flex="none">
      <Text size="sm">
        <b>Other staff IDs.</b> A row with a linked staff ID updates this carer, if its other details agree.
      </Text>
      <Group component="form" gap="xs" mt={6} align="flex-start" onSubmit={submit}>
        {links.map((staffId) => (
          <RemovablePill
            key={staffId}
            size="md"
            mt={2}
            removeLabel={`Remove the link to ${staffId}`}
            onRemove={() => unlink.mutate({ carer, staffId })}
          >
            {staffId}
          </RemovablePill>
        ))}
        <TextInput
          size="xs"
          w={200}
          aria-label="Another staff ID"
          placeholder="Another staff ID"
          value={typed}
          error={link.variables?.staffId === typed && link.error?.message}
          onChange={(event) => setTyped(event.currentTarget.value)}
        />
        <SmallButton type="submit" disabled={!typed.trim()} loading={link.isPending}>
          Link it
        </SmallButton>
      </Group>
    </Paper>
  );
}
