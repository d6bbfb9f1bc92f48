import { once } from 'node:events';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { type AddressInfo, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import type { DestinationPlace } from '../../core/contract/destinations.ts';
import { explainFailure } from '../../core/runs/destinations/failures.ts';
import { systemClock } from '../../core/system/clock.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import {
  BIG_FILE,
  filesIn,
  NESTED_PATH,
  NEVER_STOPPED,
  openOffice,
  refusalOf,
  SMALL_FILE,
} from './office.ts';
import { makeServiceAccountKey } from './servers/google-stand-in.ts';
import { freePort, LOOPBACK } from './servers/workspace.ts';

const SECRET = 'c2VjcmV0LXRoYXQtbXVzdC1ub3QtbGVhaw==';
const GOOGLE_KEY = makeServiceAccountKey({ token_uri: `http://${LOOPBACK}:1/elsewhere` }).text;

function placesAt(port: number) {
  const endpoint = `http://${LOOPBACK}:${port}`;
  const server = { host: LOOPBACK, port, username: 'office' };
  return {
    s3: { kind: 's3', bucket: 'results', region: 'eu-west-2', accessKeyId: 'KEY', endpoint },
    gcs: { kind: 'gcs', bucket: 'results', endpoint },
    azure: { kind: 'azure', account: 'oakcare', container: 'results', endpoint: `${endpoint}/oakcare` },
    sftp: { kind: 'sftp', ...server, signIn: 'password' },
    ftps: { kind: 'ftps', ...server, implicitTls: false },
  } satisfies Record<string, DestinationPlace>;
}
/** For tests that only save. */
const PLACES = placesAt(1);
const KINDS = Object.keys(PLACES) as (keyof typeof PLACES)[];
const secretFor = (kind: string) => (kind === 'gcs' ? GOOGLE_KEY : SECRET);

describe('a folder', () => {
  async function setUp() {
    const office = openOffice();
    const folder = scratchFolder();
    await office.paths.choose('folder', folder);
    return { office, folder, ...(await office.add({ kind: 'folder', path: folder })) };
  }

  test('takes a whole file in new folders, and replaces an older one', async () => {
    const { folder, send, test } = await setUp();
    await send(NESTED_PATH, SMALL_FILE);
    await send(NESTED_PATH, BIG_FILE.subarray(1));
    expect((await test()).ok).toBe(true);
    expect(readFileSync(join(folder, NESTED_PATH)).equals(BIG_FILE.subarray(1))).toBe(true);
    expect(filesIn(folder)).toEqual([NESTED_PATH]);
  });

  test('must have been chosen', async () => {
    const adding = openOffice().add({ kind: 'folder', path: scratchFolder() });
    expect(await refusalOf(adding)).toContain('Choose the file or folder again');
  });

  test('says when something is in the way, or it has gone', async () => {
    const { folder, send } = await setUp();
    mkdirSync(join(folder, 'a.csv'));
    expect(await refusalOf(send('a.csv', SMALL_FILE))).toMatch(/is in the way|may not write/);
    expect(filesIn(folder)).toEqual([]);
    rmSync(folder, { recursive: true });
    expect(await refusalOf(send('a.csv', SMALL_FILE))).toContain('is not there');
  });

  test('takes no path that leaves it or names no file', async () => {
    const { folder, send } = await setUp();
    const paths = ['../a.csv', 'a/../b.csv', '.. /a.csv', `${folder}/a.csv`, 'C:a.csv', 'a\\b.csv', 'a\r\nb'];
    for (const path of [...paths, '', 'a/', 'a/.', 'a//b.csv'])
      expect(await refusalOf(send(path, SMALL_FILE)), path).toMatch(/The path|Use \/ between|Every folder/);
    expect(filesIn(folder)).toEqual([]);
  });
});

