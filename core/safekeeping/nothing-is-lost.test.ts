import { existsSync, mkdirSync, readdirSync, rmSync } from 'node:fs';
import { join, parse } from 'node:path';
import { describe, expect, test, vi } from 'vitest';
import { atEachDiskStep, diskError } from '../../tests/support/disk-steps.ts';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { newKey, writtenKey } from '../system/data-key.ts';
import { makeFolder } from '../system/files.ts';

const DAY_MS = 86_400_000;
const living = (town: string, bank_account_number: string) => [madeUpCarer(1, { town, bank_account_number })];

async function start(ways = []) {
  const office = await startOffice({ encrypts: true, oneTouch: await startTestOneTouch({ ways }) });
  const { call, engine, chosen } = office;
  const pathOf = async (folder: string) => (await chosen('folder', folder)).path;
  return {
    ...office,
    pathOf,
    backUp: () =>
      call('settings.backUp', { granted: engine().grantFile(join(scratchFolder(), 'b.muster-backup')) }),
    restore: async (typed: string, recoveryKey?: string) =>
      call('folder.restore', { path: await call('places.choose', { kind: 'backup', typed }), recoveryKey }),
    secretOfLogin: async () => (await call('connections.list', {})).find(({ practice }) => !practice).secret,
  };
}

test('after a restore every record counts as unread, and the person is told what cannot be read', async () => {
  const { importRows, backUp, restore, preview, plansOf, call, todo, oneTouch } = await start();
  await importRows(living('Ely', '73001001'));
  const backup = await backUp();
  await importRows(living('Wrongton', '73009009'), { operation: 'upsert', allow: ['bank-changes'] });
  expect((await restore(backup)).notes).toEqual([
    expect.stringMatching(/If bank details were sent after that/),
  ]);
  expect(await todo()).toContain('safekeeping Restore');

  const id = await preview(living('Ely', '73001001'));
  expect(await plansOf(id)).toMatchObject([{ kind: 'uncompared' }]);
  await call('imports.compare', { id });
  expect(await plansOf(id)).toMatchObject([{ holds: [{ kind: 'kept', fields: ['town'] }] }]);
  oneTouch.edit('T001', { town: 'Ely' });
  expect((await importRows(living('Ely', '73001001'), { operation: 'upsert' })).counts.unchanged).toBe(1);
});

test('a finished run with a held row and a row to fix is restored as it was', async () => {
  const { importRows, backUp, restore, withRetries, fix } = await start();
  const rows = [madeUpCarer(1), madeUpCarer(2, { status: 54 }), madeUpCarer(3, { lastname: '' })];
  const run = await importRows(rows, { setAsideProblems: true });
  expect((await restore(await backUp())).endedRuns).toEqual([]);
  expect(await withRetries(run)).toMatchObject({
    status: 'finished',
    counts: { held: 1 },
    failures: { toFix: 1 },
  });
  expect((await fix(run, [{ row: 4, field: 'lastname', text: 'Mended' }])).counts.created).toBe(1);
});

test('a wrong recovery key is called wrong', async () => {
  const { backUp, restore } = await start();
  await expect(restore(await backUp(), writtenKey(newKey()))).rejects.toThrow('That is not the recovery key');
});

test('the recovery key is asked for each day, and by the command, until it has been saved', async () => {
  const { todo, call, clock, engine } = await start();
  await call('todo.dismiss', {
    keys: (await call('todo.list', {})).map(({ key }) => key),
    isDismissed: true,
  });
  expect(await todo()).toEqual([]);
  clock.setTime(new Date(clock.now().getTime() + DAY_MS));
  expect([await todo(), await engine().open()]).toEqual([
    ['recoveryKey Recovery key'],
    [expect.stringContaining('muster key')],
  ]);
  await engine().recoveryKey();
  expect([await todo(), await engine().open()]).toEqual([[], []]);
});

test.each([
  ['', ''],
  ['', 'Backups'],
  ['Keys', ''],
])('the key in “stick/%s” and backups in “stick/%s” are refused, in either order', async (keys, backups) => {
  for (const order of [
    [0, 1],
    [1, 0],
  ]) {
    const { call, pathOf } = await start();
    const stick = scratchFolder();
    const [folder, backupFolder] = [keys, backups].map((name) => join(stick, name));
    for (const one of [folder, backupFolder]) mkdirSync(one, { recursive: true });
    const steps = [
      async () => call('settings.saveKey', { folder: await pathOf(folder) }),
      async () => call('settings.save', { backupFolder: await pathOf(backupFolder) }),
    ];
    await steps[order[0]]();
    await expect(steps[order[1]]()).rejects.toThrow('different places');
  }
});

test('backups may go where the key was, once its file has been deleted', async () => {
  const { call, pathOf, folder } = await start();
  rmSync(await call('settings.saveKey', { folder: await pathOf(folder) }));
  await call('settings.save', { backupFolder: folder });
  expect((await call('settings.get', {})).backupFolder).toBe(folder);
});

