import { readableDate } from '../../contract/shown-text.ts';
import { isWellFormed } from '../../input/checks/read-text.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { isArchivedByUndo } from '../../register/people/carer.ts';
import { isSealed } from '../../register/people/sealed.ts';
import { asShown, hasValue, isArchived, isSameShown } from '../../register/people/shown-carer.ts';
import { contestOver } from '../between-jobs.ts';
import { type FieldChange, isLeftAlone } from '../changes.ts';
import { UNREADABLE_DATE } from '../holds.ts';
import { ACCOUNT_HALVES } from './bank.ts';
import { type Guard, type GuardContext, objectionTo, type Proposal, quote } from './guard.ts';

type Message = string | false | null | undefined;
type Texts = ReturnType<typeof textsOf>;

function textsOf({ field, from, to }: FieldChange, { lists }: GuardContext) {
  return { label: inSentence(field), from: quote(from, field, lists), to: quote(asShown(to), field, lists) };
}

/**
 * A check that looks at each change to a carer alone. `describe` gives the message for a change that it objects to.
 * `keeping` says what OneTouch is left with, for a hold that asks nothing.
 */
function eachChange(
  describe: (change: FieldChange, texts: Texts, row: Proposal, context: GuardContext) => Message,
  keeping?: (texts: Texts) => string,
): Guard['check'] {
  return (row, context) =>
    (row.carer ? row.changes : []).flatMap((change) => {
      const texts = textsOf(change, context);
      const message = describe(change, texts, row, context);
      return message ? { ...objectionTo(change, message, context.lists), unlessSent: keeping?.(texts) } : [];
    });
}

/** Somebody has edited OneTouch, and the input has not caught up. */
export const kept: Guard = {
  kind: 'kept',
  check: eachChange(
    (change, { label, from, to }, row, context) =>
      change.verdict === 'kept' &&
      !context.resendAll &&
      `Their ${label} was changed to ${from} ${whereChanged(change, row, context)}, but the sheet still has ${to}.`,
    () => 'Muster keeps the one in OneTouch.',
  ),
};

function whereChanged({ field, from }: FieldChange, { carer }: Proposal, { lists }: GuardContext): string {
  const { sent, agreed } = carer?.record.fields[field] ?? {};
  // If Muster wrote Leeds and the sheet later agreed on York, then Leeds now was typed into OneTouch.
  const latest = [sent?.findLast(({ sureFrom }) => sureFrom)?.value, agreed?.at(-1)];
  const isOwn = latest.every((value) => value !== undefined && hasValue(from, field, value, lists));
  return isOwn ? 'through Muster' : 'in OneTouch';
}

export function isMalformed({ field, from, to }: FieldChange, { accepted }: Proposal): boolean {
  const replacesGood = isSealed(from?.text) || isWellFormed(field, from?.text ?? '');
  return replacesGood && !isWellFormed(field, to) && !accepted?.includes(field);
}

export const malformed: Guard = {
  kind: 'malformed',
  check: eachChange(
    (change, { label, to }, row) =>
      isMalformed(change, row) && `The sheet’s ${label}, “${to}”, does not look right.`,
    ({ from }) => `OneTouch keeps ${from} until the sheet is corrected.`,
  ),
};

/** A new sort code with the old account number, or the other way round, would be nobody's account. */
export const halfAccount: Guard = {
  kind: 'halfAccount',
  check: eachChange(({ field, from, verdict }, { label }, { isHalfAccount, typed }) => {
    const other = ACCOUNT_HALVES.includes(field) && ACCOUNT_HALVES.find((half) => half !== field);
    const isReplacing = from?.text && verdict !== 'form' && !typed?.includes(field);
    return (
      isHalfAccount &&
      other &&
      isReplacing &&
      `The sheet has a new ${label} but no usable ${inSentence(other)}, so OneTouch keeps their old account. Put both in the sheet.`
    );
  }),
};

/** The carer may still be working their notice. */
export const undated: Guard = {
  kind: 'undated',
  check: eachChange(
    ({ field, from, to }, texts, { leftOn, typed }, { lists }) =>
      field === 'status' &&
      leftOn === UNREADABLE_DATE &&
      !typed?.includes(field) &&
      isArchived(asShown(to), lists) &&
      !isArchived(from, lists) &&
      `The sheet gives their status as ${texts.to}, but their leaving date cannot be read. Check that their last day has passed.`,
  ),
};

