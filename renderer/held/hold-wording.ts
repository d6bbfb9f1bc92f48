import { type Decision, type Hold, keepsField, type YesOrNo } from '../../core/contract/plan.ts';

interface HoldWording extends Record<YesOrNo, string> {
  label: string;
}

const DIFFERENT_PEOPLE = 'Different people: add them';

const WORDING: Record<Hold['kind'], HoldWording> = {
  duplicate: { label: 'Possible duplicate', skip: 'Do not send this row', send: DIFFERENT_PEOPLE },
  twin: { label: 'Possibly in the sheet twice', skip: 'Same person: do not add', send: DIFFERENT_PEOPLE },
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

function labelOf({ kind, decision, isToKeyIn }: Hold): string {
  if (decision === 'link') return isToKeyIn ? 'To key in' : 'Linked';
  return WORDING[kind].label;
}

export function holdLabels(holds: Hold[]): string[] {
  return [...new Set(holds.map(labelOf))];
}

/** Heads the column of the person whom a hold concerns. */
export function headingOf({ kind, otherRow, candidate }: Hold): string {
  if (otherRow) return `Row ${otherRow.row} of your sheet`;
  if (kind === 'gone') return 'Was in OneTouch';
  return candidate?.isArchived ? 'Archived in OneTouch' : 'In OneTouch';
}

/** One choice answers all of a row's holds, so it is worded for one that would keep the whole row back. */
export function choiceLabels(holds: Hold[]): Record<YesOrNo, string> {
  if (holds.some(({ candidate }) => candidate)) return WORDING.duplicate;
  const kinds = new Set(holds.map(({ kind }) => kind));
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
