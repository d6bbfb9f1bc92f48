import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { filesHolding, scratchFolder } from '../../tests/support/scratch-folder.ts';
import { DAMAGES } from '../../tests/support/test-damage.ts';
import { memoryKeychain, startTestEngine } from '../../tests/support/test-engine.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { createEngine } from '../engine.ts';
import { newKey } from '../system/data-key.ts';
import { copiesSetAside } from './data-folder.ts';
import { openStore } from './store.ts';

const RUNS = { offset: 0, limit: 5 };
const NO_KEYCHAIN = {
  get: () => Promise.reject(new Error()),
  set: () => Promise.reject(new Error()),
  delete: async () => {},
};

function engineOn(home: string, secrets, dataKey?: string) {
  const engine = createEngine({ home, secrets, dataKey, resultsFolder: home, proxyFor: async () => null });
  onTestFinished(() => engine.close());
  return engine;
}

/** A folder with a run, an unfinished import and a source, which nothing has open. */
async function usedFolder(encrypts = true) {
  const office = await startOffice({ encrypts });
  await office.importRows(madeUpCarers(1));
  await office.open(madeUpCarers(2), {}, true);
  await office.source([{ id: 1 }]);
  const key = encrypts ? await office.engine().recoveryKey() : '';
  await office.engine().close();
  return { ...office, key, history: join(office.home, 'history.sqlite') };
}

const contentsOf = (home: string) =>
  readdirSync(home, { recursive: true, encoding: 'utf8' })
    .filter((name) => !name.startsWith('logs') && statSync(join(home, name)).isFile())
    .map((name) => [name, readFileSync(join(home, name), 'base64')]);

test('a missing or wrong key is said to be so, changes nothing, and can be put right', async () => {
  const { home, key, keychain } = await usedFolder();
  const [before, held] = [contentsOf(home), new Map(keychain.held)];
  const empty = memoryKeychain({ encrypts: true });
  const attempts = [
    [engineOn(home, NO_KEYCHAIN), 'cannot be reached'],
    [engineOn(home, keychain, newKey()), 'not the recovery key'],
    [engineOn(home, keychain, 'hunter2'), 'MUSTER_DATA_KEY is not a recovery key'],
    [engineOn(home, empty), 'not in this computer’s keychain'],
  ] as const;
  for (const [engine, why] of attempts)
    expect(await engine.call('runs.list', RUNS)).toMatchObject({
      error: { code: 'locked', message: expect.stringContaining(why) },
    });
  const [engine] = attempts[3];
  expect(await engine.call('folder.unlock', { recoveryKey: newKey() })).toMatchObject({
    error: { code: 'locked' },
  });
  expect([contentsOf(home), keychain.held, empty.held.size]).toEqual([before, held, 0]);

  await engine.call('folder.unlock', { recoveryKey: key });
  for (const one of [engine, engineOn(home, empty), engineOn(home, NO_KEYCHAIN, key)])
    expect(await one.call('runs.list', RUNS)).toMatchObject({ value: { total: 1 } });
});

test('trying again works once the keychain does, and starting afresh keeps the old data and its key', async () => {
  const { home, keychain, key } = await usedFolder();
  const flaky = { ...NO_KEYCHAIN };
  const engine = engineOn(home, flaky);
  expect((await engine.call('folder.unlock', {})).ok).toBe(false);
  Object.assign(flaky, keychain);
  expect((await engine.call('folder.unlock', {})).ok).toBe(true);
  expect((await engine.call('folder.startAfresh', {})).ok).toBe(false);
  await engine.close();

  const locked = engineOn(home, memoryKeychain({ encrypts: true }));
  const { value: aside } = await locked.call('folder.startAfresh', {});
  expect(await locked.call('runs.list', RUNS)).toMatchObject({ value: { total: 0 } });
  expect(await locked.recoveryKey()).not.toBe(key);
  expect(await engineOn(aside, keychain).call('runs.list', RUNS)).toMatchObject({ value: { total: 1 } });
});

test('neither a lost note of the key nor another folder’s history is taken for damage', async () => {
  const [{ home, keychain, key, history }, other] = [await usedFolder(), await usedFolder()];
  rmSync(join(home, 'key-id.txt'));
  const held = new Map(keychain.held);
  await expect(engineOn(home, keychain).open()).rejects.toThrow('key-id.txt');
  writeFileSync(join(home, 'key-id.txt'), Buffer.alloc(21));
  await expect(engineOn(home, keychain).open()).rejects.toThrow('key-id.txt');
  await expect(engineOn(home, keychain, other.key).open()).rejects.toThrow('not the recovery key');
  expect(keychain.held).toEqual(held);
  const engine = engineOn(home, keychain, key);
  expect(await engine.open()).toEqual([]);
  await engine.close();

  copyFileSync(other.history, history);
  await expect(engineOn(home, keychain).open()).rejects.toThrow('does not open with this data folder’s key');
  expect(copiesSetAside(home)).toEqual([]);
});

