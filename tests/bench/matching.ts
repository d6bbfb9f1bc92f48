import { execFileSync } from 'node:child_process';
import type { Details } from '../../core/register/people/matching/evidence.ts';
import { likelyPairs, PeopleIndex } from '../../core/register/people/matching/people-index.ts';
import { PeopleGenerator } from '../support/generated-people.ts';
import { atMost, type Figure, figure, median } from './figure.ts';

const [FEW, MANY, BIG_SHEET] = [2000, 20_000, 100_000];
const SEED = 1;
const TIMINGS = 5;

const itself = (details: Details) => details;

/** An account's carers, a retyped copy of each, and as many strangers, who include the carers' relatives. */
function office(count: number) {
  const generator = new PeopleGenerator(SEED);
  const people = generator.people(count * 2);
  const known = people.filter((_, index) => index % 2 === 0);
  return {
    carers: known.map((person) => generator.recordOf(person)),
    copies: known.map((person) => generator.retyped(person)),
    strangers: people.filter((_, index) => index % 2 === 1).map((person) => generator.recordOf(person)),
  };
}

function processorMs(work: () => unknown): number {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1000;
}

/** Indexes the carers and looks up as many rows, of which half are copies and half are strangers. */
function matchingMs({ carers, copies, strangers }: ReturnType<typeof office>): number {
  const rows = copies.map((copy, n) => (n % 2 ? copy : (strangers[n] ?? copy)));
  return processorMs(() => {
    const index = new PeopleIndex(carers, itself);
    for (const row of rows) index.lookalikes(row);
  });
}

/** Each import is planned in a new thread, so each timing has a process of its own. */
function freshMatchingMs(count: number): number {
  return Number(execFileSync(process.execPath, [import.meta.filename, String(count)]));
}

if (import.meta.main) process.stdout.write(String(matchingMs(office(Number(process.argv[2])))));

export async function measure(): Promise<Figure[]> {
  const { carers, copies, strangers } = office(MANY);
  const index = new PeopleIndex(carers, itself);
  const missed = copies.filter(
    (copy, n) => !index.lookalikes(copy).some(({ person }) => person === carers[n]),
  );
  const held = strangers.filter((stranger) => index.lookalikes(stranger).length > 0);

  // In turn, so that any other load on the machine falls on both alike.
  const [few, many]: number[][] = [[], []];
  for (let timing = 0; timing < TIMINGS; timing++) {
    few.push(freshMatchingMs(FEW));
    many.push(freshMatchingMs(MANY));
  }
  // Once the code is optimised, what shows is that the smaller index fits in the processor's cache.
  const [smallOffice, warmFew, warmMany] = [office(FEW), [] as number[], [] as number[]];
  for (let timing = 0; timing < TIMINGS; timing++) {
    warmFew.push(matchingMs(smallOffice));
    warmMany.push(matchingMs({ carers, copies, strangers }));
  }
  const sheet = office(BIG_SHEET).carers;

  return [
    atMost(1, 'Retyped copies of 20,000 carers that are missed', (100 * missed.length) / MANY, '%'),
    atMost(1, 'Strangers, relatives and namesakes who are held', (100 * held.length) / MANY, '%'),
    figure('Processor time to match 2,000 rows against 2,000 carers', median(few), 'ms'),
    figure('20,000 against 20,000', median(many), 'ms'),
    atMost(12, 'The larger against the smaller', median(many) / median(few), 'times'),
    figure('The same in a process that has matched before', median(warmMany) / median(warmFew), 'times'),
    figure(
      'Finding the likely pairs among 100,000 rows',
      processorMs(() => likelyPairs(sheet, itself)),
      'ms',
    ),
  ];
}
