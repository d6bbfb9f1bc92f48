import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import {
  drop,
  gapsMs,
  hang,
  reply,
  revokeToken,
  startTestOneTouch,
} from '../../tests/support/test-onetouch.ts';
import { MASTER_USER } from '../practice/onetouch/contents.ts';

const one = madeUpCarers(1);

describe('backing off', () => {
  test.each([429, 503])(
    'a %d is tried five times, from half a second apart, then fails the row',
    async (status) => {
      const { oneTouch, write, resume } = await startTestWriter();
      oneTouch.on('create', reply(status));
      const run = await write(one, { maxErrors: -1 });
      // After a 5xx, the lookups between attempts take a turn or two.
      const halfSeconds = gapsMs(oneTouch.received('create')).map((gapMs) => Math.floor(gapMs / 500));
      expect(halfSeconds).toEqual([1, 2, 4, 8]);
      expect(run.counts.failed).toBe(1);

      oneTouch.mend();
      expect((await resume(run)).counts).toMatchObject({ created: 1, failed: 0 });
    },
  );

  test.each([
    [429, '12', 12],
    [503, '12', 12],
    [429, 'Mon, 02 Mar 2026 09:00:21 GMT', 20],
    [429, '86400', 60],
    [503, 'Tue, 03 Mar 2026 09:00:00 GMT', 60],
    [429, 'soon', 0],
  ])('a %d with Retry-After “%s” waits %d s', async (status, header, seconds) => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.on('create', reply(status, {}, { 'retry-after': header }), { times: 1 });
    expect((await write(one)).counts.created).toBe(1);
    expect(gapsMs(oneTouch.received('create')).map((gapMs) => Math.floor(gapMs / 1000))).toEqual([seconds]);
  });

  test('gives up on an answer after 30 s, and tries again', async () => {
    const { oneTouch, write } = await startTestWriter();
    oneTouch.on('create', hang, { times: 1 });
    expect((await write(one)).counts.created).toBe(1);
    expect(gapsMs(oneTouch.received('create')).map((gapMs) => Math.floor(gapMs / 1000))).toEqual([30]);
  });
});

describe('outages', () => {
  test('three rows running that fail on a 5xx stop the run, and a resume sends them', async () => {
    const { oneTouch, write, resume } = await startTestWriter();
    oneTouch.on('create', reply(500));
    const run = await write(madeUpCarers(12), { maxErrors: -1 });
    expect(run.stop?.code).toBe('unavailable');
    expect(run.counts.failed).toBeGreaterThanOrEqual(3);
    expect(run.counts.notSent).toBeGreaterThanOrEqual(4);

    oneTouch.mend();
    expect(await resume(run)).toMatchObject({ status: 'finished', counts: { created: 12 } });
  });

  test('no answer through every attempt stops the run, and fails nothing', async () => {
    const { oneTouch, write, resume } = await startTestWriter();
    oneTouch.on('create', drop);
    const run = await write(one, { maxErrors: -1 });
    expect(run).toMatchObject({ stop: { code: 'unreachable' }, counts: { notSent: 1 } });
    expect(oneTouch.received('create')).toHaveLength(5);

    oneTouch.mend();
    expect((await resume(run)).counts.created).toBe(1);
  });

  test('any other error fails only its row, with OneTouch’s message and details', async () => {
    const { oneTouch, write, rowsOf } = await startTestWriter();
    const body = { message: 'Invalid data.', errors: { phone_mobile: ['Not a mobile.'] } };
    oneTouch.on('create', reply(422, body), { key: 'T002' });
    oneTouch.on('create', reply(200, { success: false, error: 'No room.' }), { key: 'T003' });
    expect(rowsOf(await write(madeUpCarers(4), { maxErrors: -1 }))).toMatchObject([
      { outcome: 'created' },
      { message: 'Invalid data. (phone_mobile: Not a mobile.)', issues: [{ field: 'phone_mobile' }] },
      { outcome: 'failed', message: 'No room.' },
      { outcome: 'created' },
    ]);
    expect(oneTouch.received('create')).toHaveLength(4);
  });

  test('a redirect is not followed', async () => {
    const { oneTouch, write } = await startTestWriter();
    const elsewhere = await startTestOneTouch();
    oneTouch.on('create', reply(307, {}, { location: `${elsewhere.baseUrl}/carer/create` }));
    expect(await write(one)).toMatchObject({ stop: { code: 'refused' }, counts: { notSent: 1 } });
    expect(elsewhere.requests).toEqual([]);
  });
});

describe('signing in', () => {
  test('signs in again when the token expires', async () => {
    const { oneTouch, clock, write } = await startTestWriter();
    await write(one);
    await clock.sleep(16 * 60_000);
    expect((await write([madeUpCarer(2)])).counts.created).toBe(1);
    expect(oneTouch.received('signIn')).toHaveLength(2);
  });

  test('an expired API token stops the run, which carries on with a new one', async () => {
    const oneTouch = await startTestOneTouch();
    const newToken = async () =>
      (await (await oneTouch.send('auth', undefined, MASTER_USER)).json()).access_token;
    const { write, resume, connections, connectionId } = await startTestWriter({
      oneTouch,
      connection: { signIn: 'token' },
      secret: await newToken(),
    });
    oneTouch.on('create', revokeToken, { skip: 2, times: 1 });
    const run = await write(madeUpCarers(5));
    expect(run).toMatchObject({ stop: { code: 'signIn' }, counts: { created: 2, notSent: 3 } });

    // The run has used up this second's requests, so a sign-in would be refused.
    await oneTouch.clock.sleep(1000);
    await connections.unlock(connectionId, { secret: await newToken(), remember: false });
    expect((await resume(run)).counts.created).toBe(5);
    expect(oneTouch.received('signIn')).toEqual([]);
  });

  test('a refused password is not retried', async () => {
    const { oneTouch, write, resume, connections, connectionId } = await startTestWriter({
      secret: 'not-it',
    });
    const run = await write(madeUpCarers(3));
    expect(run).toMatchObject({ stop: { code: 'signIn' }, counts: { notSent: 3 } });
    expect(oneTouch.requests).toHaveLength(1);

    await connections.unlock(connectionId, { secret: MASTER_USER.password, remember: true });
    expect((await resume(run)).counts.created).toBe(3);
  });

  test.each([8, 0.1])(
    'stops after five sign-ins that do not last, at %d a second',
    async (requestsPerSecond) => {
      const { oneTouch, write, resume } = await startTestWriter();
      oneTouch.on('create', reply(401), { times: 12 });
      const run = await write(one, { requestsPerSecond });
      expect(run).toMatchObject({ stop: { code: 'sharedLogin' }, counts: { notSent: 1 } });
      expect(oneTouch.received('signIn')).toHaveLength(5);

      oneTouch.mend();
      expect((await resume(run)).counts.created).toBe(1);
    },
  );

  test('a run does not inherit the abandoned sign-in of one that was stopped', async () => {
    const { oneTouch, clock, writer, start, write, rowsOf } = await startTestWriter();
    oneTouch.has(one);
    oneTouch.on('signIn', (turn) => turn.wait(10_000).then(() => reply(503)(turn)), { times: 1 });
    const first = await start([madeUpCarer(2)]);
    await clock.sleep(500);
    const stopped = writer.stop(first.id);
    await clock.sleep(500);

    const run = await write(one);
    await stopped;
    expect(oneTouch.received('carers')).toHaveLength(1);
    expect(rowsOf(run)).toMatchObject([{ outcome: 'failed' }]);
  });
});
