import { Autocomplete, Box, SimpleGrid, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useState } from 'react';
import type { CarerDetails } from '../../../core/contract/directory.ts';
import {
  type ByField,
  FIELDS,
  type Field,
  fieldEntries,
  TEMPLATE_FIELDS,
} from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { issuesOf, messageOf } from '../../import/row-editor/issues.ts';
import { ChangeDialog } from '../../import/sending/send-dialog.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { Failure } from '../../ui/failure.tsx';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';
import { isSensitive } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { shownValue } from '../../ui/wording/values.ts';

const TYPING_PAUSE_MS = 400;
const EDITABLE_FIELDS = TEMPLATE_FIELDS.filter((field) => field !== 'external_id');
const CANNOT_EMPTY = 'Muster cannot empty a field. Do that in OneTouch itself.';

interface EditDialogProps {
  details: CarerDetails;
  connectionId: string;
  opened: Import;
  onClose(): void;
}

/** A box for each of a carer's values. What is typed is checked at each pause, and listed above the Send button. */
export function EditDialog({ details: { carer, texts }, connectionId, opened, onClose }: EditDialogProps) {
  const { id } = opened;
  const [edits, setEdits] = useState<ByField<string>>({});
  const { revealed, revealSwitch } = useReveal();
  const lists = useCall('carers.lists', { account: connectionId }).data ?? {};
  const row = useCall('imports.rows', { id, filter: {}, offset: 0, limit: 1 }).data?.rows[0];
  const change = useAction('carers.change', { queue: id });
  const [isTyping, setTyping] = useState(false);
  const check = useDebouncedCallback((latest: ByField<string>) => {
    const typed = Object.fromEntries(fieldEntries(latest).filter(([, text]) => text.trim()));
    change.mutate({ connectionId, carer, typed, importId: id });
    setTyping(false);
  }, TYPING_PAUSE_MS);
  const savedText = (field: Field) => shownValue(field, texts[field] ?? '', true);

  function edit(field: Field, text: string) {
    const { [field]: _, ...others } = edits;
    const latest =
      text.trim() === savedText(field) && !text.endsWith(' ') ? others : { ...others, [field]: text };
    setEdits(latest);
    setTyping(true);
    check(latest);
  }

  function problemAt(field: Field | null): string | undefined {
    if (field && edits[field]?.trim() === '') return CANNOT_EMPTY;
    const error = issuesOf(row).find((issue) => issue.field === field && issue.severity === 'error');
    return row && error && messageOf(error, row, revealed);
  }

  function waitsFor(): string | undefined {
    if (Object.keys(edits).length === 0) return 'Change a value above. Only what you change is sent.';
    if (isTyping || change.isPending) return 'Checking what you typed…';
    if (change.error) return 'What you typed could not be checked.';
    if (EDITABLE_FIELDS.some(problemAt)) return 'Put right what is marked above.';
    return change.data?.mappingProblems[0] ?? problemAt(null);
  }

  function box(field: Field) {
    const isHidden = isSensitive(field) && !revealed;
    const warning = row?.warnings.find((issue) => issue.field === field);
    const shared = {
      size: 'xs',
      label: FIELDS[field].label,
      value: edits[field] ?? savedText(field),
      placeholder: field in texts ? undefined : 'Not known',
      error: problemAt(field),
      description: row && warning && messageOf({ ...warning, severity: 'warning' }, row, revealed),
      inputWrapperOrder: BELOW_THE_BOX,
    };
    if (FIELDS[field].kind === 'list') {
      const names = [...new Set(lists[field]?.map(({ name }) => name))];
      // The box starts with a whole name in it, which would otherwise be the only one on offer.
      const filter = field in edits ? undefined : () => names.map((value) => ({ value, label: value }));
      return (
        <Autocomplete
          key={field}
          {...shared}
          data={names}
          filter={filter}
          onChange={(text) => edit(field, text)}
        />
      );
    }
    return (
      <TextInput
        key={field}
        {...shared}
        type={isHidden ? 'password' : 'text'}
        autoComplete="off"
        onChange={(event) => edit(field, event.currentTarget.value)}
      />
    );
  }

  return (
    <ChangeDialog
      title={`Edit ${texts.firstname ?? ''} ${texts.lastname ?? ''}`}
      opened={opened}
      waitsFor={waitsFor()}
      revealed={revealed}
      onClose={onClose}
    >
      {revealSwitch}
      <Box mah="38vh" p={2} style={{ overflowY: 'auto' }}>
        <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="xs" verticalSpacing={4}>
          {EDITABLE_FIELDS.map(box)}
        </SimpleGrid>
      </Box>
      <Failure error={change.error} />
    </ChangeDialog>
  );
}
