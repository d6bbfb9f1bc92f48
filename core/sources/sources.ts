import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { type Connector, PRACTICE_HR_URL, SECRETS_OF, type SourceSecrets } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import type { Source } from '../contract/sources.ts';
import { type HolderKind, SecretHolders } from '../store/secret-holders.ts';
import type { SourceStore, StoredSource } from '../store/source-store.ts';
import { movePath, removePath } from '../system/files.ts';
import { type ProcessLock, tryLock } from '../system/process-lock.ts';
import { closeAfter, isDamage } from '../system/sqlite.ts';
import type { Vault, VaultEntry } from '../system/vault.ts';
import { baseUrlOf } from './connector/connector-problems.ts';
import { successorEntry } from './fetching/credentials.ts';
import { SourceDatabase } from './tables/source-database.ts';

const DAMAGED = '.damaged';
const SECRET_WORDS: Record<keyof SourceSecrets, string> = {
  username: 'key or username',
  password: 'password',
  token: 'token',
  clientSecret: 'client secret',
  refreshToken: 'refresh token',
};

/** Who a connector's secrets are sent to. They must never follow it anywhere else. */
export function recipientOf(connector: Connector): string {
  const { auth } = connector;
  return JSON.stringify([
    auth.type,
    auth.type !== 'oneTouch' && new URL(baseUrlOf(connector)).origin,
    'tokenUrl' in auth && auth.tokenUrl,
  ]);
}

export type SavedSource = StoredSource & Pick<Source, 'secrets'>;

const SOURCE: HolderKind<StoredSource, SavedSource> = {
  noun: 'source',
  nameOf: ({ connector }) => connector.name,
  entryOf: ({ id, connector, inKeychain }) => ({
    owner: `source-${id}`,
    recipient: recipientOf(connector),
    inKeychain,
  }),
  needsSecret: ({ connector }) => SECRETS_OF[connector.auth.type].needs.length > 0,
  isPractice: ({ connector }) => connector.baseUrl === PRACTICE_HR_URL,
  describeSecret: ({ connector }) => `The key or token of the source “${connector.name}”.`,
  viewOf: (stored, secrets) => ({ ...stored, secrets }),
};

/** Only the secrets that this kind of sign-in takes, or null if one that it needs is missing. */
function relevant({ auth }: Connector, secrets: SourceSecrets = {}): SourceSecrets | null {
  const { needs, may } = SECRETS_OF[auth.type];
  if (!needs.every((name) => secrets[name])) return null;
  return Object.fromEntries(
    [...needs, ...may].flatMap((name) => {
      // A pasted key often brings a line break with it, but a password's spaces may be meant.
      const secret = name === 'password' ? secrets[name] : secrets[name]?.trim();
      return secret ? [[name, secret]] : [];
    }),
  );
}

/** The saved sources, with their secrets and their databases. */
export class Sources extends SecretHolders<StoredSource, SavedSource> {
  readonly #folder: string;

  constructor(store: SourceStore, vault: Vault, folder: string) {
    super(store, vault, SOURCE);
    this.#folder = folder;
  }

  async save(
    id: string | undefined,
    connector: Connector,
    given: SourceSecrets | undefined,
    remember: boolean,
  ): Promise<SavedSource> {
    const before = id === undefined ? undefined : this.get(id);
    this.refuseTakenName(connector.name, id);
    const secrets =
      given && Object.values(given).some(Boolean) ? await this.secretsFor(connector, given) : null;
    const secret = secrets && Object.keys(secrets).length > 0 ? JSON.stringify(secrets) : undefined;
    if (before && (secret || recipientOf(before.connector) !== recipientOf(connector)))
      await this.#forgetSuccessor(before, secrets && successorEntry(connector.auth, secrets));
    return this.keep(before, { connector }, { secret, remember });
  }

  override async remove(id: string): Promise<void> {
    const source = this.get(id);
    const lock = this.lock(id);
    try {
      // The tables go first: they are not encrypted, and nothing would lead to them once the source had gone.
      for (const ending of ['-wal', '-shm', DAMAGED, '']) removePath(this.databasePath(id) + ending);
      await this.#forgetSuccessor(source);
      await super.remove(id);
    } finally {
      lock.release();
    }
  }

  /** The secrets that are `given` or, failing that, the saved source's, provided that they would go where they always have. */
  async secretsFor(
    connector: Connector,
    given?: SourceSecrets,
    saved?: StoredSource,
  ): Promise<SourceSecrets> {
    const mayUseSaved = saved && recipientOf(saved.connector) === recipientOf(connector);
    const secrets = relevant(connector, given) ?? (mayUseSaved ? await this.#storedSecrets(saved) : null);
    const needed = SECRETS_OF[connector.auth.type].needs.map((name) => SECRET_WORDS[name]).join(' and ');
    return (
      secrets ??
      refuse('needsSecret', `Enter the ${needed} for the source “${connector.name}”.`, 'sourceSecret')
    );
  }

  databasePath(id: string): string {
    return join(this.#folder, `${id}.sqlite`);
  }

  namesWithTables(): string[] {
    return this.all().flatMap(({ id, connector }) => (this.hasTables(id) ? connector.name : []));
  }

  hasTables(id: string): boolean {
    return existsSync(this.databasePath(id));
  }

  /** Reads see the last good run, even while another is going. */
  async read<T>(id: string, work: (sourceDatabase: SourceDatabase) => T | Promise<T>): Promise<T> {
    return this.#use(id, work).catch((error) =>
      isDamage(error)
        ? refuse('storage', 'The source’s tables are damaged. Run it in full, which makes them again.')
        : Promise.reject(error),
    );
  }

  /** The caller must hold the source's lock. A damaged database is set aside, and the work done again in a new one. */
  async write(
    id: string,
    work: (sourceDatabase: SourceDatabase) => Promise<void>,
    onDamage: () => void,
  ): Promise<void> {
    return this.#use(id, work).catch((error) => {
      if (!isDamage(error)) throw error;
      const path = this.databasePath(id);
      movePath(path, path + DAMAGED);
      for (const ending of ['-wal', '-shm']) removePath(path + ending);
      onDamage();
      return this.#use(id, work);
    });
  }

  async #use<T>(id: string, work: (sourceDatabase: SourceDatabase) => T | Promise<T>): Promise<T> {
    const sourceDatabase = new SourceDatabase(this.databasePath(this.get(id).id));
    try {
      return await work(sourceDatabase);
    } finally {
      sourceDatabase.database.close();
    }
  }

  /** A value that the source's last good run stored. */
  stateOf(id: string, name: string): string | null {
    if (!this.hasTables(id)) return null;
    try {
      const sourceDatabase = new SourceDatabase(this.databasePath(id));
      return closeAfter(sourceDatabase.database, () => sourceDatabase.state(name));
    } catch (error) {
      if (isDamage(error)) return null;
      throw error;
    }
  }

  lockPath(id: string): string {
    return join(this.#folder, `${id}.lock`);
  }

  lock(id: string): ProcessLock {
    return tryLock(this.lockPath(id)) ?? refuse('inUse', 'The source is running. Wait for that run to end.');
  }

  async #storedSecrets(source: StoredSource): Promise<SourceSecrets | null> {
    return JSON.parse((await this.secretOf(source)) ?? 'null');
  }

  /** A refresh token that is typed again still needs its successor, which may be the only one that works. */
  async #forgetSuccessor(source: StoredSource, needed?: VaultEntry | null): Promise<void> {
    const successor = successorEntry(source.connector.auth, (await this.#storedSecrets(source)) ?? {});
    if (successor && successor.owner !== needed?.owner) await this.vault.forget(successor);
  }
}
