import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ByField } from '../../core/contract/fields.ts';
import {
  type Answer,
  asksWho,
  type Hold,
  isWaiting,
  type LinkChoice,
  type YesOrNo,
} from '../../core/contract/plan.ts';
import { CarerSearch } from './carer-search.tsx';
import { Comparison } from './comparison.tsx';
import { Line } from './line.tsx';
import { HoldQuestion } from './question.tsx';
import { questionsOf, waitingHolds } from './questions.ts';

interface HeldRowProps {
  connectionId: string;
  /** As Excel numbers it. */
  row: number;
  name: string;
  staffId: string;
  texts: ByField<string>;
  holds: Hold[];
  /** Shows bank, NI and PPS details. */
  revealed: boolean;
  onAnswer(answer: Answer): void;
  /** What else there is to say about the row. */
  children?: ReactNode;
}

/** A person's line with its questions. While it is not known who they are, their look-alikes are shown side by side. */
export function HeldRow(props: HeldRowProps) {
  const { connectionId, row, name, staffId, texts, holds, revealed, onAnswer, children } = props;
  const aboutWho = waitingHolds(holds).filter(asksWho);
  const linked = holds.find(({ decision }) => decision === 'link')?.candidate;
  const onLink = (link: LinkChoice) => onAnswer({ decision: 'link', link });
  const questions = questionsOf(holds).map(({ only, hold }) => ({
    isAboutWho: asksWho(hold) && isWaiting(hold),
    only,
    hold,
    firstName: texts.firstname ?? hold.carer?.texts.firstname,
    onDecide: (decision: YesOrNo | null) => onAnswer({ decision, only }),
  }));
  // Adding somebody twice cannot be undone, so the buttons that do it come after the comparison.
  const sideBySide = aboutWho.length > 0 && (
    <>
      <Comparison holds={aboutWho} {...{ row, texts, revealed, onLink }} />
      {questions
        .filter(({ isAboutWho }) => isAboutWho)
        .map((question, place) => (
          <HoldQuestion
            key={question.only}
            {...question}
            message={place === 0 && <CarerSearch account={connectionId} onLink={onLink} />}
          />
        ))}
    </>
  );
  return (
    <Line name={name} staffId={staffId} below={sideBySide}>
      {questions.map(({ isAboutWho, only, ...question }) =>
        isAboutWho ? (
          <div key={only}>{question.hold.message}</div>
        ) : (
          <HoldQuestion key={only} {...question} message={question.hold.message} />
        ),
      )}
      {linked?.mayGiveStaffId && (
        <Checkbox
          size="xs"
          label={`Give them staff ID ${texts.external_id} in OneTouch`}
          checked={linked.givesStaffId ?? false}
          onChange={(event) => onLink({ ...linked, givesStaffId: event.currentTarget.checked })}
        />
      )}
      {children}
    </Line>
  );
}
