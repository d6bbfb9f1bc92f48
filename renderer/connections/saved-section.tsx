import { Box, Button, Group, Paper, Stack } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Fragment } from 'react';
import { useAction } from '../shell/engine/calls.ts';
import { DialogButton, SmallButton } from '../ui/buttons.tsx';
import { Confirm } from '../ui/form-dialog.tsx';
import { Loaded } from '../ui/loaded.tsx';
import { SectionHeading } from '../ui/screen.tsx';
import { Hint, Lines } from '../ui/text.tsx';
import { useDialog } from '../ui/use-dialog.ts';

interface SavedSectionProps<Item> {
  title: string;
  hint: string;
  addLabel: string;
  query: UseQueryResult<Item[]>;
  /** Shown while there are none. */
  whenNone: string;
  card(item: Item, edit: () => void): ReactNode;
  /** With no item, the form adds one. */
  form(item: Item | undefined, close: () => void): ReactNode;
}

/** A part of Connections that lists the places of one kind. */
export function SavedSection<Item extends { id: string }>(props: SavedSectionProps<Item>) {
  const { title, hint, addLabel, query, whenNone, card, form } = props;
  const dialog = useDialog<string>();
  const edited = query.data?.find(({ id }) => id === dialog.subject);
  return (
    <Stack gap="sm" mt="lg">
      <SectionHeading title={title} hint={hint} addLabel={addLabel} onAdd={() => dialog.open('new')} />
      <Loaded query={query}>
        {(items) =>
          items.map((item) => <Fragment key={item.id}>{card(item, () => dialog.open(item.id))}</Fragment>)
        }
      </Loaded>
      {query.data?.length === 0 && <Hint>{whenNone}</Hint>}
      {dialog.subject && form(edited, dialog.close)}
    </Stack>
  );
}

interface SavedCardProps {
  id: string;
  name: string;
  heading: ReactNode;
  facts: string[];
  test: { isPending: boolean; mutate(input: { id: string }): void; reset(): void };
  onEdit?(): void;
  /** The last button, which removes or resets it. */
  removal: ReactNode;
  children: ReactNode;
}

export function SavedCard({ id, name, heading, facts, test, onEdit, removal, children }: SavedCardProps) {
  function edit() {
    // A report on the old settings would pass for one on the new.
    test.reset();
    onEdit?.();
  }
  return (
    <Paper component="section" aria-label={name} p="md">
      <Stack gap="sm">
        <Group gap="xs" wrap="nowrap">
          <Box flex={1} miw={0} style={{ overflowWrap: 'anywhere' }}>
            <Group gap="xs" mb={4} fw={600}>
              {heading}
            </Group>
            <Hint component="div">
              <Lines>{facts}</Lines>
            </Hint>
          </Box>
          <Button size="xs" variant="light" loading={test.isPending} onClick={() => test.mutate({ id })}>
            Test
          </Button>
          {onEdit && <SmallButton onClick={edit}>Edit</SmallButton>}
          {removal}
        </Group>
        {children}
      </Stack>
    </Paper>
  );
}

interface RemoveSavedProps {
  call: 'connections.remove' | 'destinations.remove' | 'channels.remove';
  saved: { id: string; name: string };
  /** What removing it means. */
  children: ReactNode;
}

export function RemoveSaved({ call, saved: { id, name }, children }: RemoveSavedProps) {
  const remove = useAction(call);
  return (
    <DialogButton label="Remove">
      {(close) => (
        <Confirm
          title={`Remove ${name}?`}
          submitLabel="Remove"
          action={remove}
          onSubmit={() => remove.mutate({ id })}
          onClose={close}
        >
          {children}
        </Confirm>
      )}
    </DialogButton>
  );
}
