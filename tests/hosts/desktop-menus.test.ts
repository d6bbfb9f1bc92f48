// The built main bundle and the real engine, under Node with a stand-in for Electron.
import assert from 'node:assert';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../support/scratch-folder.ts';
import { launchDesktop } from './desktop-launch.ts';
import { allItems, choose } from './stand-in-desktop.ts';
import { isPrevented } from './stand-in-window.ts';

test('the menus edit and zoom, and the installed app has no developer tools', async () => {
  const { seen, window } = await launchDesktop();
  const roles = allItems(seen.menuBar).map(({ role }) => role);
  expect(roles).toEqual(expect.arrayContaining(['editMenu', 'zoomIn', 'zoomOut', 'resetZoom']));
  expect(roles).not.toContain('toggleDevTools');

  const editFlags = { canCut: false, canCopy: false, canPaste: true };
  for (const isEditable of [false, true])
    window.webContents.emit('context-menu', {}, { isEditable, selectionText: '', editFlags });
  expect(seen.popups).toMatchObject([[{ role: 'cut' }, { role: 'copy' }, { role: 'paste', enabled: true }]]);
});

test('Help opens the manual in one window, which goes only to the manual’s own pages', async () => {
  const { seen, window, exited } = await launchDesktop();
  await choose(seen.menuBar, 'Muster manual');
  await choose(seen.menuBar, 'Muster manual');
  const [, manual, ...others] = seen.windows;
  assert(manual);
  const start = manual.webContents.getURL();
  const load = (path: string) => seen.protocols.get('muster')?.({ url: new URL(path, start).href });
  const cannotGo = ({ webContents } = manual, url = `${start}storage.html`) =>
    isPrevented(webContents, 'will-frame-navigate', { url, isMainFrame: true });

  expect(others).toEqual([]);
  expect(manual.options.webPreferences).toMatchObject({ sandbox: true });
  expect(manual.options.webPreferences?.preload).toBeUndefined();
  expect(await (await load(''))?.text()).toContain('href="installing.html"');
  expect(await (await load('installing.html'))?.text()).toContain('href="storage.html"');
  expect((await load('images/review.png'))?.headers.get('content-type')).toBe('image/png');
  expect(cannotGo(manual)).toBe(false);
  expect(cannotGo(manual, window.webContents.getURL())).toBe(true);
  expect(cannotGo(window)).toBe(true);

  window.close();
  expect(await exited).toBe(0);
});

test('Save diagnostics writes the file that was chosen, or says that it could not', async () => {
  const { seen } = await launchDesktop();
  const file = join(scratchFolder(), 'diagnostics.txt');
  seen.picks.push(file, join(file, 'under-a-file.txt'));
  for (const _ of ['saved', 'failed', 'cancelled']) await choose(seen.menuBar, 'Save diagnostics…');

  expect(readFileSync(file, 'utf8')).toMatch(/Runs: 0\n.*opened version=/s);
  expect(seen.errorBoxes).toEqual([expect.stringContaining('not saved')]);
});
