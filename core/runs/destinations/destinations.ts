import {
  type Destination,
  type DestinationPlace,
  type DestinationTest,
  secretRecipientOf,
  secretWordOf,
} from '../../contract/destinations.ts';
import type { CallInput } from '../../contract/index.ts';
import { refuse } from '../../contract/result.ts';
import type { DestinationStore, StoredDestination } from '../../store/destination-store.ts';
import type { FolderServices } from '../../store/folder-services.ts';
import { type HolderKind, SecretHolders } from '../../store/secret-holders.ts';
import { newId } from '../../system/ids.ts';
import { attempt } from './attempt.ts';
import { checkedCredentials } from './credentials.ts';
import { explainFailure } from './failures.ts';
import { placeProblems, tidyPlace } from './place-checks.ts';
import { type Access, type Credentials, type Remote, UnconfirmedHostKey } from './remote.ts';

const TEST_FILE = Buffer.from('Muster wrote this file to test a destination. It can be deleted.\r\n');

type DestinationServices = Pick<FolderServices, 'vault' | 'paths' | 'clock'> & Pick<Access, 'proxyFor'>;

const DESTINATION: HolderKind<StoredDestination, Destination> = {
  noun: 'destination',
  nameOf: ({ name }) => name,
  entryOf: ({ id, place, inKeychain }) => ({
    owner: `destination-${id}`,
    recipient: secretRecipientOf(place),
    inKeychain,
  }),
  needsSecret: ({ place }) => place.kind !== 'folder',
  describeSecret: ({ name, place }) => `The ${secretWordOf(place)} of the destination “${name}”.`,
  viewOf: ({ inKeychain: _, ...rest }, secret) => ({ ...rest, secret }),
};

/** The places that result files can be sent to, and the way to send one. */
export class Destinations extends SecretHolders<StoredDestination, Destination> {
  readonly #store: DestinationStore;
  readonly #services: DestinationServices;
  /** The last unconfirmed host key that each destination's test showed, and the recipient that it was for. */
  readonly #shownKeys = new Map<string, { recipient: string; hostKey: string }>();

  constructor(store: DestinationStore, services: DestinationServices) {
    super(store, services.vault, DESTINATION);
    this.#store = store;
    this.#services = services;
  }

  async save(input: CallInput<'destinations.save'>): Promise<Destination> {
    const { id, name, secret, passphrase, remember = true } = input;
    const place = tidyPlace(input.place);
    const credentials = secret ? await checkedCredentials(place, { secret, passphrase }) : null;
    const before = id === undefined ? undefined : this.stored(id);
    this.refuseTakenName(name, id);
    const problem = placeProblems(place).find(Boolean);
    if (problem) refuse('invalid', problem);
    if (place.kind === 'folder')
      this.#services.paths.require(place.path, before?.place.kind === 'folder' ? before.place.path : null);
    const isSameRecipient =
      before !== undefined && secretRecipientOf(before.place) === secretRecipientOf(place);
    if (!credentials && !isSameRecipient && place.kind !== 'folder')
      refuse('needsSecret', `Give the ${secretWordOf(place)} for this destination.`);

    const hostKey = before && isSameSftpServer(before.place, place) ? before.hostKey : null;
    const secretInput = { secret: credentials ? JSON.stringify(credentials) : undefined, remember };
    const saved = await this.keep(before, { name, place, hostKey }, secretInput);
    if (before && whereIs(before.place) !== whereIs(place))
      this.#store.files.delete({ destinationId: saved.id });
    return saved;
  }

  /** The secret serves until Muster closes, and the keychain is left alone. */
  async unlock(id: string, given: Credentials): Promise<void> {
    const stored = this.stored(id);
    const credentials = await checkedCredentials(stored.place, given);
    if (credentials) this.vault.lend(DESTINATION.entryOf(stored), JSON.stringify(credentials));
  }

  /** Does `work`, which sends about this many bytes. Whatever goes wrong becomes a `Refusal`. */
  async use<T>(
    id: string,
    byteCount: number,
    signal: AbortSignal,
    work: (remote: Remote) => Promise<T>,
  ): Promise<T> {
    const stored = this.stored(id);
    const access = await this.#access(stored, signal);
    return attempt(access, this.#services.clock, byteCount, work).catch((error) => {
      if (signal.aborted) refuse('cancelled', `Sending the file to “${stored.name}” was stopped.`);
      const why = explainFailure(error, access);
      refuse('storage', `Muster could not send the file to “${stored.name}”. ${why}`);
    });
  }

  async test(id: string, signal: AbortSignal): Promise<DestinationTest> {
    const stored = this.stored(id);
    const access = await this.#access(stored, signal);
    const path = `muster-test-${newId()}.txt`;
    try {
      const message = await attempt(access, this.#services.clock, TEST_FILE.length, async (remote) => {
        await remote.put(path, TEST_FILE, true);
        return remote.delete(path).then(
          () => 'Muster wrote a small file there, then deleted it.',
          () => `Muster wrote ${path} there, but could not delete it. Sending results does not need that.`,
        );
      });
      return { ok: true, message, unconfirmedHostKey: null };
    } catch (error) {
      if (signal.aborted) refuse('cancelled', 'The test was stopped.');
      const hostKey = error instanceof UnconfirmedHostKey ? error.hostKey : null;
      if (hostKey) this.#shownKeys.set(id, { recipient: secretRecipientOf(stored.place), hostKey });
      return { ok: false, message: explainFailure(error, access), unconfirmedHostKey: hostKey };
    }
  }

  confirmHostKey(id: string, hostKey: string): Destination {
    const stored = this.stored(id);
    const shown = this.#shownKeys.get(id);
    if (shown?.hostKey !== hostKey || shown.recipient !== secretRecipientOf(stored.place))
      refuse('invalid', 'That is not the host key that this server last showed. Test the destination again.');
    this.#store.save({ ...stored, hostKey });
    return this.get(id);
  }

  async #access(stored: StoredDestination, signal: AbortSignal): Promise<Access> {
    const { name, place, hostKey } = stored;
    const access = { place, hostKey, proxyFor: this.#services.proxyFor, signal, secret: '' };
    if (place.kind === 'folder') return access;
    const kept =
      (await this.secretOf(stored)) ??
      refuse(
        'needsSecret',
        `Muster does not have the ${secretWordOf(place)} for “${name}”. Edit it in Connections, and give it again.`,
      );
    return { ...access, ...(JSON.parse(kept) as Credentials) };
  }
}

/** Where a destination's files are, whoever signs in. A folder's path is left out: its files are known by their contents. */
function whereIs(place: DestinationPlace): string {
  const { kind, host, username, endpoint, bucket, account, container }: Record<string, unknown> = place;
  return JSON.stringify([kind, host, username, endpoint, bucket, account, container]);
}

function isSameSftpServer(one: DestinationPlace, other: DestinationPlace): boolean {
  return one.kind === 'sftp' && other.kind === 'sftp' && one.host === other.host && one.port === other.port;
}
