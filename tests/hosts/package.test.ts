import { execFile } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { extractAll } from '@electron/asar';
import type { AppInfo } from 'app-builder-lib';
import { getWindowsInstallationDirName } from 'app-builder-lib/out/targets/targetUtil.js';
import { getConfig, validateConfiguration } from 'app-builder-lib/out/util/config/config.js';
import { DebugLogger } from 'builder-util';
import { expect, test } from 'vitest';
import manifest from '../../package.json' with { type: 'json' };
import { NO_KEYCHAIN_ENV } from '../support/keyring.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

const run = promisify(execFile);
const PACKAGING_TIMEOUT_MS = 300_000;

const readConfig = () => getConfig(process.cwd(), 'electron-builder.yml', null);

/** Packages the app around an empty file in place of Electron, so that nothing is downloaded. */
async function packageOffline(): Promise<string> {
  const placeholder = scratchFolder();
  writeFileSync(join(placeholder, 'electron'), '');
  mkdirSync(join(placeholder, 'resources'));

  const output = scratchFolder();
  const config = join(output, 'config.json');
  // Fuses are bytes in the real binary, and the builder's command line has no way to unset them.
  const changes = { electronFuses: null, electronDist: placeholder, directories: { output } };
  writeFileSync(config, JSON.stringify({ ...(await readConfig()), ...changes }));
  const args = [
    'node_modules/electron-builder/cli.js',
    '--linux',
    'dir',
    '--publish',
    'never',
    '--config',
    config,
  ];
  await run(process.execPath, args, { env: { ...process.env, NO_UPDATE_NOTIFIER: '1' } });

  const unpacked = readdirSync(output).find((name) => name.endsWith('-unpacked')) ?? '';
  return join(output, unpacked, 'resources', 'app.asar');
}

const DESTINATION_CLIENTS = ['s3', 'gcs', 'azure', 'sftp', 'ftps'];

/** Loads every chunk, as the app would in time. One whose package was left out cannot load. */
const LOAD_CHUNKS = `
  import { readdirSync } from 'node:fs';
  const chunks = readdirSync('dist').filter((name) => name.startsWith('chunk-'));
  for (const name of chunks) await import('./dist/' + name);
  console.log(chunks.join(' '));`;

/** The ways in which a page, a style sheet or a script fetches something from elsewhere. */
const REMOTE = String.raw`\s*["'\x60]?(?:https?:)?//[\w-]+\.`;
const REMOTE_LOADS = [
  new RegExp(
    String.raw`(?:url\(|@import|\bsrc(?:set)?\s*[=:]|<link[^>]+href=|\b(?:import|fetch|importScripts|Worker)\()${REMOTE}.{0,60}`,
    'gi',
  ),
  /https?:\/\/[\w./-]+\.(?:woff2?|ttf|otf|m?js|css|png|svg|ico)\b/gi,
  // AG Grid carries a loader for Google's fonts, which does nothing without this option.
  /loadThemeGoogleFonts:\s*(?:true|!0)/g,
];

function remoteLoadsIn(folder: string): string[] {
  return readdirSync(folder, { recursive: true, encoding: 'utf8' })
    .filter((file) => /\.(html|css|js|svg)$/.test(file))
    .map((file) => readFileSync(join(folder, file), 'utf8'))
    .flatMap((text) => REMOTE_LOADS.flatMap((pattern) => text.match(pattern) ?? []));
}

test('the configuration fits electron-builder’s schema, and asks for every installer and the fuses', async () => {
  const config = await readConfig();
  const validate = (changes = {}) => validateConfiguration({ ...config, ...changes }, new DebugLogger(false));

  await validate();
  await expect(validate({ electronFuses: { runAsNod: false } })).rejects.toThrow('electronFuses');
  expect(config).toMatchObject({
    win: { target: ['nsis', 'msi'] },
    nsis: { perMachine: false },
    mac: { target: 'dmg' },
    linux: { target: ['AppImage', 'deb'] },
    electronFuses: { runAsNode: false, enableNodeCliInspectArguments: false, onlyLoadAppFromAsar: true },
  });
  expect(readFileSync(config.nsis.include, 'utf8')).toContain('"$INSTDIR" /grant *S-1-15-2-2:(OI)(CI)(RX)');
});

test('the manual gives the path at which each Windows installer puts the program', async () => {
  const { nsis, msi } = await readConfig();
  const names = { productFilename: manifest.productName, sanitizedName: manifest.name } as AppInfo;
  const manual = readFileSync('docs/installing.md', 'utf8');

  for (const [extension, options] of Object.entries({ exe: nsis, msi })) {
    const { oneClick = true, perMachine = false } = options ?? {};
    const root = perMachine ? '%ProgramFiles%' : '%LOCALAPPDATA%\\Programs';
    const folder = getWindowsInstallationDirName(names, !oneClick || perMachine);
    expect(manual).toContain(`| \`.${extension}\` | \`${root}\\${folder}\\${manifest.productName}.exe\` |`);
  }
});

test('what goes into the installers is complete, needs no network, and can import a spreadsheet', {
  timeout: PACKAGING_TIMEOUT_MS,
}, async () => {
  const archive = await packageOffline();
  const app = scratchFolder();
  extractAll(archive, app);
  const inApp = { cwd: app, env: { ...process.env, ...NO_KEYCHAIN_ENV, MUSTER_HOME: scratchFolder() } };

  const needed = [
    'dist/electron-main.js',
    'dist/preload.cjs',
    'dist/import-worker.js',
    'dist/renderer/index.html',
    'dist/manual/index.html',
    'dist/manual/installing.html',
    'dist/manual/images/review.png',
    'resources/icons/icon.png',
    ...readdirSync('resources/connectors').map((preset) => `resources/connectors/${preset}`),
  ];
  expect(needed.filter((file) => !existsSync(join(app, file)))).toEqual([]);
  for (const nativeModule of ['better-sqlite3', '@github/keytar']) {
    const unpacked = readdirSync(join(`${archive}.unpacked`, 'node_modules', nativeModule), {
      recursive: true,
    });
    expect(unpacked).toContainEqual(expect.stringMatching(`${process.platform}-${process.arch}.*\\.node$`));
  }
  expect(remoteLoadsIn(join(app, 'dist/renderer'))).toEqual([]);

  const loaded = await run(process.execPath, ['--input-type=module', '-e', LOAD_CHUNKS], inApp);
  for (const client of DESTINATION_CLIENTS) expect(loaded.stdout).toContain(`chunk-${client}-`);

  // This needs the worker and SQLite.
  const importing = ['dist/muster.js', 'import', 'resources/samples/new-carers.csv', '--practice', '--json'];
  const { stdout } = await run(process.execPath, importing, inApp);
  expect(JSON.parse(stdout)).toMatchObject({ status: 'finished', counts: { created: 12 } });
});

test.each([
  '@font-face{src:url(https://cdn.example/inter)}',
  '<script src="//cdn.example/app"></script>',
  'h(Grid,{loadThemeGoogleFonts:!0})',
  'icon="https://cdn.example/tick.svg"',
])('the search for remote files finds %s', (text) => {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'index.html'), text);
  expect(remoteLoadsIn(folder)).not.toEqual([]);
});
