import { expect, onTestFinished, test } from 'vitest';
import { VirtualClock } from '../../../tests/support/virtual-clock.ts';
import { listenOnLoopback } from '../loopback.ts';
import { Transport } from './transport.ts';

test.each([
  ['cannot be found out', () => Promise.reject(new Error('No settings.'))],
  ['is not an address', async () => 'not a proxy'],
])('a proxy that %s means no answer, and that nothing left', async (_, proxyFor) => {
  const server = await listenOnLoopback({ fetch: () => new Response() });
  const transport = new Transport(proxyFor, new VirtualClock());
  onTestFinished(() => transport.close().then(server.close));
  const url = new URL(server.origin.replace('http', 'https'));
  expect(await transport.send({ method: 'GET', url, headers: {} }, () => {})).toMatchObject({
    kind: 'unanswered',
    cause: expect.stringContaining('proxy'),
    left: false,
  });
});
