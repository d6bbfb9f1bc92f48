import { Button } from '@mantine/core';
import type { CarerDetails } from '../../../core/contract/directory.ts';
import type { Import } from '../../../core/contract/imports.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { StatusButton } from '../list/change-selected.tsx';
import { EditDialog } from './edit-dialog.tsx';

export function CarerActions({ details, connectionId }: { details: CarerDetails; connectionId: string }) {
  const { carer, isArchived } = details;
  const dialog = useDialog<Import>();
  const edit = useAction('carers.change', { onDone: dialog.open, onError: announceFailure });
  return (
    <>
      <Button
        size="xs"
        loading={edit.isPending}
        onClick={() => edit.mutate({ connectionId, carer, typed: {} })}
      >
        Edit
      </Button>
      <StatusButton {...{ connectionId, carer, isArchived }} />
      {dialog.subject && (
        <EditDialog
          details={details}
          connectionId={connectionId}
          opened={dialog.subject}
          onClose={dialog.close}
        />
      )}
    </>
  );
}
