import { Button, Modal, Select, Stack, Text } from '@mantine/core';
import { useState } from 'react';
import { CHANGEABLE_FIELDS } from '../../../core/contract/directory.ts';
import { type AccountLists, archivedStatuses, FIELDS } from '../../../core/contract/fields.ts';
import { counted } from '../../../core/contract/words.ts';
import { ChangeDialog } from '../../import/sending/send-dialog.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { DialogFooter } from '../../ui/dialog-footer.tsx';
import { Failure } from '../../ui/failure.tsx';
import { useDialog } from '../../ui/use-dialog.ts';

interface ChangeProps {
  connectionId: string;
  lists: AccountLists;
  selected: ReadonlySet<number>;
}

const KINDS = [...CHANGEABLE_FIELDS, 'archive'] as const;

function ChooseChange({ connectionId, lists, selected, onClose }: ChangeProps & { onClose(): void }) {
  const [kind, setKind] = useState<(typeof KINDS)[number]>('area');
  const [to, setTo] = useState<string | null>(null);
  const change = useAction('carers.change');
  const field = kind === 'archive' ? 'status' : kind;
  const entries = kind === 'archive' ? archivedStatuses(lists) : (lists[field] ?? []);
  if (change.data) return <ChangeDialog opened={change.data} onClose={onClose} />;
  return (
    <Modal opened title={`Change ${counted(selected.size, 'carer')}`} onClose={onClose}>
      <Stack gap="sm">
        <Select
          label="What to change"
          data={KINDS.map((one) => ({
            value: one,
            label: one === 'archive' ? 'Archive them' : FIELDS[one].label,
          }))}
          value={kind}
          onChange={(picked) => {
            setKind(picked ?? kind);
            setTo(null);
          }}
        />
        <Select
          key={kind}
          label={kind === 'archive' ? 'Status to give them' : 'Change it to'}
          searchable
          error={entries.length === 0 && 'Muster has not been given this list. Refresh, then try again.'}
          data={entries.map(({ id, name }) => ({ value: String(id), label: name }))}
          value={to}
          onChange={setTo}
        />
        <Text size="sm" c="dimmed">
          You will see each change before anything is sent, and the run can be undone.
        </Text>
        <Failure error={change.error} />
        <DialogFooter onCancel={onClose}>
          <Button
            disabled={to === null}
            loading={change.isPending}
            onClick={() => change.mutate({ connectionId, carers: [...selected], field, to: Number(to) })}
          >
            Review the changes
          </Button>
        </DialogFooter>
      </Stack>
    </Modal>
  );
}

export function ChangeSelected(props: ChangeProps) {
  const dialog = useDialog();
  return (
    <>
      <Button
        size="xs"
        variant="default"
        disabled={props.selected.size === 0}
        onClick={() => dialog.open(true)}
      >
        Change selected…
      </Button>
      {dialog.subject && <ChooseChange {...props} onClose={dialog.close} />}
    </>
  );
}
