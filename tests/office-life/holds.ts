import type { CarerValues, Field } from '../../core/contract/fields.ts';
import { type Answer, asksWho, type Hold, keepsField } from '../../core/contract/plan.ts';
import { haveSameFirstName, mayBeOnePerson } from './clerk.ts';
import { ensure } from './invariants.ts';
import { keyOf, type Question, type Row, type TrackedRun } from './model.ts';
import { describePerson, nameIn, stored, type Texts } from './payroll.ts';
import { asWritten, type Write } from './records.ts';
import { ARCHIVED, type World } from './world.ts';

/** A held row, as a preview or a run shows it. */
export interface HeldRow {
  tracked: TrackedRun;
  row: Row;
  texts: Texts;
  holds: Hold[];
  /** What the run that held it wrote. The row may have been held before or after any of these. */
  writes?: Write[];
}

/** The values that a record may have had when the row was held. */
function versionsOf({ records }: World, { writes = [] }: HeldRow, id: number | string): CarerValues[] {
  return [
    records.valuesOf(id),
    ...writes.flatMap((write) => (write.id === Number(id) && write.before) || []),
  ];
}

/** The other rows of the file that a `twin` hold could fairly be about. */
function lookalikeRows({ tracked, row, texts }: HeldRow): Row[] {
  return tracked.rows.filter(
    (other) =>
      other !== row && (other.line.person === row.line.person || mayBeOnePerson(texts, other.line.texts)),
  );
}

/** Whether OneTouch's value was typed there by hand, or the field has had another value since the row's run began. */
function wasChanged(
  { model, records }: World,
  { tracked, texts }: HeldRow,
  id: string,
  field: Field,
): boolean {
  return model.valuesGiven.some(
    (given) =>
      given.id === Number(id) &&
      given.field === field &&
      given.value !== stored(field, texts[field]) &&
      (given.isByHand ? given.value === records.valuesOf(id)[field] : given.at > tracked.startedAt),
  );
}

/** Judges a hold from what really happened, and never from Muster's matcher. */
function isDeserved(world: World, held: HeldRow, { kind, carer, fields }: Hold): boolean {
  const { records } = world;
  const { person, leavingDate } = held.row.line;
  const id = carer?.oneTouchId;
  const isOrResembles = (one: number | string) =>
    records.ownerOf(one) === person ||
    versionsOf(world, held, one).some((values) => mayBeOnePerson(held.texts, values));
  switch (kind) {
    case 'duplicate':
      return isOrResembles(id);
    case 'twin':
      return lookalikeRows(held).length > 0;
    case 'gone':
      return (id ? [id] : world.payroll.people.flatMap((one) => records.everOf(one))).some(
        (one) => isOrResembles(one) && (records.isRemoved(one) || world.isOutOfSight(one)),
      );
    case 'identity':
      return (
        records.ownerOf(id) !== person ||
        versionsOf(world, held, id).some((values) => !haveSameFirstName(held.texts, values))
      );
    case 'stale':
      return wasChanged(world, held, id, fields[0]);
    case 'leaver':
      return leavingDate !== '';
    case 'archived':
      return leavingDate !== '' && records.valuesOf(id).status === ARCHIVED;
  }
}

/** The facts that an answer depends on. While they stay the same, the question is the same. */
function questionIn({ model, records }: World, held: HeldRow, { kind, carer, fields }: Hold): Question {
  const { texts, row } = held;
  const id = Number(carer?.oneTouchId);
  const others = kind === 'twin' ? lookalikeRows(held) : [];
  const facts = {
    twin: others.map(({ allowed }) => allowed.external_id).sort(),
    gone: records.everOf(row.line.person),
    identity: [texts.firstname, texts.lastname, texts.dob],
    stale: [fields[0], texts[fields[0]], carer?.texts[fields[0]]],
    leaver: row.line.leavingDate,
    archived: [
      row.line.leavingDate,
      model.valuesGiven.filter((given) => given.id === id && given.field === 'status').length,
    ],
  }[kind];
  return {
    about: [row.line.person, records.ownerOf(id), ...others.map(({ line }) => line.person)],
    facts: JSON.stringify([kind, row.line.person.tag, texts.external_id, id, facts]),
  };
}

/** For holds that have just been raised: each is deserved, and has not been answered before. */
export function checkHolds(world: World, held: HeldRow): void {
  const { model } = world;
  const { person } = held.row.line;
  const texts = asWritten(held.texts) as Texts;
  for (const hold of held.holds.filter(({ decision }) => decision === null)) {
    const what = `${describePerson(person)} is held (${hold.kind}: ${hold.message})`;
    ensure(isDeserved(world, { ...held, texts }, hold), `${what}, which is not deserved.`);
    const question = questionIn(world, { ...held, texts }, hold);
    ensure(
      !model.answered.some(({ facts }) => facts === question.facts),
      `${what}, which was answered before.`,
    );
    const link = model.links.get(texts.external_id);
    ensure(
      !asksWho(hold) ||
        link?.person !== person ||
        link.id !== world.records.idOf(person) ||
        link.name !== nameIn(texts) ||
        world.isOutOfSight(link.id),
      `${what}, though the row was linked.`,
    );
    held.row.questions.set(hold.key, question);
    const isOwn = world.records.ownerOf(hold.carer?.oneTouchId) === person;
    world.exercised.add(`held, ${hold.kind}`).add(`held, ${hold.kind}, ${isOwn ? 'own' : 'another'} record`);
  }
}

