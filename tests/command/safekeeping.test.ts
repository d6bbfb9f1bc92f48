import { cpSync, existsSync, readdirSync, watch, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { unwrap } from '../../core/contract/result.ts';
import { createEngine } from '../../core/engine.ts';
import { newKey } from '../../core/system/data-key.ts';
import { muster, startMuster } from '../support/command.ts';
import { saveCsv } from '../support/csv-file.ts';
import { canStartKeyring, startKeyring } from '../support/keyring.ts';
import { madeUpCarer } from '../support/made-up-carers.ts';
import { restoreReleasedFolder } from '../support/released-folder.ts';
import { filesHolding, scratchFolder } from '../support/scratch-folder.ts';

/** How many changes to the folder, from the noting of its key, a conversion is allowed before it is killed. */
const KILLED_AFTER = [0, 4, 9, 15, 24, 40];

test('the released folder opens whole and ends encrypted, wherever its conversion is killed', async () => {
  const { home: released, expected, engineOptions } = await restoreReleasedFolder();
  const dataKey = newKey();
  let cutShort = 0;
  for (const allowed of KILLED_AFTER) {
    const home = scratchFolder();
    cpSync(released, home, { recursive: true });
    const { child, ended } = startMuster(home, ['runs'], { MUSTER_DATA_KEY: dataKey });
    let changes = 0;
    const watcher = watch(
      home,
      () => existsSync(join(home, 'key-id.txt')) && changes++ >= allowed && child.kill('SIGKILL'),
    );
    await ended.finally(() => watcher.close());
    const plain = () =>
      filesHolding(home, ['Madeup', '10000001', 'SQLite format']).filter(
        (name) => !name.startsWith('sources'),
      );
    cutShort += Number(plain().length > 0);

    const engine = createEngine({ ...engineOptions, home, dataKey });
    onTestFinished(() => engine.close());
    const call = async (name, input = {}) => unwrap(await engine.call(name, input));
    expect((await call('runs.list', { eachPart: true, offset: 0, limit: 1 })).total).toBe(
      expected.answers['runs.list'].total,
    );
    expect((await call('imports.get', { id: expected.ids.imports.unfinishedFile })).rowCount).toBeGreaterThan(
      0,
    );
    expect([plain(), (await call('settings.get')).setAside]).toEqual([[], []]);
  }
  expect(cutShort).toBeGreaterThan(0);
});

test.runIf(canStartKeyring())(
  'the key from the keychain serves cron, and restores a backup elsewhere',
  async () => {
    const keyring = await startKeyring();
    onTestFinished(keyring.stop);
    const [folder, home, elsewhere] = [scratchFolder(), scratchFolder(), scratchFolder()];
    const sheet = saveCsv(folder, 'staff.csv', [madeUpCarer(1, { bank_account_number: '73001001' })]);
    const importing = ['import', sheet, '--practice', '--operation', 'upsert', '--json'];
    const changesIn = async (...more: string[]) =>
      JSON.stringify((await muster(home, [...importing, '--dry-run', ...more], keyring.env)).json);
    await muster(home, importing, keyring.env);
    saveCsv(folder, 'staff.csv', [madeUpCarer(1, { bank_account_number: '73001002' })]);
    expect(await changesIn()).toMatch(/"from":"•+","to":"•+"/);
    expect(await changesIn('--show-sensitive')).toContain('"from":"73001001","to":"73001002"');

    expect(await muster(home, importing)).toMatchObject({
      status: 2,
      json: { error: expect.stringContaining('MUSTER_DATA_KEY') },
    });
    const cron = { MUSTER_DATA_KEY: (await muster(home, ['key', '--json'], keyring.env)).json.key };
    const allowing = [...importing, '--allow', 'bank-changes'];
    expect((await muster(home, allowing, cron)).json.counts.updated).toBe(1);
    const backup = join(folder, 'office.muster-backup');
    expect([
      (await muster(home, ['backup', sheet], cron)).status,
      (await muster(home, ['backup', backup], cron)).status,
    ]).toEqual([2, 0]);

    writeFileSync(join(elsewhere, 'history.sqlite'), '');
    expect((await muster(elsewhere, ['restore', backup], { MUSTER_DATA_KEY: newKey() })).status).toBe(2);
    expect(readdirSync(elsewhere)).not.toContain('key-id.txt');
    expect((await muster(elsewhere, ['restore', backup], cron)).status).toBe(0);
    expect((await muster(elsewhere, importing, cron)).json.counts).toMatchObject({
      unchanged: 1,
      updated: 0,
      created: 0,
    });
  },
);
