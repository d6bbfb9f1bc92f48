import { expect } from 'vitest';
import { fieldEntries } from '../../core/contract/fields.ts';
import { noCounts, type RunRow } from '../../core/contract/runs.ts';
import { findCarers } from '../support/find-carers.ts';
import { changedFields, keyOf, type Row, rowBehind, type TrackedRun, type Write } from './model.ts';
import { type Person, stored } from './payroll.ts';
import { EVERY_ROW, type World } from './world.ts';

export const ARCHIVED = 54;
export const PASSED = ['created', 'updated', 'unchanged'];

function ensure(isTrue: unknown, otherwise: string): void {
  if (!isTrue) throw new Error(otherwise);
}

const describeRow = ({ row, name, outcome, failure, message }: RunRow) =>
  `row ${row} (${name}) is ${outcome} (${failure ?? '-'}, ${message ?? '-'})`;

export function describeWrite(write: Write): string {
  const { before, after } = write;
  if (!before) return `added ${after.external_id} ${after.lastname}`;
  const changes = changedFields(write).map((field) => `${field} ${before[field]} > ${after[field]}`);
  return `updated ${before.external_id} ${before.lastname} (${changes.join(', ')})`;
}

/** A write is to the row's own person, with the row's own corrected values, and spares edits made in OneTouch. */
export function checkWrite({ model }: World, tracked: TrackedRun, write: Write): void {
  const { person, before, after } = write;
  const what = `Muster ${describeWrite(write)}`;
  ensure(person && after.dob === person.truth.dob, `${what}, who is somebody else.`);
  for (const field of changedFields(write)) {
    const edit = model.handEdits.find(
      (one) => one.person === person && one.field === field && one.value === before?.[field],
    );
    const isArchiving = field === 'status' && after.status === ARCHIVED && tracked.archiving.has(person);
    if (isArchiving) continue;
    ensure(edit?.inputWas !== after[field], `${what}, over an edit in OneTouch, from an unchanged input.`);
    if (tracked.undoes) {
      const own = tracked.undoes.writes.filter((one) => one.person === person);
      const isPutBack = own.some((one) => one.before?.[field] === after[field]);
      const wasItsOwn = own.some((one) => one.after[field] === before[field]);
      ensure(
        (isPutBack && wasItsOwn) || tracked.undoes.inDoubt.has(person),
        `${what}, which is not what the undone run did to ${field}.`,
      );
      continue;
    }
    const row = tracked.rows.find(({ line }) => line.person === person);
    ensure(row && row.isLeftOut !== true, `${what}, who was left out.`);
    ensure(
      row.allowed[field].some((text) => stored(field, text) === after[field]),
      `${what}, but ${field} should be ${row.allowed[field]}, not ${after[field]}.`,
    );
  }
}

/** A row that has just been called written or unchanged is what OneTouch now holds. */
export function checkArrived(world: World, { line: { person }, allowed }: Row, shown: RunRow): void {
  const { handEdits, keptValues } = world.model;
  const record = world.recordOf(person);
  ensure(record, `${describeRow(shown)}, but is not in OneTouch.`);
  for (const [field, texts] of fieldEntries(allowed)) {
    const isOfficesOwn = handEdits.some(
      (edit) => edit.person === person && edit.field === field && edit.value === record[field],
    );
    if (isOfficesOwn || keptValues.has(keyOf(person, field)) || record[field] === ARCHIVED) continue;
    ensure(
      texts.some((text) => stored(field, text) === record[field]),
      `${describeRow(shown)}, but OneTouch has ${field} ${record[field]} and not ${texts}.`,
    );
  }
}

/** After an undo that nothing hindered, no value that could go back is still what the run wrote. */
export function checkUndone(world: World, tracked: TrackedRun): void {
  for (const write of tracked.writes) {
    const { person, before, after } = write;
    if (!before || tracked.inDoubt.has(person)) continue;
    // Whether a bank number can go back depends on whether Muster still knows the one before.
    for (const field of changedFields(write).filter((one) => one !== 'bank_account_number')) {
      const isStillThere = field in before && world.recordOf(person)[field] === after[field];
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
      ensure(
        !isStillThere || wasWrittenAgain,
        `The undo left ${field}, where the run ${describeWrite(write)}.`,
      );
    }
  }
}

async function checkNobodyTwice({ oneTouch, call, payroll }: World): Promise<void> {
  const births = oneTouch.carers.list().flatMap(({ values }) => values.dob ?? []);
  ensure(new Set(births).size === births.length, 'Somebody is in OneTouch twice.');
  for (const { surname } of payroll.people) {
    const found = await findCarers(call, surname);
    ensure(
      found.filter(({ isInOneTouch }) => isInOneTouch).length <= 1,
      `${surname} is in the history twice.`,
    );
  }
}

async function checkCorrectionsListed({ call, model }: World): Promise<void> {
  const { rows } = await call('corrections.list', EVERY_ROW);
  for (const { person, field, to, state } of model.corrections) {
    const isListed = rows.some(
      (one) => one.name.includes(person.surname) && one.field === field && one.to === to,
    );
    ensure(isListed || state !== 'kept', `The correction to ${person.surname}’s ${field ?? 'row'} is lost.`);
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
    `${rows.map(describeRow).join(' and ') || `${person.surname} has no row`}, but the server ${writes.map(describeWrite).join(' and ') || 'did nothing'}.`,
  );
}

