import { z } from 'zod';
import { byId, call } from './call.ts';

const NOT_AN_ADDRESS = 'Give an email address, such as office@example.org.';

/** How a job's messages travel. */
export const channelWaySchema = z.discriminatedUnion('kind', [
  /** An email channel's secret is its password, which is needed only with a `username`. */
  z.object({
    kind: z.literal('email'),
    host: z
      .string()
      .trim()
      .regex(/^[\w:][\w.:-]*$/, 'Give the server’s name alone, such as smtp.example.org.'),
    port: z.int('Give the port.').min(1).max(65_535),
    /** `none` is for an office's own relay, which takes no password. */
    security: z.enum(['starttls', 'tls', 'none']),
    username: z.string().trim(),
    from: z.email(NOT_AN_ADDRESS),
    to: z.array(z.email(NOT_AN_ADDRESS)).min(1, NOT_AN_ADDRESS).max(20),
  }),
  /** The secret of a Teams or Slack channel is its webhook's address. */
  z.object({ kind: z.literal('teams') }),
  z.object({ kind: z.literal('slack') }),
]);
export type ChannelWay = z.infer<typeof channelWaySchema>;

/** Whom a secret is for, or null if there is none. When this changes, the secret must be given again. */
export function channelRecipientOf(way: ChannelWay): string | null {
  if (way.kind !== 'email') return way.kind;
  return way.username ? JSON.stringify([way.host, way.port, way.username]) : null;
}

export function channelSecretWord({ kind }: Pick<ChannelWay, 'kind'>): string {
  return kind === 'email' ? 'password' : 'webhook address';
}

/** Somewhere that a job can tell people how it is going. */
export interface Channel {
  id: string;
  name: string;
  way: ChannelWay;
  secret: 'none' | 'keychain' | 'untilClose' | 'missing';
}

const secret = z.string().min(1).max(4000);

export const channelCalls = {
  'channels.list': call(z.object({})).returns<Channel[]>(),
  /** Adds a channel or, with `id`, changes one. Leaving `secret` out keeps the stored one, unless the server or user changed. */
  'channels.save': call(
    z.object({
      id: z.string().optional(),
      name: z.string().trim().min(1).max(200),
      way: channelWaySchema,
      secret: secret.optional(),
      remember: z.boolean().default(true),
    }),
  ).returns<Channel>(),
  /** Gives a channel a secret for this process only. */
  'channels.unlock': call(byId.extend({ secret })).returns<null>(),
  /** Jobs that used the channel carry on without it. */
  'channels.remove': call(byId).returns<null>(),
  /** Sends a short message. */
  'channels.test': call(byId).returns<{ ok: boolean; message: string }>(),
};
