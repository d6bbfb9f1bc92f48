import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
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
import { startOpenSsh } from './servers/openssh.ts';
import { canStartSftp } from './servers/programs.ts';

const SIGN_IN_ATTEMPT = /(Accepted|Failed) (password|publickey)|authenticating user/;

async function setUp(deniedRequests?: string) {
  const server = await startOpenSsh(deniedRequests);
  onTestFinished(() => server.space.remove());
  const office = openOffice();
  async function confirmed(change: object = {}, secret = server.password, passphrase?: string) {
    const destination = await office.add({ ...server.place, ...change }, secret, passphrase);
    await destination.confirmHostKey();
    return destination;
  }
  return { server, office, confirmed, read: (path: string) => readFileSync(join(server.files, path)) };
}

describe.runIf(canStartSftp())('SFTP, against OpenSSH', () => {
  test.each([
    ['in one step', undefined],
    ['on a server that cannot rename over a file', 'posix-rename'],
  ])('a file arrives whole in new folders, and replaces an older one %s', async (_how, denied) => {
    const { server, confirmed, read } = await setUp(denied);
    const destination = await confirmed();
    await destination.send(NESTED_PATH, SMALL_FILE);
    await destination.send(NESTED_PATH, BIG_FILE);
    expect((await destination.test()).ok).toBe(true);
    expect(read(NESTED_PATH).equals(BIG_FILE)).toBe(true);
    expect(filesIn(server.files)).toEqual([NESTED_PATH]);
  });

  test('a private key signs in once its passphrase is given', async () => {
    const { server, confirmed, read } = await setUp();
    const { privateKey, publicKey, passphrase } = server.userKey;
    const withKey = (key: string, phrase?: string) => confirmed({ signIn: 'privateKey' }, key, phrase);
    expect(await refusalOf(withKey(privateKey))).toContain('Enter its passphrase');
    expect(await refusalOf(withKey(privateKey, 'guess'))).toContain('does not unlock');
    expect(await refusalOf(withKey(publicKey))).toContain('That is a public key');
    expect(await refusalOf(withKey('Dear Sir'))).toContain('cannot read that');
    await (await withKey(privateKey, passphrase)).send('key.csv', SMALL_FILE);
    expect(read('key.csv')).toEqual(SMALL_FILE);
  });

  test('a wrong password or key is explained', async () => {
    const { server, confirmed } = await setUp();
    const wrongPassword = await confirmed({}, 'not the password');
    const wrongKey = await confirmed({ signIn: 'privateKey' }, server.makeKey().privateKey);
    expect(await refusalOf(wrongPassword.send('a.csv', SMALL_FILE))).toContain(
      'refused the username or password',
    );
    expect(await refusalOf(wrongKey.send('a.csv', SMALL_FILE))).toContain(
      'refused the username or private key',
    );
    expect(filesIn(server.files)).toEqual([]);
  });

  test('nobody signs in until the host key that the server showed is confirmed', async () => {
    const { server, office } = await setUp();
    const { id, send, test } = await office.add(server.place, server.password);
    expect(await refusalOf(send('a.csv', SMALL_FILE))).toContain('has not been confirmed');
    expect(await test()).toMatchObject({ ok: false, unconfirmedHostKey: server.hostKey });
    expect(() => office.destinations.confirmHostKey(id, server.makeKey().fingerprint)).toThrow('last showed');
    expect(server.space.log).not.toMatch(SIGN_IN_ATTEMPT);

    office.destinations.confirmHostKey(id, server.hostKey);
    expect(await test()).toMatchObject({ ok: true, unconfirmedHostKey: null });
    await expect.poll(() => server.space.log).toMatch(SIGN_IN_ATTEMPT);
  });

  test('a changed host key stops everything until it is confirmed', async () => {
    const { server, office, confirmed } = await setUp();
    const { id, send, test, confirmHostKey } = await confirmed();
    const newKey = await server.startWithNewHostKey();
    expect(await refusalOf(send('a.csv', SMALL_FILE))).toContain('The server’s host key has changed');
    expect(await test()).toMatchObject({ ok: false, unconfirmedHostKey: newKey });
    expect(office.destinations.get(id).hostKey).toBe(server.hostKey);
    expect(server.space.log).not.toMatch(SIGN_IN_ATTEMPT);
    expect(filesIn(server.files)).toEqual([]);

    await confirmHostKey();
    await send('a.csv', SMALL_FILE);
    expect(filesIn(server.files)).toEqual(['a.csv']);
  });

  test('a host key stays through a new user, but does not follow to another server', async () => {
    const { server, office, confirmed } = await setUp();
    const { id, name } = await confirmed();
    const save = (change: object) =>
      office.destinations.save({
        id,
        name,
        place: { ...server.place, ...change },
        secret: 'new',
        remember: true,
      });
    expect((await save({ username: 'other' })).hostKey).toBe(server.hostKey);
    expect((await save({ port: server.place.port + 1 })).hostKey).toBeNull();
    expect(() => office.destinations.confirmHostKey(id, server.hostKey)).toThrow('last showed');
  });

  test('a connection dropped mid-upload leaves no new file, and an older one as it was', async () => {
    const { server, confirmed, read } = await setUp();
    const { send } = await confirmed({ port: (await relayTo(server.place.port, PART_WAY)).port });
    await send('older.csv', SMALL_FILE);
    for (const path of ['older.csv', 'dropped.csv'])
      expect(await refusalOf(send(path, BIG_FILE))).toContain('The connection was dropped.');
    const part = expect.stringMatching(/^muster-\w+\.part$/);
    expect(filesIn(server.files)).toEqual([part, part, 'older.csv']);
    expect(read('older.csv')).toEqual(SMALL_FILE);
  });

  test('a folder that cannot be written to, or is in the way, is explained and left alone', async () => {
    const { server, confirmed } = await setUp();
    server.space.makeFolder('files/locked', 0o500);
    const { send } = await confirmed();
    for (const path of ['locked/a.csv', 'locked'])
      expect(await refusalOf(send(path, SMALL_FILE))).toContain('would not take the file');
    expect(filesIn(server.files)).toEqual([]);
  });
});
