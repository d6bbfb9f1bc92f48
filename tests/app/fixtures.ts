import { decode, encode } from '@msgpack/msgpack';
import { test as base, expect, type Page } from '@playwright/test';
import { type Result, unwrap } from '../../core/contract/result.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { visit } from './actions.ts';
import { DESKTOP_LIMITS } from './desktop-limits.ts';
import { InProcessInstallation } from './in-process-installation.ts';
import { Installation, type PracticeLogin } from './installation.ts';
import { OFFICE, type OfficeOneTouch, startOfficeOneTouch } from './office-onetouch.ts';
import { SpecClock } from './spec-clock.ts';
import { newWarmPage } from './warm-page.ts';

interface Fixtures {
  muster: Installation;
  oneTouch: OfficeOneTouch;
  clock: SpecClock;
  ways: Way[];
  ownProcess: boolean;
  animates: boolean;
}

/** Drawing each frame of a spinner is costly with no graphics card, and axe fails a colour that is caught changing. */
const NO_ANIMATION = `{
  const sheet = new CSSStyleSheet();
  sheet.replaceSync('*, ::before, ::after { transition: none !important; animation: none !important }');
  document.adoptedStyleSheets = [sheet];
}`;

/** Makes the call that the form would. logins.spec.ts fills in the form itself. */
async function saveLogin(page: Page, { baseUrl, username, password }: PracticeLogin): Promise<void> {
  const { origin, search } = new URL(page.url());
  const login = { name: OFFICE, baseUrl, signIn: 'password', username, key: 'master', routes: {} };
  const body = encode({ ...login, secret: password, remember: false });
  const reply = await fetch(`${origin}/calls/connections.save${search}`, { method: 'POST', body });
  unwrap(decode(await reply.arrayBuffer()) as Result<unknown>);
}

/** Each test starts on the first screen of a Muster that has never been used. */
export const test = base.extend<Fixtures>({
  /** How `oneTouch` differs from the usual practice server. */
  ways: [[], { option: true }],
  /** Whether the app is served by the real `muster serve`, which can be killed and takes no notice of `clock`. */
  ownProcess: [false, { option: true }],
  /** Whether things move on the screen as they do for most people. */
  animates: [false, { option: true }],
  page: async (
    { browser, viewport, deviceScaleFactor, locale, timezoneId, colorScheme, contextOptions },
    use,
  ) =>
    use(
      await newWarmPage(browser, {
        viewport,
        deviceScaleFactor,
        locale,
        timezoneId,
        colorScheme,
        contextOptions,
      }),
    ),
  clock: ({ ways: _ }, use) => use(new SpecClock()),
  /** A live account, which this Muster has a login to. */
  async oneTouch({ page, muster: _started, ways, clock }, use) {
    const oneTouch = await startOfficeOneTouch(ways, clock);
    try {
      await saveLogin(page, oneTouch.login);
      await visit(page, 'Connections');
      await use(oneTouch);
    } finally {
      await oneTouch.close();
    }
  },
  muster: [
    async ({ page, clock, ownProcess, animates }, use) => {
      const muster = ownProcess ? new Installation() : new InProcessInstallation(clock);
      page.setDefaultTimeout(20_000);
      const crashes: Error[] = [];
      page.on('pageerror', (error) => crashes.push(error));
      await page.addInitScript(DESKTOP_LIMITS);
      if (!animates) {
        await page.emulateMedia({ reducedMotion: 'reduce' });
        await page.addInitScript(NO_ANIMATION);
      }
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
