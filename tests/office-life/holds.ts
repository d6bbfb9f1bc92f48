import type { CarerValues } from '../../core/contract/fields.ts';
import {
  type Answer,
  asksWho,
  type Hold,
  isForSheet,
  isOnlyListed,
  isWaiting,
  keepsField,
  type YesOrNo,
} from '../../core/contract/plan.ts';
import { haveSameFirstName, mayBeOnePerson } from './clerk.ts';
import { ensure } from './ensure.ts';
import { isFieldHoldDeserved, isRightToSend, WHICH_VALUE } from './field-holds.ts';
import { hasPassed } from './last-days.ts';
import { BANK, describePerson, nameIn, stored, type Texts } from './payroll.ts';
import { asWritten, type Write } from './records.ts';
import type { Question, Row, TrackedRun } from './tracked-run.ts';
import { otherJob } from './two-jobs.ts';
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
      other !== row &&
      (other.line.person === row.line.person ||
        // A row that is corrected and sent again is still asked about as it was in its file.
        [texts, row.line.texts].some((own) => mayBeOnePerson(own, other.line.texts))),
  );
}

/**
 * Everybody here lives in one road, so only a mobile or an email sets two namesakes well apart. A write in doubt can
 * leave Muster with a carer's address, and with neither of those.
 */
function isNamesakeNextDoor({ model, records }: World, { texts }: HeldRow, id: number): boolean {
  const record = records.valuesOf(id);
  return (
    nameIn(record) === nameIn(texts) &&
    !record.phone_mobile &&
    !record.primary_email &&
    model.valuesInDoubt(id, 'address').length > 0
  );
}

/** Whether the row's file, or an earlier file that had the same value for the person, gave ground for a question. */
function hasDoubt({ model }: World, { row, texts }: HeldRow, { kind, fields: [field] }: Hold): boolean {
  const isSameChange = ({ line, allowed }: Row) =>
    line.person === row.line.person && allowed[field]?.includes(texts[field]);
  return [row, ...model.runs.flatMap(({ rows }) => rows.filter(isSameChange))].some(({ doubts }) =>
    doubts.has(`${kind} ${field}`),
  );
}

/** Judges a hold from what really happened, and never from Muster's matcher. */
function isDeserved(world: World, held: HeldRow, hold: Hold): boolean {
  const { kind, carer } = hold;
  const { records } = world;
  const { person, leavingDate } = held.row.line;
  const id = carer?.oneTouchId;
  const isOrResembles = (one: number | string) =>
    records.ownerOf(one) === person ||
    versionsOf(world, held, one).some((values) => mayBeOnePerson(held.texts, values));
  switch (kind) {
    case 'duplicate':
      return isOrResembles(id) || isNamesakeNextDoor(world, held, Number(id));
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
    case 'leaver':
      return hasPassed(leavingDate, world.today()) || held.row.line.texts.status === 'Left';
    case 'archived':
      return hasPassed(leavingDate, world.today()) && records.valuesOf(id).status === ARCHIVED;
    case 'outOfDate':
    case 'sweeping':
      return hasDoubt(world, held, hold);
    case 'shuffled':
    case 'taken':
      return held.row.doubts.has(`${kind} ${hold.fields[0]}`);
    default:
      return [...held.row.aims].some((aim) =>
        isFieldHoldDeserved(world, held, hold, aim, versionsOf(world, held, aim)),
      );
  }
}

