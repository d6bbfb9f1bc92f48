import { type Field, type FieldValue, fieldEntries } from '../contract/fields.ts';
import { believedIn, isArchivedByUndo, knownValue, type PresentCarer } from '../register/people/carer.ts';
import { inputFor } from '../register/people/last-given.ts';
import type { Link } from '../register/people/people.ts';
import { asValue, hasExactly, hasValue } from '../register/people/shown-carer.ts';
import { contestOver } from './between-jobs.ts';
import { decideFields, type FieldChange, without } from './changes.ts';
import { isPersonal, type Proposal } from './guards/guard.ts';
import { UNREADABLE_DATE } from './holds.ts';
import { noticeNote } from './notes.ts';
import type { PlanContext, PlannedRow } from './planner.ts';
import { keepsOldStatus, returningStatus, seemsToBeBack } from './returning.ts';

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
    seemsToBeBack(row, carer, context) ||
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

/** Decides each field that the row may write, from the input's last value, its new one and OneTouch's. */
export function proposeUpdate(row: PlannedRow, carer: PresentCarer, settings: PlanContext) {
  const context = { ...settings, input: inputFor(settings.input, row.values, carer.record) };
  const { lists } = context;
  const { leftOn } = row;
  const link = linkOf(row, context);
  const isBack = !link?.isUnused && seemsToBeBack(row, carer, settings);
  const returning = link?.hasComeBack || isBack ? returningStatus(row, carer, context) : undefined;
  const own = without(row.values, fieldsNotToWrite(row, carer, context));
  const given = { ...own, ...returning };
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
  const status = decided.changes.find(({ field, verdict }) => field === 'status' && verdict !== 'typed');
  // A row that plainly makes a leaver active again is decided like any other change.
  const isPlain = 'status' in own && !leftOn && !isArchivedByUndo(carer, lists);
  if (status && isBack && (!isPlain || ['kept', 'conflict'].includes(status.verdict)))
    status.verdict = 'return';
  return { ...row, ...decided, carer, wasNew: row.wasNew && !link, leftOn: returning ? undefined : leftOn };
}

function fieldsNotToWrite(row: PlannedRow, carer: PresentCarer, context: PlanContext): Field[] {
  const { match, newOnly = [] } = row;
  const fields: Field[] = ['external_id', ...newOnly];
  // A cell that only finds the carer is never written to them.
  if (match?.kind === 'carer' && match.by !== 'link') fields.push(match.by);
  if (keepsOldStatus(row, carer, context) || noticeNote(row, carer, context.lists)) fields.push('status');
  return fields;
}
