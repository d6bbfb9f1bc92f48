import { test as base, expect } from '@playwright/test';
import { Installation } from './installation.ts';

/** Each test starts on the first screen of a Muster that has never been used. */
export const test = base.extend<{ muster: Installation }>({
  muster: [
    async ({ page }, use) => {
      const muster = new Installation();
      page.setDefaultTimeout(20_000);
      const crashes: Error[] = [];
      page.on('pageerror', (error) => crashes.push(error));
      try {
        await page.goto(await muster.serve());
        await use(muster);
      } finally {
        await muster.remove();
      }
      expect(crashes).toEqual([]);
    },
    { auto: true },
  ],
});
