import { expect } from 'vitest';
import type { Run } from '../../core/contract/runs.ts';

import { filesHolding } from '../support/scratch-folder.ts';
import { reply } from '../support/test-onetouch.ts';
import { arePlainlyAlike } from './clerk.ts';
import {
  carryOn,
  decideHeldRows,
  fixInFailedFile,
  fixInGrid,
  importByJob,
  importByPreview,
  importUnattended,
} from './import-steps.ts';
import { checkUndone } from './invariants.ts';
import { keyOf } from './model.ts';
import { open } from './opening.ts';
import { BANK, describePerson } from './payroll.ts';
import { type Mishap, send } from './sending.ts';
import type { TrackedRun } from './tracked-run.ts';
import { nextTracker } from './tracker.ts';
import { editByHand, loseCarer, nextWeek, typeIn, withSlippedColumn } from './weeks.ts';
import { ARCHIVED, EVERY_ROW, type World } from './world.ts';

/** It gives false if there is nothing for it to do as things stand. */
export type Step = (world: World) => Promise<unknown>;

/** A step on an import that fits: usually the last such, but sometimes one from weeks ago. */
function onRun(
  fits: (run: Run, tracked: TrackedRun, world: World) => boolean,
  act: (world: World, tracked: TrackedRun) => Promise<unknown>,
): Step {
  return async (world) => {
    const { rows } = await world.call('runs.list', EVERY_ROW);
    const fitting = world.model.runs.filter(
      (tracked) =>
        tracked.file &&
        fits(
          rows.find(({ id }) => id === tracked.id),
          tracked,
          world,
        ),
    );
    const tracked = world.dice.chance(65) ? fitting.at(-1) : world.dice.pick(fitting);
    if (!tracked) return false;
    world.log.push(`    on run ${tracked.startedAt}`);
    return act(world, tracked);
  };
}

const hasRowsToFix = ({ failures }: Run, { isUndone }: TrackedRun) => failures.toFix > 0 && !isUndone;
const canBeUndone = ({ counts }: Run, { isUndone }: TrackedRun) => counts.updated > 0 && !isUndone;

/** When several runs failed in just the same way, nothing in a failed-rows file says which it came from. */
function hasItsOwnFailedFile(run: Run, tracked: TrackedRun, { model }: World): boolean {
  const isRepeatedBy = (later: TrackedRun) =>
    later.startedAt > tracked.startedAt && later.failed.some((one) => tracked.failed.includes(one));
  return hasRowsToFix(run, tracked) && !model.runs.some((other) => !other.isUndone && isRepeatedBy(other));
}

function importThrough(mishap: Mishap): Step {
  return async (world) => {
    const file = nextWeek(world, 4);
    const tracked = await (world.dice.chance(50)
      ? importByPreview(world, file, { mishap })
      : importUnattended(world, file, mishap));
    if (!tracked.hadOutage || world.dice.chance(50)) return;
    await carryOn(world, tracked);
    // Nothing has happened in between, so looking has settled every doubt, and the counts must now be exact.
    tracked.inDoubt.clear();
    world.did(`carried on straight after the ${mishap}`);
  };
}

async function undo(world: World, tracked: TrackedRun, isRefused = false): Promise<void> {
  const { model, oneTouch, dice, call } = world;
  const undoing = model.begin(null, { undoes: tracked });
  const archiveStatusId = dice.chance(30) ? ARCHIVED : undefined;
  if (archiveStatusId)
    undoing.archiving = new Set(tracked.writes.filter(({ before }) => !before).map(({ person }) => person));
  if (isRefused) oneTouch.on('update', reply(422));
  const run = await send(world, undoing, () => call('runs.undo', { id: tracked.id, archiveStatusId }));
  oneTouch.mend();
  model.undone(tracked, undoing);
  for (const { person, after } of undoing.writes)
    if (after.status === ARCHIVED) person.wasArchivedByUndo = true;
  const told = await call('runs.get', tracked);
  expect(told.canCarryOn, 'An undone run can be carried on').toBe(false);
  if (isRefused && run.counts.failed > 0) {
    expect(told.undoing.state, 'A refused undo').toBe('notUndone');
    world.did('undo refused');
  }
  if (!isRefused && !undoing.hadRestrictedLogin) checkUndone(world, tracked);
  if (undoing.writes.length > 0) world.did('undid a run');
}

async function editInOneTouch(world: World): Promise<unknown> {
  const { dice, payroll } = world;
  const people = dice.shuffled(payroll.people.filter((one) => world.records.of(one))).slice(0, 2);
  for (const person of people) {
    const field = person.leavingDate
      ? 'status'
      : dice.pick(['phone_mobile', 'primary_email', 'town', BANK, BANK] as const);
    editByHand(world, person, field, field === 'status' ? ARCHIVED : payroll.fresh(field));
  }
  return people.length > 0;
}