describe('a secret', () => {
  test('is only ever in the keychain, and leaves it with its destination', async () => {
    const { add, destinations, keychain, home } = openOffice();
    const { id } = await add(PLACES.s3, SECRET);
    const saved = filesIn(home).map((file) => readFileSync(join(home, file), 'latin1'));
    expect([JSON.stringify(destinations.list()), ...saved].join()).not.toContain(SECRET);
    expect([...keychain.held.values()].join()).toContain(SECRET);
    await destinations.remove(id);
    expect(keychain.held.size).toBe(0);
    expect(() => destinations.get(id)).toThrow('has been removed');
  });

  test.each([
    ['s3', { endpoint: `http://${LOOPBACK}:2` }],
    ['s3', { accessKeyId: 'OTHER' }],
    ['gcs', { endpoint: `http://${LOOPBACK}:2` }],
    ['azure', { account: 'elmcare' }],
    ['sftp', { host: 'localhost' }],
    ['sftp', PLACES.ftps],
    ['ftps', { port: 2 }],
    ['ftps', { username: 'other' }],
  ] as const)('stays with a renamed %s destination, but does not follow %j', async (kind, change) => {
    const { add, destinations, keychain } = openOffice();
    const { id } = await add(PLACES[kind], secretFor(kind));
    const renamed = { id, name: 'Renamed', place: PLACES[kind], remember: true };
    expect((await destinations.save(renamed)).secret).toBe('keychain');
    const moved = { ...renamed, place: { ...PLACES[kind], ...change } as DestinationPlace };
    await expect(destinations.save(moved)).rejects.toMatchObject({ problem: { code: 'needsSecret' } });
    await destinations.save({ ...moved, secret: secretFor(kind), remember: false });
    expect(keychain.held.size).toBe(0);
  });

  test('held in memory is not sent to a server that another process chose', async () => {
    const first = openOffice();
    const second = openOffice({}, first.home);
    const input = { name: 'Agency', place: PLACES.ftps, secret: SECRET, remember: false };
    const { id, secret } = await first.destinations.save(input);
    expect(secret).toBe('untilClose');
    await second.destinations.save({ ...input, id, place: placesAt(await freePort()).ftps, secret: 'other' });
    expect(first.destinations.get(id).secret).toBe('missing');
    const sending = first.destinations.use(id, 0, NEVER_STOPPED, (remote) =>
      remote.put('a.csv', SMALL_FILE, false),
    );
    expect(await refusalOf(sending)).toContain('does not have the password');
  });

  test('that a server repeats is hidden', () => {
    const message = explainFailure(new Error(`500 No such command: PASS ${SECRET}`), { secret: SECRET });
    expect(message).toContain('PASS [hidden]');
  });

  test('for Google is a plain service account key, kept without its addresses', async () => {
    const { add, keychain } = openOffice();
    const key = JSON.parse(GOOGLE_KEY);
    for (const change of [{ type: 'external_account' }, { type: 'authorized_user' }, { private_key: 'x' }]) {
      const adding = add(PLACES.gcs, JSON.stringify({ ...key, ...change }));
      expect(await refusalOf(adding)).toContain('not a service account’s key file');
    }
    await add(PLACES.gcs, GOOGLE_KEY);
    expect([...keychain.held.values()]).toEqual([expect.not.stringContaining('elsewhere')]);
  });
});

test.each([
  ['s3', { endpoint: 'http://storage.invalid' }, 'must start with https://'],
  ['s3', { region: 'x.invalid/' }, 'region’s code'],
  ['gcs', { bucket: 'gs://results' }, 'name alone'],
  ['azure', { account: 'x.invalid/' }, 'small letters'],
  ['sftp', { host: 'sftp://files.invalid' }, 'name alone'],
  ['ftps', { certificate: 'Dear Sir' }, 'not a certificate'],
  ['ftps', { certificate: JSON.parse(GOOGLE_KEY).private_key }, 'holds a private key'],
] as const)('a mistaken %s setting is not saved (%#)', async (kind, change, message) => {
  const adding = openOffice().add({ ...PLACES[kind], ...change }, secretFor(kind));
  expect(await refusalOf(adding)).toContain(message);
});

describe.each(KINDS)('an attempt on %s', (kind) => {
  test('says when nothing is answering', async () => {
    const { test } = await openOffice().add(placesAt(await freePort())[kind], secretFor(kind));
    expect((await test()).message).toContain('Nothing is answering');
  });

  test.each([
    ['deadline', 'did not answer in time'],
    ['caller', 'was stopped'],
  ] as const)('that gets no answer is ended by its %s, and hangs up', async (ender, message) => {
    const silent = createServer().listen(0, LOOPBACK);
    await once(silent, 'listening');
    onTestFinished(() => void silent.close());
    const enders = { deadline: new AbortController(), caller: new AbortController() };
    const clock = { ...systemClock, deadline: () => ({ signal: enders.deadline.signal, clear() {} }) };
    const { port } = silent.address() as AddressInfo;
    const { send } = await openOffice({ clock }).add(placesAt(port)[kind], secretFor(kind));

    const refusal = refusalOf(send('a.csv', SMALL_FILE, enders.caller.signal));
    const [socket] = (await once(silent, 'connection')) as [Socket];
    const hungUp = new Promise((resolve) => socket.resume().on('error', resolve).on('close', resolve));
    enders[ender].abort();
    expect(await refusal).toContain(message);
    await hungUp;
  });
});
