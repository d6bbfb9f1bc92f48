import { expect } from 'vitest';
import { type Field, fieldEntries } from '../../core/contract/fields.ts';
import { noCounts, type Run, type RunRow } from '../../core/contract/runs.ts';
import { arePlainlyAlike, haveSameFirstName } from './clerk.ts';
import { ensure } from './ensure.ts';
import { hasPassed } from './last-days.ts';
import { checkLeaversListed } from './leavers.ts';
import {
  changedFields,
  describeWrite,
  type Model,
  type Row,
  rowBehind,
  shownFor,
  type TrackedRun,
} from './model.ts';
import { open } from './opening.ts';
import { BANK, describePerson, isSpoilt, type Line, nameIn, type Person, stored } from './payroll.ts';
import type { Write } from './records.ts';
import { betweenJobs } from './two-jobs.ts';
import { ARCHIVED, type CarerShown, EVERY_ROW, type World } from './world.ts';

export const PASSED = ['created', 'updated', 'unchanged'];

export const CLOSED = 'A later run dealt with this carer.';

const ERASED = 'This carer has since been erased.';

/** What OneTouch requires in every update. */
const REQUIRED: Field[] = ['external_id', 'firstname', 'lastname', 'location'];

const describeRow = ({ row, name, outcome, failure, message }: RunRow) =>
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

async function checkNobodyTwiceInHistory(world: World, entries: CarerShown[]): Promise<void> {
  const { call, payroll, records } = world;
  for (const person of payroll.people) {
    const own = entries.filter((entry) => entry.person === person);
    const recordsEver = records.everOf(person).length;
    if (own.length <= recordsEver) continue;
    const found = await Promise.all(own.map(({ carer }) => call('history.carer', { carer })));
    ensure(
      found.filter(({ isInOneTouch }) => isInOneTouch).length <= recordsEver,
      `${describePerson(person)} is in the history twice.`,
    );
  }
}

async function checkCorrectionsListed({ call, model }: World): Promise<void> {
  const { rows } = await call('corrections.list', EVERY_ROW);
  for (const { person, field, to, state } of model.corrections) {
    const isListed = rows.some((one) => person.names.has(one.name) && one.field === field && one.to === to);
    ensure(isListed || state !== 'kept', `The correction to ${person.tag}’s ${field ?? 'row'} is lost.`);
  }
}

