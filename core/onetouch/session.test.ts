import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import { reply, revokeToken, startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { MASTER_USER } from '../practice/onetouch/contents.ts';
import type { Way } from '../practice/onetouch/ways.ts';

const TURNED_AWAY = { outcome: 'failed', message: expect.stringContaining('turned this row away') };
const KEEP_GOING = { maxErrors: -1 };
const withBadEmail = (carer: object) => ({ ...carer, primary_email: 'not an email' });

describe.each(['password', 'token'] as const)('redirects, when signed in with a %s', (signIn) => {
  async function start(...ways: Way[]) {
    const oneTouch = await startTestOneTouch({ ways: ['redirects-rejections', ...ways] });
    if (signIn === 'password') return startTestWriter({ oneTouch });
    const { access_token } = await (await oneTouch.send('auth', undefined, MASTER_USER)).json();
    // That request counts towards this second’s rate limit.
    await oneTouch.clock.sleep(1000);
    return startTestWriter({ oneTouch, connection: { signIn }, secret: access_token });
  }

  test.each(['create', 'update'] as const)(
    'ten rejected %ss fail alone, with no new sign-in',
    async (operation) => {
      const { oneTouch, write, rowsOf } = await start('expiry-redirect');
      const carers = madeUpCarers(11);
      if (operation === 'update') oneTouch.has(carers);
      const rows = [...carers.slice(0, 10).map(withBadEmail), withNewMobile(carers[10])];
      const run = await write(rows, { operation, ...KEEP_GOING });
      expect(run.stop).toBeNull();
      expect(rowsOf(run)).toMatchObject([...Array(10).fill(TURNED_AWAY), { outcome: `${operation}d` }]);
      expect(oneTouch.received(operation)).toHaveLength(11);
      expect(oneTouch.received('signIn')).toHaveLength(signIn === 'password' ? 1 : 0);
    },
  );

  test('a second run with only the rejected row finishes', async () => {
    const { write, rowsOf } = await start();
    const rejected = withBadEmail(madeUpCarer(2));
    await write([madeUpCarer(1), rejected], KEEP_GOING);
    const run = await write([rejected], KEEP_GOING);
    expect(run).toMatchObject({ status: 'finished', stop: null });
    expect(rowsOf(run)).toMatchObject([TURNED_AWAY]);
  });

  test('a rejected row fails alone for a login that may not list carers', async () => {
    const { oneTouch, write } = await start();
    oneTouch.on('carers', reply(403));
    const run = await write(madeUpCarers(10).map(withBadEmail), KEEP_GOING);
    expect(run).toMatchObject({ stop: null, counts: { failed: 10 } });
  });

  test('a run that stops at its first failure does not blame the login', async () => {
    const { write } = await start();
    const run = await write(madeUpCarers(10).map(withBadEmail), { maxErrors: 0 });
    expect(run.stop?.code).toBe('maxErrors');
  });

  test('a redirect for an expired token fails no row', async () => {
    const { oneTouch, write } = await start('expiry-redirect');
    oneTouch.on('create', revokeToken, { skip: 2, times: 1 });
    expect(await write(madeUpCarers(5), KEEP_GOING)).toMatchObject(
      signIn === 'password'
        ? { stop: null, counts: { created: 5 } }
        : { stop: { code: 'signIn' }, counts: { created: 2, failed: 0 } },
    );
  });

  test.each([
    [303, { failed: 1 }],
    [301, { notSent: 1 }],
    [307, { notSent: 1 }],
    [308, { notSent: 1 }],
  ])('a %i leaves the row as %j', async (status, counts) => {
    const { oneTouch, write } = await start();
    oneTouch.on('create', reply(status, {}, { location: '/' }));
    expect(await write([madeUpCarer(1)], KEEP_GOING)).toMatchObject({ counts });
  });
});
