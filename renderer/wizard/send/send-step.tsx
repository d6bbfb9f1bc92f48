import { useCall } from '../../engine/calls.ts';
import { ScreenBody } from '../../layout/screen.tsx';
import { SendForm } from '../../sending/send-form.tsx';
import { NotChecked } from '../../work/not-checked.tsx';
import { StepFooter, StepHeading, type StepProps } from '../step.tsx';

export function SendStep({ draft, choose }: StepProps) {
  const review = useCall('imports.review', { id: draft.id });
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
  return (
    <SendForm draft={draft} review={review.data}>
      {({ body, button, blocker }) => (
        <>
          <ScreenBody>
            <StepHeading title="Ready to send" />
            {body}
          </ScreenBody>
          <StepFooter onBack={back} blocker={blocker} note="You can stop at any time.">
            {button}
          </StepFooter>
        </>
      )}
    </SendForm>
  );
}
