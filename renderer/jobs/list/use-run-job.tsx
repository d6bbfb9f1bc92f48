import { Text } from '@mantine/core';
import { useState } from 'react';
import type { CallInput } from '../../../core/contract/index.ts';
import type { Job } from '../../../core/contract/jobs.ts';
import { counted } from '../../../core/contract/words.ts';
import { SecretPrompt } from '../../connections/account/secret-prompt.tsx';
import { LiveTick } from '../../import/sending/live-tick.tsx';
import { useAction, useCall } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { Failure } from '../../ui/failure.tsx';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useDialog } from '../../ui/use-dialog.ts';

export type Wish = Pick<CallInput<'jobs.run'>, 'allowMoreChanges' | 'allowsFewer'>;

interface LiveQuestionProps extends Wish {
  job: Job;
  accountName: string;
  onConfirm(): void;
  onClose(): void;
}

function LiveQuestion({ job, accountName, allowMoreChanges, onConfirm, onClose }: LiveQuestionProps) {
  const [isSure, setSure] = useState(false);
  return (
    <FormDialog
      title={`Run “${job.name}”?`}
      submitLabel="Run the job"
      color="orange"
      cautious
      isReady={isSure}
      onSubmit={onConfirm}
      onClose={onClose}
    >
      <Text>
        {allowMoreChanges
          ? 'The job reads its rows afresh, and sends every change that it finds, however many there are.'
          : `The job sends what has changed without showing you first, unless that is more than ${counted(job.maxChanges, 'carer')}.`}
      </Text>
      <LiveTick accountName={accountName} checked={isSure} onChange={setSure} />
    </FormDialog>
  );
}

/** Runs a job, first asking for whatever a live account needs: the tick, and a password that is not kept. */
export function useRunJob(job: Job) {
  const account = useConnection(job.input.kind === 'source' ? null : job.connectionId);
  const action = useAction('jobs.run');
  const question = useDialog<Wish>();
  const prompt = useDialog<Wish>();
  const isHandedOver = useCall('app.status', {}).data?.handedOverAt;
  const isLive = account?.practice === false;
  const run = (wish: Wish) => action.mutate({ id: job.id, ...wish });
  const signInAndRun = (wish: Wish) =>
    isLive && account.secret === 'missing' ? prompt.open(wish) : run(wish);
  const { subject: asked } = question;
  const { subject: prompted } = prompt;

  return {
    account,
    /** Until its account is known, nobody can tell whether to ask. */
    canStart: job.missing.length === 0 && (job.input.kind === 'source' || account !== undefined),
    isRunning: action.isPending || job.lastRun?.status === 'running',
    start(wish: Wish) {
      // The tick for a schedule has already allowed the job's ordinary runs.
      if (isLive && (wish.allowMoreChanges || !job.schedule || isHandedOver)) question.open(wish);
      else signInAndRun(wish);
    },
    feedback: (
      <>
        <Failure error={action.error} />
        {account && asked && (
          <LiveQuestion
            {...asked}
            job={job}
            accountName={account.name}
            onClose={question.close}
            onConfirm={() => {
              question.close();
              signInAndRun(asked);
            }}
          />
        )}
        {account && prompted && (
          <SecretPrompt
            connection={account}
            reason={`Muster must sign in to ${account.name} to run this job.`}
            onUnlocked={() => run(prompted)}
            onClose={prompt.close}
          />
        )}
      </>
    ),
  };
}
