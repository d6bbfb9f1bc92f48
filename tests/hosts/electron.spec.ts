import { _electron, expect, test } from '@playwright/test';
import { findElectron, hasDisplay } from '../../cli/electron-binary.ts';
import { NO_KEYCHAIN_ENV } from '../support/keyring.ts';

const executablePath = findElectron();

// The list of results gives no reason for a skip, so the title carries it.
const lacking = !executablePath ? 'its binary is not installed' : !hasDisplay() && 'there is no display';
const title = 'in Electron, the window shows the app and reaches the engine';

test(lacking ? `${title} (skipped: ${lacking})` : title, async () => {
  test.skip(Boolean(lacking) && !process.env.REQUIRE_ELECTRON);
  expect(lacking).toBe(false);
  const { ELECTRON_RUN_AS_NODE: _, ...inherited } = process.env;
  const env = { ...inherited, ...NO_KEYCHAIN_ENV, MUSTER_HOME: test.info().outputPath('home') };
  const app = await _electron.launch({ executablePath, args: ['.'], env });

  try {
    const page = await app.firstWindow();
    await expect(page).toHaveTitle(/Muster/);
    await expect(page.getByRole('navigation').first()).toBeVisible();
    expect(await page.evaluate('typeof require + " " + typeof process')).toBe('undefined undefined');
    expect(await page.evaluate('Notification.permission')).toBe('denied');

    // This needs SQLite, the worker thread and the installed sample.
    const opened = await page.evaluate('window.muster.call("imports.openSample", {})');
    expect(opened).toMatchObject({ ok: true });

    const opening = app.waitForEvent('window');
    await app.evaluate(({ Menu }) => Menu.getApplicationMenu()?.getMenuItemById('manual')?.click());
    const manual = await opening;
    await manual.getByRole('navigation').getByRole('link', { name: 'Installing' }).click();
    await expect(manual.getByRole('heading', { level: 1 })).toHaveText('Installing');
  } finally {
    await app.close();
  }
});
