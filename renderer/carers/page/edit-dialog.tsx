import { Autocomplete, Box, SimpleGrid, TextInput } from '@mantine/core';
import { useDebouncedCallback } from '@mantine/hooks';
import { useMutation } from '@tanstack/react-query';
import { useState } from 'react';
import type { CarerDetails } from '../../../core/contract/directory.ts';
import {
  type ByField,
  FIELDS,
  type Field,
  fieldEntries,
  OTHER_HALF,
  TEMPLATE_FIELDS,
} from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { listed } from '../../../core/contract/words.ts';
import { issuesOf, messageOf } from '../../import/row-editor/issues.ts';
import { ChangeDialog } from '../../import/sending/send-dialog.tsx';
import { ask, useAction, useCall } from '../../shell/engine/calls.ts';
import { announceFailure, Failure } from '../../ui/failure.tsx';
import { BELOW_THE_BOX } from '../../ui/input-order.ts';
import { isSensitive } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { shownValue } from '../../ui/wording/values.ts';

const TYPING_PAUSE_MS = 400;
const EDITABLE_FIELDS = TEMPLATE_FIELDS.filter((field) => field !== 'external_id');
const CANNOT_EMPTY = 'Muster cannot empty a field. Do that in OneTouch itself.';
const BOTH_HALVES = 'Type both the sort code and the account number, even if one has not changed.';

interface EditDialogProps {
  details: CarerDetails;
  connectionId: string;
  opened: Import;
  onClose(): void;
}

/** A box for each of a carer's values. What is typed is checked at each pause, and listed above the Send button. */
function EditDialog({ details: { carer, texts }, connectionId, opened, onClose }: EditDialogProps) {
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
  const isOtherHalfTyped = (field: Field) => (OTHER_HALF[field] ?? '') in edits;
  const isMissingHalf = (field: Field) => isOtherHalfTyped(field) && !(field in edits);

  function edit(field: Field, text: string) {
    const { [field]: _, ...others } = edits;
    const isAsSaved = text.trim() === savedText(field) && !text.endsWith(' ');
    const latest = isAsSaved && !isOtherHalfTyped(field) ? others : { ...others, [field]: text };
    setEdits(latest);
    setTyping(true);
    check(latest);
  }

  function problemAt(field: Field | null): string | undefined {
    if (field && edits[field]?.trim() === '') return CANNOT_EMPTY;
    if (field && isMissingHalf(field)) return 'Type this too.';
    const error = issuesOf(row).find((issue) => issue.field === field && issue.severity === 'error');
    return row && error && messageOf(error, row, revealed);
  }

  function waitsFor(): string | undefined {
    if (Object.keys(edits).length === 0) return 'Change a value above. Only what you change is sent.';
    if (isTyping || change.isPending) return 'Checking what you typed…';
    if (change.error) return 'What you typed could not be checked.';
    if (EDITABLE_FIELDS.some(isMissingHalf)) return BOTH_HALVES;
    const marked = EDITABLE_FIELDS.filter(problemAt).map((field) => FIELDS[field].label);
    if (marked.length > 0) return `Put right what is marked above: ${listed(marked)}.`;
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

/** Opens Edit for a carer, from their page or from the list. `dialog` must be on screen. */
export function useEdit(connectionId: string) {
  const { subject, open, close } = useDialog<Omit<EditDialogProps, 'onClose'>>();
  const { mutate, isPending } = useMutation({
    mutationFn: async (carer: number) => ({
      connectionId,
      details: await ask('carers.details', { carer }),
      opened: await ask('carers.change', { connectionId, carer, typed: {} }),
    }),
    onSuccess: open,
    onError: announceFailure,
  });
  return { start: mutate, isPending, dialog: subject && <EditDialog {...subject} onClose={close} /> };
}
