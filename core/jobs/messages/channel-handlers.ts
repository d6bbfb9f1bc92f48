import { hostname } from 'node:os';
import type { channelCalls } from '../../contract/channels.ts';
import type { Handlers } from '../../contract/index.ts';
import type { Channels } from './channels.ts';

export function channelHandlers(channels: Channels, closing: AbortSignal): Handlers<typeof channelCalls> {
  return {
    'channels.list': () => channels.list(),
    'channels.save': (input) => channels.save(input),
    'channels.unlock': ({ id, secret }) => channels.unlock(id, secret),
    'channels.remove': ({ id }) => channels.remove(id),
    'channels.test': async ({ id }) => {
      const lines = [
        `Muster, on the computer ${hostname()}, can send a message here when a job needs a person.`,
      ];
      const { problem } = await channels.send(id, { subject: 'Muster: a test', lines }, closing);
      return { ok: !problem, message: problem ?? 'Check that the message arrived.' };
    },
  };
}
