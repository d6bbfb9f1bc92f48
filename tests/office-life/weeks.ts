import { type Field, fieldEntries } from '../../core/contract/fields.ts';
import { hasPassed } from './last-days.ts';
import {
  BANK,
  describePerson,
  type Export,
  fileOf,
  type Line,
  lineFor,
  type Person,
  SHORT_FORMS,
  stored,
} from './payroll.ts';
import { ARCHIVED, type World } from './world.ts';

/** Staff IDs of carers who are in OneTouch and not on this payroll. The restricted login cannot see the first. */
const STRANGERS = ['P001', 'P002'];
const CHANGING = ['phone_mobile', 'phone_mobile', 'primary_email', 'town', 'bank_account_number'] as const;
const MISTAKES = ['mobile', 'mobile', 'email', 'no staff ID', 'wrong staff ID'] as const;

function makeMistake(world: World, person: Person, mistake: (typeof MISTAKES)[number]): void {
  const { payroll, dice, records } = world;
  if (mistake === 'mobile') payroll.spoil(person, 'phone_mobile');
  if (mistake === 'email') payroll.spoil(person, 'primary_email');
  if (mistake === 'no staff ID') person.mistakes.external_id = '';
  if (mistake === 'wrong staff ID') {
    // Nothing could tell that a new carer's ID was mistyped if nobody in OneTouch had it.
    const colleague = dice.pick(payroll.people.filter((other) => other !== person && records.of(other)));
    const unused = records.of(person)?.external_id && `${person.truth.external_id}9`;
    person.mistakes.external_id = dice.pick(
      [dice.pick(STRANGERS), records.of(colleague)?.external_id as string, unused].filter(Boolean),
    );
  }
  world.did(`payroll mistake, ${mistake}`, `${describePerson(person)} ${JSON.stringify(person.mistakes)}`);
}

/** Somebody in the office adds a carer in OneTouch's own screens. */
export function typeIn(world: World, person: Person, texts = person.truth): void {
  const values = Object.fromEntries(fieldEntries(texts).map(([field, text]) => [field, stored(field, text)]));
  world.records.typeIn(person, values);
  const [id, at] = [world.records.idOf(person), ++world.model.now];
  for (const [field, value] of fieldEntries(values)) world.model.valuesGiven.push({ id, field, value, at });
  world.model.unknownToMuster.add(person);
  world.model.unsettle();
}

/** Somebody in the office changes one field in OneTouch's own screens. */
export function editByHand(world: World, person: Person, field: Field, value: string | number): void {
  const { model, records } = world;
  if (records.of(person)[field] === value) return;
  // An edit to a value that the input has not settled may give the same file something to do.
  const id = records.idOf(person);
  const row = model.latest?.rows.find(({ line }) => line.person === person);
  const isSettled = (text: string) =>
    model.lastGiven(model.latest, row, id, field).every((last) => last === stored(field, text));
  if (row?.allowed[field] && !row.allowed[field].every(isSettled)) model.unsettle();
  model.settledBefore = null;
  records.edit(person, { [field]: value });
  model.valuesGiven.push({ id, field, value, at: ++model.now, isByHand: true });
  world.did(`edited in OneTouch, ${field}`, `${person.tag} ${value}`);
}

/** A starter is typed in with no staff ID and few details, perhaps under a short form of their name. */
function typeInWithoutStaffId(world: World, person: Person, hasBirthDate: boolean): void {
  const { dice } = world;
  const { firstname, lastname, location, dob, phone_mobile } = person.truth;
  const typed = {
    firstname: (dice.chance(40) && SHORT_FORMS[firstname]) || firstname,
    lastname,
    location,
    ...(hasBirthDate && { dob }),
    ...(dice.chance(50) && { phone_mobile }),
  };
  person.names.add(`${typed.firstname} ${lastname}`);
  typeIn(world, person, typed);
  world.log.push(`    typed in by hand: ${JSON.stringify(typed)}`);
}

/** Payroll may give a leaver's status as soon as it knows their last day, or never. */
function leave(
  world: World,
  person: Person,
  daysLeft: number,
  status = world.dice.chance(35) ? 'Left' : 'Active',
): void {
  // A second job must end later than the first.
  const day = world.today(daysLeft);
  person.leavingDate ||= day > (person.oldRow?.leavingDate ?? '') ? day : world.today();
  person.hasEverLeft = true;
  person.truth.status = status;
  person.isOnPayroll = person.oldRow !== undefined || world.dice.chance(90);
}

