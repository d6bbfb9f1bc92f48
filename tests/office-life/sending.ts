import { fieldEntries } from '../../core/contract/fields.ts';
import { type Hold, isForSheet } from '../../core/contract/plan.ts';
import type { Run, RunRow } from '../../core/contract/runs.ts';
import { afterApplying, drop, type Fault, reply } from '../support/test-onetouch.ts';
import { mayBeOnePerson } from './clerk.ts';
import type { Computer } from './computer.ts';
import { ensure } from './ensure.ts';
import { lookAcrossFile } from './field-holds.ts';
import { checkHolds } from './holds.ts';
import {
  CLOSED,
  checkArrived,
  checkGaveWay,
  checkNotAddedTwice,
  checkWrite,
  mayFail,
  PASSED,
} from './invariants.ts';
import { checkNotArchivedEarly, noteBroughtBack, noteLastDays } from './leavers.ts';
import { BANK, stored, TAG } from './payroll.ts';
import type { Write } from './records.ts';
import {
  changedFields,
  describeWrite,
  type Row,
  rowBehind,
  shownFor,
  type TrackedRun,
} from './tracked-run.ts';
import { ARCHIVED, EVERY_ROW, type World } from './world.ts';

export type Mishap = 'outage' | 'crash';

/** Sets a mishap to strike at one of the next few writes. Returns a function that clears up, and says if it did. */
function arrange(world: World, mishap: Mishap | undefined): () => Promise<boolean> {
  if (!mishap) return async () => false;
  const { oneTouch, dice } = world;
  const isApplied = dice.chance(60);
  const down = mishap === 'outage' && dice.chance(60) ? reply(502) : drop;
  let writesToGo = dice.below(2);
  let hasStruck = false;
  let leftOnDisk: Computer | undefined;
  let scrapped: Promise<void> | undefined;

  const strike: Fault = (turn) => {
    world.did(mishap, `${isApplied ? 'after' : 'before'} the ${turn.request.kind} of ${turn.request.key}`);
    if (mishap === 'crash') {
      leftOnDisk = world.computer.copy();
      scrapped = world.computer.scrap();
    }
    return down(turn);
  };
  const fault: Fault = (turn) => {
    if (hasStruck) return down(turn);
    if (writesToGo-- > 0) return turn.apply();
    hasStruck = true;
    oneTouch.on('any', down);
    return (isApplied ? afterApplying(strike) : strike)(turn);
  };
  oneTouch.on('create', fault);
  oneTouch.on('update', fault);

  return async () => {
    await scrapped;
    world.computer = leftOnDisk ?? world.computer;
    oneTouch.mend();
    return hasStruck;
  };
}

async function rowsOf({ call }: World, { id }: TrackedRun): Promise<RunRow[]> {
  return id ? (await call('runs.rows', { id, ...EVERY_ROW })).rows : [];
}

/** The people in the last few write requests before a mishap, and in all those after it. */
function noteDoubts(world: World, tracked: TrackedRun): void {
  const requests = world.oneTouch.requests.filter(({ kind }) => kind === 'create' || kind === 'update');
  const lastAnswered = requests.findLast(({ status }) => status === 200);
  for (const request of requests) {
    const person = world.payroll.tagged(request.body[TAG]) ?? world.records.holderOf(request.key);
    // A reply that has left the server may still not have reached the disk.
    if (person && (request.status !== 200 || request === lastAnswered)) tracked.inDoubt.add(person);
  }
}

/** A value counts as given once OneTouch holds it. Muster may also take a value to be held that an edit has replaced. */
function noteGiven({ model, records }: World, tracked: TrackedRun, row: Row, isSure: boolean): void {
  const id = records.idOf(row.line.person);
  if (id === undefined) return;
  const [staffId, another] = row.allowed.external_id;
  for (const [field, texts] of fieldEntries(row.allowed)) {
    const latest = model.inputs.latest(id, field);
    for (const value of texts.map((text) => stored(field, text))) {
      const isHeld = records.valuesOf(id)[field] === value;
      const wasDeclined = model.answersAbout(id, field, value, 'skip').length > 0;
      if (isHeld && isSure && another === undefined && !(field === BANK && wasDeclined))
        model.inputs.gave(id, field, value, model.sourceOf(tracked, staffId, id));
      else if (isHeld || latest.includes(value)) model.inputs.mayHaveGiven(id, field, value, tracked.job);
    }
  }
}

