import type { correctionCalls, KeptCorrection } from '../contract/history.ts';
import type { Handlers } from '../contract/index.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { Store } from '../store/store.ts';
import { correctionsOf, fullName, identityOf } from './people/carer.ts';
import { dropCorrection } from './people/recording.ts';

export function correctionHandlers(store: Store, connections: Connections): Handlers<typeof correctionCalls> {
  const { register, accounts } = store;

  function keptFor(carer: StoredCarer): KeptCorrection[] {
    const identity = identityOf(carer);
    const whose = {
      carer: carer.key,
      externalId: identity.external_id ?? '',
      name: fullName(identity),
      accountName: accounts.get(carer.accountId)?.name ?? '',
    };
    return [
      ...(carer.leftOutAt ? [{ ...whose, field: null, text: '', to: '', at: carer.leftOutAt }] : []),
      ...correctionsOf(carer).map(([field, { text, to, at }]) => ({ ...whose, field, text, to, at })),
    ];
  }

  return {
    'corrections.list': ({ connectionId, carer, offset, limit }) => {
      const accountId = connectionId && accounts.behind(connections.loginKey(connectionId))?.id;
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
      return null;
    },
  };
}
