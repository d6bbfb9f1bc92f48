import { Badge, type ButtonProps, Group } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { IconCheck } from '@tabler/icons-react';
import type { MouseEvent, ReactNode } from 'react';
import { FIELDS } from '../../../core/contract/fields.ts';
import type { Hold, YesOrNo } from '../../../core/contract/plan.ts';
import { listed } from '../../../core/contract/words.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { choiceLabel, choicesFor } from './hold-wording.ts';
import classes from './lines.module.css';

/** An answered line makes way for the next person's, so the second half of a double click is ignored. */
export function AnswerButton({ onClick, ...button }: ButtonProps & { onClick(): void }) {
  return (
    <TinyButton
      h="auto"
      mih={26}
      px={10}
      styles={{ label: { whiteSpace: 'normal', lineHeight: 1.2, paddingBlock: 4 } }}
      onClick={(event: MouseEvent) => event.detail <= 1 && onClick()}
      {...button}
    />
  );
}

interface QuestionProps {
  message: ReactNode;
  answer?: string | null;
  /** Its buttons. */
  children?: ReactNode;
}

export function Question({ message, answer, children }: QuestionProps) {
  return (
    <div className={classes.question}>
      {message && <div className={classes.message}>{message}</div>}
      <Group gap={6} ml={message ? 'auto' : 0}>
        {answer && (
          <Badge leftSection={<IconCheck size={13} role="img" aria-label="Your answer:" />}>{answer}</Badge>
        )}
        {children}
      </Group>
    </div>
  );
}

interface HoldQuestionProps {
  message: ReactNode;
  hold: Pick<Hold, 'kind' | 'decision' | 'candidate' | 'isAllowed' | 'jobs'> & Partial<Pick<Hold, 'fields'>>;
  firstName?: string;
  onDecide(decision: YesOrNo | null, isForAlways?: boolean): void;
}

/** A hold with its choices or, once one has been made, with that answer and a way to take it back. */
export function HoldQuestion({ message, hold, firstName, onDecide }: HoldQuestionProps) {
  if (hold.isAllowed) return <Question message={message} answer="Sent without asking" />;
  const choices = choicesFor(hold);
  const answer = hold.decision && choiceLabel(hold, hold.decision, firstName);
  const ruleFor = (decision: YesOrNo) =>
    `${hold.jobs?.[decision].name} always decides ${listed((hold.fields ?? []).map((field) => FIELDS[field].label))}`;
  // The question goes from every row, so no line is left to show the answer.
  function decideForAlways(decision: YesOrNo) {
    onDecide(decision, true);
    notifications.show({ title: ruleFor(decision), message: 'To change that, edit the job on Home.' });
  }
  return (
    <Question message={message} answer={answer}>
      {(answer ? [null] : choices).map((decision) => (
        <AnswerButton key={decision} onClick={() => onDecide(decision)}>
          {decision ? choiceLabel(hold, decision, firstName) : 'Change my answer'}
        </AnswerButton>
      ))}
      {(!answer && hold.jobs ? choices : []).map((decision) => (
        <AnswerButton key={decision} onClick={() => decideForAlways(decision)}>
          {ruleFor(decision)}
        </AnswerButton>
      ))}
    </Question>
  );
}
