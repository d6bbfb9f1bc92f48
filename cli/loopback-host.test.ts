import { decode, encode } from '@msgpack/msgpack';
import { EventSource, request } from 'undici';
import { expect, onTestFinished, test, vi } from 'vitest';
import { MAX_FILE_BYTES } from '../core/contract/imports.ts';
import type { Client, EngineEvent } from '../core/contract/index.ts';
import { succeed } from '../core/contract/result.ts';
import { serveApp } from './loopback-host.ts';

/** Serves a client that records each call and answers with `value`. */
async function startHost(value: unknown = null) {
  const calls: { name: string; input: unknown }[] = [];
  const listeners = new Set<(event: EngineEvent) => void>();
  const client: Client = {
    async call(name, input) {
      calls.push({ name, input });
      return succeed(value as never);
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const host = await serveApp(client, {});
  onTestFinished(() => host.close());

  const url = new URL(host.url);
  const addressOf = (path: string, search = url.search) => url.origin + path + search;
  return { host, client, url, addressOf, calls, listeners };
}

async function post(address: string, body: Uint8Array, headers: Record<string, string> = {}) {
  const response = await request(address, { method: 'POST', body, headers });
  return { status: response.statusCode, bytes: await response.body.bytes() };
}

test('a call carries bytes both ways, and what is undefined stays absent', async () => {
  const bytes = new Uint8Array([0, 255, 13, 10]);
  const { addressOf, calls } = await startHost({ bytes, absent: undefined, empty: null });

  const reply = await post(addressOf('/calls/imports.open'), encode({ bytes }));

  expect(calls).toStrictEqual([{ name: 'imports.open', input: { bytes } }]);
  expect(decode(reply.bytes)).toStrictEqual(succeed({ bytes, empty: null }));
});

test('the largest file gets through, and a larger call is refused in plain words', async () => {
  const { addressOf, calls } = await startHost();
  const send = async (size: number) =>
    decode((await post(addressOf('/calls/imports.open'), encode({ bytes: new Uint8Array(size) }))).bytes);

  expect(await send(MAX_FILE_BYTES)).toEqual(succeed(null));
  expect(await send(MAX_FILE_BYTES * 1.02)).toMatchObject({
    error: { code: 'file', message: expect.stringContaining('100 MB') },
  });
  expect(calls).toHaveLength(1);
});

test('a body that cannot be read is a failed result', async () => {
  const { addressOf, calls } = await startHost();
  const reply = await post(addressOf('/calls/app.status'), new Uint8Array([0xc1]));
  expect(decode(reply.bytes)).toMatchObject({ ok: false, error: { code: 'invalid' } });
  expect(calls).toEqual([]);
});

test('the page, calls and events each need this launch’s token', async () => {
  const { addressOf, calls } = await startHost();
  const otherLaunch = await startHost();

  for (const search of ['', '?token=', otherLaunch.url.search]) {
    expect((await fetch(addressOf('/', search))).status).toBe(401);
    expect((await fetch(addressOf('/events', search))).status).toBe(401);
    expect((await post(addressOf('/calls/app.status', search), encode({}))).status).toBe(401);
  }
  expect(calls).toEqual([]);
});

test('a call under another host name, or from another page, is refused even with the token', async () => {
  const { url, addressOf, calls } = await startHost();
  const otherLaunch = await startHost();
  const statusWith = async (headers: Record<string, string>) =>
    (await post(addressOf('/calls/app.status'), encode({}), headers)).status;

  expect(await statusWith({ host: `elsewhere.example:${url.port}` })).toBe(403);
  expect(await statusWith({ origin: otherLaunch.url.origin })).toBe(403);
  expect(await statusWith({ origin: 'null' })).toBe(403);
  expect(calls).toEqual([]);
  expect(await statusWith({ origin: url.origin })).toBe(200);
});

test('replies forbid inline scripts and give the token to no cookie, cache or referrer', async () => {
  const { addressOf } = await startHost();
  const { headers } = await fetch(addressOf('/calls/app.status'), { method: 'POST', body: encode({}) });

  expect(headers.get('content-security-policy')).toContain("script-src 'self';");
  expect(headers.get('set-cookie')).toBeNull();
  expect(headers.get('cache-control')).toBe('no-store');
  expect(headers.get('referrer-policy')).toBe('no-referrer');
});

test('events reach a page until it goes away', async () => {
  const { addressOf, listeners } = await startHost();
  const event = { type: 'run', run: { id: 'one', notes: ['two\nlines'] } } as EngineEvent;
  const received: unknown[] = [];
  const stream = new EventSource(addressOf('/events'));
  stream.onmessage = ({ data }) => received.push(JSON.parse(data));

  await vi.waitUntil(() => listeners.size === 1, { timeout: 30_000 });
  for (const listener of listeners) listener(event);
  await expect.poll(() => received, { timeout: 30_000 }).toEqual([event]);

  stream.close();
  await expect.poll(() => listeners.size, { timeout: 30_000 }).toBe(0);
});

test('a port is refused while in use, and free once closed with an event stream still open', async () => {
  const { host, client, url, addressOf } = await startHost();
  const port = Number(url.port);
  await fetch(addressOf('/events'));
  await expect(serveApp(client, { port })).rejects.toMatchObject({ problem: { code: 'busy' } });

  await host.close();
  const next = await serveApp(client, { port });
  onTestFinished(() => next.close());
  expect(new URL(next.url).host).toBe(`127.0.0.1:${port}`);
});