const askAboutReturn = eachChange(({ verdict }, { from, to }, { carer, values, leavesOn }, { lists }) => {
  if (verdict !== 'return') return false;
  if (carer && isArchivedByUndo(carer, lists))
    return 'This carer was archived when an earlier import was undone, but this sheet lists them again.';
  const says = 'status' in values ? `has ${to}` : 'lists them as working again';
  const why = leavesOn ? `now gives their last day as ${readableDate(leavesOn)}` : says;
  return `Their status is ${from} in OneTouch, but the sheet ${why}. Check whether they have come back to work.`;
});

/** An answer lasts only for one start date, so that a no does not hide a later rehire. */
export const returning: Guard = {
  kind: 'returning',
  check: (row, context) =>
    askAboutReturn(row, context).map((one) => ({
      ...one,
      facts: one.facts.concat(row.values.date_start ?? []),
    })),
};

/** Sending whole rows would overwrite a value that is otherwise kept, so that is asked about too. */
export const conflict: Guard = {
  kind: 'conflict',
  check: eachChange(
    (change, { label, from, to }, row, context) =>
      (change.verdict === 'conflict' || (change.verdict === 'kept' && context.resendAll)) &&
      `Their ${label} was changed to ${from} ${whereChanged(change, row, context)}, but the sheet has ${to}.`,
  ),
};

/** A guard for the changes that come to this verdict against another job's value. */
function betweenJobs(
  kind: 'disputed' | 'outranked',
  describe: (texts: Texts, own: string, other: string, isByRule: boolean) => string,
): Guard {
  return {
    kind,
    check: ({ carer, changes }, context) =>
      changes.flatMap((change) => {
        const contest =
          carer && change.verdict === kind && contestOver(change.field, change.to, carer, context);
        if (!contest) return [];
        const job = (id = '') => ({ id, name: context.jobs.names[id] ?? 'This job' });
        const [send, skip] = [job(context.input.jobId), job(contest.other)];
        const texts = textsOf(change, context);
        const message = describe(texts, send.name, skip.name, contest.isByRule);
        const objection = objectionTo(change, message, context.lists);
        return kind === 'disputed'
          ? { ...objection, jobs: { send, skip } }
          : { ...objection, unlessSent: `OneTouch keeps ${texts.from}.` };
      }),
  };
}

export const disputed = betweenJobs(
  'disputed',
  ({ label, from, to }, own, other) => `${own} gives their ${label} as ${to}, but ${other} gave ${from}.`,
);

export const outranked = betweenJobs('outranked', ({ label, to }, own, other, isByRule) => {
  const why = isByRule ? `${other} always decides that` : `${other} has changed it since`;
  return `${own} gives their ${label} as ${to}, but ${why}.`;
});

/** The row is older than what OneTouch has, as when a stopped run is carried on days later. */
export const overtaken: Guard = {
  kind: 'overtaken',
  check: eachChange((change, { label, from, to }, row, context) => {
    const isAsked = ['conflict', 'return', 'disputed'].includes(change.verdict) || isLeftAlone(change);
    const why = !isAsked && whyOvertaken(change, row, context);
    return why && `${why} Their ${label} is now ${from}, and this row would make it ${to}.`;
  }),
};

function whyOvertaken({ field, from, to }: FieldChange, row: Proposal, context: GuardContext) {
  const { lists, firstRun, isPicked } = context;
  const { planned, wasNew, triedAt = Infinity } = row;
  if (wasNew && from?.text !== '')
    return from && 'This row was to add the carer, but somebody else has added them since.';
  const { sent = [], agreed = [], agreedSequence = 0 } = row.carer?.record.fields[field] ?? {};
  const differs = (other = to) => hasValue(asShown(other), field, to, lists) === false;
  const write = sent.at(-1);
  // While a row was in doubt, a retry may have sent a correction of it.
  const since = write?.firstRunId === firstRun?.id ? triedAt : (firstRun?.sinceSequence ?? Infinity);
  if (write && write.sequence > since && differs(write.value))
    return 'A later import has changed this carer.';
  // A file that only repeats what OneTouch has is no reason to doubt a change that was made by hand.
  const isAgreedSince = firstRun && !isPicked && agreedSequence > firstRun.sinceSequence;
  const inLaterOpenRow = row.carer && context.laterValues?.(row.carer.record.key)?.[field];
  if (differs(inLaterOpenRow ?? (isAgreedSince ? agreed.at(-1) : to)))
    return 'A later import had different details for this carer.';
  // Finding out whether a write in doubt arrived is no change in OneTouch.
  const inDoubt = write && !write.sureFrom ? [asShown(write.value), write.before] : [];
  if (from && inDoubt.some((one) => one && isSameShown(from, one, field, lists))) return false;
  const then = planned?.[field];
  return (
    then &&
    from &&
    !isSameShown(from, then, field, lists) &&
    'This carer has been changed in OneTouch since the sheet was reviewed.'
  );
}
