import { expect, test } from 'vitest';
import { NO_KEYCHAIN_ENV } from '../support/keyring.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { startServedApp } from './served-app.ts';

// Other systems always have a display.
test.runIf(process.platform === 'linux')(
  'with no display, npm start says so and serves the app',
  async () => {
    const env = { ...NO_KEYCHAIN_ENV, MUSTER_HOME: scratchFolder(), DISPLAY: '', WAYLAND_DISPLAY: '' };
    const app = await startServedApp(['cli/start.ts'], env);

    expect(await app.call('app.status', {})).toMatchObject({ firstStart: true });
    expect(app.transcript()).toContain('There is no display');
    expect(await (await fetch(app.url)).text()).toContain('<title>Muster</title>');

    await app.stop();
    await expect(fetch(app.url)).rejects.toThrow();
  },
);
