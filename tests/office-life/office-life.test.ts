import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { clashAmong, type Way } from '../../core/practice/onetouch/ways.ts';
import { DETAIL_FIELDS } from '../../core/register/people/matching/evidence.ts';
import { serverThatNeverStops } from '../ways/mixtures.ts';
import { checkAfterStep } from './after-step.ts';
import { Dice } from './dice.ts';
import { importByPreview, importUnattended } from './import-steps.ts';
import { TAG } from './payroll.ts';
import { STEPS, sendTracker } from './steps.ts';
import { firstWeek, LIFE_EVENTS } from './weeks.ts';
import { World } from './world.ts';

/** To play one office again, or many others: OFFICE_SEEDS=7,100-199 npx vitest run tests/office-life */
const SEEDS = (process.env.OFFICE_SEEDS ?? '3,9,59').split(',').flatMap((range) => {
  const [first, last = first] = range.split('-').map(Number);
  return Array.from({ length: last - first + 1 }, (_, index) => first + index);
});
/** A folder that gets each office's log as soon as that office ends. */
const LOGS = process.env.OFFICE_LOGS;
const PASSED = 'passed';
const OFFICES_AT_ONCE = 2;
const STEPS_EACH = 19;
const STEPS_BETWEEN_TRACKERS = 5;
const SMALL_PAGE = 12;
const FOUR_DAYS_MS = 4 * 24 * 3_600_000;

const HARMLESS_WAYS: Way[] = [
  'masks-numbers',
  'escapes-text',
  'named-lists',
  'redirects-rejections',
  'lagging-replica',
];

/** Besides each of the steps, these must really have come about. */
const EVENTS = [
  'starter',
  'leaver',
  'ticked a leaver',
  'left a clerk out',
  'left a failed row out',
  'real change, phone_mobile',
  'real change, town',
  'real change, bank_account_number',
  'corrected on screen',
  'corrected in the fix grid',
  'corrected in the failed file',
  'corrected phone_mobile',
  'corrected primary_email',
  'corrected external_id',
  'corrected lastname',
  'dropped a correction in the grid',
  'dropped a correction from the list',
  'edited in OneTouch, bank_account_number',
  'held, kept',
  'held, malformed',
  'held, overtaken',
  'held, taken',
  'decided to send, kept',
  'decided to send, conflict',
  'decided to skip, conflict',
  'decided to send, returning',
  'decided to skip, returning',
  'decided to send, bank',
  'decided to skip, shuffled',
  'decided to send, sweeping',
  'held, outOfDate',
  'decided to send, duplicate',
  'decided to send, gone',
  'decided to link, duplicate',
  'held, duplicate, own record',
  'held, duplicate, another record',
  'held, identity, own record',
  'held, identity, another record',
  'held, gone',
  'held, archived',
  'brought a leaver back',
  'added a removed carer again',
  'gave a staff ID away',
  'accepted an empty list',
  'stopped after five',
  'undid a run',
  'undo refused',
  'outage',
  'crash',
  'carried on straight after the outage',
  'carried on straight after the crash',
  'checked that the same input writes nothing',
  'checked that either job’s file writes nothing',
  'recruit',
  'left the filter to the job',
  'somebody starts in the office',
  'a carer moves to the office',
  'decided to send, disputed',
  'decided to skip, disputed',
  'said which job always decides',
  'Payroll left the other job’s value',
  'Tracker left the other job’s value',
  'listed a carer who dropped out of the filter',
  'a status waited for the last day',
  'a row archived a leaver',
  'a job archived a leaver',
  'listed a leaver who is due',
  'made a rehire active again',
  'listed a leaver whose last day passed between two files',
  'a rehire kept their record, under a new staff ID',
  'a rehire kept their record, under the same staff ID',
];

/** A server with a mixture of ways, none of which should ever stop a run or change what it comes to. */
function serverFor(seed: number): ReturnType<typeof serverThatNeverStops> {
  const server = serverThatNeverStops(seed, SMALL_PAGE);
  const dice = new Dice(-seed);
  const ways = new Set(server.ways);
  for (const way of HARMLESS_WAYS) if (dice.chance(30) && !clashAmong([...ways, way])) ways.add(way);
  return { ...server, ways: [...ways] };
}

async function live(world: World): Promise<void> {
  const { dice, log, payroll } = world;
  log.push('  the first import');
  firstWeek(world);
  await (dice.chance(60) ? importByPreview : importUnattended)(world, payroll.exports[0]);
  await checkAfterStep(world);

  for (let taken = 0; taken < STEPS_EACH; ) {
    const name = world.deal(STEPS);
    await world.oneTouch.clock.sleep(FOUR_DAYS_MS);
    log.push(`  ${name}, on ${world.today()}`);
    if ((await STEPS[name](world)) === false) {
      log.pop();
      continue;
    }
    taken++;
    world.exercised.add(name);
    await checkAfterStep(world);
    if (taken % STEPS_BETWEEN_TRACKERS !== 2) continue;
    log.push('  the tracker');
    await sendTracker(world);
    await checkAfterStep(world);
  }

  // That step often finds nothing to do when it is dealt, and by now there are nearly always rows to fix.
  log.push('  fix in the grid, at the end');
  if ((await STEPS['fix in the grid'](world)) !== false) await checkAfterStep(world);
}

async function playOffices() {
  const seeds = SEEDS.values();
  const exercised = new Set<string>();
  const failures: string[] = [];
  async function work() {
    for (const seed of seeds) {
      const server = serverFor(seed);
      const world = await World.start(seed, server);
      world.log.push(`  with ${server.ways.join(', ')}`);
      let verdict = PASSED;
      try {
        await live(world);
      } catch (error) {
        const difference = error.actual
          ? ` ${JSON.stringify(error.actual)} for ${JSON.stringify(error.expected)}`
          : '';
        const place = error.stack.match(/office-life\/[\w.-]+:\d+/g)?.join(' < ');
        verdict = `${error.message}${difference}\n  at ${place}`;
      } finally {
        await world.computer.scrap();
      }
      const log = [`Seed ${seed}: ${verdict}`, ...world.log].join('\n');
      if (verdict !== PASSED) failures.push(log);
      if (LOGS)
        writeFileSync(join(LOGS, `${seed}.log`), `${log}\n\nExercised: ${[...world.exercised].join('; ')}\n`);
      for (const what of world.exercised) exercised.add(what);
    }
  }
  await Promise.all(Array.from({ length: OFFICES_AT_ONCE }, work));
  return { exercised, failures };
}

test(
  'through months of office life, nothing is sent twice, lost, miscounted, undone, archived early, done to somebody else or held in vain',
  async () => {
    expect(DETAIL_FIELDS, 'The column that says who is who').not.toContain(TAG);
    const { exercised, failures } = await playOffices();
    if (failures.length > 0) throw new Error(failures.join('\n\n'));
    if (process.env.OFFICE_SEEDS) return;
    expect(
      [...Object.keys(STEPS), ...Object.keys(LIFE_EVENTS), ...EVENTS].filter((what) => !exercised.has(what)),
    ).toEqual([]);
  },
  SEEDS.length * 120_000,
);