async function dropCorrection(world: World): Promise<unknown> {
  const { call, dice, model } = world;
  const { rows } = await call('corrections.list', EVERY_ROW);
  const chosen = dice.pick(rows);
  if (!chosen) return false;
  const entries = await world.carersShown();
  const personOf = ({ carer }: typeof chosen) => entries.find((entry) => entry.carer === carer).person;
  const person = personOf(chosen);
  // Half of a name's split would be a name that nobody gave.
  const fields = chosen.field?.endsWith('name') ? (['firstname', 'lastname'] as const) : [chosen.field];
  const corrections = rows.filter((one) => personOf(one) === person && fields.includes(one.field));
  await call('corrections.drop', { corrections });
  for (const field of fields) model.drop(person, field);
  world.did('dropped a correction from the list', keyOf(person, chosen.field));
}

async function eraseRun(world: World, tracked: TrackedRun): Promise<void> {
  const { model, dice, call } = world;
  const forgetCarers = dice.chance(30);
  await call('history.eraseRun', { id: tracked.id, forgetCarers });
  model.runs = model.runs.filter((one) => one !== tracked && one.undoes !== tracked);
  const isInAnotherRun = (person: unknown) =>
    model.runs.some(({ writes }) => writes.some((write) => write.person === person));
  if (forgetCarers)
    for (const { person } of tracked.file.lines) if (!isInAnotherRun(person)) model.forget(person, 'open');
  // The evidence that an earlier failure was put right may have gone with the run.
  for (const { person } of tracked.writes) model.lastWritten.delete(person);
  world.did('erased a run', forgetCarers ? 'and its carers' : '');
}

async function erasePerson(world: World): Promise<unknown> {
  const { model, dice, payroll, call } = world;
  const person = dice.pick(payroll.people);
  const find = async () => (await world.carersShown()).filter((entry) => entry.person === person);
  const found = await find();
  if (found.length === 0) return false;
  world.did('erased a person', `${person.tag}, found ${found.length} times`);
  // A row with the wrong staff ID is a person of its own until it is corrected.
  for (let [entry] = found; entry; [entry] = await find()) {
    await call('history.eraseCarer', entry);
    expect(
      (await find()).map(({ carer }) => carer),
      'An erased person is still found',
    ).not.toContain(entry.carer);
  }
  model.forget(person, 'ended');
  // An erasure also takes rows that reached nobody, and that a clerk could not tell from the person's own.
  for (const row of model.runs.flatMap(({ rows }) => rows)) {
    const { person: other, texts } = row.line;
    if (
      other === person ||
      world.records.of(other) ||
      !found.some((entry) => arePlainlyAlike(entry.texts, texts))
    )
      continue;
    row.isLeftOut ||= 'open';
    model.forget(other, 'open');
  }
  for (const tracked of model.runs) {
    tracked.erasedRows.push(
      ...tracked.rows.flatMap(({ line, number }) => (line.person === person ? number : [])),
    );
    tracked.rows = tracked.rows.filter(({ line }) => line.person !== person);
    tracked.writes = tracked.writes.filter((write) => write.person !== person);
  }
  const lines = payroll.exports.flatMap((file) => file.lines);
  const numbersOf = (isOwn: boolean) =>
    lines.flatMap((line) => ((line.person === person) === isOwn ? line.texts.bank_account_number : []));
  const bankNumbers = numbersOf(true).filter((number) => !numbersOf(false).includes(number));
  expect(filesHolding(world.computer.home, bankNumbers), 'An erased bank number is still on disk').toEqual(
    [],
  );
}

/** While a person is looking at Review, a carer whom the file changes gets a new staff ID, and somebody else the old. */
function giveStaffIdAway(world: World): void {
  const { payroll, records, dice, model } = world;
  const numbered = payroll.staff.filter((one) => records.of(one)?.external_id === one.truth.external_id);
  const changing = numbered.filter(
    (one) => records.of(one).bank_account_number !== one.truth.bank_account_number,
  );
  const person = dice.pick(changing) ?? dice.pick(numbered);
  if (!person) return;
  const other = dice.chance(50) ? payroll.hireRelative(person, dice.chance(50)) : payroll.hire();
  other.isOnPayroll = dice.chance(50);
  [person.truth.external_id, other.truth.external_id] = [other.truth.external_id, person.truth.external_id];
  records.edit(person, { external_id: person.truth.external_id });
  typeIn(world, other);
  model.renumbered.add(person);
  world.did(
    'gave a staff ID away',
    `${other.truth.external_id}, from ${describePerson(person)} to ${describePerson(other)}`,
  );
}

async function removeFromOneTouch(world: World): Promise<unknown> {
  const { payroll, records, dice, model } = world;
  const person = dice.pick(payroll.staff.filter((one) => records.of(one) && !model.unknownToMuster.has(one)));
  if (!person) return false;
  records.remove(records.idOf(person));
  model.unsettle();
  world.did('removed from OneTouch', describePerson(person));
  await (dice.chance(60) ? importByPreview : importUnattended)(world, nextWeek(world));
}

