import { Group, Paper, Stack, Title } from '@mantine/core';
import { IconPlayerPause, IconPlayerStop } from '@tabler/icons-react';
import type { Run } from '../../../core/contract/runs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { PlainButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import { roughly } from '../../ui/wording/times.ts';
import { ProgressBar, rowsDoneText } from './progress-bar.tsx';
import { OutcomeTable } from './row-table.tsx';
import { Totals } from './totals.tsx';

const HALTS = [
  { label: 'Pause', Icon: IconPlayerPause, pause: true },
  { label: 'Stop', Icon: IconPlayerStop, pause: false },
];

function advice({ progress }: Run, isStopping: boolean): string {
  if (!progress) return 'This page keeps itself up to date. To stop the run, go to where it was started.';
  if (isStopping) return 'Finishing the rows already on their way…';
  return 'You can use other screens meanwhile. Pause to finish later, or stop if the rest should not go.';
}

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
              <Title order={2}>{rowsDoneText(run)} done</Title>
              <Hint>{paceText(run)}</Hint>
            </Group>
            <ProgressBar run={run} size="lg" />
            <Hint role="status">
              {run.progress?.activity ??
                'Another copy of Muster, such as the command line, is sending this run.'}
            </Hint>
            <Totals run={run} />
          </Stack>
        </Paper>
        <Failure error={stop.error} />
        {run.counts.failed > 0 && (
          <>
            <Title order={3}>Rows that have not gone in so far</Title>
            {/* No event says when another process has added to the list. */}
            <OutcomeTable key={run.progress ? 'here' : run.counts.failed} runId={run.id} outcome="failed" />
          </>
        )}
      </ScreenBody>
      <ScreenFooter>
        <Hint flex={1}>{advice(run, stop.isPending)}</Hint>
        {run.progress &&
          HALTS.map(({ label, Icon, pause }) => (
            <PlainButton
              key={label}
              leftSection={<Icon size={16} aria-hidden />}
              disabled={stop.isPending}
              loading={stop.isPending && stop.variables.pause === pause}
              onClick={() => stop.mutate({ id: run.id, pause })}
            >
              {label}
            </PlainButton>
          ))}
      </ScreenFooter>
    </>
  );
}
