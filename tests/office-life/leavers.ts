// Who may be archived, and who belongs on the to-do list as a leaver, from the files that were sent and the calendar.
import { haveSameFirstName } from './clerk.ts';
import { ensure } from './ensure.ts';
import { hasPassed } from './last-days.ts';
import { describePerson, nameIn, type Person } from './payroll.ts';
import type { Write } from './records.ts';
import { describeWrite, type Row, type TrackedRun } from './tracked-run.ts';
import { ARCHIVED, type CarerShown, type World } from './world.ts';

/** Whether nothing gives Muster an excuse for not knowing whom a row is about. */
function isPlainlyTheirs(world: World, { rows }: TrackedRun, row: Row): boolean {
  const { model, records } = world;
  const { person, texts } = row.line;
  const [id, staffId] = [records.idOf(person), texts.external_id];
  if (id === undefined || world.isOutOfSight(id) || row.isLeftOut) return false;
  const link = model.links.get(staffId);
  const leadsToThem = link
    ? link.id === id && link.name === nameIn(texts) && (records.holderOf(staffId) ?? person) === person
    : records.holderOf(staffId) === person && !model.renumbered.has(person);
  const isShared = (other: Row) =>
    other !== row && [other.line.texts.external_id, ...other.allowed.external_id].includes(staffId);
  return (
    leadsToThem &&
    row.allowed.external_id.every((text) => text === staffId) &&
    haveSameFirstName(texts, records.of(person)) &&
    !rows.some(isShared)
  );
}

/** Notes the last days in a payroll file that is about to be sent. A date stands after its row has gone. */
export function noteLastDays(world: World, tracked: TrackedRun): void {
  const { lastDays } = world.model;
  const { job, file } = tracked;
  if (file?.job !== 'Payroll') return;
  for (const person of file.filteredOut) lastDays.mayHaveGiven(person, job, ['']);
  for (const [person, rows] of Map.groupBy(tracked.rows, ({ line }) => line.person)) {
    const days = rows.map(({ line }) => line.leavingDate).sort();
    if (rows.every((row) => isPlainlyTheirs(world, tracked, row)))
      lastDays.gave(person, job, days.includes('') ? '' : days.at(-1));
    else lastDays.mayHaveGiven(person, job, ['', ...days]);
    if (world.records.of(person)?.status === ARCHIVED) lastDays.noteArchived(person);
  }
  for (const person of world.payroll.people) tracked.lastDays.set(person, lastDays.of(person, job));
}

export function noteBroughtBack(world: World, tracked: TrackedRun, { person, before, after }: Write): void {
  if (
    tracked.undoes ||
    tracked.inDoubt.has(person) ||
    before?.status !== ARCHIVED ||
    after.status === ARCHIVED
  )
    return;
  world.model.lastDays.noteBroughtBack(person, tracked.job, world.today());
  world.did('made a rehire active again', describePerson(person));
}

export function checkNotArchivedEarly(world: World, tracked: TrackedRun, write: Write): void {
  const { person, before, after } = write;
  if (tracked.undoes || after.status !== ARCHIVED || before?.status === ARCHIVED) return;
  const days = tracked.lastDays.get(person) ?? [''];
  ensure(
    days.some((day) => hasPassed(day, world.today())),
    `Muster ${describeWrite(write)} on ${world.today()}, though their last day is ${days.at(-1) || 'not set'}.`,
  );
  if (
    tracked.archivesLeavers &&
    tracked.rows.every(({ line }) => line.person !== person || line.texts.status !== 'Left')
  )
    world.did('a job archived a leaver', describePerson(person));
  else if (!tracked.archiving.has(person)) world.did('a row archived a leaver', describePerson(person));
}

/** The fewest and the most times that a person may be on the to-do list as a leaver. */
function timesDue(world: World, person: Person): [number, number] {
  const { model, records } = world;
  const { lastDays } = model;
  const id = records.idOf(person);
  const isArchived = records.of(person)?.status === ARCHIVED;
  if (id === undefined || world.isOutOfSight(id) || model.isInDoubt(person)) lastDays.doubt(person);
  if (isArchived) lastDays.noteArchived(person);
  const isDue = (day: string) => hasPassed(day, world.today());
  const given = lastDays.allOf(person);
  const isSure = given.some((days) =>
    days.every((day) => isDue(day) && !lastDays.wasArchivedFor(person, day)),
  );
  // Muster hears of a status that was changed by hand only when it next reads the account.
  const maySeemActive = !isArchived || model.wasEditedByHand(id, 'status') || model.isInDoubt(person);
  const ever = records.everOf(person).length;
  return [Number(isSure), given.flat().some(isDue) ? ever - Number(!maySeemActive) : 0];
}

export async function checkLeaversListed(world: World, entries: CarerShown[]): Promise<void> {
  const { payroll, model } = world;
  const items = (await world.call('todo.list', {})).filter(({ kind }) => /leaver/i.test(kind));
  const listed = items.map((item) => ({
    ...item,
    person: entries.find(({ carer }) => carer === item.carer)?.person,
  }));
  for (const { kind, name, person } of listed) {
    const hasDroppedOut = [...model.filesSent].some(({ filteredOut }) => filteredOut.includes(person));
    ensure(person && (kind === 'leaver' || hasDroppedOut), `${name} is on the to-do list (${kind}).`);
    if (kind !== 'leaver') world.exercised.add('listed a carer who dropped out of the filter');
  }
  for (const person of payroll.people) {
    const times = listed.filter((item) => item.person === person && item.kind === 'leaver').length;
    const [fewest, most] = timesDue(world, person);
    ensure(
      times >= fewest && times <= most,
      `On ${world.today()}, ${describePerson(person)} is on the to-do list as a leaver ${times} times, with the last days ${JSON.stringify(model.lastDays.allOf(person))}.`,
    );
    if (fewest === 0) continue;
    world.exercised.add('listed a leaver who is due');
    const sentOn = model.runs.findLast(({ file }) => file?.job === 'Payroll')?.day;
    if (
      sentOn &&
      !model.lastDays
        .allOf(person)
        .flat()
        .some((day) => hasPassed(day, sentOn))
    )
      world.exercised.add('listed a leaver whose last day passed between two files');
  }
}