function checkOutcomes(tracked: TrackedRun, person: Person, rows: RunRow[]): void {
  const writes = tracked.writes.filter((write) => write.person === person);
  const did = new Set(writes.map(({ before }) => (before ? 'updated' : 'created')));
  const said = new Set(
    rows.map(({ outcome }) => outcome).filter((one) => one === 'created' || one === 'updated'),
  );
  // Somebody who was added and then sent again by a retry is still one of its new carers.
  if (did.has('created') && rows.length === 1) did.delete('updated');
  ensure(
    tracked.inDoubt.has(person) || [...said].sort().join() === [...did].sort().join(),
    `${rows.map(describeRow).join(' and ') || `${person.tag} has no row`}, but the server ${writes.map(describeWrite).join(' and ') || 'did nothing'}.`,
  );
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

/** Whether a later run has written the row's person, with details by which a clerk would know them. */
function isOvertaken({ lastWritten }: Model, { file }: TrackedRun, { line, triedAt }: Row): boolean {
  const later = lastWritten.get(line.person);
  // The row of a leaver's old job says nothing of the row of their new one.
  const isSameJob = later?.line.truth.external_id === line.truth.external_id;
  return (
    isSameJob &&
    later.file.job === file.job &&
    later.at > triedAt &&
    arePlainlyAlike(line.texts, later.values)
  );
}

function checkFailure({ model }: World, tracked: TrackedRun, row: Row, shown: RunRow): void {
  const { person } = row.line;
  const isRight = {
    // A row in doubt is tried again as it was, beside any correction of it.
    toFix:
      (row.mayFail || tracked.inDoubt.has(person)) && !row.isSetAside && !isOvertaken(model, tracked, row),
    toRetry: tracked.hadOutage,
    putRight: model.dealtWithAt.get(person) > tracked.startedAt,
    leftOut: row.isSetAside || model.corrections.some((one) => one.person === person && !one.field),
  };
  ensure(isRight[shown.failure], `${describeRow(shown)}, which is not so.`);
}

async function checkCounts(
  world: World,
  tracked: TrackedRun,
  { id, counts, failures, status }: Run,
): Promise<void> {
  const { rows } = await world.call('runs.rows', { id, ...EVERY_ROW });
  ensure(status !== 'running', 'It is still said to be running.');
  const tally = { ...noCounts(), toFix: 0, toRetry: 0, putRight: 0, leftOut: 0 };
  for (const { outcome, failure } of rows) {
    tally[outcome]++;
    if (failure) tally[failure]++;
  }
  expect(tally, 'Its counts are not those of its rows').toEqual({ ...counts, ...failures });

  const personOf = (shown: RunRow) =>
    tracked.file && shown.isInSheet
      ? rowBehind(tracked, shown)?.line.person
      : world.records.ownerOf(shown.oneTouchId);
  for (const person of world.payroll.people)
    checkOutcomes(
      tracked,
      person,
      rows.filter((row) => personOf(row) === person),
    );
  if (!tracked.file) return;

  for (const shown of rows.filter(({ isInSheet }) => isInSheet)) {
    const row = rowBehind(tracked, shown);
    // An unchanged row is kept only as a count and a carer's key, so it stays in the count without a name.
    const isNameless = shown.message === ERASED && shown.name + shown.externalId === '' && !shown.oneTouchId;
    if (isNameless && tracked.erasedRows.includes(shown.row)) continue;
    ensure(row, `${describeRow(shown)}, though it was erased.`);
    const isOwn = row.line.person.names.has(shown.name);
    ensure(shown.outcome !== 'unchanged' || isOwn, `${describeRow(shown)}, but is ${row.line.person.tag}’s.`);
    ensure(row.number === shown.row || tracked.hadOutage, `${describeRow(shown)}, and is there twice.`);
  }
  for (const row of tracked.rows) {
    const shown = shownFor(tracked, row, rows);
    ensure(
      row.isLeftOut === 'open' || shown.length === (row.isLeftOut ? 0 : 1),
      `It has ${shown.length} rows for ${row.line.person.tag}.`,
    );
    const { person } = row.line;
    if (shown[0]?.message === CLOSED)
      ensure(
        world.model.dealtWithAt.get(person) > tracked.startedAt,
        `${describeRow(shown[0])}, which is not so.`,
      );
    // Until a create that is in doubt has been settled, Muster cannot tell that the new record is a removed carer's.
    const isAddedInDoubt = world.records.everOf(person).length > 1 && world.model.isInDoubt(person);
    if (shown[0]?.outcome === 'held' && !tracked.isUndone && !tracked.inDoubt.has(person) && !isAddedInDoubt)
      ensure(
        !isOvertaken(world.model, tracked, row),
        `${describeRow(shown[0])}, though a later run wrote them.`,
      );
    // An undo ends a run, so that nothing of it is left to fix.
    if (shown[0]?.outcome === 'failed' && !tracked.isUndone) checkFailure(world, tracked, row, shown[0]);
  }
}

/** Whether an import's file, sent again today, has nothing to do. */
function isSpent(world: World, { file, day, hadRestrictedLogin }: TrackedRun): boolean {
  const hasFallenDue = ({ leavingDate }: Line) =>
    hasPassed(leavingDate, world.today()) && !hasPassed(leavingDate, day);
  return !(hadRestrictedLogin && world.key === 'master') && !file.lines.some(hasFallenDue);
}

/** On a copy of the computer, so that the check does not itself tidy up for the next step. */
async function checkSameAgain(world: World): Promise<void> {
  const { latest, settledBefore, isSettled } = world.model;
  if (!isSettled || !isSpent(world, latest)) return;
  const imports = settledBefore && isSpent(world, settledBefore) ? [settledBefore, latest] : [latest];
  const computer = world.computer.copy();
  try {
    for (const { file, job } of imports) {
      const id = await open(world, file, { isForJob: job !== null, computer });
      const run = await computer.call(
        'runs.wait',
        await computer.call('imports.send', { id, options: { maxErrors: -1 } }),
      );
      // The other job's file may since have brought back somebody whose row was held here for being archived.
      const wasHeld = ({ person }) => file !== latest.file && person.wasArchivedByUndo;
      const writes = world.records
        .takeWrites()
        .filter((write) => !wasHeld(write))
        .map(describeWrite);
      ensure(writes.length === 0, `Sending ${file.name} again ${writes.join(' and ')}.`);
      ensure(run.status === 'finished', `Sending ${file.name} again stopped: ${run.stop?.message}`);
    }
    world.did(`checked that ${imports.length > 1 ? 'either job’s file' : 'the same input'} writes nothing`);
  } finally {
    await computer.scrap();
  }
}

export async function checkAfterStep(world: World): Promise<void> {
  const { model, call } = world;
  const strays = world.records.takeWrites().map(describeWrite);
  ensure(strays.length === 0, `With nothing being sent, Muster ${strays.join(' and ')}.`);
  const entries = await world.carersShown();
  await checkNobodyTwiceInHistory(world, entries);
  await checkCorrectionsListed(world);
  await checkLeaversListed(world, entries);
  const { rows: listed } = await call('runs.list', EVERY_ROW);
  expect(
    listed.map(({ id }) => id).sort(),
    'Runs does not have one entry for each run and its retries',
  ).toEqual(model.runs.map(({ id }) => id).sort());
  for (const tracked of model.runs)
    await checkCounts(
      world,
      tracked,
      listed.find(({ id }) => id === tracked.id),
    ).catch((error) => {
      error.message = `Run ${tracked.startedAt}: ${error.message}`;
      throw error;
    });
  await checkSameAgain(world);
}
