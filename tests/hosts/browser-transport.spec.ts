// renderer/host.ts in a real browser, against the loopback host and a client that echoes.
import { expect, type Page, test } from '@playwright/test';
import { build } from 'rolldown';
import { type LoopbackHost, serveApp } from '../../cli/loopback-host.ts';
import type { Client, EngineEvent } from '../../core/contract/index.ts';
import { succeed } from '../../core/contract/result.ts';

const hosts: LoopbackHost[] = [];
test.afterEach(() => Promise.all(hosts.splice(0).map((host) => host.close())));

// Every page is the transport alone, as the global `transport`, so that no screen makes calls of its own.
test.beforeEach(async ({ context }) => {
  const { output } = await build({
    input: 'renderer/host.ts',
    output: { format: 'iife', name: 'transport' },
    write: false,
  });
  await context.route(
    (url) => url.pathname === '/',
    async (route) => route.fulfill({ response: await route.fetch(), body: '<script src="/t.js"></script>' }),
  );
  await context.route('**/t.js', (route) =>
    route.fulfill({ contentType: 'text/javascript', body: output[0].code }),
  );
});

async function startHost(port?: number) {
  const listeners = new Set<(event: EngineEvent) => void>();
  const client: Client = {
    call: async (_name, input) => succeed(input as never),
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
  const host = await serveApp(client, { port });
  hosts.push(host);
  return { ...host, listeners };
}

const echo = (page: Page, input = '{}') => page.evaluate(`transport.host.call('app.status', ${input})`);

test('bytes cross unchanged, and undefined properties stay absent', async ({ page }) => {
  await page.goto((await startHost()).url);
  const reply = await echo(page, '{ bytes: new Uint8Array([0, 255]), absent: undefined, empty: null }');
  expect(reply).toStrictEqual(succeed({ bytes: new Uint8Array([0, 255]), empty: null }));
});

test('two hosts work side by side in one browser, and after a reload', async ({ context }) => {
  const pages = [await context.newPage(), await context.newPage()];
  for (const page of pages) await page.goto((await startHost()).url);
  for (const page of pages) {
    await page.reload();
    expect(await echo(page)).toEqual(succeed({}));
  }
  expect(await context.cookies()).toEqual([]);
});

test('a host that has closed, or been replaced, gives a failed result', async ({ page }) => {
  const failure = (words: string) => ({ ok: false, error: { message: expect.stringContaining(words) } });
  const host = await startHost();
  await page.goto(host.url);

  await host.close();
  expect(await echo(page)).toMatchObject(failure('not answering'));

  await startHost(Number(new URL(host.url).port));
  expect(await echo(page)).toMatchObject(failure('out of date'));
});

test('events arrive after the stream has had to reconnect', async ({ page }) => {
  const host = await startHost();
  const event = { type: 'run', run: { id: 'one' } } as EngineEvent;
  await page.route('**/events?*', (route) => route.abort('connectionreset'), { times: 1 });
  await page.goto(host.url);
  await page.evaluate('var heard = []; void transport.host.subscribe((event) => heard.push(event))');

  await expect.poll(() => host.listeners.size).toBe(1);
  for (const listener of host.listeners) listener(event);
  await expect.poll(() => page.evaluate('heard')).toEqual([event]);
});