test('the day’s backup follows a job that was missed, and a failure says when the last good one was', async () => {
  const { call, pathOf, fileJob, clock, engine, restart, reported } = await start();
  const drive = scratchFolder();
  await call('settings.save', { backupFolder: await pathOf(drive), backsUpDaily: true });
  await fileJob(madeUpCarers(1), { schedule: { days: [1, 2, 3, 4, 5, 6, 7], times: ['07:00'] } });
  clock.setTime(new Date(clock.now().getTime() + DAY_MS));
  const ended = reported(({ endedAt }) => endedAt !== null);
  engine().keepSchedules();
  const { endedAt } = await ended;
  await vi.waitFor(
    () => expect(readdirSync(drive).filter((name) => name.endsWith('backup'))).toHaveLength(2),
    20_000,
  );
  await restart();
  const { lastBackup } = await call('settings.get', {});
  expect(Date.parse(lastBackup.at) - Date.parse(endedAt)).toBeLessThan(60_000);

  rmSync(drive, { recursive: true });
  clock.setTime(new Date(clock.now().getTime() + DAY_MS));
  await call('settings.save', { backsUpDaily: true });
  expect(await call('settings.get', {})).toMatchObject({
    lastBackup: { problem: expect.any(String) },
    lastGoodBackup: lastBackup,
  });
});

test('data that a fresh start set aside can be restored when its key turns up, and its lost password is asked for', async () => {
  const { importRows, call, engine, keychain, restart, secretOfLogin } = await start();
  await importRows(madeUpCarers(1));
  const recoveryKey = await engine().recoveryKey();
  keychain.held.clear();
  await restart();
  const path = await call('folder.startAfresh', {});
  await expect(call('folder.restore', { path })).rejects.toThrow('needs the recovery key');
  await call('folder.restore', { path, recoveryKey });
  await restart();
  expect([(await call('runs.list', { offset: 0, limit: 1 })).total, await secretOfLogin()]).toEqual([
    1,
    'missing',
  ]);
});

test('a password that the keychain has lost is not said to be there', async () => {
  const { call, engine, keychain, restart, secretOfLogin, connectionId: id, secret } = await start();
  const recoveryKey = await engine().recoveryKey();
  keychain.held.clear();
  await restart();
  await call('folder.unlock', { recoveryKey });
  expect(await secretOfLogin()).toBe('missing');
  await call('connections.unlock', { id, secret });
  expect(await secretOfLogin()).toBe('keychain');
});

test.each([undefined, 'another'])(
  'a password that is no longer to be remembered leaves the keychain, with %s typed',
  async (typed) => {
    const { call, settings, connectionId: id, keychain, secret, restart, secretOfLogin } = await start();
    await call('connections.save', { ...settings, id, secret: typed, remember: false });
    expect([await secretOfLogin(), [...keychain.held.values()].includes(secret)]).toEqual([
      'untilClose',
      false,
    ]);
    await restart();
    expect(await secretOfLogin()).toBe('missing');
  },
);

describe('as on Windows', () => {
  /** The first two tries at deleting or renaming each file fail. */
  function whileScanning<T>(work: () => Promise<T>): Promise<T> {
    const tries = new Map();
    return atEachDiskStep((name, path) => {
      if (!/^r(m|ename)Sync$/.test(name)) return;
      tries.set(path, (tries.get(path) ?? 0) + 1);
      if (tries.get(path) <= 2) throw diskError(name === 'rmSync' ? 'EBUSY' : 'EPERM');
    }, work);
  }

  test('a virus scanner that holds files for a moment stops no send, removal or restore', async () => {
    const { open, send, source, call, home, backUp, restore } = await start();
    const { sourceId: id } = await source(madeUpCarers(1));
    const draft = await open(madeUpCarers(1), {}, true);
    await whileScanning(async () => {
      expect((await send(draft.id)).counts.created).toBe(1);
      await call('sources.remove', { id });
      expect([readdirSync(join(home, 'imports')), existsSync(join(home, 'sources', `${id}.sqlite`))]).toEqual(
        [[], false],
      );
      expect((await restore(await backUp())).notes).toHaveLength(1);
    });
  });

  test('a file that stays held makes no send look failed, and leaves no table without its source', async () => {
    const { open, send, source, call } = await start();
    const { sourceId: id } = await source(madeUpCarers(1));
    const draft = await open(madeUpCarers(1), {}, true);
    const hold = (name: string, path: string) => {
      if (name === 'rmSync' && path.endsWith('.sqlite')) throw diskError('EIO');
    };
    await atEachDiskStep(hold, async () => {
      expect((await send(draft.id)).counts.created).toBe(1);
      await expect(call('sources.remove', { id })).rejects.toThrow();
    });
    expect(await call('sources.list', {})).toHaveLength(1);
  });

  test('the root of a drive is not made again', async () => {
    const refuse = () => {
      throw diskError('EPERM');
    };
    await expect(
      atEachDiskStep(refuse, async () => makeFolder(parse(scratchFolder()).root)),
    ).resolves.toBeUndefined();
  });
});