/** A carer who is in OneTouch gets a last day. */
export function loseCarer(world: World, daysLeft: number, status?: string): Person | undefined {
  const person = world.dice.pick(
    world.payroll.staff.filter((one) => world.records.of(one) && !one.leavingDate),
  );
  if (!person) return undefined;
  leave(world, person, daysLeft, status);
  world.did('leaver', `${describePerson(person)} ${person.leavingDate} ${person.truth.status}`);
  return person;
}

function comeBack(world: World, as: 'new row' | 'second row' | 'same row'): Person | undefined {
  const { payroll, dice, records } = world;
  const able = payroll.people.filter(
    (one) =>
      records.of(one)?.external_id &&
      !one.oldRow &&
      !one.isOfficeStaff &&
      !('external_id' in one.mistakes) &&
      (!one.leavingDate || hasPassed(one.leavingDate, world.today())),
  );
  const person =
    able.find(({ leavingDate }) => leavingDate) ?? (as === 'same row' ? undefined : dice.pick(able));
  if (!person) return undefined;
  leave(world, person, -3);
  if (as !== 'same row' && dice.chance(70)) editByHand(world, person, 'status', ARCHIVED);
  person.oldRow = as === 'second row' ? lineFor(person) : undefined;
  Object.assign(person, { leavingDate: '', isOnPayroll: true, hasComeBack: true });
  person.truth.status = 'Active';
  if (as !== 'same row') person.truth.external_id = payroll.fresh('external_id');
  if (dice.chance(50)) payroll.change(person, dice.pick(CHANGING));
  return person;
}

function moveToOffice({ payroll, dice, records }: World): Person | undefined {
  const person = dice.pick(
    payroll.staff.filter(
      (one) => records.of(one) && !one.leavingDate && !one.hasComeBack && !('external_id' in one.mistakes),
    ),
  );
  return person && payroll.moveToOffice(person);
}

function rename({ payroll, dice }: World, newName: (person: Person) => Person['truth']): Person | undefined {
  const person = dice.pick(payroll.staff.filter(({ names }) => names.size === 1));
  if (person) payroll.rename(person, newName(person));
  return person;
}

/** What can make it hard to say who a row or a value belongs to. Each returns the person to whom it happened, if there was one. */
export const LIFE_EVENTS: Record<string, (world: World) => Person | undefined> = {
  'a sister starts': ({ payroll, dice }) => payroll.hireRelative(dice.pick(payroll.people), false),
  'a twin starts': ({ payroll, dice }) => payroll.hireRelative(dice.pick(payroll.people), true),
  'a namesake starts': ({ payroll, dice }) => payroll.hireNamesake(dice.pick(payroll.people)),
  'a namesake of a hand-typed carer starts'(world) {
    const typed = world.payroll.hire();
    typed.isOnPayroll = world.dice.chance(50);
    typeInWithoutStaffId(world, typed, false);
    return world.payroll.hireNamesake(typed);
  },
  'a starter is typed in first'(world) {
    const person = world.payroll.hire({ hasLongName: world.dice.chance(15) });
    typeInWithoutStaffId(world, person, world.dice.chance(70));
    return person;
  },
  'a row has a relative’s staff ID'(world) {
    const { payroll, dice } = world;
    const person = dice.pick(payroll.staff);
    // Two rows with one staff ID are both refused, so the harder case is a relative who has no row.
    const relative = payroll.hireRelative(person, dice.chance(50));
    relative.isOnPayroll = dice.chance(25);
    typeIn(world, relative);
    person.mistakes.external_id = relative.truth.external_id;
    return person;
  },
  'a carer is paid into a colleague’s account'({ payroll, dice }) {
    const [person, colleague] = dice.shuffled(payroll.staff);
    person.truth[BANK] = colleague.truth[BANK];
    return person;
  },
  'a marriage': (world) => rename(world, () => ({ lastname: world.payroll.fresh('lastname') })),
  'a short form': (world) =>
    rename(world, ({ truth: { firstname } }) => ({ firstname: SHORT_FORMS[firstname] ?? firstname })),
  'a new first name': (world) =>
    rename(world, (person) => {
      if (world.dice.chance(60)) world.payroll.change(person, 'primary_email');
      return { firstname: world.payroll.unusedFirstName(person.truth.lastname) };
    }),
  'a leaver is archived by hand, and payroll has them on leave'(world) {
    const person = loseCarer(world, -2, 'On Leave');
    if (person) editByHand(world, person, 'status', ARCHIVED);
    return person;
  },
  'a leaver comes back, and the old row goes': (world) => comeBack(world, 'new row'),
  'a leaver comes back, and the old row stays': (world) => comeBack(world, 'second row'),
};

