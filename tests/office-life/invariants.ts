// Checks that a run wrote to OneTouch what its rows allow, and nothing else.
import { type Field, fieldEntries } from '../../core/contract/fields.ts';
import type { RunRow } from '../../core/contract/runs.ts';
import { arePlainlyAlike, haveSameFirstName } from './clerk.ts';
import { ensure } from './ensure.ts';
import { hasPassed } from './last-days.ts';
import { BANK, describePerson, isSpoilt, type Line, nameIn, type Person, stored } from './payroll.ts';
import type { Write } from './records.ts';
import { changedFields, describeWrite, type Row, type TrackedRun } from './tracked-run.ts';
import { betweenJobs } from './two-jobs.ts';
import { ARCHIVED, type World } from './world.ts';

export const PASSED = ['created', 'updated', 'unchanged'];

export const CLOSED = 'A later run dealt with this carer.';

/** What OneTouch requires in every update. */
const REQUIRED: Field[] = ['external_id', 'firstname', 'lastname', 'location'];

export const describeRow = ({ row, name, outcome, failure, message }: RunRow) =>
  `row ${row} (${name}) is ${outcome} (${failure ?? '-'}, ${message ?? '-'})`;

const isNewerJob = (one: Line, other: Line) =>
  one.person === other.person && (one.leavingDate || 'never') > (other.leavingDate || 'never');

/** Whether it has been left to a run to archive a person, whatever their row says. */
const isToArchive = ({ archiving, archivesLeavers, lastDays, day }: TrackedRun, person: Person) =>
  archiving.has(person) || (archivesLeavers && lastDays.get(person)?.some((one) => hasPassed(one, day)));

/** A request has no field that it does not change, unless OneTouch requires it or Muster could not know its value. */
function checkOnlyChanges(world: World, { rows }: TrackedRun, write: Write): void {
  const { id, person, before, sent } = write;
  if (!before || world.model.isInDoubt(person)) return;
  const changed = changedFields(write);
  const mayBeUnknown = world.model.inputs.latest(id, BANK).some((number) => number !== before[BANK]);
  // A mobile that a person types in another form than OneTouch's is sent once, and an erasure forgets that it was.
  const isRetyped =
    world.hasWay('tidies-values') &&
    (person.wasErased || world.model.unknownToMuster.has(person)) &&
    (rows.some(({ line, typed }) => line.person === person && typed.has('phone_mobile')) ||
      world.model.corrections.some((one) => one.person === person && one.field === 'phone_mobile'));
  const isExcused = (field: Field) => (field === BANK ? mayBeUnknown : field === 'phone_mobile' && isRetyped);
  const needless = sent.filter(
    (field) => !changed.includes(field) && !REQUIRED.includes(field) && !isExcused(field),
  );
  ensure(needless.length === 0, `Muster ${describeWrite(write)}, and sent ${needless} for nothing.`);
}

/** Why a row may not replace a field's value without a person's say, if there is a reason. */
function whyForbidden(
  { model }: World,
  tracked: TrackedRun,
  row: Row,
  write: Write,
  field: Field,
): string | false {
  const { id, before, after } = write;
  const [from, to] = [before[field], after[field]];
  if (field === row.line.misplaced) return 'which is a colleague’s';
  if (isSpoilt(field, to) && from !== undefined && !isSpoilt(field, from)) return 'which is malformed';
  const answers = model.answersAbout(id, field, to, 'send');
  const isAccountKnown = field === BANK && !model.inputs.latest(id, field).includes(undefined);
  if (isAccountKnown && !answers.some(({ kind }) => kind === 'bank')) return 'though nobody had checked it';
  const isJustLinked = row.allowed.external_id.some((staffId) => model.links.get(staffId)?.isUnused);
  if (answers.length > 0 || row.typed.has(field) || isJustLinked || field === 'external_id') return false;

  const { mayOverrule, mustNotWrite } = betweenJobs(model, tracked, { id, field, from, to });
  if (mayOverrule) return false;
  if (mustNotWrite) return 'which undoes the other job';
  const last = model.lastGiven(tracked, row, id, field);
  if (last.every((value) => value === to)) return 'from an unchanged input';
  if (!last.includes(undefined) && !last.includes(from) && field !== BANK)
    return 'though OneTouch’s value had changed too';
  return tracked.wasSentBefore && model.inputs.surelyGave(id, field, to) && 'from an out-of-date file';
}

