import { fieldEntries } from '../../core/contract/fields.ts';
import { type Export, type Person, stored } from './payroll.ts';
import type { World } from './world.ts';

/** Staff IDs of carers who are in OneTouch and not on this payroll. The restricted login cannot see the first. */
const STRANGERS = ['P001', 'P002'];
const CHANGING = ['phone_mobile', 'phone_mobile', 'primary_email', 'town', 'bank_account_number'] as const;
const MISTAKES = ['mobile', 'mobile', 'email', 'no staff ID', 'wrong staff ID'] as const;

function makeMistake(world: World, person: Person, mistake: (typeof MISTAKES)[number]): void {
  const { payroll, dice } = world;
  if (mistake === 'mobile') payroll.spoil(person, 'phone_mobile');
  if (mistake === 'email') payroll.spoil(person, 'primary_email');
  if (mistake === 'no staff ID') person.mistakes.external_id = '';
  if (mistake === 'wrong staff ID') {
    // Nothing could tell that a new carer's ID was mistyped if nobody in OneTouch had it.
    const colleague = dice.pick(payroll.people.filter((other) => other !== person && world.recordOf(other)));
    const unused = world.recordOf(person) && `${person.truth.external_id}9`;
    person.mistakes.external_id = dice.pick(
      [dice.pick(STRANGERS), colleague?.truth.external_id, unused].filter(Boolean),
    );
  }
  world.did(`payroll mistake, ${mistake}`, `${person.surname} ${JSON.stringify(person.mistakes)}`);
}

/** The staff at the start. Two of them were typed into OneTouch before the office had Muster. */
export function firstWeek(world: World): void {
  const { payroll, oneTouch } = world;
  for (const { truth } of [payroll.hire(), payroll.hire()]) {
    const record = Object.fromEntries(
      fieldEntries(truth).map(([field, text]) => [field, stored(field, text)]),
    );
    world.byHand(() => oneTouch.has([record]));
  }
  payroll.hire({ isClerk: true });
  payroll.hire({ hasLongName: true });
  for (const mistake of new Set(MISTAKES)) makeMistake(world, payroll.hire(), mistake);
  payroll.export();
}

/** A week's starters, leavers, changes and new mistakes, and the export that has them. */
export function nextWeek(world: World, changes = 1 + world.dice.below(3)): Export {
  const { payroll, dice } = world;
  for (const person of dice.shuffled(payroll.people).slice(0, changes)) {
    const field = dice.pick([...CHANGING, ...CHANGING.filter((one) => one in person.mistakes)]);
    payroll.change(person, field);
    world.did(`real change, ${field}`, `${person.surname} ${person.mistakes[field] ?? person.truth[field]}`);
  }
  if (dice.chance(35)) {
    const starter = payroll.hire({ hasLongName: dice.chance(25), isClerk: dice.chance(15) });
    world.did('starter', starter.surname);
    if (dice.chance(60)) makeMistake(world, starter, dice.pick(MISTAKES));
  }
  if (dice.chance(45)) makeMistake(world, dice.pick(payroll.people), dice.pick(MISTAKES));
  const leaver = dice.pick(payroll.people);
  const hasNobodyLeft = payroll.people.every(({ leavingDate }) => !leavingDate);
  if (dice.chance(hasNobodyLeft ? 60 : 20) && world.recordOf(leaver)) {
    leaver.leavingDate ||= '2026-02-27';
    world.did('leaver', leaver.surname);
  }
  return payroll.export();
}
