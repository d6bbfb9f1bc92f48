import { Badge, Button, Group, Loader, Text } from '@mantine/core';
import type { Job, JobRun } from '../../../core/contract/jobs.ts';
import { useAction, useCall } from '../../engine/calls.ts';
import { announceFailure } from '../../feedback/failure.tsx';
import { Notice } from '../../feedback/notice.tsx';
import { useGo } from '../../navigation/place.ts';
import { moment } from '../../wording/times.ts';
import { JOB_LOOKS } from '../job-wording.ts';

const BUTTON = { size: 'xs', variant: 'default', flex: 'none' };

interface LastRunProps {
  job: Job;
  run: JobRun;
  /** Opening the job in the wizard. */
  look: { isPending: boolean; start(): void };
  onGoAhead?(): void;
}

function whenOf({ trigger, startedAt }: JobRun): string {
  return `${moment(startedAt)}, ${trigger === 'schedule' ? 'on schedule' : 'by hand'}`;
}

function WaitingNotice({ job: { id, input }, run, look, onGoAhead }: LastRunProps) {
  const go = useGo();
  const extraction = useCall(
    'extractions.get',
    { id: run.extractionId ?? '' },
    { enabled: run.extractionId !== null },
  ).data;
  // Then the table is an old one, and what needs mending is in Sources.
  const didSourceFail = run.extractionId === null || (extraction && extraction.status !== 'finished');
  const actions =
    'sourceId' in input && (didSourceFail || input.kind === 'source') ? (
      <Button
        {...BUTTON}
        onClick={() => go({ screen: 'source', id: input.sourceId, extraction: extraction?.id })}
      >
        Open the source
      </Button>
    ) : (
      <>
        <Button {...BUTTON} loading={look.isPending} onClick={look.start}>
          Look at it
        </Button>
        {run.hasTooManyChanges ? (
          <Button {...BUTTON} disabled={!onGoAhead} onClick={onGoAhead}>
            Go ahead
          </Button>
        ) : (
          <Button {...BUTTON} onClick={() => go({ screen: 'job', id })}>
            Edit the job
          </Button>
        )}
      </>
    );
  return (
    <Notice tone="warning" title={JOB_LOOKS.waiting.label} actions={actions}>
      {run.summary}
      <Text size="xs" mt={2}>
        {whenOf(run)}.{!run.hasTooManyChanges && ' Once that is put right, press Run now.'}
      </Text>
    </Notice>
  );
}

export function LastRun(props: LastRunProps) {
  const go = useGo();
  const { job, run } = props;
  const { input } = job;
  const { runId, extractionId } = run;
  const stop = useAction('jobs.stop', { onError: announceFailure });
  if (run.status === 'waiting') return <WaitingNotice {...props} />;
  const { label, color } = JOB_LOOKS[run.status];
  return (
    <Group gap="xs" wrap="nowrap" mih={30}>
      <Badge
        color={color}
        flex="none"
        leftSection={run.status === 'running' && <Loader size={10} aria-hidden />}
      >
        {label}
      </Badge>
      <Text size="sm" role="status" flex={1} miw={0}>
        {run.summary}{' '}
        <Text span size="xs" c="dimmed" ml={4} style={{ whiteSpace: 'nowrap' }}>
          {whenOf(run)}
        </Text>
      </Text>
      {run.status === 'running' && (
        <Button {...BUTTON} loading={stop.isPending} onClick={() => stop.mutate({ id: job.id })}>
          Stop
        </Button>
      )}
      {runId && (
        <Button {...BUTTON} onClick={() => go({ screen: 'run', id: runId })}>
          Open the run
        </Button>
      )}
      {input.kind === 'source' && extractionId && (
        <Button
          {...BUTTON}
          onClick={() => go({ screen: 'source', id: input.sourceId, extraction: extractionId })}
        >
          Open the run
        </Button>
      )}
    </Group>
  );
}
