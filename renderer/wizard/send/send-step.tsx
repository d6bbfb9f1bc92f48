import { Button } from '@mantine/core';
import { IconCalendarRepeat } from '@tabler/icons-react';
import { useCall } from '../../engine/calls.ts';
import { useDialog } from '../../feedback/use-dialog.ts';
import { ConfirmDiscard } from '../../home/confirm-discard.tsx';
import { ScreenBody } from '../../layout/screen.tsx';
import { useGo } from '../../navigation/place.ts';
import { SendForm } from '../../sending/send-form.tsx';
import { workloadOf, writesOf } from '../../sending/workload.ts';
import { NotChecked } from '../../work/not-checked.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';

export function SendStep({ draft, choose, jobId }: StepProps) {
  const review = useCall('imports.review', { id: draft.id });
  const go = useGo();
  const discard = useDialog();
  const back = () => choose({ step: 'review' });
  if (!review.data) {
    return (
      <>
        <ScreenBody>
          <NotChecked importId={draft.id} query={review} />
        </ScreenBody>
        <StepFooter onBack={back} />
      </>
    );
  }
  const idle = writesOf(workloadOf(draft, review.data)) === 0;
  const canKeep = idle && review.data.counts.toRemember > 0;
  return (
    <SendForm draft={draft} review={review.data}>
      {({ body, button, blocker }) => (
        <>
          <ScreenBody>
            <StepHeading title={idle ? 'Nothing to send' : 'Ready to send'}>
              <Button
                size="xs"
                variant={jobId ? 'light' : 'default'}
                leftSection={<IconCalendarRepeat size={14} aria-hidden />}
                onClick={() => go({ screen: 'job', id: jobId, from: { importId: draft.id } })}
              >
                {jobId ? 'Save to the job…' : 'Save as a job…'}
              </Button>
            </StepHeading>
            {body}
          </ScreenBody>
          <StepFooter
            onBack={back}
            blocker={idle && !canKeep ? undefined : blocker}
            note={idle ? 'OneTouch stays as it is.' : 'You can stop at any time.'}
          >
            {idle && (
              <Button variant="default" onClick={() => discard.open(true)}>
                Discard this import
              </Button>
            )}
            {(!idle || canKeep) && button}
          </StepFooter>
          {discard.subject && (
            <ConfirmDiscard
              draft={draft}
              onDiscarded={() => go({ screen: 'home' })}
              onClose={discard.close}
            />
          )}
        </>
      )}
    </SendForm>
  );
}
