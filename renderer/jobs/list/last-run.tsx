import { Badge, Button, Group, Loader, Text } from '@mantine/core';
import { describeAttempt, type Job, type JobRun } from '../../../core/contract/jobs.ts';
import { useAction, useCall } from '../../engine/calls.ts';
import { announceFailure } from '../../feedback/failure.tsx';
import { Notice } from '../../feedback/notice.tsx';
import { useGo } from '../../navigation/place.ts';
import { moment } from '../../wording/times.ts';
import { JOB_LOOKS, TRIGGER_WORDS } from '../job-wording.ts';

const BUTTON = { size: 'xs', variant: 'default', flex: 'none' };

interface LastRunProps {
  job: Job;
  run: JobRun;
  /** Opening the job in the wizard. */
  look: { isPending: boolean; start(): void };
  /** Absent while the job cannot be run. */
  onRun?(allowMoreChanges: boolean): void;
}

function whenOf({ trigger, startedAt }: JobRun): string {
  return `${moment(startedAt)}, ${TRIGGER_WORDS[trigger]}`;
}

function WaitingNotice({ job: { id, input }, run, look, onRun }: LastRunProps) {
  const go = useGo();
  const choose = useAction('jobs.chooseFile', { onError: announceFailure });
  const isAsking = run.hasTooManyChanges || run.fileChoices.length > 0;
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
          <Button {...BUTTON} disabled={!onRun} onClick={() => onRun?.(true)}>
            Go ahead
          </Button>
        ) : isAsking ? null : (
          <Button {...BUTTON} onClick={() => go({ screen: 'job', id })}>
            Edit the job
          </Button>
        )}
      </>
    );
  return (
    <Notice tone="warning" title={JOB_LOOKS.waiting.label} actions={actions}>
      {describeAttempt(run)}
      {run.fileChoices.length > 0 && (
        <Group gap="xs" my={6}>
          {run.fileChoices.map((name) => (
            <Button
              key={name}
              {...BUTTON}
              disabled={!onRun}
              onClick={() =>
                choose.mutateAsync({ id, name }).then(
                  () => onRun?.(false),
                  () => {},
                )
              }
            >
              Send {name}
            </Button>
          ))}
        </Group>
      )}
      <Text size="xs" mt={2}>
        {whenOf(run)}.{!isAsking && ' Once that is put right, press Run now.'}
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
  if (run.status === 'waiting' && input.kind !== 'dropped') return <WaitingNotice {...props} />;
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
        {describeAttempt(run)}{' '}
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
