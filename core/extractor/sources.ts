import { existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import type { Vault } from '../connections/vault.ts';
import { type Connector, SECRETS_OF, type SourceSecrets } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import type { Source } from '../contract/sources.ts';
import type { SourceStore, StoredSource } from '../store/source-store.ts';
import { newId } from '../system/ids.ts';
import { type ProcessLock, tryLock } from '../system/process-lock.ts';
import { baseUrlOf } from './connector/connector-problems.ts';
import { successorName } from './fetching/credentials.ts';
import { SourceDatabase } from './tables/source-database.ts';

const SECRET_WORDS: Record<keyof SourceSecrets, string> = {
  username: 'key or user name',
  password: 'password',
  token: 'token',
  clientSecret: 'client secret',
  refreshToken: 'refresh token',
};

/** Who a connector's secrets are sent to. They must never follow it anywhere else. */
function recipientOf(connector: Connector): string {
  const { auth } = connector;
  return JSON.stringify([
    auth.type,
    auth.type !== 'oneTouch' && new URL(baseUrlOf(connector)).origin,
    'tokenUrl' in auth && auth.tokenUrl,
  ]);
}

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
export class Sources {
  readonly #store: SourceStore;
  readonly #vault: Vault;
  readonly #folder: string;

  constructor(store: SourceStore, vault: Vault, folder: string) {
    this.#store = store;
    this.#vault = vault;
    this.#folder = folder;
  }

  all(): StoredSource[] {
    return this.#store.all();
  }

  get(id: string): StoredSource {
    return (
      this.all().find((source) => source.id === id) ?? refuse('notFound', 'That source has been removed.')
    );
  }

  async save(
    id: string | undefined,
    connector: Connector,
    given: SourceSecrets | undefined,
    remember: boolean,
  ): Promise<StoredSource> {
    const before = id === undefined ? undefined : this.get(id);
    if (
      this.all().some(
        (other) => other.id !== id && other.connector.name.toLowerCase() === connector.name.toLowerCase(),
      )
    ) {
      refuse('invalid', `There is already a source called “${connector.name}”. Choose another name.`);
    }
    const secrets =
      given && Object.values(given).some(Boolean) ? await this.secretsFor(connector, given) : null;
    const isReplaced = secrets !== null && Object.keys(secrets).length > 0;
    const keepsSecrets =
      before !== undefined && !isReplaced && recipientOf(before.connector) === recipientOf(connector);
    if (before && !keepsSecrets)
      await this.#forgetSecrets(before, secrets && successorName(connector.auth, secrets));

    const source = { id: id ?? newId(), connector, inKeychain: keepsSecrets && before.inKeychain };
    if (isReplaced)
      source.inKeychain = await this.#vault.keep(
        `source-${source.id}`,
        JSON.stringify(secrets),
        remember,
        recipientOf(connector),
      );
    this.#store.save(source);
    return source;
  }

  async remove(id: string): Promise<void> {
    const source = this.get(id);
    const lock = this.lock(id);
    try {
      await this.#forgetSecrets(source);
      this.#store.remove(id);
      for (const ending of ['', '-wal', '-shm']) rmSync(this.databasePath(id) + ending, { force: true });
    } finally {
      lock.release();
    }
  }

  secretsState({ id, connector, inKeychain }: StoredSource): Source['secrets'] {
    if (SECRETS_OF[connector.auth.type].needs.length === 0) return 'none';
    if (inKeychain) return 'keychain';
    return this.#vault.isInMemory(`source-${id}`, recipientOf(connector)) ? 'untilClose' : 'missing';
  }

  /** Those given or, failing that, the saved source's, provided that they would go where they always have. */
  async secretsFor(
    connector: Connector,
    given?: SourceSecrets,
    saved?: StoredSource,
  ): Promise<SourceSecrets> {
    const mayUseSaved = saved && recipientOf(saved.connector) === recipientOf(connector);
    const secrets = relevant(connector, given) ?? (mayUseSaved ? await this.#storedSecrets(saved) : null);
    const needed = SECRETS_OF[connector.auth.type].needs.map((name) => SECRET_WORDS[name]).join(' and ');
    return secrets ?? refuse('needsSecret', `Enter the ${needed} for the source “${connector.name}”.`);
  }

  databasePath(id: string): string {
    return join(this.#folder, `${id}.sqlite`);
  }

  hasTables(id: string): boolean {
    return existsSync(this.databasePath(id));
  }

  /** Reads see the last good run, even while another is going. */
  async read<T>(id: string, work: (catalogue: SourceDatabase) => T | Promise<T>): Promise<T> {
    const catalogue = new SourceDatabase(this.databasePath(this.get(id).id));
    try {
      return await work(catalogue);
    } finally {
      catalogue.database.close();
    }
  }

  lockPath(id: string): string {
    return join(this.#folder, `${id}.lock`);
  }

  lock(id: string): ProcessLock {
    return tryLock(this.lockPath(id)) ?? refuse('busy', 'The source is running. Wait for that run to end.');
  }

  async #storedSecrets({ id, connector, inKeychain }: StoredSource): Promise<SourceSecrets | null> {
    return JSON.parse((await this.#vault.get(`source-${id}`, inKeychain, recipientOf(connector))) ?? 'null');
  }

  /** A refresh token that is typed again still needs its successor, which may be the only one that works. */
  async #forgetSecrets(source: StoredSource, neededSuccessor?: string | null): Promise<void> {
    const successor = successorName(source.connector.auth, (await this.#storedSecrets(source)) ?? {});
    if (successor && successor !== neededSuccessor) await this.#vault.forget(successor, true);
    await this.#vault.forget(`source-${source.id}`, source.inKeychain);
  }
}
