import { Button, Checkbox, Group, Loader, Text } from '@mantine/core';
import { IconArchive } from '@tabler/icons-react';
import { useIsMutating } from '@tanstack/react-query';
import { useCall } from '../engine/calls.ts';
import { Failure } from '../feedback/failure.tsx';
import { useDialog } from '../feedback/use-dialog.ts';
import type { StepProps } from '../wizard/step.tsx';
import { figure } from '../wording/figures.ts';
import { LeaversDialog } from './leavers-dialog.tsx';

/** Finds the carers who may have left. `archives` counts those already chosen to be archived. */
export function Leavers({ draft, choose, archives }: StepProps & { archives: number }) {
  const query = useCall('imports.leavers', { id: draft.id });
  const isChoosing = useIsMutating({ mutationKey: ['imports.choose', draft.id] }) > 0;
  const dialog = useDialog();
  const leavers = query.data ?? [];

  function findings() {
    if (query.error) return <Failure error={query.error} onRetry={() => void query.refetch()} />;
    if (leavers.length > 0) {
      return (
        <Button
          size="compact-sm"
          fz="xs"
          variant="light"
          color={archives > 0 ? undefined : 'orange'}
          leftSection={<IconArchive size={14} aria-hidden />}
          onClick={() => dialog.open(true)}
        >
          {archives > 0 ? `${figure(archives)} to archive…` : `${figure(leavers.length)} may have left…`}
        </Button>
      );
    }
    if (!draft.isCompleteList) return null;
    if (isChoosing || query.isFetching)
      return <Loader size="xs" role="status" aria-label="Looking for leavers" />;
    return (
      <Text role="status" size="sm" c="dimmed">
        No leavers found
      </Text>
    );
  }

  return (
    <Group gap="sm" wrap="nowrap" mih={26}>
      {findings()}
      <Checkbox
        size="xs"
        label="This is the complete staff list"
        checked={draft.isCompleteList}
        onChange={(event) => choose({ isCompleteList: event.currentTarget.checked })}
      />
      {dialog.subject && (
        <LeaversDialog draft={draft} choose={choose} leavers={leavers} onClose={dialog.close} />
      )}
    </Group>
  );
}
