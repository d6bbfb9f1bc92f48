import { release } from 'node:os';
import type { SavedFile } from './contract/call.ts';
import type { appCalls, Handlers } from './contract/index.ts';
import { noteToldOfRetention, retentionNotice } from './safekeeping/retention.ts';
import type { FolderServices } from './store/folder-services.ts';
import { VERSION } from './system/installation.ts';
import type { Log } from './system/log/log.ts';

const linesOf = (facts: object) => Object.entries(facts).map(([name, value]) => `${name}: ${value}`);

export function appHandlers(
  { store, vault, clock }: FolderServices,
  log: Log,
  resultsFolder: string,
): Handlers<typeof appCalls> {
  const holdings = () => ({
    Connections: store.connections.all().length,
    Sources: store.sources.all().length,
    Jobs: store.jobs.all().length,
    'Scheduled jobs': store.jobs.all().filter(({ settings }) => settings.schedule).length,
    Runs: store.runs.count(),
    'Unfinished imports': store.imports.all().length,
  });

  /** Plain text, so that the person can read all that they are about to send. It must hold nobody's details. */
  async function diagnostics(): Promise<SavedFile> {
    const now = clock.now().toISOString();
    const { node, electron = 'none', chrome = 'none' } = process.versions;
    const { locale, timeZone } = Intl.DateTimeFormat().resolvedOptions();
    const facts = linesOf({
      Saved: now,
      Muster: VERSION,
      Electron: electron,
      Chromium: chrome,
      Node: node,
      Platform: `${process.platform} ${release()} ${process.arch}`,
      Locale: `${locale}, ${timeZone}`,
      Keychain: await vault.hasKeychain(),
      Destinations: store.destinations.all().length,
      ...holdings(),
    });
    const replies = store.accounts
      .observations()
      .flatMap(({ learnt, shapes }, index) => [
        `\nOneTouch account ${index + 1}: the names and types in its replies, with no values`,
        ...linesOf({ Learnt: learnt, ...shapes }),
      ]);
    return {
      name: `muster-diagnostics-${now.slice(0, 10)}.txt`,
      bytes: new TextEncoder().encode(`${[...facts, ...replies].join('\n')}\n\nLog\n${log.read()}`),
    };
  }

  return {
    'app.status': async () => ({
      keychain: await vault.hasKeychain(),
      firstStart: Object.values(holdings()).every((count) => count === 0),
      handedOverAt: store.settings.all().handedOver?.at ?? null,
      resultsFolder,
      notices: [...store.notices, ...retentionNotice('app', store)],
    }),
    'app.diagnostics': diagnostics,
    'app.noticed': () => noteToldOfRetention('app', store),
  };
}