/** The tracker has no statuses, and a carer who is added without one is active. */
const textsFor = (allowed: Row['allowed'], field: Field, { before }: Write) =>
  allowed[field] ?? (field === 'status' && !before ? ['Active'] : []);

/** A write is to the row's own person, with the row's own corrected values, and spares edits made in OneTouch. */
export function checkWrite(world: World, tracked: TrackedRun, write: Write): void {
  const { model, records } = world;
  const { person, before, after } = write;
  const what = `Muster ${describeWrite(write)}`;
  ensure(person, `${what}, who is somebody else.`);
  ensure(!tracked.file?.filteredOut.includes(person), `${what}, whom the filter leaves out.`);
  checkOnlyChanges(world, tracked, write);
  // A leaver who has come back may have two rows, and a write must not be a mixture of them.
  const wrongFields = ({ allowed }: Row) =>
    changedFields(write).filter(
      (field) => !textsFor(allowed, field, write).some((text) => stored(field, text) === after[field]),
    );
  const isSuperseded = (one: Row) =>
    tracked.rows.some(({ line, allowed, isLeftOut }) => {
      const [staffId, another] = allowed.external_id;
      const link = model.links.get(staffId);
      const isKnown =
        link?.id === write.id && link.name === nameIn(line.truth) && records.holderOf(staffId) === undefined;
      return isNewerJob(line, one.line) && !isLeftOut && !another && isKnown;
    });
  const [row] = tracked.rows
    .filter(({ line }) => line.person === person)
    .sort((a, b) => wrongFields(a).length - wrongFields(b).length || +isSuperseded(a) - +isSuperseded(b));
  if (before?.external_id && before.external_id !== after.external_id && !tracked.undoes)
    ensure(
      model.renumbered.has(person) && model.links.get(String(after.external_id))?.givesStaffId,
      `${what}, though nobody asked for a new staff ID.`,
    );
  for (const field of changedFields(write)) {
    const isArchiving = field === 'status' && after.status === ARCHIVED && isToArchive(tracked, person);
    if (isArchiving) continue;
    if (tracked.undoes) {
      const own = tracked.undoes.writes.filter((one) => one.id === write.id);
      // Muster never sees a bank number that was typed in, so it puts back the one that it last knew.
      const isPutBack = own.some(
        (one) =>
          one.before?.[field] === after[field] ||
          (field === BANK &&
            model.wasEditedByHand(write.id, field, one.before?.[field]) &&
            model.inputs.surelyGave(write.id, field, after[field])),
      );
      const wasItsOwn = own.some((one) => one.after[field] === before[field]);
      ensure(
        (isPutBack && wasItsOwn) || tracked.undoes.inDoubt.has(person),
        `${what}, which is not what the undone run did to ${field}.`,
      );
      continue;
    }
    ensure(row, `${what}, who has no row.`);
    ensure(!isSuperseded(row), `${what}, from the row of a job that they have left.`);
    ensure(row.isLeftOut !== true, `${what}, who was left out.`);
    // A row with no status brings back somebody whom an undo archived, once the clerk has agreed.
    const hasAgreed = model.fieldAnswers.some(
      (one) => one.id === write.id && one.field === field && one.decision === 'send',
    );
    if (field === 'status' && person.wasArchivedByUndo && hasAgreed) continue;
    ensure(
      !wrongFields(row).includes(field),
      `${what}, but ${field} should be ${row.allowed[field]}, not ${after[field]}.`,
    );
    const why = before && whyForbidden(world, tracked, row, write, field);
    ensure(!why, `${what}, ${why} (${field}).`);
  }
}

