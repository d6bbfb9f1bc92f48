import { Group } from '@mantine/core';
import type { PlanSummary, Section } from '../../../core/contract/plan.ts';
import type { Review } from '../../../core/contract/review.ts';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { ListSection } from '../../ui/list-section.tsx';
import { isSensitive } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { Hint } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { dayOf } from '../../ui/wording/times.ts';
import { AnswerSeveral } from '../held/answer-several.tsx';
import { KeyInNotice } from '../held/key-in-notice.tsx';
import { SheetQuestionLine } from '../held/sheet-question.tsx';
import { useRowChanges } from '../row-editor/use-row-changes.ts';
import type { StepProps } from '../wizard/step.tsx';
import { CompareOffer } from './compare-offer.tsx';
import { FirstBankDetails } from './first-bank-details.tsx';
import { Leaving } from './leaving.tsx';
import { PersonLines } from './person-lines.tsx';

const HELD_ROWS = { filter: { show: 'held' }, offset: 0, limit: 1000 } as const;

/** The rows that need no line of their own. */
function theRest({ leftOut, repeats }: Review['counts'], { counts, checkedSince }: PlanSummary): string[] {
  const day = checkedSince && dayOf(checkedSince);
  const when = day === dayOf(new Date().toISOString()) ? 'today' : `on ${day} or later`;
  const checked = day ? `, checked against OneTouch ${when}` : '';
  return [
    counts.unchanged > 0 && `${figure(counts.unchanged)} unchanged${checked}.`,
    leftOut > 0 && `${counted(leftOut, 'row is', 'rows are')} left out.`,
    repeats > 0 &&
      `${counted(repeats, 'row only repeats', 'rows only repeat')} another, and will not be sent.`,
  ].filter((sentence) => sentence !== false);
}

interface ReviewListProps extends StepProps {
  review: Review;
  plan: PlanSummary;
  /** Opens the grid, where there is one. */
  onFix?(): void;
  /** Whether bank, NI and PPS details are shown, where the dialog around the list has the switch for that. */
  revealed?: boolean;
}

/** What sending would do, with a line for each person who needs one. The riskiest group comes first. */
export function ReviewList({ draft, choose, review, plan, onFix, revealed: given }: ReviewListProps) {
  const { revealed: isSwitchedOn, revealSwitch } = useReveal();
  const revealed = given ?? isSwitchedOn;
  const hasSwitch = given === undefined && review.fields.some(isSensitive);
  const { decide } = useRowChanges(draft.id).changes;
  const held = useCall('imports.rows', { id: draft.id, ...HELD_ROWS }).data?.rows ?? [];
  const { sections } = plan;
  const list = { draft, revealed, decide };
  const linesOf = (section: Section) => (
    <PersonLines {...list} filter={{ section }} total={sections[section]} />
  );

  function sheetQuestions(isAnswered: boolean) {
    const lines = plan.questions
      .filter(({ decision }) => (decision !== null) === isAnswered)
      .map((question) => (
        <SheetQuestionLine
          key={question.kind}
          question={question}
          onAnswer={(answer) => decide({ holdKind: question.kind }, answer)}
        >
          <PersonLines {...list} filter={{ holdKind: question.kind }} total={question.rows} />
        </SheetQuestionLine>
      ));
    if (plan.firstBankDetails > 0 && Boolean(draft.firstBankDetails) === isAnswered)
      lines.push(
        <FirstBankDetails key="bank" draft={draft} choose={choose} carers={plan.firstBankDetails} />,
      );
    return lines;
  }
  const [waiting, answered] = [sheetQuestions(false), sheetQuestions(true)];

  return (
    <>
      <Group gap="xs" justify="flex-end">
        <AnswerSeveral
          rows={held.map(({ row, plan }) => ({ row, holds: plan?.holds ?? [] }))}
          onAnswer={decide}
        />
        {hasSwitch && revealSwitch}
      </Group>
      <ListSection title="Needs your decision" count={waiting.length + sections.toDecide} isUrgent>
        {waiting}
        {linesOf('toDecide')}
      </ListSection>
      <ListSection
        title="To fix"
        count={review.counts.problems}
        action={onFix && <TinyButton onClick={onFix}>Fix in the grid</TinyButton>}
      >
        <PersonLines {...list} filter={{ show: 'problems' }} total={review.counts.problems} />
      </ListSection>
      <KeyInNotice account={draft.connectionId ?? ''} count={plan.counts.toKeyIn} />
      <CompareOffer draft={draft} carers={plan.toCompare} />
      <Leaving draft={draft} choose={choose} rows={sections.leaving}>
        {linesOf('leaving')}
      </Leaving>
      <ListSection title="New" count={sections.new}>
        {linesOf('new')}
      </ListSection>
      <ListSection title="Changed" count={sections.changed}>
        {linesOf('changed')}
      </ListSection>
      <ListSection title="For you to know" count={sections.toKnow}>
        {linesOf('toKnow')}
      </ListSection>
      <ListSection title="Answered" count={answered.length + sections.answered} folded="my answers">
        {answered}
        {linesOf('answered')}
      </ListSection>
      <div>
        {[...theRest(review.counts, plan), ...draft.notes, ...(draft.account?.notes ?? [])].map(
          (sentence) => (
            <Hint key={sentence}>{sentence}</Hint>
          ),
        )}
      </div>
    </>
  );
}
