import {
  type Candidate,
  type Decision,
  type Hold,
  type HoldKind,
  isOnlyListed,
  type YesOrNo,
} from '../../../core/contract/plan.ts';

const DIFFERENT_PEOPLE = 'Different people: add them';
const FOR_SHEET = { send: 'Send these changes', skip: 'Don’t change these' };
const ADD_ANYWAY = { send: 'Add them anyway', skip: 'Do not add them' };
const BRING_BACK = { send: 'Bring them back', skip: 'Keep them archived' };
const SHEET_OR_ONETOUCH = { send: 'Use the sheet’s value', skip: 'Keep what OneTouch has' };

const CHOICES: Record<HoldKind, Record<YesOrNo, string>> = {
  shuffled: FOR_SHEET,
  outOfDate: FOR_SHEET,
  sweeping: FOR_SHEET,
  bank: { send: 'I have checked with', skip: 'Don’t change' },
  taken: { send: 'It is right: send it', skip: 'Don’t send it' },
  identity: { send: 'Same person: update them', skip: 'Someone else: do not update' },
  duplicate: { send: DIFFERENT_PEOPLE, skip: 'Do not add them' },
  twin: { send: DIFFERENT_PEOPLE, skip: 'Same person: do not add' },
  gone: { send: 'Add them again', skip: 'Do not add them' },
  overtaken: SHEET_OR_ONETOUCH,
  conflict: SHEET_OR_ONETOUCH,
  returning: BRING_BACK,
  archived: BRING_BACK,
  undated: { send: 'They have left: archive them', skip: 'Do not archive them yet' },
  leaver: ADD_ANYWAY,
  dropped: ADD_ANYWAY,
  malformed: { ...SHEET_OR_ONETOUCH, send: 'Send the sheet’s value anyway' },
  halfAccount: SHEET_OR_ONETOUCH,
  kept: SHEET_OR_ONETOUCH,
  disputed: SHEET_OR_ONETOUCH,
  outranked: SHEET_OR_ONETOUCH,
};

/** The answers that a hold offers. Half a bank account can be put right only in the sheet. */
export function choicesFor(hold: Pick<Hold, 'kind'>): YesOrNo[] {
  if (hold.kind === 'halfAccount') return [];
  return isOnlyListed(hold) ? ['send'] : ['send', 'skip'];
}

export function linkLabel({ hasComeBack, isArchived }: Partial<Candidate> = {}): string {
  if (hasComeBack) return 'Same person, who has come back';
  return isArchived ? 'Same person, still a leaver' : 'Same person';
}

export function choiceLabel(
  { kind, candidate, jobs }: Pick<Hold, 'kind' | 'candidate' | 'jobs'>,
  decision: Decision,
  firstName = 'the carer',
): string {
  if (decision === 'link') return linkLabel(candidate);
  if (jobs) return `${decision === 'send' ? 'Use' : 'Keep'} the one from ${jobs[decision].name}`;
  const label = CHOICES[kind][decision];
  return kind === 'bank' && decision === 'send' ? `${label} ${firstName}` : label;
}

/** Heads the column of the person whom a hold concerns. */
export function headingOf({ kind, otherRow, candidate }: Hold): string {
  if (otherRow) return `Row ${otherRow.row} of your sheet`;
  if (kind === 'gone') return 'Was in OneTouch';
  return candidate?.isArchived ? 'Archived in OneTouch' : 'In OneTouch';
}
