import type { Keychain } from '../system/keychain.ts';

/** Secrets, in the keychain where there is one and otherwise in memory. They are never written to a file. */
export class Vault {
  readonly #keychain: Keychain;
  readonly #inMemory = new Map<string, string>();

  constructor(keychain: Keychain) {
    this.#keychain = keychain;
  }

  hasKeychain(): Promise<boolean> {
    return succeeds(this.#keychain.get('probe'));
  }

  isInMemory(name: string): boolean {
    return this.#inMemory.has(name);
  }

  /** Returns whether the keychain took it. */
  async keep(name: string, secret: string, remember: boolean): Promise<boolean> {
    const inKeychain = remember && (await succeeds(this.#keychain.set(name, secret)));
    if (inKeychain) this.#inMemory.delete(name);
    else this.#inMemory.set(name, secret);
    return inKeychain;
  }

  async get(name: string, inKeychain: boolean): Promise<string | null> {
    return this.#inMemory.get(name) ?? (inKeychain ? this.#keychain.get(name).catch(() => null) : null);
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
