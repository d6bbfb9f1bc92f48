import { expect } from 'vitest';
import type { Run } from '../../core/contract/runs.ts';
import { findCarers } from '../support/find-carers.ts';
import { filesHolding } from '../support/scratch-folder.ts';
import { reply } from '../support/test-onetouch.ts';
import {
  carryOn,
  decideHeldRows,
  fixInFailedFile,
  fixInGrid,
  importByJob,
  importByPreview,
  importUnattended,
} from './import-steps.ts';
import { ARCHIVED, checkUndone } from './invariants.ts';
import { keyOf, type TrackedRun } from './model.ts';
import { type Mishap, send } from './sending.ts';
import { nextWeek } from './weeks.ts';
import { EVERY_ROW, type World } from './world.ts';

/** It gives false if there is nothing for it to do as things stand. */
export type Step = (world: World) => Promise<unknown>;

/** A step on an import that fits: usually the last such, but sometimes one from weeks ago. */
function onRun(
  fits: (run: Run, tracked: TrackedRun, world: World) => boolean,
  act: (world: World, tracked: TrackedRun) => Promise<unknown>,
): Step {
  return async (world) => {
    const fitting: TrackedRun[] = [];
    for (const tracked of world.model.runs)
      if (tracked.file && fits(await world.call('runs.get', tracked), tracked, world)) fitting.push(tracked);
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
      ? importByPreview(world, file, {}, mishap)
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
  const undoing = model.begin(null, tracked);
  const archiveStatusId = dice.chance(30) ? ARCHIVED : undefined;
  if (archiveStatusId)
    undoing.archiving = new Set(tracked.writes.filter(({ before }) => !before).map(({ person }) => person));
  if (isRefused) oneTouch.on('update', reply(422));
  const run = await send(world, undoing, () => call('runs.undo', { id: tracked.id, archiveStatusId }));
  oneTouch.mend();
  model.undone(tracked, undoing);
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
  const { model, dice, payroll, oneTouch } = world;
  const people = dice.shuffled(payroll.people.filter((one) => world.recordOf(one))).slice(0, 2);
  for (const person of people) {
    const field = person.leavingDate
      ? 'status'
      : dice.pick(['phone_mobile', 'primary_email', 'town'] as const);
    const value = field === 'status' ? ARCHIVED : payroll.fresh(field);
    const inputWas = model.lastInput.get(keyOf(person, field));
    if (world.recordOf(person)[field] === value) continue;
    // An edit to a value that the input has not settled may give the same file something to do.
    if (inputWas === undefined) model.unsettle();
    world.byHand(() => oneTouch.edit(person.truth.external_id, { [field]: value }));
    model.handEdits = model.handEdits.filter((edit) => edit.person !== person || edit.field !== field);
    model.handEdits.push({ person, field, value, inputWas });
    world.did('edited in OneTouch', `${keyOf(person, field)} ${value}`);
  }
  return people.length > 0;
}

async function dropCorrection(world: World): Promise<unknown> {
  const { call, dice, model, payroll } = world;
  const { rows } = await call('corrections.list', EVERY_ROW);
  const chosen = dice.pick(rows);
  if (!chosen) return false;
  const person = payroll.people.find(({ surname }) => chosen.name.includes(surname));
  // Half of a name's split would be a name that nobody gave.
  const fields = chosen.field?.endsWith('name') ? (['firstname', 'lastname'] as const) : [chosen.field];
  const corrections = rows.filter(
    ({ name, field }) => name.includes(person.surname) && fields.includes(field),
  );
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
  for (const { person } of tracked.writes) model.writtenAt.delete(person);
  world.did('erased a run', forgetCarers ? 'and its carers' : '');
}

async function erasePerson(world: World): Promise<unknown> {
  const { model, dice, payroll, call } = world;
  const person = dice.pick(payroll.people);
  const find = () => findCarers(call, person.surname);
  const found = await find();
  if (found.length === 0) return false;
  world.did('erased a person', `${person.surname}, found ${found.length} times`);
  // A row with the wrong staff ID is a person of its own until it is corrected.
  for (const carer of found) await call('history.eraseCarer', carer);
  model.forget(person, 'ended');
  for (const tracked of model.runs) {
    tracked.rows = tracked.rows.filter(({ line }) => line.person !== person);
    tracked.writes = tracked.writes.filter((write) => write.person !== person);
  }
  const bankNumbers = payroll.exports.flatMap(({ lines }) =>
    lines.flatMap((line) => (line.person === person ? line.texts.bank_account_number : [])),
  );
  expect(await find(), 'An erased person is still found').toEqual([]);
  expect(filesHolding(world.computer.home, bankNumbers), 'An erased bank number is still on disk').toEqual(
    [],
  );
}

export const STEPS: Record<string, Step> = {
  'next week, by preview': (world) => importByPreview(world, nextWeek(world)),
  'next week, unattended': (world) => importUnattended(world, nextWeek(world)),
  'next week, by a job': onRun(
    () => true,
    (world, origin) => importByJob(world, nextWeek(world), origin),
  ),
  'the same file again': (world) => importByPreview(world, world.payroll.exports.at(-1)),
  async 'an older file'(world) {
    const file = world.dice.pick(world.payroll.exports.slice(0, -1));
    if (!file) return false;
    await importUnattended(world, file);
  },
  async 'send five first'(world) {
    const tracked = await importByPreview(world, nextWeek(world, 8), { limit: 5 });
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
  'drop a correction': dropCorrection,
  'erase a run': onRun(() => true, eraseRun),
  'erase a person': erasePerson,
  async 'use the other login'(world) {
    world.key = world.key === 'master' ? 'restricted' : 'master';
    if (!world.connectionId) await world.addLogin(world.key);
    world.did('changed login', world.key);
  },
  async 'remove the login and add it again'(world) {
    await world.call('connections.remove', { id: world.connectionId });
    await world.addLogin(world.key);
    world.did('added a login again', world.key);
  },
};
