import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { extractAll } from '@electron/asar';
import { expect, test } from 'vitest';
import { NO_KEYCHAIN_ENV } from '../support/keyring.ts';
import { scratchFolder } from './scratch-folder.ts';

const run = promisify(execFile);
const PACKAGING_TIMEOUT_MS = 300_000;

/** Packages the app around an empty file in place of Electron, so that nothing is downloaded. */
async function packageOffline(): Promise<string> {
  const placeholder = scratchFolder();
  writeFileSync(join(placeholder, 'electron'), '');
  mkdirSync(join(placeholder, 'resources'));

  const output = scratchFolder();
  const settings = [`-c.electronDist=${placeholder}`, `-c.directories.output=${output}`];
  const args = ['node_modules/electron-builder/cli.js', '--linux', 'dir', '--publish', 'never', ...settings];
  await run(process.execPath, args, { env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } });

  const unpacked = readdirSync(output).find((name) => name.endsWith('-unpacked')) ?? '';
  return join(output, unpacked, 'resources', 'app.asar');
}

test('what goes into the installers can import a spreadsheet', {
  timeout: PACKAGING_TIMEOUT_MS,
}, async () => {
  const archive = await packageOffline();
  const app = scratchFolder();
  extractAll(archive, app);

  const desktopFiles = [
    'electron-main.js',
    'preload.cjs',
    'renderer/index.html',
    '../resources/icons/icon.png',
  ];
  expect(desktopFiles.filter((file) => !existsSync(join(app, 'dist', file)))).toEqual([]);
  for (const nativeModule of ['better-sqlite3', '@github/keytar']) {
    expect(readdirSync(join(`${archive}.unpacked`, 'node_modules', nativeModule))).toContain('prebuilds');
  }

  const { stdout } = await run(
    process.execPath,
    ['dist/muster.js', 'import', 'resources/samples/new-carers.csv', '--practice', '--json'],
    { cwd: app, env: { ...process.env, ...NO_KEYCHAIN_ENV, MUSTER_HOME: scratchFolder() } },
  );
  expect(JSON.parse(stdout)).toMatchObject({ status: 'finished', counts: { created: 12 } });
});
