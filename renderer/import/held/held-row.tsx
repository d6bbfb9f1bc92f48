import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import type { ByField } from '../../../core/contract/fields.ts';
import { type Answer, asksWho, type Hold, isWaiting, type LinkChoice } from '../../../core/contract/plan.ts';
import { CarerSearch } from './carer-search.tsx';
import { Comparison } from './comparison.tsx';
import { Line } from './line.tsx';
import { HoldQuestion } from './question.tsx';
import { questionsOf, type RowQuestion, waitingHolds } from './questions.ts';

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
  const questions = questionsOf(holds);
  const isAboutWho = ({ hold }: RowQuestion) => asksWho(hold) && isWaiting(hold);
  const ask = ({ only, hold }: RowQuestion, message?: string) => (
    <HoldQuestion
      key={only}
      {...{ hold, message }}
      firstName={texts.firstname ?? hold.carer?.texts.firstname}
      onDecide={(decision, isForAlways) => onAnswer({ decision, only, isForAlways })}
    />
  );
  const sideBySide = aboutWho.length > 0 && (
    <>
      <Comparison holds={aboutWho} {...{ row, texts, revealed, onLink }}>
        {questions.filter(isAboutWho).map((question) => ask(question))}
      </Comparison>
      <CarerSearch account={connectionId} onLink={onLink} />
    </>
  );
  return (
    <Line name={name} staffId={staffId} below={sideBySide}>
      {questions.map((one) =>
        isAboutWho(one) ? <div key={one.only}>{one.hold.message}</div> : ask(one, one.hold.message),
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
