import { Menu } from '@mantine/core';
import { Fragment } from 'react';
import {
  type Answer,
  HOLD_KINDS,
  type Hold,
  type HoldKind,
  isForSheet,
  isOnlyListed,
} from '../../../core/contract/plan.ts';
import { counted } from '../../../core/contract/words.ts';
import { TinyButton } from '../../ui/buttons.tsx';
import { choiceLabel } from './hold-wording.ts';
import { exactMatches, waitingHolds } from './questions.ts';

/** Wages could go to the wrong person, so each of these is agreed to on its own line. */
const NEVER_SENT_TOGETHER: HoldKind[] = ['bank', 'taken'];

interface AnswerSeveralProps {
  rows: { row: number; holds: Hold[] }[];
  onAnswer(rows: number[], answer: Answer): void;
}

/** Gives one answer to every row that waits for the same kind of question. */
export function AnswerSeveral({ rows, onAnswer }: AnswerSeveralProps) {
  const asked = rows.filter(({ holds }) => holds.some((hold) => !isForSheet(hold) && !isOnlyListed(hold)));
  if (asked.length < 2) return null;
  const waiting = asked.flatMap(({ row, holds }) => waitingHolds(holds).map(({ kind }) => ({ row, kind })));
  const kinds = Map.groupBy(
    waiting.filter((hold) => !isForSheet(hold)),
    ({ kind }) => kind,
  );
  const numbersOf = (some: { row: number }[]) => [...new Set(some.map(({ row }) => row))];
  const exact = numbersOf(exactMatches(rows));
  return (
    <Menu>
      <Menu.Target>
        <TinyButton>Answer several…</TinyButton>
      </Menu.Target>
      <Menu.Dropdown>
        {[...kinds].map(([kind, alike]) => (
          <Fragment key={kind}>
            <Menu.Label>
              {HOLD_KINDS[kind].label}: {counted(numbersOf(alike).length, 'row')}
            </Menu.Label>
            {kind === 'duplicate' && exact.length > 0 && (
              <Menu.Item onClick={() => onAnswer(exact, { decision: 'link', only: kind })}>
                Same person, for the {counted(exact.length, 'row')} in which every detail agrees
              </Menu.Item>
            )}
            {(NEVER_SENT_TOGETHER.includes(kind) ? (['skip'] as const) : (['send', 'skip'] as const)).map(
              (decision) => (
                <Menu.Item
                  key={decision}
                  onClick={() => onAnswer(numbersOf(alike), { decision, only: kind })}
                >
                  {choiceLabel({ kind }, decision)}
                </Menu.Item>
              ),
            )}
            <Menu.Divider />
          </Fragment>
        ))}
        <Menu.Item onClick={() => onAnswer(numbersOf(asked), { decision: null })}>
          Take back my answers
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
