import type { Keychain } from '../system/keychain.ts';

/**
 * Secrets, in the keychain where there is one and otherwise in memory. They are never written to a file.
 *
 * Another Muster can point a connection or a source at another server, and cannot clear this one's memory. So
 * where a secret's name does not say who it is for, `recipient` must, and one in memory serves no other.
 */
export class Vault {
  readonly #keychain: Keychain;
  readonly #inMemory = new Map<string, { secret: string; recipient: string }>();

  constructor(keychain: Keychain) {
    this.#keychain = keychain;
  }

  hasKeychain(): Promise<boolean> {
    return succeeds(this.#keychain.get('probe'));
  }

  isInMemory(name: string, recipient = ''): boolean {
    return this.#inMemory.get(name)?.recipient === recipient;
  }

  /** Returns whether the keychain took it. */
  async keep(name: string, secret: string, remember: boolean, recipient = ''): Promise<boolean> {
    const inKeychain = remember && (await succeeds(this.#keychain.set(name, secret)));
    if (inKeychain) this.#inMemory.delete(name);
    else this.#inMemory.set(name, { secret, recipient });
    return inKeychain;
  }

  async get(name: string, inKeychain: boolean, recipient = ''): Promise<string | null> {
    const held = this.#inMemory.get(name);
    if (held?.recipient === recipient) return held.secret;
    return inKeychain ? this.#keychain.get(name).catch(() => null) : null;
  }

  async forget(name: string, inKeychain: boolean): Promise<void> {
    this.#inMemory.delete(name);
    if (inKeychain) await succeeds(this.#keychain.delete(name));
  }
}

function succeeds(work: Promise<unknown>): Promise<boolean> {
  return work.then(
    () => true,
    () => false,
  );
}