/** The facts that an answer depends on. While they stay the same, the question is the same. */
function questionIn({ model, records }: World, held: HeldRow, hold: Hold): Question {
  const { kind, carer, fields, message } = hold;
  const { texts, row } = held;
  const isAboutValues = keepsField({ kind }) && kind !== 'archived';
  const id = isAboutValues ? model.recordFor(texts.external_id, row.line.person) : Number(carer?.oneTouchId);
  const others = kind === 'twin' ? lookalikeRows(held) : [];
  const facts = {
    twin: others.map(({ allowed }) => allowed.external_id).sort(),
    gone: records.everOf(row.line.person),
    identity: [texts.firstname, texts.lastname, texts.dob],
    leaver: [row.line.leavingDate, hasPassed(row.line.leavingDate, held.tracked.day)],
    archived: [
      row.line.leavingDate,
      model.valuesGiven.filter((given) => given.id === id && given.field === 'status').length,
    ],
  }[kind];
  const values = fields.map((field) => {
    const now = records.valuesOf(id)?.[field];
    // OneTouch's list has no towns, so a person may be asked about one that an edit has already replaced.
    const isUnseen =
      field === 'town' &&
      WHICH_VALUE.includes(kind) &&
      model.wasEditedByHand(id, field, now) &&
      !message.includes(String(now));
    return [texts[field], field === BANK || isUnseen ? model.inputs.latest(id, field) : now];
  });
  const subject = WHICH_VALUE.includes(kind) ? 'which value' : kind;
  return {
    kind,
    about: [row.line.person, records.ownerOf(id), ...others.map(({ line }) => line.person)],
    facts: JSON.stringify([
      subject,
      row.line.person.tag,
      texts.external_id,
      id,
      isAboutValues ? values : facts,
    ]),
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
    world.exercised.add(`held, ${hold.kind}`);
    if (asksWho(hold)) world.exercised.add(`held, ${hold.kind}, ${isOwn ? 'own' : 'another'} record`);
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
  model.links.set(texts.external_id, { person, id, name: nameIn(texts), givesStaffId, isUnused: true });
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
  const identity = held.holds.find(({ kind }) => kind === 'identity');
  if (identity) return records.ownerOf(identity.carer.oneTouchId) === person;
  return (
    !records.of(person) && !held.tracked.rows.some((row) => row !== held.row && row.line.person === person)
  );
}

/** Brings the model up to date with a yes or a no to one hold. */
function noteAnswer(world: World, { row, texts }: HeldRow, hold: Hold, decision: YesOrNo): void {
  const { model } = world;
  const { kind, key, fields } = hold;
  const { person } = row.line;
  const question = row.questions.get(key);
  if (question) model.answered.push(question);
  if (decision === 'skip' && !keepsField(hold)) model.skipped.add(person);
  // Where the list hides some carers, a removed carer is asked about as one who may still be there.
  const isOwnRecord = kind === 'duplicate' && world.records.ownerOf(hold.carer?.oneTouchId) === person;
  if (decision === 'send' && (kind === 'gone' || isOwnRecord)) model.mayBeAddedAgain.add(person);
  const id = model.recordFor(texts.external_id, person);
  for (const field of keepsField(hold) ? fields : [])
    model.fieldAnswers.push({ id, field, value: stored(field, texts[field]), kind, decision, question });
  const about = keepsField(hold) ? fields.map((field) => `${field} ${texts[field]}`) : '';
  world.did(`decided to ${decision}, ${kind}`, `${describePerson(person)} as ${texts.external_id} ${about}`);
}

/** For the holds that ask who a row is about, or whether to send it at all. */
async function answerAboutRow(world: World, held: HeldRow, holds: Hold[]): Promise<Answer | undefined> {
  const { person } = held.row.line;
  if (world.dice.chance(holds.some(asksWho) ? 15 : 50)) return { decision: 'skip' };
  if (maySend(world, held)) return { decision: 'send' };
  const answer = holds.some(asksWho) && world.records.of(person) && (await linkToOwnRecord(world, held));
  if (!answer) return undefined;
  for (const { kind } of holds) world.exercised.add(`decided to link, ${kind}`);
  world.did(
    'linked a row',
    `${describePerson(person)} as ${held.texts.external_id} ${JSON.stringify(answer.link)}`,
  );
  return answer;
}

/** A question that covers many rows is answered once for all of them, and with a yes only if each row is right. */
export function answersToSheet(world: World, held: HeldRow[], percent: number): (Answer & { rows: Row[] })[] {
  const asked = held.flatMap((one) =>
    one.holds
      .filter((hold) => isForSheet(hold) && isWaiting(hold))
      .map((hold) => ({ one: { ...one, texts: asWritten(one.texts) as Texts }, hold })),
  );
  return [...Map.groupBy(asked, ({ hold }) => hold.kind)].flatMap(([only, ofKind]) => {
    if (!world.chanceOf(`decided to send, ${only}`, percent)) return [];
    const decision = ofKind.every(({ one, hold }) => isRightToSend(world, one, hold)) ? 'send' : 'skip';
    for (const { one, hold } of ofKind) noteAnswer(world, one, hold, decision);
    return { decision, only, rows: [...new Set(ofKind.map(({ one }) => one.row))] };
  });
}

/** What a person who knows everybody would answer. It is always true, but may be to skip the row or not to answer. */
export async function answersTo(world: World, held: HeldRow): Promise<Answer[]> {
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
    return [];
  }
  const aboutRow = held.holds.filter((hold) => !keepsField(hold) && hold.decision !== 'link');
  const answers = new Map<Hold, YesOrNo>();
  if (aboutRow.some(isWaiting)) {
    const answer = await answerAboutRow(world, held, aboutRow);
    if (!answer) return [];
    if (answer.decision === 'link') return [answer];
    for (const hold of aboutRow) answers.set(hold, answer.decision);
  }
  for (const hold of held.holds.filter(
    (one) => keepsField(one) && !isForSheet(one) && one.decision === null,
  )) {
    // An answer for always has settled the same question about everybody else.
    if (hold.kind === 'disputed' && model.deciders[hold.fields[0]]) continue;
    const isSending =
      isRightToSend(world, { ...held, texts: asWritten(texts) as Texts }, hold) ?? dice.chance(50);
    if (isSending || !isOnlyListed(hold)) answers.set(hold, isSending ? 'send' : 'skip');
  }
  for (const [hold, decision] of answers)
    noteAnswer(world, { ...held, texts: asWritten(texts) as Texts }, hold, decision);

  const disputed = [...answers.keys()].find(({ kind }) => kind === 'disputed');
  if (disputed && dice.chance(30)) {
    const { job } = held.tracked;
    const [field] = disputed.fields;
    model.deciders[field] = answers.get(disputed) === 'send' ? job : otherJob(job);
    // The job that now decides has its own values to send.
    model.unsettle();
    held.tracked.leavesWork ||= held.tracked.id !== '';
    world.did('said which job always decides', `${model.deciders[field]}, ${field}`);
    return [...answers].map(([hold, decision]) => ({
      decision,
      only: hold.key,
      isForAlways: hold === disputed,
    }));
  }

  // One press answers the whole row, where every question that keeps it back gets the same answer.
  const [first] = answers.values();
  const isOnePress = held.holds.every(
    (hold) => answers.get(hold) === (isOnlyListed(hold) ? undefined : first),
  );
  if (first && isOnePress) return [{ decision: first }];
  return [...answers].map(([{ key }, decision]) => ({ decision, only: key }));
}
