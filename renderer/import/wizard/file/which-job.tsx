import { useAction } from '../../../shell/engine/calls.ts';
import { SmallButton } from '../../../ui/buttons.tsx';
import { announceFailure } from '../../../ui/failure.tsx';
import { Notice } from '../../../ui/notice.tsx';
import type { StepProps } from '../step.tsx';

/** Says which job a file is being read under or, where Muster cannot tell, asks. */
export function WhichJob({ draft: { id, job, jobChoices, questions } }: StepProps) {
  const use = useAction('imports.useJob', { queue: id, onError: announceFailure });
  const question = questions.find(({ kind }) => kind === 'job');
  if (!job && !question) return null;
  const actions = [...jobChoices, { id: null, name: '' }].map(({ id: jobId, name }) => (
    <SmallButton key={jobId} disabled={use.isPending} onClick={() => use.mutate({ id, jobId })}>
      {jobId ? `It is for ${name}` : 'It is for a new job'}
    </SmallButton>
  ));
  return (
    <Notice tone={question ? 'warning' : 'info'} actions={actions}>
      {question?.message ?? `This file is read as the job “${job?.name}”.`}
    </Notice>
  );
}
