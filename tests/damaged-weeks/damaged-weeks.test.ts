import { expect, test } from 'vitest';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { Dice } from '../office-life/dice.ts';
import { mixtureOf } from '../ways/mixtures.ts';
import { DAMAGES, type Damage, MISPLACINGS } from './damage.ts';
import { looksOrdinary, wrongValues } from './harm.ts';
import { Office, type Row } from './office.ts';
import { plannerSender, type Sender, startEngineSender } from './senders.ts';

/** With these ways even a clean week rightly stops for a person, or cannot leave OneTouch as the file says. */
const UNSUITABLE_WAYS: Way[] = [
  'wifi-page',
  'lists-down',
  'blanks-omitted',
  'ignores-status',
  'ignores-email',
];

/** To try one seed again, or many others: DAMAGE_SEEDS=7 or DAMAGE_SEEDS=100-399 npx vitest run tests/damaged-weeks */
function seeds(byDefault: string): number[] {
  const [first, last = first] = (process.env.DAMAGE_SEEDS ?? byDefault).split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
}

async function expectCleanWeek(sender: Sender, rows: Row[], when: string): Promise<void> {
  expect(await sender.send(rows), `What is held or fails ${when}`).toEqual([]);
  expect(sender.account(), `OneTouch ${when}`).toEqual(sender.accountFor(rows));
}

/** After a clean week or two, each week's export is damaged, sent twice, put right and sent again. */
async function liveThroughDamage(
  seed: number,
  sender: Sender,
  damages: Damage[],
  weeks: number,
): Promise<void> {
  const dice = new Dice(seed);
  const office = new Office(dice, 15 + dice.below(46));
  const sent: Row[][] = [];

  async function endWeek(when: string) {
    sent.push(office.export());
    await expectCleanWeek(sender, office.export(), when);
    await sender.nextWeek();
    office.liveAWeek(2 + dice.below(5));
  }

  await endWeek('in the first import');
  for (let week = dice.below(2); week < 2; week++) await endWeek('in a clean week');
  for (let week = 0; week < weeks; week++) {
    const [before, truth] = [sender.account(), office.export()];
    const damaged = dice.pick(damages)(truth, dice, sent);
    await sender.send(damaged.rows);
    await sender.send(damaged.rows);
    const wrong = wrongValues(before, sender.account(), sender.accountFor(truth));
    const harm = wrong.filter((one) => !looksOrdinary(damaged, one, sent.at(-1), truth));
    expect(harm, `The harm when ${damaged.description}`).toEqual([]);
    // Putting right a wrong value that did get through may fairly raise a question.
    if (wrong.length > 0) return;
    await endWeek(`once the export is put right, after ${damaged.description}`);
  }
}

for (const seed of seeds('1')) {
  const ways = mixtureOf(seed, UNSUITABLE_WAYS);
  test(`through the engine, damaged exports harm nobody in office ${seed}, with ${ways.join(', ')}`, async () =>
    liveThroughDamage(seed, await startEngineSender(ways), DAMAGES, 3));
}

test.each(seeds('1-20'))('in the planner, misplaced cells harm nobody in office %i', (seed) =>
  liveThroughDamage(seed, plannerSender(), MISPLACINGS, 4),
);

for (const [size, weeks, byDefault] of [
  [400, 12, '1'],
  [2000, 4, '1'],
] as const)
  test.each(seeds(byDefault))(`clean weeks of ${size} carers ask nothing, in office %i`, async (seed) => {
    const dice = new Dice(seed);
    const [office, sender] = [new Office(dice, size), plannerSender()];
    for (let week = 0; week <= weeks; week++) {
      await expectCleanWeek(sender, office.export(), `in week ${week}`);
      office.liveAWeek((size / 100) * (1 + dice.below(3)));
    }
  });
