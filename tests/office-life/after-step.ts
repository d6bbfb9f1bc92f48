// Checks, after each step, that what Muster shows of its runs, carers and corrections is true.

import { expect } from 'vitest';
import { noCounts, type Run, type RunRow } from '../../core/contract/runs.ts';
import { arePlainlyAlike } from './clerk.ts';
import { ensure } from './ensure.ts';
import { CLOSED, describeRow } from './invariants.ts';
import { hasPassed } from './last-days.ts';
import { checkLeaversListed } from './leavers.ts';
import type { Model } from './model.ts';
import { open } from './opening.ts';
import { describePerson, type Line, type Person } from './payroll.ts';
import { describeWrite, type Row, rowBehind, shownFor, type TrackedRun } from './tracked-run.ts';
import { type CarerShown, EVERY_ROW, type World } from './world.ts';

const ERASED = 'This carer has since been erased.';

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
