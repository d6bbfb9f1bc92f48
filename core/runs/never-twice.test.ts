import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import {
  afterApplying,
  deliverTwice,
  drop,
  type Fault,
  hang,
  notJson,
  reply,
  startTestOneTouch,
} from '../../tests/support/test-onetouch.ts';
import { openStore } from '../store/store.ts';

const one = madeUpCarers(1);
const notFound = reply(404, { message: 'No such route.' });
const LOST_REPLIES: [string, Fault][] = [
  ['a dropped connection', afterApplying(drop)],
  ['no answer', afterApplying(hang)],
  ['a 502', afterApplying(reply(502))],
  ['a page that is not JSON', afterApplying(notJson)],
  ['a reply that confirms nothing', afterApplying(reply(200, {}))],
];

test('the intent is on disk by the time the request arrives', async () => {
  const { oneTouch, home, write } = await startTestWriter();
  const intents: unknown[] = [];
  const look: Fault = (turn) => {
    const store = openStore(home);
    const sql = 'SELECT intent FROM run_rows WHERE intent IS NOT NULL';
    intents.push(...store.database.prepare(sql).pluck().all());
    store.close();
    return turn.apply();
  };
  oneTouch.on('create', look);
  oneTouch.on('update', look);
  await write(one);
  await write(one.map(withNewMobile), { operation: 'update' });
  expect(intents).toEqual(['create', 'update']);
});

describe.each([
  ['everything can be read', null],
  ['the list cannot be read', 'carers'],
  ['the lookup finds nobody', 'carer'],
] as const)('when %s', (_, broken) => {
  test.each(LOST_REPLIES)('a create that landed before %s is created, and sent once', async (_, fault) => {
    const { oneTouch, write, rowsOf } = await startTestWriter();
    if (broken) oneTouch.on(broken, notFound);
    oneTouch.on('create', fault, { times: 1 });
    const run = await write(one);
    expect(run.status).toBe('finished');
    expect(rowsOf(run)).toMatchObject([
      { outcome: 'created', oneTouchId: `${oneTouch.carers.find('T001')?.id}` },
    ]);
    expect(oneTouch.received('create')).toHaveLength(1);
  });
});

test.each([
  ['a dropped connection', drop],
  ['a 500', reply(500)],
])('a create that did not land before %s is looked up, sent again and read back', async (_, fault) => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', fault, { times: 1 });
  expect((await write(one)).counts.created).toBe(1);
  const about = oneTouch.requests.filter(({ key }) => key === 'T001');
  expect(about.map(({ kind }) => kind)).toEqual(['create', 'carer', 'create', 'carer']);
});

test('a page that is not JSON is no success', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', notJson);
  expect((await write(one)).counts).toMatchObject({ created: 0, failed: 1 });
});

test.each([
  ['create', { failed: 1, created: 1 }],
  ['upsert', { unchanged: 1, created: 1 }],
] as const)('a create that is refused at its first try is not claimed by a %s', async (operation, counts) => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', deliverTwice, { times: 1 });
  const before = oneTouch.carers.count();
  const run = await write(madeUpCarers(2), { operation, requestsPerSecond: 0.1, maxErrors: -1 });
  expect(run.counts).toMatchObject(counts);
  expect(oneTouch.carers.count()).toBe(before + 2);
});

test('a carer who appears with other values is not claimed', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', (turn) => {
    oneTouch.has(one.map(withNewMobile));
    return turn.drop();
  });
  expect((await write(one)).counts).toMatchObject({ created: 0, failed: 1 });
  expect(oneTouch.received('create')).toHaveLength(1);
});

test.each([null, 'carers'] as const)(
  'a resume finds a create whose outcome could not be saved (unreadable: %s)',
  async (broken) => {
    const { oneTouch, store, write, resume } = await startTestWriter();
    if (broken) oneTouch.on(broken, notFound);
    store.database.exec(
      `CREATE TRIGGER no_room BEFORE UPDATE OF outcome ON run_rows BEGIN SELECT RAISE(FAIL, 'No room'); END`,
    );
    const run = await write(one);
    expect(run).toMatchObject({ status: 'stopped', counts: { notSent: 1 } });

    store.database.exec('DROP TRIGGER no_room');
    oneTouch.mend();
    expect(await resume(run)).toMatchObject({ status: 'finished', counts: { created: 1 } });
    expect(oneTouch.received('create')).toHaveLength(1);
  },
);

