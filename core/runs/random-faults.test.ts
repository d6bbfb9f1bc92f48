import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { madeUpCarer, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import {
  afterApplying,
  deliverTwice,
  drop,
  type Fault,
  hang,
  reply,
  revokeToken,
  startTestOneTouch,
} from '../../tests/support/test-onetouch.ts';
import { serverThatNeverStops } from '../../tests/ways/mixtures.ts';
import { type CarerValues, fieldEntries } from '../contract/fields.ts';
import { storedValues } from '../practice/onetouch/tidying.ts';
import type { Way } from '../practice/onetouch/ways.ts';

/** To try one schedule again, or some: SCHEDULE_SEED=123 or SCHEDULE_SEED=1-99 npx vitest run random-faults */
const [FIRST_SEED, LAST_SEED = FIRST_SEED] = (process.env.SCHEDULE_SEED ?? '1-120').split('-').map(Number);
const SEEDS = Array.from({ length: LAST_SEED - FIRST_SEED + 1 }, (_, index) => FIRST_SEED + index);
/** They work at once, each with its own mixture of ways. A seed always goes to the same one. */
const OFFICES = 20;
const SMALL_PAGE = 6;
/** A long made-up surname would be cut short, and so be written even in a row that is the same. */
const LEFT_OUT: Way[] = ['cuts-text'];
const MAX_RESUMES = 30;
/** It leaves the server's own limit room for the requests that a fault doubles. */
const REQUESTS_PER_SECOND = 4;

const FAULTS: Record<string, Fault> = {
  '429': reply(429, {}, { 'retry-after': '1' }),
  '500 before': reply(500),
  '502 after': afterApplying(reply(502)),
  'lost request': drop,
  'lost reply': afterApplying(drop),
  'no answer': afterApplying(hang),
  'delivered twice': deliverTwice,
  'revoked token': revokeToken,
};
const ENDINGS = ['pause', 'close', 'crash before', 'crash after'];

const schedules = fc.record({
  rows: fc.array(fc.constantFrom('new', 'new', 'changed', 'changed', 'unshown', 'same', 'refused'), {
    minLength: 2,
    maxLength: 4,
  }),
  isForgotten: fc.boolean(),
  maxErrors: fc.constantFrom(0, -1),
  faults: fc.array(
    fc.record({
      name: fc.constantFrom(...Object.keys(FAULTS), ...ENDINGS),
      kind: fc.constantFrom('create', 'create', 'update', 'update', 'carer', 'any'),
      skip: fc.constantFrom(0, 0, 0, 1, 2),
      // Five running use up a request's attempts.
      times: fc.constantFrom(1, 1, 1, 1, 2, 5),
    }),
    { minLength: 2, maxLength: 5 },
  ),
});
type Schedule = typeof schedules extends fc.Arbitrary<infer Value> ? Value : never;
type Office = Awaited<ReturnType<typeof startTestWriter>>;

function caseOf(
  kind: string,
  n: number,
  ways: Way[],
): { before?: CarerValues; row: CarerValues; outcome: string } {
  const before = madeUpCarer(n, { town: `Oldtown ${n}` });
  // What OneTouch does not show is written the first time that it is seen.
  const seemsSame = !ways.includes('hides-location');
  const cases = {
    new: { row: before, outcome: 'created' },
    changed: { before, row: { ...withNewMobile(before), town: 'Newtown' }, outcome: 'updated' },
    unshown: { before, row: { ...before, bank_sort_code: '000001' }, outcome: 'updated' },
    same: { before, row: madeUpCarer(n), outcome: seemsSame ? 'unchanged' : 'updated' },
    refused: { row: { ...before, primary_email: 'no address' }, outcome: 'failed' },
  };
  return cases[kind];
}

/** Sends the rows through the faults, resuming until nothing is left to try. Returns the faults that struck. */
async function sendThrough({ faults, maxErrors }: Schedule, rows: CarerValues[], office: Office) {
  const { oneTouch, current, start, restart } = office;
  const struck: { name: string; kind: string; key: string }[] = [];
  let ending: Promise<unknown> | undefined;
  for (const { name, kind, skip, times } of faults) {
    const end: Fault = async (turn) => {
      const answer = name === 'crash before' ? null : await turn.apply();
      ending ??= name === 'pause' ? current().writer.stop(id, true) : restart(name !== 'close');
      return name.startsWith('crash') ? turn.drop() : answer;
    };
    const strike: Fault = (turn) => {
      struck.push({ name, kind: turn.request.kind, key: turn.request.key });
      return (FAULTS[name] ?? end)(turn);
    };
    oneTouch.on(kind, strike, { skip, times: name in FAULTS ? times : 1 });
  }

  const { id } = await start(rows, {
    operation: 'upsert',
    maxErrors,
    requestsPerSecond: REQUESTS_PER_SECOND,
  });
  for (let resumes = 0; resumes < MAX_RESUMES; resumes++) {
    // After a crash there is no history to answer from.
    await current()
      .writer.wait(id)
      .catch((error) => ending ?? Promise.reject(error));
    await ending;
    ending = undefined;
    const run = current().writer.get(id);
    const isDown = office.rowsOf(run).some(({ message }) => message?.includes('unavailable'));
    if (run.status === 'finished' && !isDown) return { run, struck };
    await current().writer.resume(id, {
      isUnattended: false,
      trustUpdateRoute: false,
      wholeRecords: false,
      sendHeld: false,
    });
  }
  throw new Error('The run never finished.');
}

async function trySchedule(schedule: Schedule, seed: number, office: Office, ways: Way[]): Promise<string[]> {
  const { oneTouch, current, connectionId } = office;
  const asKept = (values: CarerValues) =>
    ways.includes('tidies-values') ? storedValues(values, new Set(['tidies-values'])) : values;
  const cases = schedule.rows.map((kind, index) => caseOf(kind, seed * 4 + index, ways));
  oneTouch.mend();
  oneTouch.takeWrites();
  oneTouch.carers.reset();
  oneTouch.has(cases.flatMap(({ before }) => (before ? asKept(before) : [])));
  const countBefore = oneTouch.carers.count();
  const { store, register, connections } = current();
  register.forgetOneTouchRecords(connections.loginKey(connectionId));
  if (schedule.isForgotten)
    store.accounts.saveLearnt(register.accountOf(connections.loginKey(connectionId)), {});

  const { run, struck } = await sendThrough(
    schedule,
    cases.map(({ row }) => row),
    office,
  );
  const stored = office.rowsOf(run);
  expect(stored.flatMap(({ holds }) => holds.map(({ message }) => message))).toEqual([]);
  // A run keeps only the number of a row that was unchanged.
  expect(stored.length + current().store.unchanged.count(run.id)).toBe(cases.length);
  expect(oneTouch.carers.count()).toBe(
    countBefore + cases.filter(({ outcome }) => outcome === 'created').length,
  );

  for (const { before, row, outcome: expected } of cases) {
    const externalId = String(row.external_id);
    const {
      outcome = 'unchanged',
      intent = null,
      values,
      replaced,
      oneTouchId,
    } = stored.find((one) => one.externalId === externalId) ?? {};
    const carer = oneTouch.carers.find(externalId);
    // Muster hears only the refusal of the second delivery, and rightly does not claim a carer who was there.
    const isDisowned =
      expected === 'created' &&
      struck.some(
        ({ name, kind, key }) => name === 'delivered twice' && kind === 'create' && key === externalId,
      );
    const outcomes = isDisowned ? ['created', 'updated', 'unchanged'] : [expected];
    if (isDisowned && ways.includes('lagging-replica')) outcomes.push('failed');
    expect({ externalId, outcome, intent }).toEqual({
      externalId,
      outcome: expect.toBeOneOf(outcomes),
      intent: null,
    });
    expect(carer?.values).toEqual(
      expected === 'failed' ? undefined : asKept({ status: 51, ...before, ...row }),
    );
    if (outcome !== 'unchanged') expect(values).toEqual(row);
    if (outcome === 'created' || outcome === 'updated') expect(oneTouchId).toBe(String(carer.id));
    if (expected !== 'updated') continue;
    const wasReplaced = fieldEntries(replaced).flatMap(([field, { id, text }]) =>
      text === '' ? [] : [[field, id ?? text]],
    );
    const wasChanged = fieldEntries(before).filter(
      ([field, value]) => field === 'external_id' || (field in row && row[field] !== value),
    );
    expect(asKept(Object.fromEntries(wasReplaced))).toEqual(asKept(Object.fromEntries(wasChanged)));
  }
  return struck.map(({ name }) => name);
}

test('through any schedule of faults, each row has one outcome and the history is what OneTouch holds', async () => {
  const struck = new Set<string>();
  const failures: string[] = [];
  async function work([number, seeds]: [number, number[]]) {
    const server = serverThatNeverStops(number, SMALL_PAGE, LEFT_OUT);
    const office = await startTestWriter({
      oneTouch: await startTestOneTouch({ latencyMs: 300, ...server }),
    });
    for (const seed of seeds) {
      const [schedule] = await fc.sample(schedules, { seed, numRuns: 1, unbiased: true });
      try {
        for (const name of await trySchedule(schedule, seed, office, server.ways)) struck.add(name);
      } catch (error) {
        const difference = `${JSON.stringify(error.actual)} for ${JSON.stringify(error.expected)}`;
        failures.push(
          `Seed ${seed} (${server.ways}): ${error.message}: ${difference} in ${JSON.stringify(schedule)}`,
        );
      }
    }
  }
  await Promise.all([...Map.groupBy(SEEDS, (seed) => seed % OFFICES)].map(work));
  expect(failures.join('\n')).toBe('');
  if (!process.env.SCHEDULE_SEED) expect(struck).toEqual(new Set([...Object.keys(FAULTS), ...ENDINGS]));
}, 600_000);
