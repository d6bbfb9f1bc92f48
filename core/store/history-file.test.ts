import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../tests/support/scratch-folder.ts';
import { DAMAGES, damageHistory } from '../../tests/support/test-damage.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { openDatabase } from '../system/sqlite.ts';
import { copiesSetAside } from './data-folder.ts';
import { openHistory } from './history-file.ts';
import { MIGRATIONS } from './migrations.ts';

test.each(Object.keys(DAMAGES))(
  'a history that is %s is set aside whole, even from erasure',
  async (kind) => {
    const home = scratchFolder();
    const damaged = damageHistory(home, kind);
    const { call, importRows, restart } = await startTestEngine({ home });
    const [folder] = copiesSetAside(home);
    expect((await call('app.status', {})).notices).toEqual([expect.stringContaining(folder)]);

    const run = await importRows(madeUpCarers(1));
    expect(run.counts.created).toBe(1);
    expect((await call('history.eraseRun', { id: run.id, forgetCarers: true })).elsewhere).toEqual([
      expect.stringContaining(folder),
    ]);
    await restart();
    expect(copiesSetAside(home)).toEqual([folder]);
    expect(readFileSync(join(folder, 'history.sqlite')).equals(damaged)).toBe(true);
  },
);

test('a backup is taken before a migration, and only then', () => {
  const home = scratchFolder();
  const open = (migrations) => openHistory(home, null, expect.unreachable, migrations).database;
  open(MIGRATIONS).exec(`INSERT INTO settings VALUES ('retentionDays', '30')`).close();
  open(MIGRATIONS).close();
  expect(readdirSync(home)).not.toContain('backups');

  open([...MIGRATIONS, 'DROP TABLE settings']).close();
  const name = `history-version-${MIGRATIONS.length}.sqlite`;
  expect(readdirSync(join(home, 'backups'))).toEqual([name]);
  const backup = openDatabase(join(home, 'backups', name), MIGRATIONS);
  expect(backup.prepare('SELECT value FROM settings').pluck().all()).toEqual(['30']);
  backup.close();
});
