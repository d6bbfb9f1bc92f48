import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestEngine, startTestWriter } from '../../tests/support/test-engine.ts';
import { reply, startTestOneTouch } from '../../tests/support/test-onetouch.ts';

test('Test tries every route that reads, and writes nothing', async () => {
  const { oneTouch, call, connectionId } = await startTestEngine();
  oneTouch.on('list', reply(403), { key: 'get-areas' });
  const { signedIn, checks } = await call('connections.test', { id: connectionId });
  expect(signedIn).toBe(true);
  expect(checks.filter(({ outcome }) => outcome !== 'ok')).toMatchObject([
    { route: 'area', outcome: 'failed' },
    { route: 'create', outcome: 'notTried' },
    { route: 'update', outcome: 'notTried' },
  ]);
  expect(oneTouch.requests.filter(({ method, kind }) => method !== 'GET' && kind !== 'signIn')).toEqual([]);
});

test('a secret is kept through a restart and a new name, but not for another address or user', async () => {
  const { call, restart, connectionId: id, settings, keychain } = await startTestEngine();
  const elsewhere = await startTestOneTouch();
  await restart();
  await call('connections.save', { ...settings, id, name: 'Renamed' });
  expect((await call('connections.test', { id })).signedIn).toBe(true);

  for (const change of [
    { baseUrl: elsewhere.baseUrl },
    { username: 'other' },
    { signIn: 'token' as const },
  ]) {
    await expect(call('connections.save', { ...settings, id, ...change })).rejects.toMatchObject({
      problem: { code: 'needsSecret' },
    });
  }
  await call('connections.save', {
    ...settings,
    id,
    baseUrl: elsewhere.baseUrl,
    secret: 'new',
    remember: false,
  });
  expect(keychain.held.size).toBe(0);
  await restart();
  await expect(call('connections.test', { id })).rejects.toMatchObject({ problem: { code: 'needsSecret' } });
  expect(elsewhere.requests).toEqual([]);
});

test('removing a connection forgets its secret', async () => {
  const { call, connectionId, keychain } = await startTestEngine();
  await call('connections.remove', { id: connectionId });
  expect(keychain.held.size).toBe(0);
});

test('a run is not resumed against another address', async () => {
  const { write, resume, connections, connectionId, settings, secret } = await startTestWriter();
  const elsewhere = await startTestOneTouch();
  const run = await write(madeUpCarers(2), { limit: 1 });
  await connections.save(
    connectionId,
    { ...settings, baseUrl: elsewhere.baseUrl },
    { secret, remember: true },
  );
  await expect(resume(run)).rejects.toThrow('another address');
  expect(elsewhere.requests).toEqual([]);
});

test('saves only https or loopback addresses, and routes that stay under them', async () => {
  const { call, settings, connectionId: id } = await startTestEngine();
  const save = (change: object) => call('connections.save', { ...settings, id, secret: 'unused', ...change });
  for (const baseUrl of [
    'http://onetouch.invalid',
    'http://127.0.0.1.invalid',
    'ftp://localhost',
    'https://a:b@onetouch.invalid',
    'onetouch',
  ]) {
    await expect(save({ baseUrl })).rejects.toMatchObject({ problem: { code: 'invalid' } });
  }
  for (const routes of [
    { create: 'https://other.invalid/x' },
    { carer: 'carer/get' },
    { update: 'x/{name}' },
  ]) {
    await expect(save({ routes })).rejects.toMatchObject({ problem: { code: 'invalid' } });
  }
  for (const baseUrl of ['https://onetouch.invalid/v1', 'http://localhost:1', 'http://[::1]:1']) {
    expect(await save({ baseUrl })).toMatchObject({ baseUrl });
  }
});

test('a secret that the server repeats reaches no message, history or file', async () => {
  const secret = 'tell£no/"one';
  const { oneTouch, home, call, importRows, rowsOf, connectionId } = await startTestEngine({ secret });
  const token = (
    await (
      await oneTouch.send('auth', undefined, { username: 'practice', password: 'practice-password' })
    ).json()
  ).access_token;
  // As PHP spells JSON.
  const echo = JSON.stringify({ message: `No: ${secret}`, errors: { [token]: [`Bad ${token}`] } })
    .replaceAll('/', '\\/')
    .replaceAll('£', '\\u00a3');
  oneTouch.on('signIn', () => new Response(echo.replaceAll(token, 'x'), { status: 401 }), { times: 1 });
  oneTouch.on('signIn', reply(200, { access_token: token }));
  oneTouch.on('create', () => new Response(echo, { status: 422 }));

  const tested = await call('connections.test', { id: connectionId });
  const run = await importRows(madeUpCarers(1), { failedFile: 'folder' });
  const files = readdirSync(home, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  const everything = [
    JSON.stringify([tested, run, await rowsOf(run), await call('connections.list', {})]),
    ...files.map((file) => readFileSync(join(file.parentPath, file.name), 'utf8')),
  ].join();
  expect(everything).toContain('No: [hidden]');
  expect([token, 'tell£', 'tell\\'].filter((text) => everything.includes(text))).toEqual([]);
});
