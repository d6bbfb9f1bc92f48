import { activeStatus, type Field, type FieldValue, fieldEntries } from '../contract/fields.ts';
import {
  believedIn,
  isArchivedByUndo,
  isArchivedCarer,
  knownValue,
  type PresentCarer,
} from '../register/people/carer.ts';
import { inputFor } from '../register/people/last-given.ts';
import { standingLeaving } from '../register/people/leavings.ts';
import type { Link } from '../register/people/people.ts';
import { asShown, asValue, hasArchivedStatus, hasExactly, hasValue } from '../register/people/shown-carer.ts';
import { contestOver } from './between-jobs.ts';
import { decideFields, type FieldChange, without } from './changes.ts';
import { isPersonal, type Proposal } from './guards/guard.ts';
import { UNREADABLE_DATE } from './holds.ts';
import { noticeNote } from './notes.ts';
import type { PlanContext, PlannedRow } from './planner.ts';

// What a row would change, before any guard or answer has had a say.

/** The link that led a row to its carer, if one did. */
export function linkOf({ match, values }: PlannedRow, { matcher }: PlanContext): Link | undefined {
  const isLinked = match?.kind === 'carer' && match.by === 'link';
  return isLinked ? matcher.people.link(String(values.external_id)) : undefined;
}

/** Whether a row says just what OneTouch has, to the letter. Nearly every row does, and then there is nothing to weigh. */
export function isAlreadyInOneTouch(row: PlannedRow, carer: PresentCarer, context: PlanContext): boolean {
  const { values, match, blanks = [] } = row;
  const { lists, resendAll } = context;
  if (
    resendAll ||
    carer.record.isStale ||
    isArchivedByUndo(carer, lists) ||
    row.leftOn === UNREADABLE_DATE ||
    match?.kind !== 'carer' ||
    match.by !== 'external_id'
  )
    return false;
  for (const name in values) {
    const field = name as Field;
    if (!hasExactly(believedIn(carer, field), field, values[field] ?? '', lists)) return false;
  }
  return blanks.every((field) => !asValue(knownValue(carer, field)));
}

export function proposeCreate<Row extends PlannedRow>(row: Row): Row & Proposal {
  const changes = fieldEntries(row.values).map(
    ([field, to]): FieldChange => ({ field, from: undefined, to, verdict: 'change' }),
  );
  return { ...row, carer: null, changes };
}

/**
 * Whether a sheet lists, as working, a carer who was added and then archived by an undo. Had the undo been able to
 * delete the carer, the row would add them again.
 */
export function listsUndoneStarter(
  row: PlannedRow,
  carer: PresentCarer,
  { lists, isPicked }: PlanContext,
): boolean {
  return isArchivedByUndo(carer, lists) && !isPicked && !row.leftOn && !hasArchivedStatus(row.values, lists);
}

/** Decides each field that the row may write, from the input's last value, its new one and OneTouch's. */
export function proposeUpdate(row: PlannedRow, carer: PresentCarer, settings: PlanContext) {
  const context = { ...settings, input: inputFor(settings.input, row.values, carer.record) };
  const { lists, input } = context;
  const { leftOn } = row;
  const link = linkOf(row, context);
  const isListedAgain = context.operation === 'upsert' && listsUndoneStarter(row, carer, context);
  const returning = link?.hasComeBack || isListedAgain ? returningStatus(row, carer, context) : undefined;
  const given = { ...without(row.values, fieldsNotToWrite(row, carer, context)), ...returning };
  // A person who has just made a link has compared the two people's details, but not said where they work.
  const isCompared = ([field, value]: [Field, FieldValue]) => {
    const contest = !(returning && field === 'status') && contestOver(field, value, carer, context);
    return !contest || row.typed?.includes(field) || (isPersonal(field) && !contest.isByRule);
  };
  const differs = ([field, value]: [Field, FieldValue]) =>
    row.typed?.includes(field) || !hasValue(carer.believed[field], field, value, lists);
  const compared = link?.isUnused && fieldEntries(given).filter(differs).filter(isCompared);
  const history = compared ? { typed: compared.map(([field]) => field) } : row;
  const decided = decideFields(given, carer, history, context);
  const leaving = standingLeaving(carer.record, input.jobId);
  const isRehire = leaving && !leftOn && isArchivedCarer(carer, lists) && !hasArchivedStatus(given, lists);
  const status = decided.changes.find(({ field, verdict }) => field === 'status' && verdict !== 'typed');
  // Payroll may have called them active all along, so that the only news of a rehire is that they are no longer leaving.
  const isNews =
    status?.verdict === 'conflict' || (status?.verdict === 'kept' && leaving?.on !== row.leavesOn);
  if (status && (isListedAgain || (isRehire && isNews))) status.verdict = 'return';
  return { ...row, ...decided, carer, wasNew: row.wasNew && !link, leftOn: returning ? undefined : leftOn };
}

function fieldsNotToWrite(row: PlannedRow, carer: PresentCarer, { lists }: PlanContext): Field[] {
  const { match, newOnly = [], leftOn, typed, values } = row;
  const fields: Field[] = ['external_id', ...newOnly];
  // A cell that only finds the carer is never written to them.
  if (match?.kind === 'carer' && match.by !== 'link') fields.push(match.by);
  // Payroll often keeps a leaver's old status, which is no request to bring them back.
  const isOldStatus =
    leftOn &&
    isArchivedCarer(carer, lists) &&
    carer.record.fields.status?.agreed?.some(
      (old) => values.status !== undefined && hasValue(asShown(old), 'status', values.status, lists),
    );
  if ((isOldStatus && !typed?.includes('status')) || noticeNote(row, carer, lists)) fields.push('status');
  return fields;
}

/** The status for a leaver who has come back: the row's own, unless it has none or that is archived too. */
function returningStatus({ values }: PlannedRow, carer: PresentCarer, { lists }: PlanContext) {
  if (!isArchivedCarer(carer, lists)) return undefined;
  const isUsable = values.status !== undefined && !hasArchivedStatus(values, lists);
  const status = isUsable ? values.status : activeStatus(lists)?.id;
  return status === undefined ? undefined : { status };
}
