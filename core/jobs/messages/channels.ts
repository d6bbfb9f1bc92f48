import {
  type Channel,
  type ChannelWay,
  channelRecipientOf,
  channelSecretWord,
} from '../../contract/channels.ts';
import type { CallInput } from '../../contract/index.ts';
import { refuse } from '../../contract/result.ts';
import { listed } from '../../contract/words.ts';
import { inTime } from '../../runs/destinations/attempt.ts';
import { explainFailure } from '../../runs/destinations/failures.ts';
import type { FolderServices } from '../../store/folder-services.ts';
import { type HolderKind, SecretHolders } from '../../store/secret-holders.ts';
import type { StoredChannel } from '../../store/store.ts';
import { addressProblem } from '../../system/http/addresses.ts';
import type { Message } from './message.ts';
import { postToWebhook } from './webhook.ts';

const TIME_LIMIT_MS = 45_000;

export interface Sending {
  /** Somebody got the message, even if there is a problem too. */
  arrived: boolean;
  problem: string | null;
}

const CHANNEL: HolderKind<StoredChannel, Channel> = {
  noun: 'channel',
  nameOf: ({ name }) => name,
  entryOf: ({ id, way, inKeychain }) => ({
    owner: `channel-${id}`,
    recipient: channelRecipientOf(way) ?? '',
    inKeychain,
  }),
  needsSecret: ({ way }) => channelRecipientOf(way) !== null,
  describeSecret: ({ name, way }) => `The ${channelSecretWord(way)} of the channel “${name}”.`,
  viewOf: ({ id, name, way }, secret) => ({ id, name, way, secret }),
};

function checkedSecret(way: ChannelWay, secret: string): string {
  if (way.kind === 'email') return secret;
  const problem = addressProblem(secret.trim());
  return problem ? refuse('invalid', problem) : secret.trim();
}

/** The mail servers and webhooks that jobs send their messages to. */
export class Channels extends SecretHolders<StoredChannel, Channel> {
  readonly #services: FolderServices;

  constructor(services: FolderServices) {
    super(services.store.channels, services.vault, CHANNEL);
    this.#services = services;
  }

  async save({
    id,
    name,
    way,
    secret: given,
    remember = true,
  }: CallInput<'channels.save'>): Promise<Channel> {
    const before = id === undefined ? undefined : this.stored(id);
    const recipient = channelRecipientOf(way);
    const secret = given && recipient ? checkedSecret(way, given) : undefined;
    this.refuseTakenName(name, id);
    if (way.kind === 'email' && way.security === 'none' && recipient && addressProblem(`http://${way.host}`))
      refuse(
        'invalid',
        'A password could be read on its way. Choose STARTTLS or TLS, or leave the username empty.',
      );
    if (recipient && !secret && recipient !== (before && channelRecipientOf(before.way)))
      refuse('needsSecret', `Give the ${channelSecretWord(way)}.`);
    return this.keep(before, { name, way }, { secret, remember });
  }

  unlock(id: string, secret: string): void {
    const stored = this.stored(id);
    this.vault.lend(CHANNEL.entryOf(stored), checkedSecret(stored.way, secret));
  }

  async send(id: string, message: Message, signal: AbortSignal): Promise<Sending> {
    const stored = this.stored(id);
    const { way } = stored;
    const { transport, clock } = this.#services;
    const secret = channelRecipientOf(way) ? await this.secretOf(stored) : '';
    const missing = `Muster does not have the channel’s ${channelSecretWord(way)}. Enter it again in Connections.`;
    if (secret === null) return { arrived: false, problem: missing };
    try {
      const refused = await inTime(TIME_LIMIT_MS, clock, signal, async (over) => {
        if (way.kind === 'email') return (await import('./email.ts')).sendEmail(way, secret, message, over);
        await postToWebhook(way.kind, secret, message, transport, over);
        return [];
      });
      const problem = refused.length > 0 ? `The mail server turned down ${listed(refused)}.` : null;
      return { arrived: true, problem };
    } catch (error) {
      const problem = signal.aborted ? 'Sending was stopped.' : explainFailure(error, { secret });
      return { arrived: false, problem };
    }
  }
}
