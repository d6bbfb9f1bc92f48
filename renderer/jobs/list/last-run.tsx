import { Badge, Group, Loader, Text } from '@mantine/core';
import type { Cause } from '../../../core/contract/causes.ts';
import { CAUSES, ON_THE_CARD } from '../../../core/contract/causes.ts';
import { describeAttempt, isHeldUp, type Job, type JobRun } from '../../../core/contract/jobs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import type { Place } from '../../shell/place.ts';
import { GoButton, SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { SmallHint } from '../../ui/text.tsx';
import { moment } from '../../ui/wording/times.ts';
import { JOB_LOOKS, lacksSecret, TRIGGER_WORDS } from '../job-wording.ts';
import type { Wish } from './use-run-job.tsx';

const RUN_PAUSED = { label: 'Run paused', color: 'gray' };

interface LastRunProps {
  job: Job;
  run: JobRun;
  /** Opening the job in the wizard. */
  look: { isPending: boolean; start(): void };
  /** Absent while the job cannot be run. */
  onRun?(wish: Wish): void;
}

function whenOf({ trigger, startedAt }: JobRun): string {
  return `${moment(startedAt)}, ${TRIGGER_WORDS[trigger]}`;
}

/** The button to the place where a job's trouble is mended, unless that is its rows or its run. */
function MendButton({ job: { id, input, connectionId }, run }: Pick<LastRunProps, 'job' | 'run'>) {
  const { place } = CAUSES[run.causes?.[0] ?? 'invalid'];
  const ways: Partial<Record<Cause['place'], [label: string, Place]>> = {
    job: ['Edit the job', { screen: 'job', id }],
    login: ['Open the login', { screen: 'connections', edit: connectionId ?? undefined }],
    connections: ['Open Connections', { screen: 'connections' }],
    ...(!run.runId && { run: ['Open Runs', { screen: 'runs' }] }),
    ...('sourceId' in input && {
      source: [
        'Open the source',
        { screen: 'source', id: input.sourceId, extraction: run.extractionId ?? undefined },
      ],
    }),
  };
  const way = ways[place];
  return (
    way && (
      <GoButton flex="none" to={way[1]}>
        {way[0]}
      </GoButton>
    )
  );
}

function RunButton({ run: { runId } }: Pick<LastRunProps, 'run'>) {
  return (
    runId && (
      <GoButton flex="none" to={{ screen: 'run', id: runId }}>
        Open the run
      </GoButton>
    )
  );
}

function WaitingNotice({ job, run, look, onRun }: LastRunProps) {
  const { id } = job;
  const choose = useAction('jobs.chooseFile', { onError: announceFailure });
  const [cause = 'question'] = run.causes ?? [];
  const wish = run.hasTooManyChanges
    ? { allowMoreChanges: true }
    : cause === 'noRows' && { allowsFewer: true };
  const actions = (
    <>
      {CAUSES[cause].place === 'rows' && (
        <SmallButton loading={look.isPending} onClick={look.start}>
          See its rows
        </SmallButton>
      )}
      {wish && (
        <SmallButton disabled={!onRun} onClick={() => onRun?.(wish)}>
          Go ahead
        </SmallButton>
      )}
      <MendButton job={job} run={run} />
      <RunButton run={run} />
    </>
  );
  // These causes' own words say all that the attempt's summary does.
  const isPlain = run.cause && (run.isPassing || lacksSecret(run));
  const text = isPlain ? `${run.cause} ${run.remedy}` : describeAttempt(run);
  // Somebody who mends the problem on another screen must be told to come back to this card.
  const isMendedElsewhere = !['rows', 'nowhere'].includes(CAUSES[cause].place);
  const next = run.isPassing
    ? ' To try again, press Run now.'
    : isMendedElsewhere && ' Once that is put right, press Run now.';
  return (
    <Notice
      tone={run.isPassing ? 'info' : 'warning'}
      title={run.isPassing ? 'Held up' : JOB_LOOKS.waiting.label}
      actions={actions}
    >
      {text.replace(ON_THE_CARD, '')}
      {!run.retryAt && next}
      {run.fileChoices.length > 0 && (
        <Group gap="xs" my={6}>
          {run.fileChoices.map((name) => (
            <SmallButton
              key={name}
              disabled={!onRun}
              onClick={() =>
                choose.mutateAsync({ id, name }).then(
                  () => onRun?.({}),
                  () => {},
                )
              }
            >
              Send {name}
            </SmallButton>
          ))}
        </Group>
      )}
      <Text size="xs" mt={2}>
        {whenOf(run)}.{run.retryAt && ` Muster will try again: ${moment(run.retryAt)}.`}
      </Text>
    </Notice>
  );
}

export function LastRun(props: LastRunProps) {
  const { job, run } = props;
  const { input } = job;
  const { extractionId } = run;
  const stop = useAction('jobs.stop', { onError: announceFailure });
  const isWaiting = run.status === 'waiting' && input.kind !== 'dropped';
  if (isWaiting || isHeldUp(run)) return <WaitingNotice {...props} />;
  const { label, color } = ['paused', 'limit'].includes(run.causes?.[0] ?? '')
    ? RUN_PAUSED
    : JOB_LOOKS[run.status];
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
        <SmallHint span ml={4} style={{ whiteSpace: 'nowrap' }}>
          {whenOf(run)}
        </SmallHint>
      </Text>
      {run.status === 'running' && (
        <SmallButton flex="none" loading={stop.isPending} onClick={() => stop.mutate({ id: job.id })}>
          Stop
        </SmallButton>
      )}
      {run.causes?.[0] && run.status !== 'untried' && <MendButton job={job} run={run} />}
      <RunButton run={run} />
      {input.kind === 'source' && extractionId && (
        <GoButton flex="none" to={{ screen: 'source', id: input.sourceId, extraction: extractionId }}>
          Open the run
        </GoButton>
      )}
    </Group>
  );
}
