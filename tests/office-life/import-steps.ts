import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { type Field, fieldEntries } from '../../core/contract/fields.ts';

import { asksWho, isOnlyListed } from '../../core/contract/plan.ts';
import type { Run, RunOptions } from '../../core/contract/runs.ts';
import { csvOf } from '../support/csv-file.ts';
import { lookAcrossFile } from './field-holds.ts';
import { answersTo, answersToSheet, checkHolds } from './holds.ts';
import { keyOf } from './model.ts';
import { open } from './opening.ts';
import { describePerson, type Export, nameIn, type Person, TAG, type Texts } from './payroll.ts';
import { type Mishap, send } from './sending.ts';
import { type Row, rowBehind, setText, type TrackedRun } from './tracked-run.ts';
import { ARCHIVED, EVERY_ROW, type World } from './world.ts';

const LENIENT = { maxErrors: -1, setAsideProblems: true };

/** Puts right some of the mistakes that a person can see in a row, and returns the cells to change. */
function correct(
  world: World,
  tracked: TrackedRun,
  row: Row,
  seen: Texts,
  where: string,
  percent: number,
): [Field, string][] {
  const { truth, texts, person } = row.line;
  const wrong = fieldEntries(truth).filter(([field, text]) => texts[field] !== text && seen[field] !== text);
  if (wrong.length === 0 || !world.chanceOf(`corrected ${where}`, percent)) return [];
  for (const [field] of wrong) {
    world.model.correct(tracked, row, field);
    world.did(`corrected ${where}`, keyOf(person, field));
    world.exercised.add(`corrected ${field}`);
  }
  return wrong;
}

async function edit(
  { call }: World,
  id: string,
  { number: row }: Row,
  cells: [Field, string][],
): Promise<void> {
  if (cells.length > 0)
    await call('imports.edit', { id, cells: cells.map(([field, text]) => ({ row, field, text })) });
}

async function review(world: World, tracked: TrackedRun, id: string): Promise<void> {
  const { call, dice, model } = world;
  const shownRows = async () => (await call('imports.rows', { id, filter: {}, ...EVERY_ROW })).rows;
  for (const shown of await shownRows()) {
    const row = tracked.rows[shown.row - 2];
    const { person, texts } = row.line;
    const [[dropped] = []] = fieldEntries(shown.corrected);
    if (shown.leftOut) continue;
    if (person.isClerk && world.records.everOf(person).length === 0) {
      await call('imports.leaveOut', { id, rows: [row.number], leftOut: true });
      row.isLeftOut = true;
      model.leaveOut(row.line, 'kept');
      world.did('left a clerk out', person.tag);
    } else if (dropped === 'phone_mobile' && dice.chance(40)) {
      await call('imports.dropCorrections', { id, rows: [row.number], field: dropped });
      model.drop(person, dropped, texts[dropped]);
      setText(tracked, row, dropped, texts[dropped]);
      world.did('dropped a correction in the grid', keyOf(person, dropped));
    } else {
      const cells = correct(world, tracked, row, shown.texts, 'on screen', 55);
      await edit(world, id, row, cells);
    }
  }
  if (dice.chance(50)) await call('imports.compare', { id });
  const rows = await shownRows();
  for (const { row, leftOut } of rows) if (leftOut) model.editsNotSent(tracked.rows[row - 2]);
  const held = rows.flatMap(({ row, texts, plan }) =>
    plan?.holds.length && plan.kind !== 'declined'
      ? { tracked, row: tracked.rows[row - 2], texts, holds: plan.holds }
      : [],
  );
  lookAcrossFile(world, tracked);
  for (const one of held) checkHolds(world, one);
  for (const { rows, ...answer } of answersToSheet(world, held, 65))
    await call('imports.decide', { id, rows: rows.map(({ number }) => number), ...answer });
  const linked = new Set<Person>();
  for (const one of held) {
    // Once a rehire's new row is linked, Review asks nothing more about their old one.
    if (linked.has(one.row.line.person) && one.row.line === one.row.line.person.oldRow) continue;
    if (!dice.chance(one.holds.some(asksWho) ? 70 : one.holds.every(isOnlyListed) ? 30 : 65)) continue;
    for (const answer of await answersTo(world, one)) {
      await call('imports.decide', { id, rows: [one.row.number], ...answer });
      if (answer.decision === 'link') linked.add(one.row.line.person);
    }
  }
}

async function tickLeavers(world: World, tracked: TrackedRun, id: string): Promise<void> {
  const ownerOf = ({ oneTouchId }: { oneTouchId: string }) => world.records.ownerOf(oneTouchId);
  const leavers = (await world.call('imports.leavers', { id })).filter(
    (one) => one.externalId && ownerOf(one)?.leavingDate,
  );
  if (leavers.length === 0 || world.dice.chance(50)) return;
  tracked.archiving = new Set(leavers.map(ownerOf));
  const archive = { statusId: ARCHIVED, externalIds: leavers.map(({ externalId }) => externalId) };
  await world.call('imports.choose', { id, choices: { archive } });
  world.did('ticked a leaver', leavers.map(ownerOf).map(describePerson).join());
}

export async function importByPreview(
  world: World,
  file: Export,
  {
    options,
    mishap,
    afterReview,
  }: { options?: Partial<RunOptions>; mishap?: Mishap; afterReview?(): void } = {},
): Promise<TrackedRun> {
  const tracked = world.model.begin(file, { isForJob: true });
  world.did('imported by preview', file.name);
  const id = await open(world, file, { isForJob: true, isPreview: true });
  await review(world, tracked, id);
  await tickLeavers(world, tracked, id);
  afterReview?.();
  await send(world, tracked, () => world.call('imports.send', { id, options: { ...LENIENT, ...options } }), {
    mishap,
  });
  return tracked;
}

