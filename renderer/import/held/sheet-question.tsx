import { Anchor, Paper } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { type Answer, HOLD_KINDS, type SheetQuestion } from '../../../core/contract/plan.ts';
import { counted } from '../../../core/contract/words.ts';
import { Line } from './line.tsx';
import { HoldQuestion } from './question.tsx';

interface SheetQuestionLineProps {
  question: SheetQuestion;
  onAnswer(answer: Answer): void;
  /** The lines of the rows that it covers, which are drawn only when asked for. */
  children: ReactNode;
}

/** One question that covers many rows, and is answered once. */
export function SheetQuestionLine({ question, onAnswer, children }: SheetQuestionLineProps) {
  const [isOpen, setOpen] = useState(false);
  return (
    <Line name={HOLD_KINDS[question.kind].label} below={isOpen && <Paper>{children}</Paper>}>
      <HoldQuestion
        message={question.message}
        hold={question}
        onDecide={(decision) => onAnswer({ decision, only: question.kind })}
      />
      <Anchor component="button" inherit mr="auto" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? 'Hide' : 'See'} the {counted(question.rows, 'row')}
      </Anchor>
    </Line>
  );
}
