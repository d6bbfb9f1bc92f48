import { Button, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { IconPlayerStop } from '@tabler/icons-react';
import type { Run } from '../../core/contract/runs.ts';
import { useAction } from '../engine/calls.ts';
import { Failure } from '../feedback/failure.tsx';
import { ScreenBody, ScreenFooter } from '../layout/screen.tsx';
import { roughly } from '../wording/times.ts';
import { OutcomeTable } from './outcome-table.tsx';
import { ProgressBar, rowsDoneText } from './progress-bar.tsx';
import { Totals } from './totals.tsx';

function paceText({ progress }: Run): string {
  const { rowsPerSecond = null, secondsLeft = null } = progress ?? {};
  return [
    rowsPerSecond !== null && `${rowsPerSecond.toFixed(1)} rows a second`,
    secondsLeft !== null && `${roughly(secondsLeft)} left`,
  ]
    .filter(Boolean)
    .join(' · ');
}

export function RunProgress({ run }: { run: Run }) {
  const stop = useAction('runs.stop');
  return (
    <>
      <ScreenBody>
        <Paper p="lg">
          <Stack gap="sm">
            <Group justify="space-between">
              <Title order={2}>Sending: {rowsDoneText(run)}</Title>
              <Text size="sm" c="dimmed">
                {paceText(run)}
              </Text>
            </Group>
            <ProgressBar run={run} size="lg" />
            <Text size="sm" c="dimmed" role="status">
              {run.progress?.activity ?? 'Another copy of Muster is sending this run.'}
            </Text>
            <Totals run={run} />
          </Stack>
        </Paper>
        <Failure error={stop.error} />
        {run.counts.failed > 0 && (
          <>
            <Title order={3}>Rejected so far, to fix when the run ends</Title>
            <OutcomeTable runId={run.id} outcome="failed" />
          </>
        )}
      </ScreenBody>
      <ScreenFooter>
        <Text size="sm" c="dimmed" flex={1}>
          {stop.isPending
            ? 'Finishing the rows already on their way…'
            : 'You can use other screens meanwhile. If you stop, you can carry on later.'}
        </Text>
        <Button
          variant="default"
          leftSection={<IconPlayerStop size={16} aria-hidden />}
          loading={stop.isPending}
          onClick={() => stop.mutate({ id: run.id })}
        >
          Stop
        </Button>
      </ScreenFooter>
    </>
  );
}
