import { Button, Checkbox, Group, Select, Stack, Text, TextInput } from '@mantine/core';
import { useDebouncedValue } from '@mantine/hooks';
import { type SyntheticEvent, useState } from 'react';
import { FIELDS, type Field } from '../../../core/contract/fields.ts';
import type { Replacement, RowFilter } from '../../../core/contract/review.ts';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { Failure } from '../../ui/failure.tsx';
import { shownValue } from '../../ui/wording/values.ts';
import { BeforeAfter } from './before-after.tsx';

const TYPING_PAUSE_MS = 200;

type Wanted = Omit<Replacement, 'filter'>;
const NOTHING_YET: Wanted = { find: '', replaceWith: '', field: null, wholeCell: false, matchCase: false };

interface ReplaceFormProps {
  importId: string;
  fields: Field[];
  filter: RowFilter;
  revealed: boolean;
  onReplace(replacement: Replacement): void;
}

export function ReplaceForm({ importId, fields, filter, revealed, onReplace }: ReplaceFormProps) {
  const [wanted, setWanted] = useState(NOTHING_YET);
  const [settled] = useDebouncedValue(wanted, TYPING_PAUSE_MS);
  const query = useCall('imports.previewReplace', { id: importId, filter, ...settled });
  // Replacing waits for the count, so that nobody changes more cells than they were told.
  const count = settled === wanted ? query.data?.total : undefined;
  const pairs = (query.data?.rows ?? []).map(({ field, before, text }) => ({
    before: shownValue(field, before, revealed),
    after: shownValue(field, text, revealed),
  }));
  const change = (changes: Partial<Wanted>) => setWanted({ ...wanted, ...changes });

  function status() {
    if (wanted.find === '' && !(wanted.wholeCell && wanted.field)) return 'Looks in the rows now showing.';
    if (count === undefined) return query.error ? '' : 'Counting…';
    return count === 0 ? 'No cell would change.' : `${counted(count, 'cell')} will change.`;
  }

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    onReplace({ ...wanted, filter });
  }

  return (
    <Stack component="form" gap="xs" onSubmit={submit}>
      <TextInput
        size="xs"
        label="Find"
        placeholder={wanted.wholeCell && wanted.field ? 'Blank cells' : undefined}
        value={wanted.find}
        onChange={(event) => change({ find: event.currentTarget.value })}
      />
      <TextInput
        size="xs"
        label="Replace with"
        value={wanted.replaceWith}
        onChange={(event) => change({ replaceWith: event.currentTarget.value })}
      />
      <Select
        size="xs"
        label="Look in"
        comboboxProps={{ withinPortal: false }}
        data={[
          { value: 'all', label: 'Every column' },
          ...fields.map((field) => ({ value: field, label: FIELDS[field].label })),
        ]}
        value={wanted.field ?? 'all'}
        onChange={(picked) => change({ field: fields.find((field) => field === picked) ?? null })}
      />
      <Group>
        <Checkbox
          size="xs"
          label="Match the whole cell"
          checked={wanted.wholeCell}
          onChange={(event) => change({ wholeCell: event.currentTarget.checked })}
        />
        <Checkbox
          size="xs"
          label="Match case"
          checked={wanted.matchCase}
          onChange={(event) => change({ matchCase: event.currentTarget.checked })}
        />
      </Group>
      {Boolean(count) && <BeforeAfter pairs={pairs} />}
      <Failure error={query.error} onRetry={() => void query.refetch()} />
      <Group justify="space-between" wrap="nowrap" gap="xs">
        <Text role="status" size="xs" c={count ? undefined : 'dimmed'} fw={count ? 600 : undefined}>
          {status()}
        </Text>
        <Button type="submit" size="xs" flex="none" disabled={!count}>
          Replace all
        </Button>
      </Group>
    </Stack>
  );
}
