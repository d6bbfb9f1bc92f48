import { defineConfig } from '@playwright/test';
import { chromiumLaunchOptions, VIEWPORT } from './tests/support/chromium.ts';
import { COMPILE_CACHE_ENV, SCRATCH_IN_MEMORY_ENV } from './tests/support/quick-environment.ts';

Object.assign(process.env, COMPILE_CACHE_ENV, SCRATCH_IN_MEMORY_ENV);

export default defineConfig({
  testDir: 'tests',
  testMatch: '**/*.spec.ts',
  // A spec spends a third of its time waiting, so two cores can carry three.
  workers: 3,
  // A spec that passes only at its second try is still listed, as flaky.
  retries: process.env.CI ? 1 : 0,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  timeout: 120_000,
  expect: { timeout: 20_000 },
  use: {
    launchOptions: chromiumLaunchOptions,
    actionTimeout: 30_000,
    viewport: VIEWPORT,
    locale: 'en-GB',
    timezoneId: 'Europe/London',
    screenshot: 'only-on-failure',
  },
});