/**
 * Nobody gets a second record, and nobody who was removed comes back unasked. The only excuses are that a clerk would
 * not have known them either, or that Muster had no way to see the first record.
 */
export function checkNotAddedTwice(
  world: World,
  tracked: TrackedRun,
  write: Write,
  listedIds: number[],
): void {
  const { model, records } = world;
  const { id, person, after } = write;
  const earlier = records.everOf(person).findLast((one) => one < id);
  if (!earlier) return;
  const first = records.valuesOf(earlier);
  const isUnlike = first.external_id !== after.external_id && !arePlainlyAlike(first, after);
  const isUnseen = model.unknownToMuster.has(person) && !listedIds.includes(earlier);
  if (records.isRemoved(earlier)) {
    ensure(
      model.mayBeAddedAgain.delete(person) || isUnlike || isUnseen,
      `Muster ${describeWrite(write)} again, unasked.`,
    );
    // Corrections need not follow somebody whom a clerk would not have known.
    for (const correction of arePlainlyAlike(first, after) ? [] : model.corrections)
      if (correction.person === person && correction.state === 'kept') correction.state = 'open';
    world.did('added a removed carer again', describePerson(person));
    return;
  }
  ensure(
    isUnlike || isUnseen,
    `Muster ${describeWrite(write)}, who is already there: ${JSON.stringify(first)}`,
  );
  // The office notices, and has the two records merged.
  records.remove(earlier);
  tracked.leavesWork = true;
  world.did(`added twice, the first record being ${isUnlike ? 'unlike' : 'unseen'}`, describePerson(person));
}

/** Whether a row was passed over for another. That is right only for a job that its person has left. */
export function checkGaveWay({ rows }: TrackedRun, { line }: Row, shown: RunRow | undefined): boolean {
  if (!shown?.message?.includes('is a newer row')) return false;
  ensure(
    rows.some((other) => isNewerJob(other.line, line)),
    `${describeRow(shown)}, which is not so.`,
  );
  return true;
}

/** Whether the rules leave a field as it is in OneTouch, although a row that got through has another value. */
function mayStay(world: World, tracked: TrackedRun, row: Row, field: Field, text: string): boolean {
  const { model, records } = world;
  const id = records.idOf(row.line.person);
  const [value, held] = [stored(field, text), records.valuesOf(id)[field]];
  const isWorkingNotice = value === ARCHIVED && !hasPassed(row.line.leavingDate, tracked.day);
  if (isWorkingNotice) world.exercised.add('a status waited for the last day');
  const { mayGiveWay } = betweenJobs(model, tracked, { id, field, from: held, to: value });
  if (mayGiveWay && model.inputs.surelyGave(id, field, held))
    world.exercised.add(`${tracked.job} left the other job’s value`);
  return (
    isWorkingNotice ||
    // A leaver who is ticked is archived by a row of its own, which may be yet to be sent.
    (value === ARCHIVED && tracked.archiving.has(row.line.person)) ||
    mayGiveWay ||
    model.lastGiven(tracked, row, id, field).includes(value) ||
    // An edit that OneTouch's list does not show is not seen until the carer is next looked up.
    (model.wasEditedByHand(id, field) && model.inputs.latest(id, field).includes(value)) ||
    model.answersAbout(id, field, value, 'skip').length > 0 ||
    // A run that is carried on leaves alone what has been changed since it began.
    model.wasGivenAnotherValue(id, field, value, tracked.startedAt) ||
    (isSpoilt(field, value) && held !== undefined && !isSpoilt(field, held)) ||
    (held === ARCHIVED && (row.line.leavingDate !== '' || isToArchive(tracked, row.line.person)))
  );
}

