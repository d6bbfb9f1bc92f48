import type { appCalls, Handlers } from './contract/index.ts';
import { noteToldOfRetention, retentionNotice } from './safekeeping/retention.ts';
import type { FolderServices } from './store/folder-services.ts';
import { VERSION } from './system/installation.ts';
import { diagnosticsFile } from './system/log/diagnostics.ts';
import type { Log } from './system/log/log.ts';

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
  return {
    'app.status': async () => ({
      version: VERSION,
      keychain: await vault.hasKeychain(),
      firstStart: Object.values(holdings()).every((count) => count === 0),
      handedOverAt: store.settings.all().handedOver?.at ?? null,
      resultsFolder,
      notices: [...store.notices, ...retentionNotice('app', store)],
    }),
    'app.diagnostics': async () => {
      const facts = {
        Keychain: await vault.hasKeychain(),
        Destinations: store.destinations.all().length,
        ...holdings(),
      };
      return diagnosticsFile(facts, store.accounts.observations(), log.read(), clock.now());
    },
    'app.noticed': () => noteToldOfRetention('app', store),
  };
}
