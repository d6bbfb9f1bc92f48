import {
  type Connection,
  type ConnectionSettings,
  PRACTICE_ADDRESS,
  PRACTICE_CONNECTION_ID,
  type RouteName,
  secretWord,
} from '../contract/connections.ts';
import { refuse } from '../contract/result.ts';
import { MASTER_USER } from '../practice/onetouch/contents.ts';
import type { LoginKey } from '../store/account-store.ts';
import { type HolderKind, SecretHolders } from '../store/secret-holders.ts';
import type { StoredConnection } from '../store/store.ts';
import type { Table } from '../store/table.ts';
import { baseAddressProblem } from '../system/http/addresses.ts';
import type { SecretInput, Vault } from '../system/vault.ts';
import type { Lease, Logins } from './logins.ts';
import type { OneTouch } from './onetouch.ts';
import { routeProblem } from './routes.ts';
import type { Login } from './session.ts';

const PRACTICE: StoredConnection = {
  id: PRACTICE_CONNECTION_ID,
  settings: {
    name: 'Practice account',
    baseUrl: PRACTICE_ADDRESS,
    signIn: 'password',
    username: MASTER_USER.username,
    key: 'master',
    routes: {},
  },
  inKeychain: false,
};

const CONNECTION: HolderKind<StoredConnection, Connection> = {
  noun: 'connection',
  nameOf: ({ settings }) => settings.name,
  entryOf: ({ id, settings, inKeychain }) => ({ owner: id, recipient: recipientOf(settings), inKeychain }),
  needsSecret: ({ id }) => id !== PRACTICE_CONNECTION_ID,
  describeSecret: ({ settings }) => `The ${secretWord(settings)} of the OneTouch login “${settings.name}”.`,
  viewOf: ({ id, settings }, secret) =>
    secret === 'none'
      ? { ...settings, id, practice: true, secret: 'keychain' }
      : { ...settings, id, practice: false, secret },
};

type Credentials = Pick<Login, 'signIn' | 'username' | 'secret'>;

/** The OneTouch logins that Muster knows, and the way to use one. */
export class Connections extends SecretHolders<StoredConnection, Connection> {
  readonly #logins: Logins;
  readonly #practiceUrl: () => Promise<string>;
  /** Sign-ins that stand in for a connection's own, by `borrowingKey`. */
  readonly #borrowed = new Map<string, Credentials>();

  constructor(
    table: Table<StoredConnection>,
    vault: Vault,
    logins: Logins,
    practiceUrl: () => Promise<string>,
  ) {
    super(table, vault, CONNECTION);
    this.#logins = logins;
    this.#practiceUrl = practiceUrl;
  }

  override all(): StoredConnection[] {
    return [PRACTICE, ...super.all()];
  }

  async save(id: string | undefined, given: ConnectionSettings, input: SecretInput): Promise<Connection> {
    const before = id === undefined ? undefined : this.#own(id);
    this.refuseTakenName(given.name, id);
    const settings = checkedSettings(given);
    const isSameLogin = before !== undefined && recipientOf(before.settings) === recipientOf(settings);
    if (!input.secret && !isSameLogin)
      refuse('needsSecret', `Enter the ${secretWord(settings)} for this login.`);
    if (before) this.#borrowed.delete(borrowingKey(before));
    return this.keep(before, { settings }, input);
  }

  unlock(id: string, input: SecretInput): Promise<Connection> {
    return this.save(id, this.#own(id).settings, input);
  }

  signInAs(id: string, credentials: Credentials): void {
    const stored = this.#own(id);
    const { name, username } = stored.settings;
    // An API token names no user, so only two usernames can show that this is another account.
    if (username && credentials.username && username.toLowerCase() !== credentials.username.toLowerCase()) {
      refuse('invalid', `“${name}” belongs to the user ${username}, not ${credentials.username}.`);
    }
    this.#borrowed.set(borrowingKey(stored), credentials);
  }

  override async remove(id: string): Promise<void> {
    await super.remove(this.#own(id).id);
  }

  /** The user that a connection signs in as just now, which decides its account. */
  loginKey(id: string): LoginKey {
    const stored = this.stored(id);
    const { baseUrl, name, username } = { ...stored.settings, ...this.#borrowed.get(borrowingKey(stored)) };
    const user = username ? `user ${username.toLowerCase()}` : `token ${id}`;
    return { address: baseUrl, user, isToken: !username, name };
  }

  /** Returns a way to take the login, which is refused for as long as another process has it. */
  async prepareLease(id: string, requestsPerSecond?: number): Promise<() => Lease> {
    const stored = this.stored(id);
    const { settings } = stored;
    const isPractice = id === PRACTICE_CONNECTION_ID;
    const borrowed = this.#borrowed.get(borrowingKey(stored));
    const secret = isPractice ? MASTER_USER.password : (borrowed?.secret ?? (await this.secretOf(stored)));
    if (!secret) refuse('needsSecret', `Enter the ${secretWord(settings)} for “${settings.name}”.`);
    const baseUrl = isPractice ? await this.#practiceUrl() : settings.baseUrl;
    const login = { ...settings, ...borrowed, baseUrl, secret, loginKey: this.loginKey(id) };
    return () => this.#logins.lease(login, requestsPerSecond);
  }

  /** Takes the login now, or refuses if another process has it. */
  async lease(id: string, requestsPerSecond?: number): Promise<Lease> {
    return (await this.prepareLease(id, requestsPerSecond))();
  }

  /** Takes the login for the length of a short task. */
  async use<T>(id: string, task: (oneTouch: OneTouch) => Promise<T>, requestsPerSecond?: number): Promise<T> {
    const lease = await this.lease(id, requestsPerSecond);
    try {
      return await task(lease.oneTouch);
    } finally {
      await lease.release();
    }
  }

  #own(id: string): StoredConnection {
    return id === PRACTICE_CONNECTION_ID
      ? refuse('invalid', 'The practice login cannot be changed.')
      : this.stored(id);
  }
}

function checkedSettings(given: ConnectionSettings): ConnectionSettings {
  const routes = Object.entries(given.routes) as [RouteName, string][];
  const problem = [
    baseAddressProblem(given.baseUrl),
    given.signIn === 'password' && !given.username && 'Enter the OneTouch username.',
    ...routes.map(([route, path]) => routeProblem(route, path)),
  ].find(Boolean);
  if (problem) refuse('invalid', problem);
  return {
    ...given,
    baseUrl: new URL(given.baseUrl).href.replace(/\/+$/, ''),
    username: given.signIn === 'password' ? given.username : '',
  };
}

/** Who a connection's secret is for. It must never follow the connection to another server or user. */
function recipientOf({ baseUrl, username, signIn }: ConnectionSettings): string {
  return JSON.stringify([baseUrl, username, signIn]);
}

function borrowingKey({ id, settings }: StoredConnection): string {
  return `${id} ${recipientOf(settings)}`;
}
