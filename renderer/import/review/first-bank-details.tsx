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
  const message = `This sheet has bank details for ${counted(carers, 'carer')} already in OneTouch. Muster cannot see the bank details that OneTouch has now, so an undo could not put them back.`;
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
