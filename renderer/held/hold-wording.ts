import type { YesOrNo } from '../../core/contract/plan.ts';
import { type Decision, type Hold, keepsField } from '../../core/contract/plan.ts';

interface HoldWording extends Record<YesOrNo, string> {
  label: string;
}

const ADD_OR_NOT = { skip: 'Same person: do not add', send: 'Different person: add them' };

const WORDING: Record<Hold['kind'], HoldWording> = {
  duplicate: { label: 'Possible duplicate', ...ADD_OR_NOT },
  twin: { label: 'Possibly in the sheet twice', ...ADD_OR_NOT },
  gone: { label: 'No longer in OneTouch', skip: 'Do not add them', send: 'Add them again' },
  identity: {
    label: 'Possibly someone else',
    skip: 'Someone else: do not update',
    send: 'Same person: update them',
  },
  stale: { label: 'Changed in OneTouch', skip: 'Keep what OneTouch has', send: 'Use the sheet’s value' },
  leaver: { label: 'Has left', skip: 'Do not add them', send: 'Add them anyway' },
  archived: {
    label: 'Archived in OneTouch',
    skip: 'Keep them archived, send the rest',
    send: 'Bring them back',
  },
};

export function holdLabels(holds: Hold[]): string[] {
  return [...new Set(holds.map(({ kind, isToKeyIn }) => (isToKeyIn ? 'To key in' : WORDING[kind].label)))];
}

/** The safest comes first. */
export function choicesFor(holds: Hold[]): [Decision, string][] {
  const { skip, send } = choiceLabels(holds);
  return holds.some(({ candidate }) => candidate)
    ? [
        ['skip', 'Do not send this row'],
        ['link', 'Same person: link them'],
        ['send', ADD_OR_NOT.send],
      ]
    : [
        ['skip', skip],
        ['send', send],
      ];
}

/** One choice answers all of a row's holds, so it is worded for one that would keep the whole row back. */
function choiceLabels(holds: Hold[]): Record<YesOrNo, string> {
  const kinds = new Set(holds.map(({ kind }) => (kind === 'twin' ? 'duplicate' : kind)));
  if (kinds.size > 1 && holds.every(keepsField))
    return { skip: WORDING.stale.skip, send: 'Use the sheet’s values, and bring them back' };
  const [kind = 'stale', other] = [...kinds].filter((each) => each !== 'stale');
  return other ? { skip: 'Do not send this row', send: 'Send this row anyway' } : WORDING[kind];
}

/** Null until every hold has an answer. */
export function decisionOf(holds: Hold[]): Decision | null {
  if (holds.some(({ decision }) => decision === null)) return null;
  return (['link', 'skip'] as const).find((one) => holds.some(({ decision }) => decision === one)) ?? 'send';
}