/** The list is empty for a while. Sometimes a person says that it is right, and then the carers are all there again. */
async function loseTheList(world: World): Promise<void> {
  const { call, connectionId, oneTouch, dice } = world;
  // Nobody can be missed from the first list that a login is given, so the import reads a whole one first.
  const id = await open(world, world.payroll.exports.at(-1));
  oneTouch.on('carers', reply(200, { data: [], current_page: 1, last_page: 1 }));
  const refusal = { problem: { code: 'fewerCarers' } };
  await expect(call('imports.readAccount', { id }), 'An empty list').rejects.toMatchObject(refusal);
  await call('imports.discard', { id });
  if (dice.chance(65)) {
    await call('carers.refresh', { connectionId, acceptsFewer: true });
    await call('carers.refresh', { connectionId });
    for (const person of world.payroll.people) world.model.lastDays.doubt(person);
    world.did('accepted an empty list');
  }
  oneTouch.mend();
}

/** The tracker's next file or, now and then, its last one again. */
export async function sendTracker(world: World): Promise<void> {
  const again = world.dice.chance(35) && world.trackerFiles.at(-1);
  await importByPreview(world, again || nextTracker(world));
}

export const STEPS: Record<string, Step> = {
  'next week, by preview': (world) => importByPreview(world, nextWeek(world)),
  'next week, unattended': (world) => importUnattended(world, nextWeek(world)),
  'next week, by a job': onRun(
    (_, { file }) => file.job === 'Payroll',
    (world, origin) => {
      loseCarer(world, -1, 'Active');
      return importByJob(world, nextWeek(world), origin);
    },
  ),
  'the same file again': (world) => importByPreview(world, world.payroll.exports.at(-1)),
  async 'an older file'(world) {
    const file = world.dice.pick(world.payroll.exports.slice(0, -1));
    if (!file) return false;
    await importUnattended(world, file);
  },
  async 'a column slips'(world) {
    const file = withSlippedColumn(world);
    if (!file) return false;
    await (world.dice.chance(60) ? importByPreview : importUnattended)(world, file);
  },
  async 'everybody gets a new email'(world) {
    const { payroll, records } = world;
    while (payroll.staff.filter((one) => records.of(one)).length < 12) typeIn(world, payroll.hire());
    for (const person of payroll.staff) payroll.change(person, 'primary_email');
    await importByPreview(world, nextWeek(world));
  },
  async 'send five first'(world) {
    const tracked = await importByPreview(world, nextWeek(world, 8), { options: { limit: 5 } });
    if ((await world.call('runs.get', tracked)).stop?.code === 'limit') world.did('stopped after five');
  },
  'an outage': importThrough('outage'),
  'a crash': importThrough('crash'),
  'carry on': onRun((run) => run.canCarryOn && run.status === 'stopped', carryOn),
  'fix in the grid': onRun(hasRowsToFix, fixInGrid),
  'fix in the failed file': onRun(hasItsOwnFailedFile, fixInFailedFile),
  'decide held rows': onRun((run) => run.canCarryOn && run.counts.held > 0, decideHeldRows),
  undo: onRun(canBeUndone, undo),
  'undo, refused and tried again': onRun(canBeUndone, async (world, tracked) => {
    await undo(world, tracked, true);
    await undo(world, tracked);
  }),
  'edit in OneTouch': editInOneTouch,
  async 'a staff ID changes hands after Review'(world) {
    await importByPreview(world, nextWeek(world, 4), { afterReview: () => giveStaffIdAway(world) });
    world.model.unsettle();
  },
  'a carer is removed from OneTouch': removeFromOneTouch,
  'the list comes back empty': loseTheList,
  'drop a correction': dropCorrection,
  'erase a run': onRun(() => true, eraseRun),
  'erase a person': erasePerson,
  async 'use the other login'(world) {
    const key = world.key === 'master' ? 'restricted' : 'master';
    const isNew = !world.logins[key];
    // Muster knows a new login's account by its carers. In so small an office, one carer who has gone from the list
    // without Muster knowing would make it seem to be another agency's.
    if (isNew) await world.call('carers.refresh', { connectionId: world.connectionId });
    world.key = key;
    world.did('changed login', key);
    if (!isNew) return;
    await world.addLogin(key);
    await importUnattended(world, world.payroll.exports.at(-1));
  },
  async 'remove the login and add it again'(world) {
    await world.call('connections.remove', { id: world.connectionId });
    await world.addLogin(world.key);
    // Whose account a login is for is not known until it has been used.
    for (const person of world.payroll.people) world.model.lastDays.doubt(person);
    world.did('added a login again', world.key);
  },
};
