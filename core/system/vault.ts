import { createHash } from 'node:crypto';
import type { Keychain } from './keychain.ts';

export interface VaultEntry {
  /** Its name in the keychain. People's keychains hold these names, so a released name never changes. */
  name: string;
  /** The server and user that the secret was given for. */
  recipient: string;
  inKeychain: boolean;
}

/** The recipient is part of the name, so a secret cannot be found for another server, even by another process. */
export function entryTiedTo(recipient: string, owner: string, inKeychain: boolean): VaultEntry {
  const digest = createHash('sha256').update(recipient).digest('hex').slice(0, 32);
  return { name: `${owner}-${digest}`, recipient, inKeychain };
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
 *
 * Another Muster can change a recipient without clearing this process's memory, so a secret in memory keeps its recipient.
 */
export class Vault {
  readonly #keychain: Keychain;
  readonly #inMemory = new Map<string, { secret: string; recipient: string }>();

  /** The entries that should be in the keychain, and were not when it was last asked. */
  readonly #lost = new Set<string>();

  constructor(keychain: Keychain) {
    this.#keychain = keychain;
  }

  hasKeychain(): Promise<boolean> {
    return succeeds(this.#keychain.get('probe'));
  }

  stateOf(entry: VaultEntry): 'keychain' | 'untilClose' | 'missing' {
    if (entry.inKeychain && !this.#lost.has(entry.name)) return 'keychain';
    return this.#fromMemory(entry) === null ? 'missing' : 'untilClose';
  }

  /** The earlier secret stays unless its recipient changed or another is given. Returns the new `inKeychain`. */
  async save(
    before: VaultEntry | undefined,
    { name, recipient }: VaultEntry,
    { secret: given, remember, leavesKeychainAlone }: SecretInput,
  ): Promise<boolean> {
    if (before && before.recipient !== recipient) await this.forget(before);
    const wasInKeychain = before?.recipient === recipient && before.inKeychain;
    // A secret that is no longer to be remembered serves until Muster closes.
    const isUnticked = wasInKeychain && !remember && !leavesKeychainAlone;
    const secret = given || (isUnticked ? await this.get(before) : null);
    if (!secret) return wasInKeychain && !isUnticked;
    if (remember && (await succeeds(this.#keychain.set(name, secret)))) {
      this.#inMemory.delete(name);
      this.#lost.delete(name);
      return true;
    }
    this.#inMemory.set(name, { secret, recipient });
    if (leavesKeychainAlone && !remember) return wasInKeychain;
    if (wasInKeychain) await succeeds(this.#keychain.delete(name));
    return false;
  }

  /** A lent secret serves until Muster closes, in place of any that is remembered. */
  lend({ name, recipient }: VaultEntry, secret: string): void {
    this.#inMemory.set(name, { secret, recipient });
  }

  async get(entry: VaultEntry): Promise<string | null> {
    const held = this.#fromMemory(entry);
    if (held !== null || !entry.inKeychain) return held;
    // A keychain that cannot be reached may well have it still.
    const secret = await this.#keychain.get(entry.name).catch(() => undefined);
    if (secret === null) this.#lost.add(entry.name);
    else this.#lost.delete(entry.name);
    return secret ?? null;
  }

  async forget({ name, inKeychain }: VaultEntry): Promise<void> {
    this.#inMemory.delete(name);
    if (inKeychain) await succeeds(this.#keychain.delete(name));
  }

  #fromMemory({ name, recipient }: VaultEntry): string | null {
    const held = this.#inMemory.get(name);
    return held?.recipient === recipient ? held.secret : null;
  }
}

function succeeds(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}
