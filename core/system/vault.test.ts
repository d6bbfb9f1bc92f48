import { expect, onTestFinished, test } from 'vitest';
import { restoreReleasedFolder } from '../../tests/support/released-folder.ts';
import { connectorFor, startApi, startSource } from '../../tests/support/test-api.ts';
import { memoryKeychain, startTestEngine } from '../../tests/support/test-engine.ts';
import { startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';
import { Vault } from './vault.ts';

const NEEDS_SECRET = { problem: { code: 'needsSecret' } };
const LENT = { secret: 'new', remember: false, leavesKeychainAlone: true };

function anotherMuster({ home, clock, keychain }) {
  const options = { home, clock, secrets: keychain, resultsFolder: home, proxyFor: async () => null };
  const engine = createEngine(options);
  onTestFinished(() => engine.close());
  return async (name, input) => unwrap(await engine.call(name, input));
}

test.each(['connections.unlock', 'connections.signInAs'] as const)(
  'a password from %s does not follow a connection that another Muster has moved',
  async (name) => {
    const muster = await startTestEngine();
    const { call, connectionId: id, settings, secret } = muster;
    const elsewhere = await startTestOneTouch();
    await call(name, { ...settings, id, secret, remember: false });

    const moved = { ...settings, id, baseUrl: elsewhere.baseUrl, secret: 'another', remember: false };
    await anotherMuster(muster)('connections.save', moved);

    await expect(call('connections.test', { id })).rejects.toMatchObject(NEEDS_SECRET);
    expect((await call('connections.list', {})).at(-1)?.secret).toBe('missing');
    expect(elsewhere.requests).toEqual([]);
  },
);

test('a token in memory does not follow a source that another Muster has moved', async () => {
  const setup = { connector: { auth: { type: 'bearer' } } };
  const source = await startSource(() => ({ data: [] }), setup);
  const { call, id, connector } = source;
  const elsewhere = await startApi(() => ({ data: [] }));
  await call('sources.save', { id, connector, secrets: { token: 'made-up-token' }, remember: false });
  expect((await source.run()).status).toBe('finished');

  await anotherMuster(source)('sources.save', { id, connector: connectorFor(elsewhere.origin, setup) });

  await expect(source.start()).rejects.toMatchObject(NEEDS_SECRET);
  expect((await call('sources.list', {}))[0]?.secrets).toBe('missing');
  expect(elsewhere.asked).toEqual([]);
});

test.each([
  ['the same recipient and no secret', 'here', {}, 'old', 'old'],
  ['another recipient and no secret', 'there', {}, null, undefined],
  ['a new secret', 'here', { secret: 'new' }, 'new', 'new'],
  ['one not to be remembered', 'here', { secret: 'new', remember: false }, 'new', undefined],
  ['one that leaves the keychain alone', 'here', LENT, 'new', 'old'],
  ['such a one for another recipient', 'there', LENT, 'new', undefined],
])('saving with %s', async (_, recipient, input, served, remembered) => {
  const keychain = memoryKeychain();
  const vault = new Vault(keychain);
  const before = { owner: 'entry', recipient: 'here', inKeychain: true };
  await vault.save(undefined, before, { secret: 'old', remember: true });
  const now = { ...before, recipient };

  now.inKeychain = await vault.save(before, now, { remember: true, ...input });

  expect(await vault.get(now)).toBe(served);
  expect([...keychain.held.values()]).toEqual(remembered ? [remembered] : []);
  expect(now.inKeychain).toBe(remembered !== undefined);
});

test('secrets that version 0.1.0 put in the keychain are found, and go with their owners', async () => {
  const { expected, ...released } = await restoreReleasedFolder(false);
  const { connections, sources, destinations } = expected.ids;
  const call = anotherMuster(released);

  expect(await call('connections.test', { id: connections.master })).toMatchObject({ signedIn: true });
  const { id } = await call('extractions.start', { sourceId: sources.hr, mode: 'incremental' });
  expect(await call('extractions.wait', { id })).toMatchObject({ status: 'finished' });

  await call('connections.remove', { id: connections.master });
  await call('sources.remove', { id: sources.hr });
  await call('destinations.remove', { id: destinations.sftp });
  expect([...released.keychain.held.keys()].sort()).toEqual(
    [connections.riverside, connections.token].sort().map((id) => expect.stringMatching(`^${id}-`)),
  );
});
