import type { Handlers } from '../../contract/index.ts';
import type { Safekeeping } from '../../contract/safekeeping.ts';
import { TODO_KINDS, type TodoItem, type todoCalls } from '../../contract/todo.ts';
import { dayOf, settleLeavings } from '../../register/people/leavings.ts';
import { groupBy, memoized } from '../../system/collections.ts';
import type { JobRunner } from '../job-runner.ts';
import { accountIdOf, type JobServices } from '../job-services.ts';
import { leaverItems, rowItems, valueItems } from './carer-items.ts';
import { importItems, jobItems, runItems, safekeepingItems } from './work-items.ts';

const BY_URGENCY = Object.keys(TODO_KINDS);

export function todoHandlers(
  runner: JobRunner,
  services: JobServices,
  encryption: () => Promise<Safekeeping['encryption']>,
): Handlers<typeof todoCalls> {
  const { store, connections, clock } = services;

  async function allItems(): Promise<TodoItem[]> {
    const [jobNames, today] = [store.jobs.names(), dayOf(clock.now())];
    const logins = groupBy(connections.list(), ({ id }) => accountIdOf(id, services));
    const aboutCarers = [...logins].flatMap(([id, [login]]) => {
      if (!id || !login) return [];
      const account = { id, connectionId: login.id, lists: store.accounts.lists(id), jobNames, today };
      return [rowItems, leaverItems, valueItems].flatMap((itemsOf) => itemsOf(account, store));
    });
    const items = [
      ...aboutCarers,
      ...jobItems(runner, services),
      ...runItems(runner, services),
      ...importItems(services),
      ...safekeepingItems((await encryption()) === 'keychain', services),
    ];
    const dismissed = new Set(store.settings.all().dismissed);
    return items
      .map((item) => (dismissed.has(item.key) ? { ...item, isDismissed: true } : item))
      .sort((a, b) => BY_URGENCY.indexOf(a.kind) - BY_URGENCY.indexOf(b.kind));
  }

  return {
    'todo.list': async ({ connectionId: wanted }) => {
      const items = await allItems();
      if (!wanted) return items;
      const account = accountIdOf(wanted, services);
      const isWanted = memoized(
        (id) => id === wanted || (account !== undefined && accountIdOf(id, services) === account),
      );
      return items.filter(({ connectionId }) => !connectionId || isWanted(connectionId));
    },
    'todo.dismiss': async ({ keys, isDismissed }) => {
      const [items, chosen] = [await allItems(), new Set(keys)];
      store.together(() => {
        const dismissed = new Set(store.settings.all().dismissed);
        for (const { key, kind, carer, importId } of items.filter((item) => chosen.has(item.key))) {
          // Review and a job that archives leavers go by the carer's own record.
          const leaver =
            carer && (kind === 'leaver' || kind === 'possibleLeaver') && store.register.find(carer);
          if (leaver) {
            settleLeavings(leaver, dayOf(clock.now()), isDismissed ? 'dismissed' : undefined);
            store.register.save(leaver);
          } else if (isDismissed) dismissed.add(key);
          else dismissed.delete(key);
          if (importId && !isDismissed) store.imports.update({ id: importId }, { isOvertaken: false });
        }
        store.settings.save({ dismissed: items.flatMap(({ key }) => (dismissed.has(key) ? key : [])) });
      });
    },
  };
}
