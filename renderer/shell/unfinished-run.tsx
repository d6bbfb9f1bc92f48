import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import type { Run } from '../../core/contract/runs.ts';
import { AccountBadge } from '../account/account-badge.tsx';
import { useAction } from '../engine/calls.ts';
import { Failure } from '../feedback/failure.tsx';
import { ProgressBar, rowsDoneText } from '../run/progress-bar.tsx';
import { asksFirst } from '../run/stop-notice.tsx';
import { useCarryOn } from '../run/use-carry-on.tsx';
import { OPERATION_LABELS } from '../wording/runs.ts';
import { moment } from '../wording/times.ts';

interface UnfinishedRunProps {
  run: Run;
  onOpen(): void;
  onPutAside(): void;
}

export function UnfinishedRun({ run, onOpen, onPutAside }: UnfinishedRunProps) {
  const carryOn = useCarryOn(run, { onGoing: onOpen });
  const putAside = useAction('runs.stop');
  return (
    <Paper component="section" aria-label={`${run.fileName}, ${moment(run.startedAt)}`} p="sm">
      <Stack gap="xs">
        <Group justify="space-between" wrap="nowrap">
          <Text fw={600} truncate>
            {run.fileName}
          </Text>
          <AccountBadge account={run.connection} />
        </Group>
        <ProgressBar run={run} size="sm" />
        <Text size="xs" c="dimmed">
          {OPERATION_LABELS[run.operation]} · {moment(run.startedAt)} · {rowsDoneText(run)} done
        </Text>
        <Text size="sm">{run.stop?.message}</Text>
        {carryOn.feedback}
        <Failure error={putAside.error} />
        <Group gap="xs">
          {run.canCarryOn && !asksFirst(run) && (
            <Button size="xs" loading={carryOn.isPending} onClick={carryOn.start}>
              Carry on
            </Button>
          )}
          <Button size="xs" variant="default" onClick={onOpen}>
            Look at it
          </Button>
          <Button
            size="xs"
            variant="default"
            loading={putAside.isPending}
            onClick={() => putAside.mutate({ id: run.id }, { onSuccess: onPutAside })}
          >
            Put aside
          </Button>
        </Group>
      </Stack>
    </Paper>
  );
}
