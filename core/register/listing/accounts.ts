import type { AccountRef } from '../../contract/directory.ts';
import type { Connections } from '../../onetouch/connections.ts';
import type { Learnt } from '../../onetouch/knowledge.ts';
import type { Account } from '../../store/account-store.ts';
import type { Store } from '../../store/store.ts';
import { Listing } from './listing.ts';

export interface AccountServices {
  store: Store;
  connections: Connections;
}

/** A login that has never been used has no account. */
export function accountOf({ store, connections }: AccountServices, ref: AccountRef): Account | undefined {
  return typeof ref === 'number' ? store.accounts.get(ref) : store.accounts.behind(connections.loginKey(ref));
}

/** Makes the function that gives an account's listing. It keeps the last one until the register changes. */
export function listings(services: AccountServices): (ref: AccountRef) => Listing {
  const { accounts, register, links, decisions } = services.store;
  let last: { stamp: string; listing: Listing } | undefined;
  return (ref) => {
    const account = accountOf(services, ref);
    if (!account) return new Listing({ carers: [], links: [], decisions: new Map() }, {}, {});
    const { id } = account;
    const lists = accounts.lists(id);
    const { listOmitsSome }: Learnt = accounts.learnt(id);
    const stamp = JSON.stringify([account, lists, listOmitsSome]);
    if (last?.stamp !== stamp) {
      const remembered = { carers: register.of(id), links: links.of(id), decisions: decisions.of(id) };
      last = { stamp, listing: new Listing(remembered, { mayOmit: listOmitsSome }, lists) };
    }
    return last.listing;
  };
}
