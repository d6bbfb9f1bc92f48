import type { AccountRef, CarerFilter, DirectoryProgress, directoryCalls } from '../../contract/directory.ts';
import { type Field, LISTED_FIELDS } from '../../contract/fields.ts';
import type { Handlers } from '../../contract/index.ts';
import { refuse } from '../../contract/result.ts';
import { counted } from '../../contract/words.ts';
import { readLists, refuseHalted } from '../../onetouch/account-lists.ts';
import type { Connections } from '../../onetouch/connections.ts';
import type { Learnt } from '../../onetouch/knowledge.ts';
import type { OneTouch } from '../../onetouch/onetouch.ts';
import type { Account } from '../../store/account-store.ts';
import type { Store } from '../../store/store.ts';
import type { CarerReader } from '../carer-reader.ts';
import { identityOf } from '../people/carer.ts';
import { recordDownload } from '../people/recording.ts';
import { whereabouts } from '../people/sightings.ts';
import { type Entry, Listing } from './listing.ts';

/** Enough to find out whether the list leaves people out. */
const UNLISTED_TRIED = 50;

type Refresh = Parameters<Handlers<typeof directoryCalls>['carers.refresh']>[0];

/** Says who is in each account from the register, and brings that up to date when asked. */
export class Directories {
  readonly #store: Store;
  readonly #connections: Connections;
  readonly #reader: CarerReader;
  readonly #announce: (progress: DirectoryProgress) => void;
  readonly #refreshing = new Map<string, AbortController>();
  #last: { stamp: string; listing: Listing } | undefined;

  constructor(
    store: Store,
    connections: Connections,
    reader: CarerReader,
    announce: (progress: DirectoryProgress) => void,
  ) {
    this.#store = store;
    this.#connections = connections;
    this.#reader = reader;
    this.#announce = announce;
  }

  accountOf(ref: AccountRef): Account | undefined {
    const { accounts } = this.#store;
    return typeof ref === 'number' ? accounts.get(ref) : accounts.behind(this.#connections.loginKey(ref));
  }

  listing(ref: AccountRef): Listing {
    const account = this.accountOf(ref);
    if (!account) return new Listing({ carers: [], links: [], decisions: new Map() }, {}, {});
    const { accounts, register, links, decisions } = this.#store;
    const [lists, learnt]: [Listing['lists'], Learnt] = [
      accounts.lists(account.id),
      accounts.learnt(account.id),
    ];
    const stamp = JSON.stringify([account, lists, learnt]);
    if (this.#last?.stamp === stamp) return this.#last.listing;

    const { id } = account;
    const remembered = { carers: register.of(id), links: links.of(id), decisions: decisions.of(id) };
    const listing = new Listing(remembered, { mayOmit: learnt.listOmitsSome }, lists);
    this.#last = { stamp, listing };
    return listing;
  }

  /** So that the file, when it comes back, cannot put back what has been changed meanwhile. */
  noteDownload(entries: Entry[], fields: Field[]): void {
    const { register } = this.#store;
    this.#store.together(() => {
      for (const carer of entries.flatMap((entry) => register.find(entry.carer) ?? [])) {
        recordDownload(carer, fields);
        register.save(carer);
      }
    });
  }

  /** Returns what it could not read, as sentences. */
  async refresh(
    { connectionId, inFull, requestsPerSecond, acceptsFewer }: Refresh,
    closing: AbortSignal,
  ): Promise<string[]> {
    if (this.#refreshing.has(connectionId)) refuse('busy', 'This account is already being read.');
    const stopper = new AbortController();
    this.#refreshing.set(connectionId, stopper);
    const signal = AbortSignal.any([stopper.signal, closing]);
    try {
      return await this.#connections.use(
        connectionId,
        async (oneTouch) => [
          ...(await this.#readLists(connectionId, oneTouch, signal, acceptsFewer)),
          ...(await this.#readInFull(connectionId, inFull, oneTouch, signal)),
        ],
        requestsPerSecond,
      );
    } finally {
      this.#refreshing.delete(connectionId);
    }
  }

  stopRefresh(connectionId: string): void {
    this.#refreshing.get(connectionId)?.abort();
  }

  async #readLists(
    connectionId: string,
    oneTouch: OneTouch,
    signal: AbortSignal,
    acceptsFewer: boolean,
  ): Promise<string[]> {
    const { accounts, register } = this.#store;
    const accountId = () => accounts.of(this.#connections.loginKey(connectionId));
    const { lists } = await readLists(oneTouch, LISTED_FIELDS, signal, LISTED_FIELDS);
    const unlisted = () =>
      register.of(accountId()).filter((carer) => carer.oneTouchId && whereabouts(carer) !== 'here');
    const reading = await this.#reader.readList(
      oneTouch,
      signal,
      () => ({
        operation: 'update',
        rows: oneTouch.learnt.listOmitsSome ? [] : unlisted().slice(-UNLISTED_TRIED).map(identityOf),
      }),
      acceptsFewer,
    );
    if (reading.kind === 'halted') refuseHalted(reading);
    accounts.saveLists(accountId(), lists);
    if (!reading.wasListed)
      refuse(
        'account',
        'OneTouch does not give this login its list of carers. Ask OneTouch for one that may see it.',
      );
    const unseen = register
      .of(accountId())
      .filter((carer) => whereabouts(carer, reading.view) === 'outOfReach');
    return [
      unseen.length > 0 &&
        `This login’s list lacks ${counted(unseen.length, 'carer')} whom Muster has met before, so their details may be old.`,
      !reading.isWhole &&
        'OneTouch’s list gave fewer carers than it says that it has, so some may be missing here.',
      !lists.status && 'The account’s statuses could not be read, so Muster may not know who is archived.',
    ].filter((note) => note !== false);
  }

  async #readInFull(
    connectionId: string,
    chosen: number[] | CarerFilter,
    oneTouch: OneTouch,
    signal: AbortSignal,
  ): Promise<string[]> {
    const listing = this.listing(connectionId);
    const keys = (Array.isArray(chosen) ? listing.withKeys(chosen) : listing.matching(chosen)).flatMap(
      ({ oneTouchId, texts }) => (oneTouchId ? { id: oneTouchId, externalId: texts.external_id ?? '' } : []),
    );
    const onProgress = (done: number) => this.#announce({ connectionId, done, total: keys.length });
    const unread = await this.#reader.readInFull(oneTouch, keys, signal, onProgress);
    const { length } = unread;
    const who =
      counted(length, 'carer') + (unread.some(({ externalId }) => externalId) ? '' : ' with no staff ID');
    return length > 0
      ? [`OneTouch did not give the full record of ${who}, so some of their details may be missing or old.`]
      : [];
  }
}
