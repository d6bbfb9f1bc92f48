import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions, VIEWPORT } from './tests/support/chromium.ts';
import { COMPILE_CACHE_ENV, SCRATCH_IN_MEMORY_ENV } from './tests/support/quick-environment.ts';

Object.assign(process.env, COMPILE_CACHE_ENV, SCRATCH_IN_MEMORY_ENV);

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.spec.ts',
  // A spec spends much of its time waiting, so two cores can carry five.
  workers: 5,
  fullyParallel: true,
  // A spec that passes only at its second try is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  // Node can run the build as it is.
  build: { external: ['**/dist/**'] },
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: {
      ...chromiumLaunchOptions,
      // Closing one page can end `timezoneId` for another that shares its process.
      env: { ...process.env, TZ: 'Europe/London' },
      args: [
        ...(chromiumLaunchOptions.args ?? []),
        // No page lives long enough to repay the work of V8's optimising compilers.
        '--js-flags=--max-opt=1',
        // The pages of a context share a process, for the sake of tests/app/warm-page.ts.
        '--disable-site-isolation-trials',
        '--renderer-process-limit=1',
      ],
    },
    actionTimeout: 30_000,
    viewport: VIEWPORT,
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    screenshot: 'only-on-failure',
  },
});