test('nothing leaves when the intent cannot be saved', async () => {
  const { oneTouch, store, write } = await startTestWriter();
  store.database.exec(
    `CREATE TRIGGER no_room BEFORE UPDATE OF intent ON run_rows BEGIN SELECT RAISE(FAIL, 'No room'); END`,
  );
  expect((await write(madeUpCarers(3))).counts.notSent).toBe(3);
  expect(oneTouch.received('create')).toEqual([]);
});

test('a create that lands only after its lookup is still created once', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', reply(504), { times: 1 });
  oneTouch.on('create', (turn) => {
    oneTouch.has(one);
    return turn.apply();
  });
  expect((await write(one)).counts.created).toBe(1);
  expect(oneTouch.received('create').map(({ status }) => status)).toEqual([504, 422]);
});

test('an update whose reply was lost keeps the value that it replaced', async () => {
  const { oneTouch, write, resume, rowsOf } = await startTestWriter();
  oneTouch.has(one);
  oneTouch.on('update', afterApplying(drop));
  const run = await write(one.map(withNewMobile), { operation: 'update' });
  expect(run.stop?.code).toBe('unreachable');
  expect(rowsOf(await resume(run))).toMatchObject([
    { outcome: 'updated', replaced: { phone_mobile: { text: one[0].phone_mobile } } },
  ]);
});

describe('a carer who was already there is never reported as created', () => {
  test('and costs no request, on whichever page of the list', async () => {
    const oneTouch = await startTestOneTouch({ ways: ['ignores-page-size'] });
    const { write } = await startTestWriter({ oneTouch });
    oneTouch.has(madeUpCarers(210));
    expect((await write([madeUpCarer(1), madeUpCarer(210)], { maxErrors: -1 })).counts.failed).toBe(2);
    expect(oneTouch.requests.map(({ kind }) => kind)).toEqual(['signIn', 'carers', 'carers', 'carers']);
  });

  type Blindness = [string, ['carers' | 'carer', Fault, number][]];
  const withoutStaffIds = reply(200, { data: [{ id: 5006 }] });
  describe.each<Blindness>([
    ['the list cannot be read', [['carers', notFound, Infinity]]],
    ['the list hides staff IDs', [['carers', withoutStaffIds, Infinity]]],
    [
      'nothing can be read',
      [
        ['carers', notFound, Infinity],
        ['carer', reply(403), Infinity],
      ],
    ],
    [
      'nothing could be read at first',
      [
        ['carers', notFound, 1],
        ['carer', reply(500), 1],
      ],
    ],
    [
      'the list came late and the lookup finds nobody',
      [
        ['carers', notFound, 1],
        ['carer', notFound, Infinity],
      ],
    ],
  ])('when %s', (_, faults) => {
    test.each([
      ['refused', (turn) => turn.apply()],
      ['unanswered', afterApplying(drop)],
    ] as [string, Fault][])('and the create is %s', async (_, fault) => {
      const { oneTouch, write, resume } = await startTestWriter();
      oneTouch.has(one);
      for (const [kind, blindness, times] of faults) oneTouch.on(kind, blindness, { times });
      oneTouch.on('create', fault, { times: 1 });
      const run = await write(one);
      expect(run.counts).toMatchObject({ created: 0, failed: 1 });
      expect(run.notes).not.toEqual([]);

      oneTouch.mend();
      expect((await resume(run)).counts).toMatchObject({ created: 0, failed: 1 });
    });
  });

  test('when OneTouch answers a create with their ID', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.on('create', reply(200, { success: true, id: 5001 }));
    expect((await write(one)).counts).toMatchObject({ created: 0, failed: 1 });
  });
});

test('an unreadable list and lookup do not block creates, and the person is told', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('carers', notFound);
  oneTouch.on('carer', reply(403));
  expect(await write(madeUpCarers(2))).toMatchObject({
    counts: { created: 2 },
    notes: ['list of carers', 'looked up', 'read back'].map((words) => expect.stringContaining(words)),
  });
});

test('a resume does not claim a carer whom nothing could check for before the create', async () => {
  const { oneTouch, write, resume } = await startTestWriter();
  oneTouch.has(one);
  oneTouch.on('carers', notFound);
  oneTouch.on('carer', reply(403));
  oneTouch.on('create', drop);
  const run = await write(one);
  expect(run.stop?.code).toBe('unreachable');

  oneTouch.mend();
  expect((await resume(run)).counts).toMatchObject({ created: 0, failed: 1 });
});

test('two runs of the same rows report each carer as created once', async () => {
  const { write } = await startTestWriter({ oneTouch: await startTestOneTouch({ latencyMs: 400 }) });
  const [first, second] = await Promise.all([1, 2].map(() => write(madeUpCarers(6), { maxErrors: -1 })));
  expect(first.counts.created + second.counts.created).toBe(6);
});
