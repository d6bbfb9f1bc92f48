import { expect, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import {
  gapsMs,
  mostWithin,
  reply,
  revokeToken,
  startTestOneTouch,
} from '../../tests/support/test-onetouch.ts';

test('never sends a ninth request in a second, counting the sign-in and the reads', async () => {
  const { oneTouch, importRows } = await startTestEngine();
  const run = await importRows(madeUpCarers(30));
  expect(run).toMatchObject({ status: 'finished', counts: { created: 30 } });
  expect(oneTouch.received('list')).not.toEqual([]);
  expect(mostWithin(1000, oneTouch.requests)).toBe(8);
});

test.each([0.1, 0.5, 2.5])('keeps to %d requests a second, retries included', async (requestsPerSecond) => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', reply(503), { times: 1 });
  expect((await write(madeUpCarers(4), { requestsPerSecond })).counts.created).toBe(4);
  expect(Math.min(...gapsMs(oneTouch.requests))).toBeGreaterThanOrEqual(1000 / requestsPerSecond);
  expect(Math.min(...gapsMs(oneTouch.requests))).toBeLessThan(1050 / requestsPerSecond);
});

test('two runs share one pace and one token', async () => {
  const { oneTouch, write } = await startTestWriter();
  const runs = await Promise.all([write(madeUpCarers(12)), write(madeUpCarers(12, 101))]);
  expect(runs.map(({ counts }) => counts.created)).toEqual([12, 12]);
  expect(mostWithin(1000, oneTouch.requests)).toBe(8);
  expect(oneTouch.received('signIn')).toHaveLength(1);
});

test('overlaps requests, so that latency does not lower the rate', async () => {
  const { oneTouch, write } = await startTestWriter({
    oneTouch: await startTestOneTouch({ latencyMs: 600 }),
  });
  await write(madeUpCarers(33));
  // Each create is followed by a lookup that reads the new carer back.
  const gaps = gapsMs(oneTouch.requests.filter(({ kind }) => kind === 'create' || kind === 'carer'));
  expect(gaps.reduce((sum, gapMs) => sum + gapMs) / gaps.length).toBeLessThan(1000 / 7.4);
});

test('has at most eight rows in flight', async () => {
  const { oneTouch, write } = await startTestWriter({
    oneTouch: await startTestOneTouch({ latencyMs: 5000 }),
  });
  expect((await write(madeUpCarers(18))).counts.created).toBe(18);
  expect(mostWithin(5000, oneTouch.received('create'))).toBe(8);
});

test('sends a retry before the new rows that were already waiting', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', reply(429), { times: 1 });
  await write(madeUpCarers(8), { requestsPerSecond: 1 });
  expect(
    oneTouch
      .received('create')
      .map(({ key }) => key)
      .slice(0, 3),
  ).toEqual(['T001', 'T001', 'T002']);
});

test('a 429 holds back every run on the connection', async () => {
  const { oneTouch, write } = await startTestWriter();
  oneTouch.on('create', reply(429, {}, { 'retry-after': '7' }), { skip: 2, times: 1 });
  const runs = await Promise.all([write(madeUpCarers(5)), write(madeUpCarers(5, 101))]);
  const refused = oneTouch.requests.findIndex(({ status }) => status === 429);
  expect(gapsMs(oneTouch.requests)[refused]).toBeGreaterThanOrEqual(7000);
  expect(runs.map(({ counts }) => counts.created)).toEqual([5, 5]);
});

test('renews the token once, however many requests saw the 401', async () => {
  const { oneTouch, write } = await startTestWriter({
    oneTouch: await startTestOneTouch({ latencyMs: 900 }),
  });
  oneTouch.on('create', revokeToken, { times: 1 });
  expect((await write(madeUpCarers(10), { requestsPerSecond: 5 })).counts.created).toBe(10);
  expect(oneTouch.requests.filter(({ status }) => status === 401).length).toBeGreaterThan(2);
  expect(oneTouch.received('signIn')).toHaveLength(2);
});

test('a second Muster on the same data says who has the login, and waits for it', async () => {
  const first = await startTestWriter();
  const { oneTouch, home, clock } = first;
  const second = await startTestWriter({ oneTouch, home });
  const going = await first.start(madeUpCarers(10));
  const waiting = await second.start(madeUpCarers(3, 101));
  await clock.sleep(600);
  expect(second.writer.get(waiting.id).progress?.activity).toContain(`process ${process.pid}`);
  await expect(second.connections.use(second.connectionId, async () => {})).rejects.toThrow('Another Muster');
  expect(() => second.writer.stop(going.id)).toThrow('Another Muster');
  await expect(second.writer.resume(going.id, false)).rejects.toThrow();

  await first.writer.wait(going.id);
  await first.close();
  expect((await second.writer.wait(waiting.id)).counts.created).toBe(3);
  expect(oneTouch.received('create').findIndex(({ key }) => key === 'T101')).toBe(10);
  expect(oneTouch.requests.every(({ status }) => status === 200)).toBe(true);
});