/** "Same person", with the carer whom the hold offers or whom a search finds. */
async function linkToOwnRecord(
  world: World,
  { tracked, row, texts, holds }: HeldRow,
): Promise<Answer | undefined> {
  const { records, dice, model } = world;
  const { person, leavingDate } = row.line;
  const id = records.idOf(person);
  const isRightId = texts.external_id === person.truth.external_id;
  // A mistaken staff ID is usually corrected instead, and is never given to a carer who has none.
  if (!isRightId && (!records.of(person).external_id || dice.chance(60))) return undefined;
  const offered = holds.find(
    ({ carer, candidate }) => candidate && Number(carer.oneTouchId) === id,
  )?.candidate;
  const carer = offered?.carer ?? (await world.searchFor(person));
  if (!carer) return undefined;
  const hasComeBack = !leavingDate && records.of(person).status === ARCHIVED;
  const givesStaffId = isRightId && offered?.mayGiveStaffId === true && dice.chance(50);
  if (hasComeBack) model.allowOverwriting(person, 'status');
  model.links.set(texts.external_id, { person, id, name: nameIn(texts), givesStaffId });
  // A row that is already in a run does not get the corrections of the carer to whom it is then linked.
  tracked.leavesWork ||= tracked.id !== '' && model.corrections.some((one) => one.person === person);
  if (hasComeBack) world.exercised.add('brought a leaver back');
  if (givesStaffId) {
    model.renumbered.add(person);
    // The staff ID that it replaces goes on leading to them.
    model.links.set(String(records.of(person).external_id), { person, id, name: '', givesStaffId: false });
  }
  return { decision: 'link', link: { carer, hasComeBack, givesStaffId } };
}

/** Whether "send it" would be true: the row would then reach its own person, or add somebody who is not there. */
function maySend({ records }: World, held: HeldRow): boolean {
  const { person } = held.row.line;
  const isUpdate = held.holds.some((hold) => hold.kind === 'identity' || keepsField(hold));
  if (isUpdate) return held.holds.every(({ carer }) => records.ownerOf(carer.oneTouchId) === person);
  return (
    !records.of(person) && !held.tracked.rows.some((row) => row !== held.row && row.line.person === person)
  );
}

/** What a person who knows everybody would answer. It is always true, but may be to skip the row or not to answer. */
export async function answerTo(world: World, held: HeldRow): Promise<Answer | undefined> {
  const { model, dice, records } = world;
  const { row, texts } = held;
  const { person } = row.line;
  if (held.holds.some(({ isToKeyIn }) => isToKeyIn)) {
    if (records.of(person) && !records.of(person).external_id && !records.holderOf(texts.external_id)) {
      records.edit(person, { external_id: texts.external_id });
      model.unsettle();
      held.tracked.leavesWork = true;
      world.did('keyed a staff ID in', describePerson(person));
    }
    return undefined;
  }
  const holds = held.holds.filter(({ decision }) => decision !== 'link');
  if (holds.every(({ decision }) => decision !== null)) return undefined;

  const isSkipping = dice.chance(holds.some(asksWho) ? 15 : 50);
  const answer: Answer | undefined = isSkipping
    ? { decision: 'skip' }
    : maySend(world, held)
      ? { decision: 'send' }
      : holds.some(asksWho) && records.of(person)
        ? await linkToOwnRecord(world, held)
        : undefined;
  if (!answer) return undefined;

  const { decision } = answer;
  for (const hold of decision === 'link' ? [] : holds) {
    if (row.questions.has(hold.key)) model.answered.push(row.questions.get(hold.key));
    if (decision === 'skip' && !keepsField(hold)) model.skipped.add(person);
    if (decision === 'send' && hold.kind === 'gone') model.mayBeAddedAgain.add(person);
    for (const field of keepsField(hold) ? hold.fields : [])
      if (decision === 'skip') model.keptValues.add(keyOf(person, field));
      else model.allowOverwriting(person, field);
  }
  for (const { kind } of holds) world.exercised.add(`decided to ${decision}, ${kind}`);
  const kinds = holds.map((hold) => (keepsField(hold) ? `${hold.kind} ${hold.fields}` : hold.kind));
  world.did(
    `decided to ${decision}`,
    `${describePerson(person)} as ${texts.external_id}, ${kinds} ${JSON.stringify(answer.link) ?? ''}`,
  );
  return answer;
}
