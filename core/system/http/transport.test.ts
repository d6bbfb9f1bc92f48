import { once } from 'node:events';
import { createServer } from 'node:http';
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

test('a proxy’s 407 is explained, and not tried again', async () => {
  const proxy = createServer().on('connect', (_, socket) =>
    socket.end('HTTP/1.1 407 Proxy Authentication Required\r\n\r\n'),
  );
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  const address = `127.0.0.1:${proxy.address().port}`;
  const transport = new Transport(async () => `http://${address}`, new VirtualClock());
  onTestFinished(() => transport.close().then(() => void proxy.close()));
  expect(
    await transport.send({ method: 'GET', url: new URL(`https://${address}`), headers: {} }, () => {}),
  ).toMatchObject({
    cause: expect.stringContaining('proxy wants a sign-in'),
    left: false,
    isFinal: true,
  });
});

test('https on a port that has none is explained', async () => {
  const server = await listenOnLoopback({ fetch: () => new Response() });
  const transport = new Transport(async () => null, new VirtualClock());
  onTestFinished(() => transport.close().then(server.close));
  const url = new URL(server.origin.replace('http', 'https'));
  expect(await transport.send({ method: 'GET', url, headers: {} }, () => {})).toMatchObject({
    cause: expect.stringContaining('does not use https'),
  });
});
