import { Select } from '@mantine/core';
import { useEffect, useEffectEvent, useState } from 'react';
import { CHANGEABLE_FIELDS } from '../../../core/contract/directory.ts';
import {
  type AccountLists,
  activeStatus,
  archivedStatuses,
  FIELDS,
  leaverStatus,
} from '../../../core/contract/fields.ts';
import { counted } from '../../../core/contract/words.ts';
import { ChangeDialog, useChange } from '../../import/sending/send-dialog.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { DialogButton, SmallButton } from '../../ui/buttons.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { Hint } from '../../ui/text.tsx';
import { useRefresh } from './use-refresh.tsx';

interface ChangeProps {
  connectionId: string;
  lists: AccountLists;
  selected: ReadonlySet<number>;
}

const KINDS = [...CHANGEABLE_FIELDS, 'archive'] as const;
type Kind = (typeof KINDS)[number];

interface ChooseChangeProps extends ChangeProps {
  opening?: Kind;
  onClose(): void;
}

function ChooseChange({ connectionId, lists, selected, opening, onClose }: ChooseChangeProps) {
  const entriesFor = (one: Kind) => (one === 'archive' ? archivedStatuses(lists) : (lists[one] ?? []));
  const [kind, setKind] = useState(opening ?? KINDS.find((one) => entriesFor(one).length > 0) ?? 'area');
  const [to, setTo] = useState<string | null>(null);
  const change = useAction('carers.change');
  const field = kind === 'archive' ? 'status' : kind;
  const entries = entriesFor(kind);
  // An import reads only the lists that its file needs.
  const refresh = useRefresh(connectionId);
  const readMissingLists = useEffectEvent(
    () => CHANGEABLE_FIELDS.some((one) => !lists[one]) && refresh.start([]),
  );
  useEffect(() => void readMissingLists(), []);
  if (change.data) return <ChangeDialog opened={change.data} onClose={onClose} />;
  return (
    <FormDialog
      title={`Change ${counted(selected.size, 'carer')}`}
      submitLabel="Review the changes"
      action={change}
      isReady={to !== null}
      onSubmit={() => change.mutate({ connectionId, carers: [...selected], field, to: Number(to) })}
      onClose={onClose}
    >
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
        error={entries.length === 0 && lists[field] && 'OneTouch has nothing to choose from here.'}
        data={entries.map(({ id, name }) => ({ value: String(id), label: name }))}
        value={to}
        onChange={setTo}
      />
      {refresh.feedback}
      <Hint>You will see each change before anything is sent.</Hint>
    </FormDialog>
  );
}

/** Archives a carer or brings them back. It asks which status to give only if the account has no obvious one. */
export function StatusButton({
  connectionId,
  carer,
  isArchived,
}: {
  connectionId: string;
  carer: number;
  isArchived: boolean;
}) {
  const lists = useCall('carers.lists', { account: connectionId }).data;
  const { open, isPending, dialog } = useChange();
  if (!lists) return null;
  const usual = (isArchived ? activeStatus : leaverStatus)(lists);
  const label = isArchived ? 'Bring back' : 'Archive';
  if (!usual)
    return (
      <DialogButton label={label}>
        {(close) => (
          <ChooseChange
            {...{ connectionId, lists }}
            selected={new Set([carer])}
            opening={isArchived ? 'status' : 'archive'}
            onClose={close}
          />
        )}
      </DialogButton>
    );
  return (
    <>
      <SmallButton
        loading={isPending}
        onClick={() => open({ connectionId, carers: [carer], field: 'status', to: usual.id })}
      >
        {label}
      </SmallButton>
      {dialog}
    </>
  );
}

export function ChangeSelected(props: ChangeProps) {
  return (
    <DialogButton label="Change selected…" disabled={props.selected.size === 0}>
      {(close) => <ChooseChange {...props} onClose={close} />}
    </DialogButton>
  );
}