function noteWrite({ model }: World, tracked: TrackedRun, write: Write): void {
  const { id, person, before, after } = write;
  const isInDoubt = tracked.inDoubt.has(person);
  model.useUpAnswers(write, isInDoubt);
  for (const field of changedFields(write)) {
    model.valuesGiven.push({ id, field, value: after[field], at: model.now });
    if (tracked.undoes) model.inputs.takeBack(id, field, before[field]);
    if (tracked.undoes || after[field] === ARCHIVED) model.inputs.mayHaveGiven(id, field, before?.[field]);
    model.inputs.mayHaveGiven(id, field, after[field], tracked.job);
  }
}

/** Whether the same file, sent again, may fairly get past a hold that nobody has answered. */
function mayLapse({ model, records }: World, { line, typed }: Row, hold: Hold, writes: Write[]): boolean {
  // A carer whom one reading of the list misses may be in the next.
  if (hold.kind === 'gone') return records.of(line.person) !== undefined;
  // Next time, Review knows the carer whom a typed staff ID turned out to lead to.
  if (hold.kind === 'overtaken') return typed.has('external_id') && model.unknownToMuster.has(line.person);
  // Once the other rows of a question about many have been sent, too few may be left to raise it.
  return (
    isForSheet(hold) && writes.some((write) => write.before && changedFields(write).includes(hold.fields[0]))
  );
}

function noteRows(
  world: World,
  tracked: TrackedRun,
  before: RunRow[],
  after: RunRow[],
  written: Set<unknown>,
): void {
  const { model, records } = world;
  const hasPassedNow = (row: Row) => PASSED.includes(shownFor(tracked, row, after)[0]?.outcome);
  for (const row of tracked.rows) {
    const { person } = row.line;
    const [was, shown] = [before, after].map((rows) => shownFor(tracked, row, rows)[0]);
    const isInDoubt = tracked.inDoubt.has(person);
    if (shown && !PASSED.includes(was?.outcome)) row.triedAt = model.now;
    row.mayFail ||= mayFail(world, tracked, row);
    if (shown?.outcome === 'failed') tracked.failed.push(JSON.stringify(row.line.texts));
    const hasPassed = PASSED.includes(shown?.outcome) && !PASSED.includes(was?.outcome);
    // A request that OneTouch refused was still compared with the carer.
    if (isInDoubt || (shown?.outcome === 'failed' && shown.wasSent)) noteGiven(world, tracked, row, false);
    if (!hasPassed && !isInDoubt) continue;
    model.dealtWithAt.set(person, model.now);
    if (model.skipped.has(person) && shown?.message?.startsWith('Left alone')) continue;
    if (shown?.message === CLOSED || checkGaveWay(tracked, row, shown)) continue;
    model.passed(tracked, row, written.has(person) && !isInDoubt, world.records.of(person));
    if (isInDoubt) continue;
    checkArrived(world, tracked, row, shown);
    noteGiven(world, tracked, row, true);
    if (person.hasComeBack && !row.line.leavingDate && tracked.file === world.payroll.exports.at(-1))
      world.exercised.add(
        `a rehire kept their record, under ${model.links.has(row.line.texts.external_id) ? 'a new' : 'the same'} staff ID`,
      );
    const link = row.allowed.external_id.length === 1 && model.links.get(row.allowed.external_id[0]);
    if (link) link.isUnused = false;
    model.unknownToMuster.delete(person);
    const isLatest = !(model.lastWritten.get(person)?.at > tracked.startedAt);
    if (
      written.has(person) &&
      isLatest &&
      tracked.rows.every((one) => one.line.person !== person || hasPassedNow(one))
    )
      model.lastWritten.set(person, {
        at: tracked.startedAt,
        values: records.of(person),
        line: row.line,
        file: tracked.file,
      });
    for (const [field, texts] of fieldEntries(row.allowed))
      for (const text of texts)
        model.valuesGiven.push({
          id: records.idOf(person),
          field,
          value: stored(field, text),
          at: model.now,
        });
  }
}