/** The staff at the start. Two of them were typed into OneTouch before the office had Muster. */
export function firstWeek(world: World): void {
  const { payroll } = world;
  for (const person of [payroll.hire(), payroll.hire()]) typeIn(world, person);
  payroll.hire({ isClerk: true });
  payroll.moveToOffice(payroll.hire());
  payroll.hire({ hasLongName: true });
  for (const mistake of new Set(MISTAKES)) makeMistake(world, payroll.hire(), mistake);
  payroll.export();
}

/** A week's starters, leavers, changes and new mistakes, and the export that has them. */
export function nextWeek(world: World, changes = 1 + world.dice.below(3)): Export {
  const { payroll, dice } = world;
  for (const person of dice.shuffled(payroll.staff).slice(0, changes)) {
    const field = dice.pick([...CHANGING, ...CHANGING.filter((one) => one in person.mistakes)]);
    payroll.change(person, field);
    world.did(
      `real change, ${field}`,
      `${describePerson(person)} ${person.mistakes[field] ?? person.truth[field]}`,
    );
  }
  if (dice.chance(25)) {
    const starter = payroll.hire({ hasLongName: dice.chance(25), isClerk: dice.chance(15) });
    world.did('starter', describePerson(starter));
    if (dice.chance(60)) makeMistake(world, starter, dice.pick(MISTAKES));
  }
  if (dice.chance(45)) makeMistake(world, dice.pick(payroll.staff), dice.pick(MISTAKES));
  const rehire = dice.chance(25) && comeBack(world, 'same row');
  if (rehire) world.did('a leaver comes back under the same staff ID', describePerson(rehire));
  const moved = dice.chance(15) && moveToOffice(world);
  if (moved) world.did('a carer moves to the office', describePerson(moved));
  if (dice.chance(15))
    world.did('somebody starts in the office', describePerson(payroll.moveToOffice(payroll.hire())));
  const hasNobodyLeft = payroll.people.every(({ leavingDate }) => !leavingDate);
  if (dice.chance(hasNobodyLeft ? 80 : 35)) loseCarer(world, dice.pick([-9, -1, 0, 2, 2, 4, 11]));
  const event = world.deal(LIFE_EVENTS);
  const person = LIFE_EVENTS[event](world);
  if (person) world.did(event, `${JSON.stringify(lineFor(person).texts)}`);
  return payroll.export();
}

/**
 * The last export, with the mobiles of a few rows moved down by one. Only carers whose own number Muster has seen are
 * chosen, since nothing could tell that any other number was somebody else's. Undefined if there are too few.
 */
export function withSlippedColumn(world: World): Export | undefined {
  const { payroll, records, model, dice } = world;
  const field = 'phone_mobile';
  const { lines, filteredOut } = payroll.exports.at(-1);
  const isPlain = (line: Line) => {
    const { person, texts, truth } = line;
    const id = records.idOf(person);
    const isAsInOneTouch = fieldEntries(truth).every(
      ([one, text]) => texts[one] === text && records.of(person)?.[one] === stored(one, text),
    );
    return (
      isAsInOneTouch &&
      truth.location === 'Riverside' &&
      !world.isOutOfSight(id) &&
      model.inputs.latest(id, field).every((value) => value === truth[field]) &&
      !lines.some(
        (other) =>
          other !== line &&
          (other.person === person ||
            other.texts.external_id === truth.external_id ||
            other.truth[field] === truth[field]),
      )
    );
  };
  const chosen = lines.filter(isPlain).slice(0, 2 + dice.below(3));
  if (chosen.length < 2) return undefined;
  const slipped = chosen.map((line, index): Line => {
    const mobile = { [field]: chosen.at(index - 1).texts[field] };
    // Nobody can see from the row alone that the number is wrong, so nobody corrects it.
    return {
      ...line,
      texts: { ...line.texts, ...mobile },
      truth: { ...line.truth, ...mobile },
      misplaced: field,
    };
  });
  return fileOf(
    'payroll-sorted.csv',
    lines.map((line) => slipped[chosen.indexOf(line)] ?? line),
    filteredOut,
  );
}
