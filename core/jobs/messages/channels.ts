import {
  type Channel,
  type ChannelWay,
  channelRecipientOf,
  channelSecretWord,
} from '../../contract/channels.ts';
import { refuse } from '../../contract/result.ts';
import { listed } from '../../contract/words.ts';
import { inTime } from '../../runs/destinations/attempt.ts';
import { explainFailure } from '../../runs/destinations/failures.ts';
import type { ChannelStore, StoredChannel } from '../../store/channel-store.ts';
import type { Clock } from '../../system/clock.ts';
import { addressProblem } from '../../system/http/addresses.ts';
import type { Transport } from '../../system/http/transport.ts';
import { newId } from '../../system/ids.ts';
import { entryTiedTo, type Vault, type VaultEntry } from '../../system/vault.ts';
import type { Message } from './message.ts';
import { postToWebhook } from './webhook.ts';

const TIME_LIMIT_MS = 45_000;

export interface Sending {
  /** Somebody got it, even if there is a problem too. */
  arrived: boolean;
  problem: string | null;
}

interface ChannelInput extends Omit<StoredChannel, 'id' | 'inKeychain'> {
  id?: string;
  secret?: string;
  remember: boolean;
}

function vaultEntry({ id, way, inKeychain }: StoredChannel): VaultEntry {
  return entryTiedTo(channelRecipientOf(way) ?? '', `channel-${id}`, inKeychain);
}

function checkedSecret(way: ChannelWay, secret: string): string {
  if (way.kind === 'email') return secret;
  const problem = addressProblem(secret.trim());
  return problem ? refuse('invalid', problem) : secret.trim();
}

/** The mail servers and webhooks that jobs can tell, and the way to tell one. */
export class Channels {
  readonly #store: ChannelStore;
  readonly #vault: Vault;
  readonly #transport: Transport;
  readonly #clock: Clock;

  constructor(store: ChannelStore, vault: Vault, transport: Transport, clock: Clock) {
    this.#store = store;
    this.#vault = vault;
    this.#transport = transport;
    this.#clock = clock;
  }

  list(): Channel[] {
    return this.#store.all().map((stored) => this.#view(stored));
  }

  async save({ id, name, way, secret: given, remember }: ChannelInput): Promise<Channel> {
    const before = id === undefined ? undefined : this.#stored(id);
    const recipient = channelRecipientOf(way);
    const secret = given && recipient ? checkedSecret(way, given) : undefined;
    if (this.list().some((other) => other.id !== id && other.name.toLowerCase() === name.toLowerCase()))
      refuse('invalid', `There is already a channel called “${name}”. Choose another name.`);
    if (way.kind === 'email' && way.security === 'none' && recipient && addressProblem(`http://${way.host}`))
      refuse(
        'invalid',
        'A password could be read on its way. Choose STARTTLS or TLS, or leave the username empty.',
      );
    if (recipient && !secret && recipient !== (before && channelRecipientOf(before.way)))
      refuse('needsSecret', `Give the ${channelSecretWord(way)}.`);

    const stored = { id: id ?? newId(), name, way, inKeychain: false };
    stored.inKeychain = await this.#vault.save(before && vaultEntry(before), vaultEntry(stored), {
      secret,
      remember,
    });
    this.#store.save(stored);
    return this.#view(stored);
  }

  async lackingSecrets(): Promise<string[]> {
    const needing = this.#store.all().filter(({ way }) => channelRecipientOf(way));
    const lacking = await this.#vault.lacking(needing, vaultEntry, (one) => this.#store.save(one));
    return lacking.map(({ name, way }) => `The ${channelSecretWord(way)} of the channel “${name}”.`);
  }

  unlock(id: string, secret: string): void {
    const stored = this.#stored(id);
    this.#vault.lend(vaultEntry(stored), checkedSecret(stored.way, secret));
  }

  async remove(id: string): Promise<void> {
    await this.#vault.forget(vaultEntry(this.#stored(id)));
    this.#store.remove(id);
  }

  async send(id: string, message: Message, signal: AbortSignal): Promise<Sending> {
    const stored = this.#stored(id);
    const { way } = stored;
    const secret = channelRecipientOf(way) ? await this.#vault.get(vaultEntry(stored)) : '';
    if (secret === null)
      return {
        arrived: false,
        problem: `Muster does not have its ${channelSecretWord(way)}. Give it again in Connections.`,
      };
    try {
      const refused = await inTime(TIME_LIMIT_MS, this.#clock, signal, async (over) => {
        if (way.kind === 'email') return (await import('./email.ts')).sendEmail(way, secret, message, over);
        await postToWebhook(way.kind, secret, message, this.#transport, over);
        return [];
      });
      return {
        arrived: true,
        problem: refused.length > 0 ? `The mail server turned down ${listed(refused)}.` : null,
      };
    } catch (error) {
      return {
        arrived: false,
        problem: signal.aborted ? 'It was stopped.' : explainFailure(error, { secret }),
      };
    }
  }

  #stored(id: string): StoredChannel {
    return (
      this.#store.all().find((one) => one.id === id) ?? refuse('notFound', 'That channel has been removed.')
    );
  }

  #view(stored: StoredChannel): Channel {
    const { id, name, way } = stored;
    return {
      id,
      name,
      way,
      secret: channelRecipientOf(way) ? this.#vault.stateOf(vaultEntry(stored)) : 'none',
    };
  }
}