/** A row that has just been called written or unchanged is what OneTouch now holds. */
export function checkArrived(world: World, tracked: TrackedRun, row: Row, shown: RunRow): void {
  const { links, renumbered } = world.model;
  const { person } = row.line;
  const record = world.records.of(person);
  ensure(record, `${describeRow(shown)}, but is not in OneTouch.`);
  const mayHaveOtherId =
    row.allowed.external_id.some((staffId) => links.get(staffId)?.person === person) ||
    renumbered.has(person) ||
    world.records.ids().filter((id) => world.records.ownerOf(id) === person).length > 1;
  for (const [field, texts] of fieldEntries(row.allowed)) {
    if (field === 'external_id' && mayHaveOtherId) continue;
    ensure(
      texts.some(
        (text) => stored(field, text) === record[field] || mayStay(world, tracked, row, field, text),
      ),
      `${describeRow(shown)}, but OneTouch has ${field} ${record[field]} and not ${texts}.`,
    );
  }
}

/** After an undo that nothing hindered, no value that could go back is still what the run wrote. */
export function checkUndone(world: World, tracked: TrackedRun): void {
  for (const write of tracked.writes) {
    const { person, before, after } = write;
    if (!before || tracked.inDoubt.has(person) || world.records.isRemoved(write.id)) continue;
    // Whether a bank number can go back depends on whether Muster still knows the one before.
    for (const field of changedFields(write).filter((one) => one !== BANK)) {
      const isStillThere = field in before && world.records.of(person)[field] === after[field];
      const wasWrittenAgain = world.model.runs.some(
        (other) =>
          other !== tracked &&
          other.writes.some(
            (one) =>
              one.person === person &&
              one.after[field] === after[field] &&
              changedFields(one).includes(field),
          ),
      );
      const wasTypedAgain = world.model.valuesGiven.some(
        ({ id, at, isByHand, ...given }) =>
          isByHand &&
          id === write.id &&
          at > tracked.startedAt &&
          given.field === field &&
          given.value === after[field],
      );
      ensure(
        !isStillThere || wasWrittenAgain || wasTypedAgain,
        `The undo left ${field}, where the run ${describeWrite(write)}.`,
      );
    }
  }
}

/** Whether there is a real reason for a row to be refused, as things stand. */
export function mayFail(world: World, tracked: TrackedRun, row: Row): boolean {
  const { model, records } = world;
  const {
    line: { person, truth },
    allowed,
  } = row;
  const staffIdsOf = ({ line, allowed }: Row) => [line.texts.external_id, ...allowed.external_id];
  const leadsToPerson = (staffId: string) =>
    records.holderOf(staffId) === person || model.links.get(staffId)?.person === person;
  const isUnlike = ({ line }: Row) => line.person !== person || !haveSameFirstName(line.truth, truth);
  // A new carer cannot be added without a name.
  const isNameDeclined = model.fieldAnswers.some(
    ({ id, field, value, decision }) =>
      !id &&
      !records.of(person) &&
      decision === 'skip' &&
      field.endsWith('name') &&
      allowed[field].includes(String(value)),
  );
  const hasLostItsRecord = records.everOf(person).some((id) => records.isRemoved(id));
  // Only the list can tell Muster of a staff ID that was changed by hand.
  const hasLostItsStaffId =
    model.renumbered.has(person) &&
    (records.of(person)?.external_id !== truth.external_id || world.isOutOfSight(records.idOf(person)));
  return (
    allowed.external_id.some((text) => text !== truth.external_id) ||
    allowed.primary_email?.some((text) => text !== truth.primary_email) ||
    tracked.file.lines.some((other) => other !== row.line && other.texts.external_id === truth.external_id) ||
    tracked.rows.some((other) => other !== row && staffIdsOf(other).includes(truth.external_id)) ||
    (tracked.hadRestrictedLogin && truth.location !== 'Riverside') ||
    tracked.rows.some((other) => other !== row && isUnlike(other) && staffIdsOf(other).some(leadsToPerson)) ||
    isNameDeclined ||
    hasLostItsRecord ||
    hasLostItsStaffId
  );
}
