import { copyFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { filesHolding, scratchFolder } from '../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { openStore } from '../store/store.ts';
import { readKey } from '../system/data-key.ts';

const STAFF = [1, 2].map((n) => madeUpCarer(n, { bank_account_number: `7300100${n}` }));

async function startBackingUp() {
  const office = await startOffice({ encrypts: true });
  const drive = scratchFolder();
  await office.importRows(STAFF);
  await office.call('settings.save', { backupFolder: (await office.chosen('folder', drive)).path });
  return { ...office, drive, key: await office.engine().recoveryKey() };
}

async function restoreTo({ call }, typed: string, recoveryKey?: string) {
  return call('folder.restore', {
    path: await call('places.choose', { kind: 'backup', typed }),
    recoveryKey,
  });
}

test('a backup restored on another computer plans the same sheet as unchanged, once it has what it lists', async () => {
  const old = await startBackingUp();
  const { oneTouch, settings, secret, connectionId } = old;
  const job = await old.fileJob(STAFF, { name: 'Weekly', schedule: { days: [1], times: ['07:00'] } });
  const { sourceId } = await old.source(STAFF);
  await old.open(STAFF, {}, true);
  const file = await old.call('settings.backUp', {});
  expect([
    readdirSync(old.drive).length,
    filesHolding(old.drive, ['Madeup', '73001001', secret, 'SQLite']),
  ]).toEqual([1, []]);
  rmSync(job.input.path);

  const fresh = await startTestEngine({ oneTouch, encrypts: true });
  await expect(restoreTo(fresh, file)).rejects.toThrow('needs the recovery key');
  const restored = await restoreTo(fresh, file, old.key.toLowerCase());
  expect(restored).toMatchObject({
    pausedJobs: ['Weekly'],
    toGiveAgain: [
      expect.stringContaining(`password of the OneTouch login “${settings.name}”`),
      expect.stringContaining(job.input.path),
      expect.stringContaining('Daily backups'),
    ],
  });
  expect(readdirSync(restored.keptIn)).toEqual(expect.arrayContaining(['history.sqlite', 'key-id.txt']));

  await fresh.restart();
  const { call } = fresh;
  expect(await call('jobs.list', {})).toMatchObject([{ isPaused: true, nextRunAt: null }]);
  expect([
    await call('imports.list', {}),
    (await call('sources.tables', { id: sourceId })).tables,
  ]).toMatchObject([[{}], [{ rows: 2 }]]);
  await call('connections.unlock', { id: connectionId, secret });
  oneTouch.takeWrites();
  const { id } = await call('imports.open', { fileName: 'again.csv', bytes: csvOf(STAFF) });
  await call('imports.choose', { id, choices: { connectionId, operation: 'upsert' } });
  expect([(await fresh.send(id)).counts.unchanged, oneTouch.takeWrites()]).toEqual([2, []]);
});

test('a restore with no history to go by sends a remembered password only to the server that it was given for', async () => {
  const office = await startBackingUp();
  const { call, settings, connectionId: id, oneTouch, keychain } = office;
  const file = await call('settings.backUp', {});
  const lacking = async () => {
    const fresh = await startTestEngine({ oneTouch, keychain });
    return (await restoreTo(fresh, file, office.key)).toGiveAgain.filter((line) => line.includes('login'));
  };
  expect(await lacking()).toEqual([]);
  await call('connections.save', { ...settings, id, baseUrl: 'https://other.invalid', secret: 'theirs' });
  expect(await lacking()).toHaveLength(1);
});

test('after a restore, the last backup is the one that was restored, or a newer one', async () => {
  const office = await startBackingUp();
  const backUpOn = (day: number) => {
    office.clock.setTime(new Date(2026, 2, day, 9));
    return office.call('settings.backUp', {});
  };
  const [older, newest] = [await backUpOn(3), await backUpOn(4)];
  const wanted = { at: expect.stringContaining('2026-03-04'), path: newest, problem: null };
  const fresh = await startTestEngine({ encrypts: true });
  await restoreTo(fresh, newest, office.key);
  await restoreTo(office, older);
  for (const { call } of [fresh, office]) expect((await call('settings.get', {})).lastBackup).toEqual(wanted);
});

test('a damaged backup, another file, or another Muster’s having the folder open, changes nothing', async () => {
  const office = await startBackingUp();
  const { call, home, drive, key } = office;
  const file = await call('settings.backUp', {});
  const bytes = readFileSync(file);
  const spoilt = {
    cut: bytes.subarray(0, bytes.length / 2),
    flipped: Buffer.from(bytes).fill(7, 50_000, 50_001),
    text: csvOf(STAFF),
  };
  await office.importRows([madeUpCarer(3)]);
  for (const [name, content] of Object.entries(spoilt)) {
    writeFileSync(join(drive, name), content);
    await expect(restoreTo(office, join(drive, name)), name).rejects.toThrow(
      /is damaged|not one of Muster’s/,
    );
  }
  const other = openStore(home, readKey(key, ''));
  onTestFinished(() => other.close());
  await expect(restoreTo(office, file)).rejects.toThrow('Another Muster');
  expect((await call('runs.list', { offset: 0, limit: 5 })).total).toBe(2);
  expect((await call('settings.get', {})).setAside).toEqual([]);

  other.close();
  expect((await restoreTo(office, file)).toGiveAgain).toEqual([expect.stringContaining('Daily backups')]);
  expect((await call('runs.list', { offset: 0, limit: 5 })).total).toBe(1);
});

test('a restored run is never carried on over what was sent since', async () => {
  const office = await startBackingUp();
  const { call, importRows, oneTouch, resume, withRetries, erase, drive, engine } = office;
  const paidInto = (start: string) => STAFF.map((row, n) => ({ ...row, bank_account_number: start + n }));
  const trusting = { operation: 'upsert', allow: ['bank-changes'] };
  const run = await importRows(paidInto('7300105'), { ...trusting, limit: 1 });
  const backUp = (name: string) =>
    call('settings.backUp', { granted: engine().grantFile(join(drive, name)) });
  const file = await backUp('earlier');
  await resume(run);
  await importRows(paidInto('7300106'), trusting);
  const later = await backUp('later');

  expect((await restoreTo(office, file)).endedRuns).toEqual([run.fileName]);
  expect(await withRetries(run)).toMatchObject({
    canCarryOn: false,
    stop: { code: 'asked', message: expect.stringContaining('came from a backup') },
  });
  await expect(resume(run)).rejects.toThrow('came from a backup');
  expect(oneTouch.valuesOf('T002').bank_account_number).toBe('73001061');
  expect((await erase('T002')).elsewhere).toEqual(
    expect.arrayContaining([file, later].map((one) => expect.stringContaining(one))),
  );
});

test('whatever else is in the data folder, a backup that was made can be restored', async () => {
  const office = await startBackingUp();
  const { call, home, drive, engine } = office;
  copyFileSync(join(home, 'history.sqlite'), join(home, 'history - Copy.sqlite'));
  writeFileSync(join(home, 'practice.sqlite'), 'Not a database. '.repeat(500));
  await expect(
    call('settings.backUp', { granted: engine().grantFile(join(drive, 'b.sqlite')) }),
  ).rejects.toThrow('cannot end in .sqlite');
  await restoreTo(office, await call('settings.backUp', {}));
  expect((await call('runs.list', { offset: 0, limit: 5 })).total).toBe(1);
});

test('daily backups keep the last seven, erasure lists them, and a missing folder is reported', async () => {
  const { call, drive, clock, erase, engine, restart } = await startBackingUp();
  const byHand = await call('settings.backUp', {});
  const nextDay = () => clock.setTime(new Date(clock.now().getTime() + 86_400_000));
  for (let day = 0; day < 9; day++) {
    nextDay();
    await call('settings.save', { backsUpDaily: true });
  }
  const files = readdirSync(drive).map((name) => join(drive, name));
  expect([files.length, files[0]]).toEqual([8, byHand]);
  const [handMade, daily] = (await erase('T001')).elsewhere;
  expect(handMade).toContain(byHand);
  expect(daily.match(/Muster [^.]+\.muster-backup/g).map((name) => join(drive, name))).toEqual(
    files.slice(1),
  );

  rmSync(drive, { recursive: true });
  nextDay();
  await restart();
  engine().keepSchedules();
  await vi.waitFor(
    async () =>
      expect(await call('todo.list', {})).toContainEqual(
        expect.objectContaining({ kind: 'backup', message: expect.stringContaining('is not there') }),
      ),
    20_000,
  );
});

test('the recovery key is saved only where a person chose, and never beside the data or its backups', async () => {
  const { call, chosen, drive, home, folder, key } = await startBackingUp();
  await expect(call('settings.saveKey', { folder })).rejects.toThrow('Choose the file or folder again');
  for (const place of [drive, home])
    await expect(call('settings.saveKey', { folder: (await chosen('folder', place)).path })).rejects.toThrow(
      /different places|Choose somewhere/,
    );
  const file = await call('settings.saveKey', { folder: (await chosen('folder', folder)).path });
  expect(readFileSync(file, 'utf8')).toContain(key);
  expect(await call('settings.get', {})).toMatchObject({
    encryption: 'keychain',
    keySavedAt: expect.any(String),
  });
});
