import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from '@msgpack/msgpack';
import { expect, onTestFinished, test, vi } from 'vitest';
import { unwrap } from '../../core/contract/result.ts';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { copiesSetAside } from '../../core/store/data-folder.ts';
import { openStore } from '../../core/store/store.ts';
import { madeUpCarers } from '../support/made-up-carers.ts';
import { damageHistory } from '../support/test-damage.ts';
import { startOffice } from './office.ts';

const PATIENTLY = { timeout: 40_000, interval: 100 };

test('the app and the command take turns with a login, and share one history', async () => {
  const { home, oneTouch, into, csv, start } = await startOffice();
  const app = start(['serve']);
  onTestFinished(async () => {
    app.child.kill();
    await app.ended;
  });
  const url = await vi.waitFor(() => new URL(JSON.parse(app.said.stdout).url), PATIENTLY);
  async function call(name: string, input: object) {
    const reply = await fetch(`${url.origin}/calls/${name}${url.search}`, {
      method: 'POST',
      body: encode(input),
    });
    return unwrap(decode(await reply.arrayBuffer()));
  }
  const { username, password: secret } = MASTER_USER;
  const login = {
    name: 'Office',
    baseUrl: oneTouch.baseUrl,
    signIn: 'password',
    username,
    key: 'master',
    routes: {},
  };
  const { id: connectionId } = await call('connections.save', { ...login, secret, remember: false });
  const { id } = await call('imports.open', {
    fileName: 'app.csv',
    bytes: readFileSync(csv(madeUpCarers(20), 'app.csv')),
  });
  await call('imports.choose', { id, choices: { connectionId } });

  // The app goes first, so that the token which it holds is an old one by its second turn.
  await call('imports.send', { id, options: { limit: 10 } });
  const command = start(['import', csv(madeUpCarers(12, 21)), ...into]);
  await call('runs.wait', { id });
  await Promise.race([oneTouch.untilHandled('carer/create', 1), command.ended]);
  await call('runs.resume', { id });

  expect((await call('runs.wait', { id })).counts.created).toBe(20);
  expect(await command.ended).toMatchObject({ status: 0, json: { counts: { created: 12 } } });
  // No token is revoked while in use, and no request of one turn falls inside another's, so their paces never add.
  expect(oneTouch.arrivals.filter(({ status }) => status === 401)).toEqual([]);
  const tokens = oneTouch.arrivals.flatMap(({ token }) => token ?? []);
  expect(tokens.filter((token, index) => token !== tokens[index - 1])).toHaveLength(3);
  expect(oneTouch.arrivalsAt('auth')).toHaveLength(3);
  expect((await call('runs.list', { status: 'finished', offset: 0, limit: 10 })).total).toBe(2);
  const store = openStore(home);
  expect(store.database.pragma('integrity_check', { simple: true })).toBe('ok');
  store.close();
  expect(copiesSetAside(home)).toEqual([]);
});

test('processes that start at once on a damaged history set it aside once', async () => {
  const { home, muster } = await startOffice();
  mkdirSync(home);
  const damaged = damageHistory(home, 'bad in a middle page');
  const ends = await Promise.all([1, 2, 3].map(() => muster(['runs'])));
  expect(ends.map(({ status }) => status)).toEqual([0, 0, 0]);
  expect(ends.filter(({ stderr }) => stderr.includes('set aside'))).toHaveLength(1);
  expect(
    copiesSetAside(home).map((folder) => readFileSync(join(folder, 'history.sqlite')).equals(damaged)),
  ).toEqual([true]);
});
