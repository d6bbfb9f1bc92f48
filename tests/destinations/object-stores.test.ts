import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer as createHttpServer } from 'node:http';
import { type AddressInfo, connect, type Server } from 'node:net';
import { join } from 'node:path';
import tls from 'node:tls';
import { afterAll, afterEach, beforeAll, describe, expect, onTestFinished, test, vi } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { BIG_FILE, NESTED_PATH, openOffice, PART_WAY, refusalOf, relayTo, SMALL_FILE } from './office.ts';
import { startAzurite } from './servers/azurite.ts';
import { startGoogleStandIn } from './servers/google-stand-in.ts';
import { hasOpenssl, hasSwift } from './servers/programs.ts';
import { startSwift } from './servers/swift.ts';
import { freePort, LOOPBACK, Workspace } from './servers/workspace.ts';

const STORES = [
  { title: 'S3, against Swift', start: startSwift, canStart: hasSwift(), refused: 'refused the access key' },
  {
    title: 'Azure, against Azurite',
    start: startAzurite,
    canStart: true,
    refused: 'refused the account key',
  },
  {
    title: 'Google, against a stand-in',
    start: startGoogleStandIn,
    canStart: true,
    refused: 'refused the service account key',
  },
];

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, LOOPBACK), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

/** Puts TLS before a plain port. */
async function startTlsFront(targetPort: number) {
  const space = new Workspace();
  onTestFinished(() => space.remove());
  const { key, cert } = space.makeCertificate('front');
  const front = tls.createServer({ key, cert }, (client) => {
    const target = connect(targetPort, LOOPBACK).on('error', () => client.destroy());
    client
      .on('error', () => target.destroy())
      .pipe(target)
      .pipe(client);
  });
  return { port: await listen(front), cert };
}

/** A proxy that notes where it was asked to go, and only ever goes to `targetPort`. */
async function startProxy(targetPort: number) {
  const asked: string[] = [];
  const proxy = createHttpServer().on('connect', (request, client) => {
    asked.push(request.url ?? '');
    const target = connect(targetPort, LOOPBACK).on('error', () => client.destroy());
    client.on('error', () => target.destroy()).write('HTTP/1.1 200 OK\r\n\r\n');
    client.pipe(target).pipe(client);
  });
  return { url: `http://${LOOPBACK}:${await listen(proxy)}`, asked };
}

afterEach(() => vi.unstubAllEnvs());

for (const { title, start, canStart, refused } of STORES) {
  describe.runIf(canStart)(title, () => {
    let store: Awaited<ReturnType<typeof start>>;
    beforeAll(async () => {
      store = await start();
    }, 120_000);
    afterAll(() => store?.stop());

    const add = (port = store.port, secret = store.secret) => openOffice().add(store.placeAt(port), secret);
    const overTls = (port: number) => {
      const place = store.placeAt(port);
      if ('secureHosts' in store) store.secureHosts.add(`${LOOPBACK}:${port}`);
      return { ...place, endpoint: place.endpoint.replace('http:', 'https:') };
    };

    test('a file arrives whole, and replaces an older one unless it must be new', async () => {
      const { send } = await add();
      await send(NESTED_PATH, SMALL_FILE, undefined, true);
      await send(NESTED_PATH, BIG_FILE);
      expect(await refusalOf(send(NESTED_PATH, SMALL_FILE, undefined, true))).toContain('did not write');
      expect((await store.read(NESTED_PATH)).equals(BIG_FILE)).toBe(true);
      expect(await store.names()).toContain(NESTED_PATH);
    });

    test('Test leaves nothing behind', async () => {
      const before = await store.names();
      expect(await (await add()).test()).toMatchObject({
        ok: true,
        message: expect.stringContaining('then deleted it'),
      });
      expect(await store.names()).toEqual(before);
    });

    test('a wrong secret is explained', async () => {
      const { send } = await add(store.port, store.wrongSecret);
      expect(await refusalOf(send('wrong.csv', SMALL_FILE))).toContain(refused);
      expect(await store.names()).not.toContain('wrong.csv');
    });

    test('a missing bucket or container is explained', async () => {
      const place = { ...store.placeAt(store.port), bucket: 'missing', container: 'missing' };
      const { message } = await (await openOffice().add(place, store.secret)).test();
      expect(message).toMatch(/^There is no (bucket|container) of that name/);
    });

    test('a connection dropped mid-upload leaves no new file, and an older one as it was', async () => {
      await (await add()).send('older.csv', SMALL_FILE);
      const { send } = await add((await relayTo(store.port, PART_WAY)).port);
      for (const path of ['older.csv', 'dropped.csv'])
        expect(await refusalOf(send(path, BIG_FILE))).toContain('The connection was dropped.');
      expect(await store.names()).not.toContain('dropped.csv');
      expect(await store.read('older.csv')).toEqual(SMALL_FILE);
    });

    test('settings in the environment and in the vendors’ files are ignored', async () => {
      const closed = `http://${LOOPBACK}:${await freePort()}`;
      const file = join(scratchFolder(), 'settings');
      writeFileSync(
        file,
        `[default]\nendpoint_url = ${closed}\nuse_fips_endpoint = true\nmax_attempts = x\n`,
      );
      for (const name of ['HTTP_PROXY', 'HTTPS_PROXY', 'AWS_ENDPOINT_URL', 'STORAGE_EMULATOR_HOST'])
        vi.stubEnv(name, closed);
      for (const name of ['AWS_CONFIG_FILE', 'GOOGLE_APPLICATION_CREDENTIALS']) vi.stubEnv(name, file);
      for (const name of ['NO_PROXY', 'no_proxy']) vi.stubEnv(name, '');
      vi.stubEnv('AWS_USE_DUALSTACK_ENDPOINT', 'true');
      expect(await (await add()).test()).toMatchObject({
        ok: true,
        message: expect.stringContaining('then deleted it'),
      });
    });

    test.runIf(hasOpenssl())('https goes through the proxy, and only to a trusted certificate', async () => {
      const front = await startTlsFront(store.port);
      const proxy = await startProxy(front.port);
      const offices = [openOffice(), openOffice({ proxyFor: async () => proxy.url })];
      const routes = await Promise.all(offices.map(({ add }) => add(overTls(front.port), store.secret)));
      vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
      for (const { send } of routes)
        expect(await refusalOf(send('tls.csv', SMALL_FILE))).toContain(
          'does not trust the server’s certificate',
        );
      expect(await store.names()).not.toContain('tls.csv');

      const usual = tls.getCACertificates('default');
      onTestFinished(() => tls.setDefaultCACertificates(usual));
      tls.setDefaultCACertificates([front.cert]);
      proxy.asked.length = 0;
      for (const { send } of routes) await send('tls.csv', SMALL_FILE);
      expect(await store.read('tls.csv')).toEqual(SMALL_FILE);
      expect(new Set(proxy.asked)).toEqual(new Set([`${LOOPBACK}:${front.port}`]));
    });
  });
}