function mayFail(tracked: TrackedRun, { line, allowed }: Row): boolean {
  const { external_id, primary_email, location } = line.truth;
  return (
    allowed.external_id.some((text) => text !== external_id) ||
    allowed.primary_email.some((text) => text !== primary_email) ||
    tracked.file.lines.some((other) => other !== line && other.texts.external_id === external_id) ||
    (tracked.hadRestrictedLogin && location !== 'Riverside')
  );
}

function checkFailure({ model }: World, tracked: TrackedRun, row: Row, shown: RunRow): void {
  const { person } = row.line;
  const isRight = {
    // A row in doubt is tried again as it was, beside any correction of it.
    toFix:
      (mayFail(tracked, row) || tracked.inDoubt.has(person)) &&
      !row.isSetAside &&
      !(model.writtenAt.get(person) > row.triedAt),
    toRetry: tracked.hadOutage,
    putRight: model.dealtWithAt.get(person) > tracked.startedAt,
    leftOut: row.isSetAside || model.corrections.some((one) => one.person === person && !one.field),
  };
  ensure(isRight[shown.failure], `${describeRow(shown)}, which is not so.`);
}

async function checkCounts(world: World, tracked: TrackedRun): Promise<void> {
  const { id } = tracked;
  const { counts, failures, status } = await world.call('runs.get', { id });
  const { rows } = await world.call('runs.rows', { id, ...EVERY_ROW });
  ensure(status !== 'running', 'It is still said to be running.');
  const tally = { ...noCounts(), toFix: 0, toRetry: 0, putRight: 0, leftOut: 0 };
  for (const { outcome, failure } of rows) {
    tally[outcome]++;
    if (failure) tally[failure]++;
  }
  expect(tally, 'Its counts are not those of its rows').toEqual({ ...counts, ...failures });

  const personOf = ({ row, isInSheet, name, externalId }: RunRow) =>
    tracked.file && isInSheet
      ? rowBehind(tracked, row, name)?.line.person
      : world.payroll.people.find(({ truth }) => truth.external_id === externalId);
  for (const person of world.payroll.people)
    checkOutcomes(
      tracked,
      person,
      rows.filter((row) => personOf(row) === person),
    );
  if (!tracked.file) return;

  for (const shown of rows.filter(({ isInSheet }) => isInSheet)) {
    const row = rowBehind(tracked, shown.row, shown.name);
    ensure(row, `${describeRow(shown)}, though it was erased.`);
    ensure(row.number === shown.row || tracked.hadOutage, `${describeRow(shown)}, and is there twice.`);
  }
  for (const row of tracked.rows) {
    const shown = rows.filter((one) => one.row === row.number);
    ensure(
      row.isLeftOut === 'open' || shown.length === (row.isLeftOut ? 0 : 1),
      `It has ${shown.length} rows for ${row.line.person.surname}.`,
    );
    // An undo ends a run, so that nothing of it is left to fix.
    if (shown[0]?.outcome === 'failed' && !tracked.isUndone) checkFailure(world, tracked, row, shown[0]);
  }
}

/** On a copy of the computer, so that the check does not itself tidy up for the next step. */
async function checkSameAgain(world: World): Promise<void> {
  const { latest, isSettled } = world.model;
  if (!isSettled || (latest.hadRestrictedLogin && world.key === 'master')) return;
  const copy = world.computer.copy();
  try {
    const { name: fileName, bytes } = latest.file;
    const { id } = await copy.call('imports.open', { fileName, bytes, keep: false });
    await copy.call('imports.choose', {
      id,
      choices: { connectionId: world.connectionId, operation: 'upsert' },
    });
    await copy.call('imports.readAccount', { id, isPreview: false });
    const run = await copy.call(
      'runs.wait',
      await copy.call('imports.send', { id, options: { maxErrors: -1 } }),
    );
    const writes = world.takeWrites().map(describeWrite);
    ensure(writes.length === 0, `Sending ${fileName} again ${writes.join(' and ')}.`);
    ensure(run.status === 'finished', `Sending ${fileName} again stopped: ${run.stop?.message}`);
    world.did('checked that the same input writes nothing');
  } finally {
    await copy.scrap();
  }
}

export async function checkAfterStep(world: World): Promise<void> {
  const { model, call } = world;
  const strays = world.takeWrites().map(describeWrite);
  ensure(strays.length === 0, `With nothing being sent, Muster ${strays.join(' and ')}.`);
  await checkNobodyTwice(world);
  await checkCorrectionsListed(world);
  const listed = (await call('runs.list', EVERY_ROW)).rows.map(({ id }) => id);
  expect(listed.sort(), 'Runs does not have one entry for each run and its retries').toEqual(
    model.runs.map(({ id }) => id).sort(),
  );
  for (const tracked of model.runs)
    await checkCounts(world, tracked).catch((error) => {
      error.message = `Run ${tracked.startedAt}: ${error.message}`;
      throw error;
    });
  await checkSameAgain(world);
}
