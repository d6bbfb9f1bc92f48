import type { correctionCalls, KeptCorrection } from '../contract/history.ts';
import type { Handlers } from '../contract/index.ts';
import type { StoredCarer } from '../store/register-store.ts';
import { historyCarer } from './history/carer-changes.ts';
import { type AccountServices, accountOf } from './listing/accounts.ts';
import { correctionsOf } from './people/carer.ts';
import { dropCorrection } from './people/recording.ts';

export function correctionHandlers(services: AccountServices): Handlers<typeof correctionCalls> {
  const { store } = services;
  const { register } = store;

  function keptFor(carer: StoredCarer): KeptCorrection[] {
    const { externalId, name, accountName } = historyCarer(carer, store);
    const whose = { carer: carer.key, externalId, name, accountName };
    return [
      ...(carer.leftOutAt ? [{ ...whose, field: null, text: '', to: '', at: carer.leftOutAt }] : []),
      ...correctionsOf(carer).map(([field, { text, to, at }]) => ({ ...whose, field, text, to, at })),
    ];
  }

  return {
    'corrections.list': ({ connectionId, carer, offset, limit }) => {
      const accountId = connectionId && accountOf(services, connectionId)?.id;
      const kept = register
        .corrected()
        .filter((one) => (carer ?? one.key) === one.key && (!connectionId || one.accountId === accountId))
        .flatMap(keptFor);
      return { total: kept.length, rows: kept.slice(offset, offset + limit) };
    },
    'corrections.drop': ({ corrections }) => {
      store.together(() => {
        for (const { carer: key, field, text } of corrections) {
          const carer = register.find(key);
          if (!carer) continue;
          if (field) dropCorrection(carer, field, text);
          register.save(field ? carer : { ...carer, leftOutAt: null });
        }
        register.prune();
      });
    },
  };
}
