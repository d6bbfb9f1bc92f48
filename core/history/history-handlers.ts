import { fullName, identityOf } from '../carers/records/carer.ts';
import type { HistoryCarer, historyCalls } from '../contract/history.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import { carerChanges, changesFile } from './carer-changes.ts';
import type { Eraser } from './eraser.ts';

const MAX_FOUND = 50;

export function historyHandlers(store: Store, eraser: Eraser): Handlers<typeof historyCalls> {
  const stored = (key: number) =>
    store.register.find(key) ?? refuse('notFound', 'That carer has been erased.');

  function view(carer: StoredCarer): HistoryCarer {
    const identity = identityOf(carer);
    return {
      carer: carer.key,
      externalId: identity.external_id ?? '',
      name: fullName(identity),
      accountName: store.accounts.get(carer.accountId)?.name ?? '',
      isInOneTouch: carer.oneTouchId !== null || carer.wasAdded,
      writes: store.rows.countWritesTo(carer.key),
    };
  }

  return {
    'history.findCarers': ({ text }) => {
      // SQLite folds case only in plain letters, and would not find "Ó Briain" from "ó briain".
      const wanted = text.toLowerCase();
      const found = [...store.register.names()].filter(([, id, name]) =>
        `${id}\n${name}`.toLowerCase().includes(wanted),
      );
      const isExact = ([, id]: (typeof found)[number]) => Number(id.toLowerCase() === wanted);
      return found
        .sort((one, other) => isExact(other) - isExact(one))
        .slice(0, MAX_FOUND)
        .map(([key]) => view(stored(key)));
    },
    'history.carer': ({ carer }) => view(stored(carer)),
    'history.carerChanges': ({ carer }) => carerChanges(store, carer),
    'history.exportCarer': ({ carer }) => {
      const { externalId, name } = view(stored(carer));
      return {
        name: `Changes to ${(externalId || name).replace(/[^\p{L}\p{N}-]/gu, '_')}.csv`,
        bytes: changesFile(externalId, carerChanges(store, carer)),
      };
    },
    'history.eraseRun': ({ id, forgetCarers }) => eraser.eraseRun(id, forgetCarers),
    'history.eraseCarer': ({ carer }) => eraser.eraseCarer(stored(carer)),
  };
}
