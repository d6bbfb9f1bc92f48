import { expect, onTestFinished, test } from 'vitest';
import { connectorFor, startApi, startSource } from '../../tests/support/test-api.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { unwrap } from '../contract/result.ts';
import { createEngine } from '../engine.ts';

const NEEDS_SECRET = { problem: { code: 'needsSecret' } };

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
