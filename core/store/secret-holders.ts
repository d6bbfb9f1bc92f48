import { refuse } from '../contract/result.ts';
import { newId } from '../system/ids.ts';
import type { SecretInput, Vault, VaultEntry } from '../system/vault.ts';
import type { Table } from './table.ts';

/** What sets connections, sources, destinations and channels apart from each other. */
export interface HolderKind<Stored, View> {
  /** What a message calls one of them. */
  noun: string;
  nameOf(stored: Stored): string;
  entryOf(stored: Stored): VaultEntry;
  needsSecret(stored: Stored): boolean;
  /** Muster knows the secrets of its own practice servers. */
  isPractice?(stored: Stored): boolean;
  /** Names a secret in the list of what must be given again after a restore. */
  describeSecret(stored: Stored): string;
  viewOf(stored: Stored, secret: ReturnType<Vault['stateOf']> | 'none'): View;
}

/** Things that a person has set up and named. Their settings are in the history, and their secrets in the vault. */
export abstract class SecretHolders<Stored extends { id: string; inKeychain: boolean }, View> {
  protected readonly vault: Vault;
  readonly #table: Table<Stored>;
  readonly #kind: HolderKind<Stored, View>;

  constructor(table: Table<Stored>, vault: Vault, kind: HolderKind<Stored, View>) {
    this.vault = vault;
    this.#table = table;
    this.#kind = kind;
  }

  all(): Stored[] {
    return this.#table.all();
  }

  list(): View[] {
    return this.all().map((stored) => this.#view(stored));
  }

  get(id: string): View {
    return this.#view(this.stored(id));
  }

  async remove(id: string): Promise<void> {
    await this.vault.forget(this.#kind.entryOf(this.stored(id)));
    this.#table.delete({ id } as Partial<Stored>);
  }

  /** Finds out which remembered secrets the keychain has lost, so that no screen says that Muster has them. */
  async checkKeychain(): Promise<void> {
    for (const stored of this.all()) await this.secretOf(stored);
  }

  /** After a restore: notes which secrets this computer's keychain has, and describes each that Muster lacks. */
  async lackingSecrets(): Promise<string[]> {
    const { needsSecret, isPractice, describeSecret, entryOf } = this.#kind;
    const lacking: string[] = [];
    for (const stored of this.all().filter((one) => needsSecret(one) && !isPractice?.(one))) {
      const inKeychain = (await this.vault.fromKeychain(entryOf(stored))) !== null;
      this.#table.save({ ...stored, inKeychain });
      if (this.vault.stateOf(entryOf({ ...stored, inKeychain })) === 'missing')
        lacking.push(describeSecret(stored));
    }
    return lacking;
  }

  protected stored(id: string): Stored {
    return (
      this.all().find((stored) => stored.id === id) ??
      refuse('notFound', `That ${this.#kind.noun} has been removed.`)
    );
  }

  protected secretOf(stored: Stored): Promise<string | null> {
    return this.vault.get(this.#kind.entryOf(stored));
  }

  protected refuseTakenName(name: string, ownId: string | undefined): void {
    const { noun, nameOf } = this.#kind;
    if (this.all().some((other) => other.id !== ownId && nameOf(other).toLowerCase() === name.toLowerCase()))
      refuse('invalid', `There is already a ${noun} called “${name}”. Choose another name.`);
  }

  /** Saves settings and their secret, as a new holder or in place of `before`. */
  protected async keep(
    before: Stored | undefined,
    settings: Omit<Stored, 'id' | 'inKeychain'>,
    input: SecretInput,
  ): Promise<View> {
    const { entryOf } = this.#kind;
    const stored = { id: before?.id ?? newId(), ...settings, inKeychain: false } as Stored;
    stored.inKeychain = await this.vault.save(before && entryOf(before), entryOf(stored), input);
    this.#table.save(stored);
    return this.#view(stored);
  }

  #view(stored: Stored): View {
    const { needsSecret, entryOf, viewOf } = this.#kind;
    return viewOf(stored, needsSecret(stored) ? this.vault.stateOf(entryOf(stored)) : 'none');
  }
}
