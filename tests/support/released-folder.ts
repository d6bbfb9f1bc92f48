import { copyFileSync, mkdirSync, readdirSync, readFileSync, utimesSync } from 'node:fs';
import { dirname, join } from 'node:path';
import Database from 'better-sqlite3';
import { scratchFolder } from './scratch-folder.ts';
import { memoryKeychain } from './test-engine.ts';
import { startTestOneTouch } from './test-onetouch.ts';

const FIXTURES = join(import.meta.dirname, '../fixtures');
const JOB_INPUT = 'job-input.csv';

type Version1 = typeof import('../fixtures/version-1/expected.json');
type Version5 = typeof import('../fixtures/version-5/expected.json');

function restore(path: string, sql: string, key?: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const database = new Database(path);
  if (key) database.exec(`PRAGMA cipher = 'chacha20'; PRAGMA key = 'raw:${key}'`);
  database.pragma('journal_mode = WAL');
  // A dump can fill a table before it makes a table that the first one refers to.
  database.pragma('foreign_keys = OFF');
  database.exec(sql).close();
}

/**
 * A data folder as Muster 0.1.0 left it, with its keychain and its OneTouch, which is running. No engine has opened
 * it yet. The token login's token has expired, and the result files that runs saved or delivered are gone.
 */
export function restoreReleasedFolder(encrypts = true) {
  return restoreFixture<Version1>(join(FIXTURES, 'version-1'), encrypts);
}

/** An encrypted data folder with history format 5, as commit 1c79415 left it, and the path of a backup of that folder. */
export async function restoreVersion5Folder() {
  const fixture = join(FIXTURES, 'version-5');
  const restored = await restoreFixture<Version5>(fixture, true);
  copyFileSync(join(fixture, 'key-id.txt'), join(restored.home, 'key-id.txt'));
  // That version makes this folder to keep out the Musters from before encryption.
  mkdirSync(join(restored.home, 'history.lock'));
  const backup = join(restored.folder, 'office.muster-backup');
  copyFileSync(join(fixture, 'office.muster-backup'), backup);
  return { ...restored, backup };
}

async function restoreFixture<Expected extends Version1 | Version5>(fixture: string, encrypts: boolean) {
  const read = (name: string) => readFileSync(join(fixture, name), 'utf8');
  const folder = scratchFolder();
  const home = join(folder, 'home');
  // The server comes first, since the history holds its address.
  const oneTouchDatabase = join(folder, 'onetouch.sqlite');
  restore(oneTouchDatabase, read('onetouch.sql'));
  const oneTouch = await startTestOneTouch({ database: oneTouchDatabase });
  const { baseUrl, clock } = oneTouch;

  // Paths are stored only inside JSON.
  const folderInJson = JSON.stringify(folder).slice(1, -1);
  const filled = (name: string, path: string) =>
    read(name)
      .replaceAll('{{baseUrl}}', baseUrl)
      .replaceAll('{{folder}}', () => path);
  const expected: Expected = JSON.parse(filled('expected.json', folderInJson));
  const key = 'dataKey' in expected ? expected.dataKey : undefined;
  for (const name of readdirSync(fixture, { recursive: true, encoding: 'utf8' })) {
    if (!name.endsWith('.sql') || name === 'onetouch.sql') continue;
    const sql = filled(name, folderInJson.replaceAll("'", "''"));
    restore(join(home, name.replace(/\.sql$/, '.sqlite')), sql, key);
  }

  // A job remembers when the file that it last sent was saved.
  const jobInput = join(folder, JOB_INPUT);
  const savedAt = new Date(expected.jobInputSavedAt);
  copyFileSync(join(fixture, JOB_INPUT), jobInput);
  utimesSync(jobInput, savedAt, savedAt);
  mkdirSync(join(folder, 'delivered'));

  const keychain = memoryKeychain({ encrypts });
  for (const [name, secret] of Object.entries(expected.keychain)) keychain.held.set(name, secret);
  clock.setTime(new Date(expected.savedAt));

  const resultsFolder = join(folder, 'results');
  const engineOptions = { home, clock, secrets: keychain, resultsFolder, proxyFor: async () => null };
  return { folder, home, jobInput, oneTouch, clock, keychain, expected, engineOptions };
}
