import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  isBankField,
} from '../contract/fields.ts';
import { isWellFormed } from '../input/checks/read-text.ts';
import { knownValue, likelyValue, type PresentCarer, type Write } from '../register/people/carer.ts';
import { type Input, lastGiven } from '../register/people/last-given.ts';
import { isSameText, isSealed } from '../register/people/sealed.ts';
import {
  asShown,
  hasExactly,
  hasValue,
  isSameShown,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import { type Contest, contestOver, type JobRanks } from './between-jobs.ts';

/** A field in which a row and OneTouch differ. */
export interface FieldChange {
  field: Field;
  /** Undefined if it is not known what OneTouch holds. */
  from: ShownValue | undefined;
  to: FieldValue;
  verdict: /** The input's value is new, and OneTouch's is not. */
    | 'change'
    /** A person made the change, while looking at OneTouch's value. */
    | 'typed'
    /** The two mean the same, and the way that it is written is to change. */
    | 'form'
    /** The input's value and OneTouch's have both changed. */
    | 'conflict'
    /** The status would bring back a leaver, or a starter whom an undo archived. A person is asked first. */
    | 'return'
    /** Only OneTouch's value is new, so it stays. */
    | 'kept'
    /** Another job gave OneTouch's value. A person is asked which is right, or the other job's value stays. */
    | Contest['verdict'];
}

/** Whether OneTouch's value stays, unless a person asks for the input's. */
export function isLeftAlone({ verdict }: Pick<FieldChange, 'verdict'>): boolean {
  return verdict === 'kept' || verdict === 'outranked';
}

export function without(values: CarerValues, fields: Field[]): CarerValues {
  if (fields.length === 0) return values;
  return Object.fromEntries(Object.entries(values).filter(([field]) => !fields.includes(field as Field)));
}

/** What people have done to a row, and what an earlier plan made of it. */
export interface RowHistory {
  /** The fields that a person typed or chose for this import. */
  typed?: Field[];
  /** The fields whose text a person has shaped in some other way: by an earlier correction, or by tidying. */
  shaped?: Field[];
  /** For a row that was planned before its run began: the fields that were to change, each with its value then. */
  planned?: ByField<ShownValue | null>;
}

export interface ChangeContext {
  lists: AccountLists;
  input: Input;
  jobs: JobRanks;
  firstBankDetails?: 'send' | 'assume';
}

/** Whether nothing says what bank details a carer has in OneTouch: it never shows them, and no input has given any. */
export function isFirstBankDetail(carer: PresentCarer, field: Field): boolean {
  return isBankField(field) && !knownValue(carer, field) && !carer.record.fields[field]?.sent?.length;
}

/**
 * Decides each field from three versions: what this input gave last time, what it gives now, and what OneTouch has
 * now. `agreed` are the values that OneTouch holds already.
 */
export function decideFields(
  values: CarerValues,
  carer: PresentCarer,
  history: RowHistory,
  context: ChangeContext,
): { changes: FieldChange[]; agreed: CarerValues } {
  const changes: FieldChange[] = [];
  const agreed: CarerValues = {};
  for (const [field, to] of fieldEntries(values)) {
    const verdict = verdictOn(field, to, carer, history, context);
    // A run does what Review showed, or less. It does not change a field that Review left alone.
    const isUnplanned = history.planned && !(field in history.planned);
    if (verdict === 'same' || (verdict === 'form' && isUnplanned)) agreed[field] = to;
    else
      changes.push({
        field,
        from: valueReplaced(carer, field, to),
        to,
        verdict: isUnplanned && verdict !== 'outranked' ? 'kept' : verdict,
      });
  }
  return { changes, agreed };
}

/** After a write with no reply, the field holds the old value or the new. This gives whichever differs from `to`. */
function valueReplaced(carer: PresentCarer, field: Field, to: FieldValue): ShownValue | undefined {
  const possible = [knownValue(carer, field), likelyValue(carer.record.fields[field])];
  return carer.believed[field] ?? possible.find((one) => one && !hasValue(one, field, to, {}));
}

function verdictOn(
  field: Field,
  value: FieldValue,
  carer: PresentCarer,
  { typed, shaped }: RowHistory,
  context: ChangeContext,
): FieldChange['verdict'] | 'same' {
  const { lists, input, firstBankDetails } = context;
  const record = carer.record.fields[field] ?? {};
  const has = (shown: ShownValue | undefined, other: FieldValue) => hasValue(shown, field, other, lists);
  const now = carer.believed[field];
  if (hasExactly(now, field, value, lists)) return 'same';

  const last = lastGiven(carer.record, field, input);
  if (has(now, value)) {
    const isShaped = (input.isDownload && record.downloaded?.length) || shaped?.includes(field);
    const isByPerson = typed?.includes(field) || (isShaped && !isSameText(last, value));
    const mends = !isSealed(now?.text) && !isWellFormed(field, now?.text ?? '') && isWellFormed(field, value);
    const wasSent = record.sent?.some((write) => write.sureFrom && isSameText(write.value, value));
    return (isByPerson || mends) && !wasSent ? 'form' : 'same';
  }
  if (typed?.includes(field)) return 'typed';
  if (firstBankDetails === 'assume' && carer.record.lookedUpAt && isFirstBankDetail(carer, field))
    return 'same';

  const contest = contestOver(field, value, carer, context);
  if (contest) return contest.verdict;
  // A write that is in doubt may be what OneTouch holds, and that is nobody's edit. Another job's is not to be undone.
  const isOtherJobs = ({ jobId }: Write) => Boolean(jobId && input.jobId && jobId !== input.jobId);
  const mayBeOwn = record.sent?.some(
    (write) => !write.sureFrom && !isOtherJobs(write) && has(now, write.value) !== false,
  );
  if (mayBeOwn) return 'change';
  if (last === undefined) {
    // If OneTouch has neither what that write sent nor what it was to replace, somebody has edited the field since.
    const before = record.sent?.findLast((write) => !write.sureFrom)?.before;
    return before && now && !isSameShown(now, before, field, lists) ? 'conflict' : 'change';
  }
  const known = knownValue(carer, field);
  if (has(asShown(last), value)) return has(known, value) === false ? 'kept' : 'same';
  if (!now && has(known, value)) return 'same';
  return has(known, last) === false ? 'conflict' : 'change';
}
