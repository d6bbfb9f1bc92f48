import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import tls from 'node:tls';
import { afterEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import {
  BIG_FILE,
  filesIn,
  NESTED_PATH,
  openOffice,
  PART_WAY,
  refusalOf,
  relayTo,
  SMALL_FILE,
} from './office.ts';
import { type ProftpdOptions, startProftpd } from './servers/proftpd.ts';
import { canStartFtps } from './servers/programs.ts';
import { LOOPBACK } from './servers/workspace.ts';

const BEHIND_RELAYS = '127.0.0.2';

async function setUp(options: ProftpdOptions = {}) {
  const server = await startProftpd(options);
  onTestFinished(() => server.space.remove());
  const { port } = server.place;
  if (options.host) await relayTo(port, { port, targetHost: options.host });
  const add = (change: object = {}, secret = server.password) =>
    openOffice().add({ ...server.place, ...change }, secret);
  return { server, add, read: (path: string) => readFileSync(join(server.files, path)) };
}

afterEach(() => vi.unstubAllEnvs());

describe.runIf(canStartFtps())('FTPS, against ProFTPD', () => {
  test.each<[string, ProftpdOptions]>([
    ['over explicit TLS', {}],
    ['over implicit TLS', { tls: 'implicit' }],
    ['on a server that cannot rename over a file', { allowOverwrite: false }],
    ['on a server behind NAT, which names another address', { isBehindNat: true }],
  ])('a file arrives whole in new folders, and replaces an older one, %s', async (_how, options) => {
    const { server, add, read } = await setUp(options);
    const destination = await add();
    await destination.send(NESTED_PATH, SMALL_FILE, undefined, true);
    await destination.send(NESTED_PATH, BIG_FILE);
    expect(await refusalOf(destination.send(NESTED_PATH, SMALL_FILE, undefined, true))).toContain(
      'did not write',
    );
    expect((await destination.test()).ok).toBe(true);
    expect(read(NESTED_PATH).equals(BIG_FILE)).toBe(true);
    expect(filesIn(server.files)).toEqual([NESTED_PATH]);
  });

  test.each<[string, ProftpdOptions, object, string]>([
    ['an untrusted certificate', {}, { certificate: undefined }, 'does not trust the server’s certificate'],
    [
      'an untrusted certificate, implicitly',
      { tls: 'implicit' },
      { certificate: undefined },
      'does not trust',
    ],
    ['a certificate for another name', { certifiedAs: BEHIND_RELAYS }, {}, 'is for another name'],
    ['a server without TLS', { tls: 'none' }, {}, 'does not offer TLS'],
    ['a server that will not encrypt files', { tls: 'controlOnly' }, {}, 'will not encrypt files'],
    ['implicit TLS on an explicit port', {}, { implicitTls: true }, 'does not use TLS on that port'],
  ])('%s is refused and explained', async (_what, options, change, message) => {
    vi.stubEnv('NODE_TLS_REJECT_UNAUTHORIZED', '0');
    const { server, add } = await setUp(options);
    expect(await refusalOf((await add(change)).send('a.csv', SMALL_FILE))).toContain(message);
    expect(filesIn(server.files)).toEqual([]);
  });

  test('an empty file arrives', async () => {
    const { add, read } = await setUp();
    await (await add()).send('empty.csv', Buffer.of());
    expect(read('empty.csv')).toHaveLength(0);
  });

  test('a wrong password is explained', async () => {
    const { server, add } = await setUp();
    const { send } = await add({}, 'not the password');
    expect(await refusalOf(send('a.csv', SMALL_FILE))).toContain('refused the username or password');
    expect(filesIn(server.files)).toEqual([]);
  });

  test('the certificate is checked on the data connection too', async () => {
    const { server, add } = await setUp({ host: BEHIND_RELAYS });
    const { key, cert } = server.space.makeCertificate('other');
    let receivedBytes = 0;
    for (const port of server.dataPorts) {
      const other = tls.createServer({ key, cert }, (socket) => {
        socket.on('error', () => {});
        socket.on('data', ({ length }) => {
          receivedBytes += length;
        });
      });
      // ProFTPD goes on only once its own data port has been called.
      other.on('connection', () => tls.connect({ host: BEHIND_RELAYS, port }).on('error', () => {}));
      await once(other.listen(port, LOOPBACK), 'listening');
      onTestFinished(() => void other.close());
    }
    expect(await refusalOf((await add()).send('a.csv', SMALL_FILE))).toContain(
      'does not trust the server’s certificate',
    );
    expect(receivedBytes).toBe(0);
    expect(filesIn(server.files)).not.toContain('a.csv');
  });

  test('a connection dropped mid-upload leaves no new file, and an older one as it was', async () => {
    const { server, add, read } = await setUp({ host: BEHIND_RELAYS });
    for (const port of server.dataPorts)
      await relayTo(port, { ...PART_WAY, port, targetHost: BEHIND_RELAYS });
    const { send } = await add();
    await send('older.csv', SMALL_FILE);
    expect(await refusalOf(send('older.csv', BIG_FILE))).toContain('The connection was dropped.');
    expect(await refusalOf(send('dropped.csv', BIG_FILE))).toContain('The connection was dropped.');
    expect(filesIn(server.files).filter((name) => !name.endsWith('.part'))).toEqual(['older.csv']);
    expect(read('older.csv')).toEqual(SMALL_FILE);
  });
});
