import { Button, Group, Select, Stack, Text } from '@mantine/core';
import type { Field } from '../../../../core/contract/fields.ts';
import { FINDERS, finderOf, requiredIn, withFinder } from '../../../../core/contract/mapping.ts';
import { useAction } from '../../../shell/engine/calls.ts';
import { useConnection } from '../../../shell/engine/use-connection.ts';
import { SmallButton } from '../../../ui/buttons.tsx';
import { announceFailure } from '../../../ui/failure.tsx';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';
import { useIsChoosing } from '../use-choose.ts';
import { columnOptions } from './column-names.ts';
import { labelOf, missingFields, replacing, withUse } from './column-uses.ts';
import { fixedField } from './fixed-values.tsx';

/** The fields without which nothing can be sent, each with the quickest way to give it. */
export function StillNeeded({ draft, choose }: StepProps) {
  const isMaster = useConnection(draft.connectionId)?.key === 'master';
  const needsPlace =
    isMaster && draft.operation !== 'update' && missingFields(draft, ['location', 'branch']).length === 2;
  const needed = missingFields(draft, [
    ...requiredIn(draft.mapping, draft.operation === 'update'),
    ...(needsPlace ? (['location'] as const) : []),
  ]);
  if (needed.length === 0) return null;

  const give = (field: Field, picked: string) =>
    choose(
      picked === 'fixed'
        ? { mapping: replacing(draft.mapping, [fixedField(field)]) }
        : withUse(draft, Number(picked), field),
    );
  // Carers who are there already have a location.
  const isOnlyForNew = needed.length === 1 && needsPlace && draft.operation === 'upsert';
  return (
    <Notice
      tone={isOnlyForNew ? 'info' : 'warning'}
      title={isOnlyForNew ? 'Needed for any new carer' : 'Still needed'}
    >
      <Group gap="xs" mt={4}>
        {needed.map((field) => (
          <Select
            key={field}
            size="xs"
            w={170}
            label={`Column for ${labelOf(field)}`}
            placeholder="Choose a column"
            maxDropdownHeight={300}
            comboboxProps={{ keepMounted: false, width: 240, position: 'bottom-start' }}
            data={[
              ...(field === 'location' ? [{ value: 'fixed', label: 'The same value for everyone…' }] : []),
              ...columnOptions(draft),
            ]}
            value={null}
            onChange={(picked) => picked && give(field, picked)}
          />
        ))}
      </Group>
    </Notice>
  );
}

/** An update with no staff IDs can go by something else that only one carer has. */
export function FinderChoice({ draft: { mapping, operation }, choose }: StepProps) {
  const usable = FINDERS.filter((one) => one === 'external_id' || mapping.some(({ field }) => field === one));
  if (operation !== 'update' || usable.length < 2) return null;
  return (
    <Select
      size="xs"
      w={170}
      label="Find each carer by"
      data={usable.map((field) => ({ value: field, label: labelOf(field) }))}
      value={finderOf(mapping)}
      onChange={(field) => field && choose({ mapping: withFinder(mapping, field) })}
    />
  );
}

export function TidyOffers({ draft, choose }: StepProps) {
  // Each offer is a whole mapping, so one that was worked out before the last choice would undo that choice.
  const isChoosing = useIsChoosing(draft.id);
  if (draft.offers.length === 0) return null;
  return (
    <Notice tone="info">
      <Stack gap={4}>
        {draft.offers.map(({ message, action, mapping }) => (
          <Group key={message} gap="xs" justify="space-between">
            <Text inherit flex="1 1 260px">
              {message}
            </Text>
            <Button size="compact-xs" disabled={isChoosing} onClick={() => choose({ mapping })}>
              {action}
            </Button>
          </Group>
        ))}
      </Stack>
    </Notice>
  );
}

export function EditsQuestion({ draft: { id, questions } }: StepProps) {
  const question = questions.find(({ kind }) => kind === 'edits');
  const settle = useAction('imports.settleEdits', { queue: id, onError: announceFailure });
  if (!question) return null;
  const actions = (
    <>
      <SmallButton onClick={() => settle.mutate({ id, keep: false })}>Use the file’s values</SmallButton>
      <Button size="xs" onClick={() => settle.mutate({ id, keep: true })}>
        Keep my changes
      </Button>
    </>
  );
  return (
    <Notice tone="warning" actions={actions}>
      {question.message}
    </Notice>
  );
}
