// A new browser context starts a new process, which compiles the app's script from nothing. So each spec gets a new
// page in the context of the spec before, whose own page keeps the process alive until the new one has loaded.
import type { Browser, BrowserContext, Page } from '@playwright/test';

let last: { context: BrowserContext; options: string } | undefined;

/** Playwright gives a new context the running spec's options. `options` are the ones that differ between specs. */
export async function newWarmPage(browser: Browser, options: object): Promise<Page> {
  if (last?.options !== JSON.stringify(options)) {
    await last?.context.close();
    last = { context: await browser.newContext(), options: JSON.stringify(options) };
  }
  const earlierPages = last.context.pages();
  const appPage = earlierPages.find((earlier) => earlier.url().startsWith('http:'));
  await appPage?.evaluate('localStorage.clear()');
  const page = await last.context.newPage();
  page.once('load', () => Promise.all(earlierPages.map((earlier) => earlier.close())));
  return page;
}