/**
 * Starts, retries or resumes a run and waits for it, checking each write and bringing the model up to date. `start` gives
 * the run, or null where a job found no need for one.
 */
export async function send(
  world: World,
  tracked: TrackedRun,
  start: () => Promise<{ id: string } | null>,
  { mishap, isResumed }: { mishap?: Mishap; isResumed?: boolean } = {},
): Promise<Run | null> {
  const { model, oneTouch } = world;
  await world.pause();
  const before = await rowsOf(world, tracked);
  const listedIds = world.listedIds();
  lookAcrossFile(world, tracked);
  if (!tracked.id) noteLastDays(world, tracked);
  model.now++;
  oneTouch.takeWrites();
  const clearUp = arrange(world, mishap);
  const started = await start();
  if (!started) return null;
  // After a crash there may be no engine to answer.
  const waited = world.call('runs.wait', started);
  await (mishap === 'crash' ? waited.catch(() => {}) : waited);
  const hasStruck = await clearUp();
  if (hasStruck) {
    tracked.hadOutage = true;
    noteDoubts(world, tracked);
  }

  const part = await world.call('runs.get', started);
  if (tracked.file) model.filesSent.add(tracked.file);
  if (!tracked.id) model.runs.push(Object.assign(tracked, { id: started.id }));
  const run = await world.call('runs.get', tracked);
  tracked.hadRestrictedLogin ||= [part, run].some(({ connection }) => connection.name === 'restricted');
  const writes = world.records.takeWrites();
  const after = await rowsOf(world, tracked);
  const remarks = after
    .filter(({ outcome }) => !PASSED.includes(outcome))
    .map(({ name, externalId, outcome, held, message }) =>
      `${name} ${externalId} ${outcome} ${held?.holds.map(({ kind }) => kind) ?? message?.slice(0, 40) ?? ''}`.trim(),
    );
  world.log.push(
    `    run ${tracked.startedAt} ${run.stop?.code ?? run.status}: ${[...writes.map(describeWrite), ...remarks].join('; ')}`,
  );

  const mayStop = !part.stop || part.stop.code === 'limit' || hasStruck;
  ensure(mayStop, `The run stopped with nothing wrong: ${part.stop?.message}`);
  for (const write of writes) {
    checkNotArchivedEarly(world, tracked, write);
    checkWrite(world, tracked, write);
    if (!write.before) checkNotAddedTwice(world, tracked, write, listedIds);
    noteWrite(world, tracked, write);
    noteBroughtBack(world, tracked, write);
  }
  tracked.writes.push(...writes);
  for (const { person } of writes) model.dealtWithAt.set(person, model.now);
  noteRows(world, tracked, before, after, new Set(writes.map(({ person }) => person)));

  // Once a hand-typed carer has been given their details, their namesake's row has no reason to be asked about.
  const namesakes = writes.flatMap(({ before }) => (before && !before.dob ? before : []));
  tracked.leavesWork ||= tracked.rows.some(
    ({ line }) =>
      !world.records.of(line.person) && namesakes.some((typed) => mayBeOnePerson(line.texts, typed)),
  );
  for (const shown of after.filter(({ held }) => held)) {
    const row = rowBehind(tracked, shown);
    tracked.leavesWork ||= shown.held.holds.some((hold) => mayLapse(world, row, hold, tracked.writes));
    const wasHeld = before.some(({ row, held }) => row === shown.row && held);
    if (!wasHeld || (isResumed && run.status === 'finished'))
      checkHolds(world, { tracked, writes, row, ...shown.held });
  }

  if (before.length === 0 && tracked.file) {
    const followsPayroll = tracked.job === 'Tracker' && model.isSettled && model.latest.job === 'Payroll';
    model.settledBefore = followsPayroll ? model.latest : null;
    model.latest = tracked;
  }
  if (model.latest !== tracked) model.unsettle();
  else model.isSettled = run.status === 'finished' && run.failures.toRetry === 0 && !tracked.leavesWork;
  return run;
}
