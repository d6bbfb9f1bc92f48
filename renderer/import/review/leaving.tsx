import type { ReactNode } from 'react';
import { leaverStatus } from '../../../core/contract/fields.ts';
import { readableDate } from '../../../core/contract/shown-text.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { Failure } from '../../ui/failure.tsx';
import { FirstLines } from '../../ui/first-lines.tsx';
import { ListSection } from '../../ui/list-section.tsx';
import { Hint } from '../../ui/text.tsx';
import { useDialog } from '../../ui/use-dialog.ts';
import { Line } from '../held/line.tsx';
import { AnswerButton, Question } from '../held/question.tsx';
import type { StepProps } from '../wizard/step.tsx';
import { LeaversDialog } from './leavers-dialog.tsx';
import { useLeavers } from './use-leavers.ts';

interface LeavingProps extends StepProps {
  /** How many rows archive their carer. `children` are their lines. */
  rows: number;
  children: ReactNode;
}

/** The carers whom their own rows archive, then those who may have left and are archived only if that is chosen. */
export function Leaving({ draft, choose, rows, children }: LeavingProps) {
  const { query, leavers, isChosen } = useLeavers(draft);
  const dialog = useDialog();
  const lists = draft.account?.lists ?? {};
  const status = lists.status?.find(({ id }) => id === draft.archive?.statusId) ?? leaverStatus(lists);

  function toggle(externalId: string, statusId: number) {
    const before = draft.archive?.externalIds ?? [];
    const externalIds = before.includes(externalId)
      ? before.filter((id) => id !== externalId)
      : [...before, externalId];
    choose({ archive: { statusId, externalIds } });
  }

  const action = leavers.length > 0 && (
    <TinyButton onClick={() => dialog.open(true)}>Choose who to archive…</TinyButton>
  );
  return (
    <>
      <Failure error={query.error} onRetry={() => void query.refetch()} />
      {draft.isCompleteList && !draft.job && (
        <Hint role="status">
          From this job’s next file on, Muster will say who has dropped out of the list.
        </Hint>
      )}
      <ListSection title="Leaving" count={rows + leavers.length} action={action}>
        {children}
        <FirstLines>
          {leavers.map((leaver) => (
            <Line
              key={leaver.key}
              name={[leaver.texts.firstname, leaver.texts.lastname].join(' ')}
              staffId={leaver.externalId}
            >
              <Question
                message={
                  leaver.leftOn
                    ? `Their last day was ${readableDate(leaver.leftOn)}.`
                    : 'Earlier files listed them as working, and this one does not.'
                }
                answer={isChosen(leaver) ? `Will be archived as “${status?.name}”` : null}
              >
                {status && leaver.externalId && (
                  <AnswerButton onClick={() => toggle(leaver.externalId ?? '', status.id)}>
                    {isChosen(leaver) ? 'Take back' : `Archive as “${status.name}”`}
                  </AnswerButton>
                )}
              </Question>
            </Line>
          ))}
        </FirstLines>
      </ListSection>
      {dialog.subject && (
        <LeaversDialog draft={draft} choose={choose} leavers={leavers} onClose={dialog.close} />
      )}
    </>
  );
}
