import { Badge, Box, Button, Divider, Group, Paper, Stack, Text, Title } from '@mantine/core';
import { IconClock, IconDatabase, IconFileSpreadsheet, IconFolder, IconTable } from '@tabler/icons-react';
import { type ReactNode, useEffect, useRef } from 'react';
import { isHeldUp, type Job } from '../../../core/contract/jobs.ts';
import { describeSchedule } from '../../../core/contract/schedule.ts';
import { listed } from '../../../core/contract/words.ts';
import { AccountBadge } from '../../connections/account/account-badge.tsx';
import { DropZone } from '../../home/drop-zone.tsx';
import { describeCondition } from '../../import/wizard/filter/condition-wording.ts';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { announceFailure, Failure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Hint } from '../../ui/text.tsx';
import { moment } from '../../ui/wording/times.ts';
import { describeInput, lacksSecret } from '../job-wording.ts';
import { JobMenu } from './job-menu.tsx';
import { LastRun } from './last-run.tsx';
import { useRunJob } from './use-run-job.tsx';

const INPUT_ICONS = {
  dropped: IconFileSpreadsheet,
  file: IconFileSpreadsheet,
  folder: IconFolder,
  table: IconTable,
  source: IconDatabase,
};

function Fact({ Icon, children }: { Icon: typeof IconClock; children: ReactNode }) {
  return (
    <Group gap={6} wrap="nowrap" align="flex-start" c="dimmed" mt={3}>
      <Icon size={15} style={{ flex: 'none', marginTop: 2 }} aria-hidden />
      <Text size="sm">{children}</Text>
    </Group>
  );
}

interface JobCardProps {
  job: Job;
  isWanted: boolean;
  onFiles(files: File[]): void;
}

export function JobCard({ job, isWanted, onFiles }: JobCardProps) {
  const { id, name, input, conditions, schedule, nextRunAt, lastRun, missing, isPaused } = job;
  const go = useGo();
  const sources = useCall('sources.list', {}).data;
  const { account, canStart, isRunning, start, feedback } = useRunJob(job);
  const open = useAction('jobs.open');
  const look = {
    isPending: open.isPending,
    start: () => open.mutate({ id }, { onSuccess: (draft) => go({ screen: 'wizard', id: draft.id }) }),
  };
  const pause = useAction('jobs.setPaused', { onError: announceFailure });
  const setPaused = (paused: boolean) => pause.mutate({ id, isPaused: paused });
  const card = useRef<HTMLElement>(null);
  useEffect(() => {
    if (isWanted) card.current?.scrollIntoView({ block: 'nearest' });
  }, [isWanted]);
  const isDropped = input.kind === 'dropped';
  const edit = () => go({ screen: 'job', id });

  return (
    <Paper
      component="section"
      ref={card}
      aria-label={name}
      p="md"
      pb="sm"
      style={{ overflowWrap: 'anywhere' }}
    >
      <Stack gap="xs">
        <Group gap="xs" wrap="nowrap" align="flex-start">
          <Box flex={1} miw={0}>
            <Group gap="xs" mb={6}>
              <Title order={3}>{name}</Title>
              {input.kind !== 'source' && account && <AccountBadge account={account} />}
              {isPaused && <Badge color="gray">Paused</Badge>}
            </Group>
            <Fact Icon={INPUT_ICONS[input.kind]}>
              {describeInput(input, sources)}
              {conditions.length > 0 && `, where ${listed(conditions.map(describeCondition))}`}
            </Fact>
            {(schedule || !isDropped) && (
              <Fact Icon={IconClock}>
                {schedule ? describeSchedule(schedule) : 'Not scheduled'}
                {nextRunAt &&
                  !(lastRun?.retryAt && (lastRun.status === 'waiting' || isHeldUp(lastRun))) &&
                  `. Next ${isDropped ? 'file due' : 'run'}: ${moment(nextRunAt)}`}
                {isPaused && !isDropped && '. While it is paused, it runs only if you press Run now'}
              </Fact>
            )}
          </Box>
          {isDropped ? (
            <Box w={190} flex="none">
              <DropZone label={`Next file for ${name}`} onFiles={onFiles}>
                <Text size="sm" ta="center">
                  Drop or choose this job’s next file
                </Text>
              </DropZone>
            </Box>
          ) : (
            <Button
              size="xs"
              variant="light"
              color={account?.practice === false ? 'orange' : undefined}
              disabled={!canStart}
              loading={isRunning}
              onClick={() => start({})}
            >
              Run now
            </Button>
          )}
          {isPaused && <SmallButton onClick={() => setPaused(false)}>Resume</SmallButton>}
          <SmallButton onClick={edit}>Edit</SmallButton>
          <JobMenu job={job} onLook={look.start} onPause={() => setPaused(true)} />
        </Group>
        {lastRun?.status !== 'waiting' && missing.length === 0 && <Divider color="var(--line)" />}
        {missing.length > 0 && !isDropped && (
          <Notice
            tone="warning"
            title="This job cannot run yet"
            actions={<SmallButton onClick={edit}>Finish setting it up</SmallButton>}
          >
            {missing.join(' ')}
          </Notice>
        )}
        {job.warning && !lacksSecret(lastRun) && <Notice tone="warning">{job.warning}</Notice>}
        {lastRun && (lastRun.status !== 'waiting' || missing.length === 0) && (
          <LastRun
            job={job}
            run={lastRun}
            look={look}
            onRun={canStart && !isRunning && !isDropped ? start : undefined}
          />
        )}
        {!lastRun && missing.length === 0 && <Hint>Not run yet</Hint>}
        {open.isPending && <Hint role="status">Opening its rows. Nothing is being sent…</Hint>}
        <Failure error={open.error} />
        {feedback}
      </Stack>
    </Paper>
  );
}
