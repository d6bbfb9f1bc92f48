import { createHash } from 'node:crypto';
import type { Keychain } from './keychain.ts';

export interface VaultEntry {
  /** What the secret belongs to, such as `channel-` and an ID. People's keychains hold these, so they never change. */
  owner: string;
  /** The server and user that the secret was given for. */
  recipient: string;
  inKeychain: boolean;
}

/** The recipient is part of the name, so a secret cannot be found for another server, even after a restore. */
function nameOf({ owner, recipient }: VaultEntry): string {
  return `${owner}-${createHash('sha256').update(recipient).digest('hex').slice(0, 32)}`;
}

export interface SecretInput {
  secret?: string;
  remember: boolean;
  /** A secret that is not to be remembered then serves until Muster closes, and the remembered one after that. */
  leavesKeychainAlone?: boolean;
}

/**
 * Secrets, in the keychain where there is one and otherwise in memory. They are never written to a file, and never
 * follow a connection, source or destination to another recipient.
 */
export class Vault {
  readonly #keychain: Keychain;
  readonly #inMemory = new Map<string, string>();

  /** The entries that should be in the keychain, and were not when it was last asked. */
  readonly #lost = new Set<string>();

  constructor(keychain: Keychain) {
    this.#keychain = keychain;
  }

  hasKeychain(): Promise<boolean> {
    return succeeds(this.#keychain.get('probe'));
  }

  stateOf(entry: VaultEntry): 'keychain' | 'untilClose' | 'missing' {
    if (entry.inKeychain && !this.#lost.has(nameOf(entry))) return 'keychain';
    return this.#inMemory.has(nameOf(entry)) ? 'untilClose' : 'missing';
  }

  /** The earlier secret stays unless its recipient changed or another is given. Returns the new `inKeychain`. */
  async save(
    before: VaultEntry | undefined,
    entry: VaultEntry,
    { secret: given, remember, leavesKeychainAlone }: SecretInput,
  ): Promise<boolean> {
    const name = nameOf(entry);
    if (before && before.recipient !== entry.recipient) await this.forget(before);
    const wasInKeychain = before?.recipient === entry.recipient && before.inKeychain;
    // A secret that is no longer to be remembered serves until Muster closes.
    const isUnticked = wasInKeychain && !remember && !leavesKeychainAlone;
    const secret = given || (isUnticked ? await this.get(before) : null);
    if (!secret) return wasInKeychain && !isUnticked;
    if (remember && (await succeeds(this.#keychain.set(name, secret)))) {
      this.#inMemory.delete(name);
      this.#lost.delete(name);
      return true;
    }
    this.#inMemory.set(name, secret);
    if (leavesKeychainAlone && !remember) return wasInKeychain;
    if (wasInKeychain) await succeeds(this.#keychain.delete(name));
    return false;
  }

  /** A lent secret serves until Muster closes, in place of any that is remembered. */
  lend(entry: VaultEntry, secret: string): void {
    this.#inMemory.set(nameOf(entry), secret);
  }

  async get(entry: VaultEntry): Promise<string | null> {
    return this.#inMemory.get(nameOf(entry)) ?? (entry.inKeychain ? this.fromKeychain(entry) : null);
  }

  /** Asks the keychain whatever `inKeychain` says, because a backup says only what another computer's keychain had. */
  async fromKeychain(entry: VaultEntry): Promise<string | null> {
    const name = nameOf(entry);
    // A keychain that cannot be reached may well have the secret still.
    const secret = await this.#keychain
      .get(name)
      .then((found) => found ?? (entry.inKeychain ? this.#migrate(entry) : null))
      .catch(() => undefined);
    if (secret === null) this.#lost.add(name);
    else this.#lost.delete(name);
    return secret ?? null;
  }

  async forget(entry: VaultEntry): Promise<void> {
    this.#inMemory.delete(nameOf(entry));
    for (const name of entry.inKeychain ? [nameOf(entry), entry.owner] : [])
      await succeeds(this.#keychain.delete(name));
  }

  /**
   * Before version 0.3.0, a login's or source's secret was named by its owner alone. It is renamed when first read.
   * The old name does not say which server the secret is for, so only this computer's own data may claim it: a restore
   * clears `inKeychain`.
   */
  async #migrate(entry: VaultEntry): Promise<string | null> {
    const secret = await this.#keychain.get(entry.owner);
    if (secret !== null && (await succeeds(this.#keychain.set(nameOf(entry), secret))))
      await succeeds(this.#keychain.delete(entry.owner));
    return secret;
  }
}

function succeeds(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}
