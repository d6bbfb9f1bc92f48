import { Button, Group, Select, Stack, Text, TextInput } from '@mantine/core';
import { type SyntheticEvent, useState } from 'react';
import { type AccountLists, FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { IssueGroup } from '../../../core/contract/review.ts';
import { counted } from '../../../core/contract/words.ts';
import { SmallButton, TinyButton } from '../../ui/buttons.tsx';
import { isSensitive } from '../../ui/mask.ts';
import classes from './row-editor.module.css';
import { ToolPopover } from './tool-popover.tsx';
import type { RowChanges } from './use-row-changes.ts';
import { viewOf } from './view.ts';

interface OneValueFormProps {
  field: Field;
  rows: number;
  lists: AccountLists;
  revealed: boolean;
  onSet(text: string): void;
}

function OneValueForm({ field, rows, lists, revealed, onSet }: OneValueFormProps) {
  const [text, setText] = useState('');
  const names = lists[field]?.map(({ name }) => name);
  const label = `${FIELDS[field].label} for ${counted(rows, 'row')}`;

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    onSet(text);
  }

  return (
    <Stack component="form" gap="xs" onSubmit={submit}>
      {names ? (
        <Select
          size="xs"
          label={label}
          searchable
          nothingFoundMessage="OneTouch has nothing like that"
          comboboxProps={{ withinPortal: false }}
          data={[...new Set(names)]}
          value={text || null}
          onChange={(name) => setText(name ?? '')}
        />
      ) : (
        <TextInput
          size="xs"
          label={label}
          type={isSensitive(field) && !revealed ? 'password' : 'text'}
          value={text}
          onChange={(event) => setText(event.currentTarget.value)}
        />
      )}
      <Group gap="xs" grow>
        <SmallButton onClick={() => onSet('')}>Make them blank</SmallButton>
        <Button type="submit" size="xs" disabled={text.trim() === ''}>
          Change {counted(rows, 'cell')}
        </Button>
      </Group>
    </Stack>
  );
}

interface GroupBarProps {
  group: IssueGroup;
  fields: Field[];
  lists: AccountLists;
  revealed: boolean;
  changes: RowChanges;
}

/** What can be done at once for all the rows that share a cause. */
export function GroupBar({ group, fields, lists, revealed, changes }: GroupBarProps) {
  const { key, field, rows, acceptable } = group;
  const { filter } = viewOf({ group: key });
  // No two carers can share a staff ID.
  const canShareValue = field !== null && field !== 'external_id' && fields.includes(field);
  return (
    <section className={classes.bar} aria-label="Rows showing">
      <Text size="sm" fw={600} flex={1}>
        {counted(rows, 'row')}
      </Text>
      {canShareValue && (
        <ToolPopover label="Set all to…" size="compact-xs">
          {(close) => (
            <OneValueForm
              field={field}
              rows={rows}
              lists={lists}
              revealed={revealed}
              onSet={(text) => {
                changes.fixGroup(key, { kind: 'text', text });
                close();
              }}
            />
          )}
        </ToolPopover>
      )}
      {acceptable && (
        <TinyButton onClick={() => changes.accept(filter, field)}>Keep all as they are</TinyButton>
      )}
      <TinyButton onClick={() => changes.leaveOut(filter, true)}>Leave these out</TinyButton>
    </section>
  );
}