test.each(Object.keys(DAMAGES))(
  'an encrypted history that is %s is set aside, with its sources’ tables',
  async (kind) => {
    const { home, keychain, history } = await usedFolder();
    writeFileSync(history, DAMAGES[kind](readFileSync(history)));
    expect(await engineOn(home, keychain).open()).toEqual([expect.stringContaining('was damaged')]);
    expect([readdirSync(copiesSetAside(home)[0]), readdirSync(join(home, 'sources'))]).toEqual([
      expect.arrayContaining(['history.sqlite', 'imports', 'key-id.txt', 'sources']),
      [],
    ]);
  },
);

test('a history is never set aside, or converted, while another Muster has it open', async () => {
  const { home, history } = await usedFolder(false);
  const other = openStore(home);
  const keychain = memoryKeychain({ encrypts: true });
  const first = engineOn(home, keychain);
  expect([await first.call('settings.get', {}), keychain.held.size]).toMatchObject([
    { value: { encryption: 'postponed' } },
    0,
  ]);
  await first.close();

  const sound = readFileSync(history);
  other.database.close();
  writeFileSync(history, DAMAGES.garbage(sound));
  await expect(engineOn(home, keychain).open()).rejects.toThrow('another Muster has it open');
  expect(copiesSetAside(home)).toEqual([]);
  writeFileSync(history, sound);
  other.close();
  expect(await engineOn(home, keychain).call('imports.list', {})).toMatchObject({ value: [{}] });
  expect(filesHolding(home, ['Madeup'])).toEqual([]);
});

test('a Muster from before encryption that has the folder open keeps it as it was', async () => {
  const { home, history } = await usedFolder(false);
  const older = new Database(history);
  onTestFinished(() => void older.close());
  older.prepare('SELECT 1 FROM runs').get();
  const [keychain, before] = [memoryKeychain({ encrypts: true }), readdirSync(home)];
  expect(await engineOn(home, keychain).call('runs.list', RUNS)).toMatchObject({
    error: { message: expect.stringContaining('Another program') },
  });
  expect([readdirSync(home), keychain.held.size]).toEqual([before, 0]);
});

test('a database that is too damaged to encrypt is set aside, where Settings lists it', async () => {
  const { home, history } = await usedFolder(false);
  const bytes = readFileSync(history);
  writeFileSync(join(home, 'practice.sqlite'), bytes.subarray(0, bytes.length / 2));
  const { value } = await engineOn(home, memoryKeychain({ encrypts: true })).call('settings.get', {});
  expect(value.setAside.map((folder) => readdirSync(folder))).toEqual([['practice.sqlite']]);
});

test('somebody’s own database in the folder is neither encrypted nor set aside', async () => {
  const { home, history } = await usedFolder(false);
  const [theirs, bytes] = [join(home, 'rota.sqlite'), readFileSync(history)];
  writeFileSync(theirs, bytes);
  const first = engineOn(home, memoryKeychain({ encrypts: true }));
  await first.open();
  await first.close();
  expect((await engineOn(home, memoryKeychain({ encrypts: true })).call('folder.startAfresh', {})).ok).toBe(
    true,
  );
  expect(readFileSync(theirs).equals(bytes)).toBe(true);
});

test('two Musters that start at once agree on one key', async () => {
  const [home, keychain] = [scratchFolder(), memoryKeychain({ encrypts: true })];
  const keys = await Promise.all([
    engineOn(home, keychain).recoveryKey(),
    engineOn(home, keychain).recoveryKey(),
  ]);
  expect([new Set(keys).size, keychain.held.size]).toEqual([1, 1]);
});

test('with no keychain it stays plain, says so, and makes no backup that nothing could open', async () => {
  const { call } = await startTestEngine();
  expect((await engineOn(scratchFolder(), NO_KEYCHAIN).call('settings.get', {})).value.encryption).toBe(
    'noKeychain',
  );
  await expect(call('settings.backUp', {})).rejects.toThrow('not encrypted');
});

test.each(['new.ready', 'new.arriving'])(
  'a replacement that was cut short at %s is finished by the next start',
  async (stage) => {
    const [{ home, keychain }, incoming] = [await usedFolder(), await usedFolder()];
    const move = (from: string, to: string, names: string[]) => {
      mkdirSync(to, { recursive: true });
      for (const name of names) renameSync(join(from, name), join(to, name));
    };
    const ALL = ['key-id.txt', 'history.sqlite', 'imports', 'sources'];
    move(incoming.home, join(home, stage), ALL);
    move(home, join(home, 'old.leaving'), stage === 'new.ready' ? ALL.slice(0, 1) : ALL);
    expect(await engineOn(home, incoming.keychain).call('connections.list', {})).toMatchObject({
      value: [{}, { id: incoming.connectionId }],
    });
    expect(await engineOn(copiesSetAside(home)[0], keychain).call('imports.list', {})).toMatchObject({
      value: [{}],
    });
  },
);
