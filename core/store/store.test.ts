import { chmodSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { openDatabase } from '../system/sqlite.ts';
import { MIGRATIONS } from './migrations.ts';
import { openStore } from './store.ts';

test.skipIf(process.platform === 'win32')(
  'only its owner can open the data folder or any file in it',
  async () => {
    const home = scratchFolder();
    chmodSync(home, 0o755);
    const { importRows } = await startTestEngine({ home });
    await importRows(madeUpCarers(1));
    const names = ['.', ...readdirSync(home, { recursive: true, encoding: 'utf8' })];
    expect(names).toContain('history.sqlite-wal');
    expect(names.filter((name) => statSync(join(home, name)).mode & 0o077)).toEqual([]);
  },
);

test('a database from a newer Muster is refused, untouched', () => {
  const home = scratchFolder();
  const path = join(home, 'history.sqlite');
  openDatabase(path, [...MIGRATIONS, 'CREATE TABLE from_the_future (id)']).close();
  const before = readFileSync(path);
  expect(() => openStore(home)).toThrow('newer Muster');
  expect(readFileSync(path).equals(before)).toBe(true);
  expect(readdirSync(home)).toEqual(['history.sqlite', 'locks']);
});

test('a migration that fails leaves the version before it whole', () => {
  const path = join(scratchFolder(), 'test.sqlite');
  const first = 'CREATE TABLE one (id)';
  expect(() => openDatabase(path, [first, 'CREATE TABLE two (id); NOT SQL'])).toThrow('syntax');
  const database = openDatabase(path, [first]);
  expect(database.prepare('SELECT name FROM sqlite_schema').pluck().all()).toEqual(['one']);
  database.close();
});

test('two accounts that turn out to be one remember the files sent to either', () => {
  const store = openStore(scratchFolder());
  const { accounts } = store;
  const [older, newer] = ['ada', 'ben'].map((user) =>
    accounts.addFor({ address: 'example.test', user, name: user }),
  );
  accounts.noteSentFile(older, 'week 1');
  accounts.noteSentFile(newer, 'week 2');
  accounts.merge(newer, older);
  expect(accounts.sentFiles(older)).toEqual(['week 1', 'week 2']);
  store.close();
});
