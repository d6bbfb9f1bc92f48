import { counted } from '../../../core/contract/words.ts';
import { Line } from '../held/line.tsx';
import { AnswerButton, Question } from '../held/question.tsx';
import type { StepProps } from '../wizard/step.tsx';

const CHOICES = [
  { value: 'send', label: 'Send them' },
  { value: 'assume', label: 'OneTouch already has them' },
] as const;

/** Asked the first time that a sheet has bank details for carers who are already in OneTouch. */
export function FirstBankDetails({ draft, choose, carers }: StepProps & { carers: number }) {
  const chosen = CHOICES.find(({ value }) => value === draft.firstBankDetails);
  const message = `This is the first sheet with bank details for ${counted(carers, 'carer')} already in OneTouch. Muster does not know which bank details OneTouch has now, so it could not put those back after sending these.`;
  return (
    <Line name="Bank details">
      <Question message={message} answer={chosen?.label}>
        {CHOICES.filter((choice) => choice !== chosen).map(({ value, label }) => (
          <AnswerButton key={value} onClick={() => choose({ firstBankDetails: value })}>
            {chosen ? `Change to “${label}”` : label}
          </AnswerButton>
        ))}
      </Question>
    </Line>
  );
}