export async function importUnattended(world: World, file: Export, mishap?: Mishap): Promise<TrackedRun> {
  const tracked = world.model.begin(file);
  world.did('imported unattended', file.name);
  const id = await open(world, file);
  await send(world, tracked, () => world.call('imports.send', { id, options: { maxErrors: -1 } }), {
    mishap,
  });
  return tracked;
}

/** `origin` is a run whose mapping and filter the job takes, if no file has been sent under it yet. */
export async function importByJob(world: World, file: Export, origin: TrackedRun): Promise<void> {
  const { call, connectionId, model, dice } = world;
  // The job would finish that run first, and the writes of the two could not then be told apart.
  const last = model.runs.findLast(({ job }) => job === 'Payroll');
  if (last?.hadOutage && (await call('runs.get', last)).canCarryOn) await carryOn(world, last);
  const typed = join(world.folder, 'payroll.csv');
  writeFileSync(typed, file.bytes);
  const input = { kind: 'file' as const, path: await call('places.choose', { kind: 'file', typed }) };
  const job = (await call('jobs.list', {})).find(({ name }) => name === 'Payroll');
  const from = job ? undefined : { runId: origin.id };
  const archivesLeavers = dice.chance(75);
  const { id } = await call('jobs.save', {
    ...(job ?? (await call('jobs.suggest', { from }))),
    name: 'Payroll',
    input,
    connectionId,
    from,
    archivesLeaversAs: archivesLeavers ? ARCHIVED : null,
  });
  world.did('imported by a job', `${file.name}${archivesLeavers ? ', archiving leavers' : ''}`);
  await send(world, { ...model.begin(file, { isForJob: true }), archivesLeavers }, async () => {
    const { runId, status, summary } = await call('jobs.run', { id, allowMoreChanges: true });
    if (status === 'waiting') throw new Error(`The job is waiting: ${summary}`);
    return runId ? { id: runId } : null;
  });
}

export async function fixInGrid(world: World, tracked: TrackedRun): Promise<void> {
  const { call, model } = world;
  const { id } = await call('imports.openRejected', { runId: tracked.id });
  await call('imports.readAccount', { id });
  let isLeavingOut = false;
  for (const shown of (await call('imports.rows', { id, filter: {}, ...EVERY_ROW })).rows) {
    const row = rowBehind(tracked, {
      row: shown.row,
      name: nameIn(shown.texts),
      externalId: shown.texts.external_id,
    });
    if (shown.leftOut) continue;
    const cells = correct(world, tracked, row, shown.texts, 'in the fix grid', 75);
    // A row that was sent again while it was in doubt has a new number in its run.
    await edit(world, id, { ...row, number: shown.row }, cells);
    if (cells.length > 0 || !world.chanceOf('left a failed row out', 50)) continue;
    await call('imports.leaveOut', { id, rows: [shown.row], leftOut: true });
    row.isSetAside = isLeavingOut = true;
    model.leaveOut(row.line, 'open');
    world.did('left a failed row out', row.line.person.tag);
  }
  const { counts } = await call('imports.review', { id });
  if (counts.ready + counts.problems > 0) {
    await send(world, tracked, () => call('imports.send', { id, options: LENIENT }));
  } else {
    await call('imports.discard', { id });
  }
  // The whole file may have work that these rows would have done.
  if (isLeavingOut) model.unsettle();
}

export async function fixInFailedFile(world: World, tracked: TrackedRun): Promise<unknown> {
  const { bytes } = await world.call('runs.resultFile', { id: tracked.id, kind: 'failed' });
  const { data } = Papa.parse<Texts>(new TextDecoder().decode(bytes), { header: true, skipEmptyLines: true });
  // A leaver whose archiving failed has a line too. It is no row of payroll's, so the clerk deletes it.
  const ofPayroll = data.filter((seen) => seen[TAG]);
  if (ofPayroll.length === 0) return false;
  const rows = ofPayroll.map((seen) => {
    const own = tracked.rows.filter(({ line }) => line.person.tag === seen[TAG]);
    const row =
      own.find(({ line, allowed }) =>
        [line.texts.external_id, ...allowed.external_id].includes(seen.external_id),
      ) ?? own[0];
    return { ...seen, ...Object.fromEntries(correct(world, tracked, row, seen, 'in the failed file', 80)) };
  });
  const id = await open(world, { name: 'failed.csv', bytes: csvOf(rows) });
  tracked.hadRestrictedLogin ||= world.key === 'restricted';
  await send(world, tracked, () => world.call('imports.send', { id, options: { maxErrors: -1 } }));
}

export function carryOn(world: World, tracked: TrackedRun): Promise<Run> {
  world.did('carried on', `run ${tracked.startedAt}`);
  return send(world, tracked, () => world.call('runs.resume', tracked), { isResumed: true });
}

export async function decideHeldRows(world: World, tracked: TrackedRun): Promise<void> {
  const { id } = tracked;
  const { rows: shown } = await world.call('runs.rows', { id, outcome: 'held', ...EVERY_ROW });
  const held = shown.map((one) => ({ tracked, row: rowBehind(tracked, one), number: one.row, ...one.held }));
  for (const { rows, ...answer } of answersToSheet(world, held, 90)) {
    const numbers = held.flatMap(({ row, number }) => (rows.includes(row) ? number : []));
    await world.call('runs.decide', { id, rows: numbers, ...answer });
  }
  for (const one of held) {
    if (!world.dice.chance(90)) continue;
    for (const answer of await answersTo(world, one))
      await world.call('runs.decide', { id, rows: [one.number], ...answer });
  }
  await carryOn(world, tracked);
}
