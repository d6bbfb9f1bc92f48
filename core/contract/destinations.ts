import { z } from 'zod';
import { byId, call } from './call.ts';

export const MAX_KEY_FILE_BYTES = 64 * 1024;

const filled = z.string().trim().min(1, 'Fill this in.');
const port = z.int().min(1).max(65_535);
/** For a service that stands in for the vendor's own. It must be https, except on this computer. */
const endpoint = z.string().trim().optional();

/** Where result files can be sent. The comment on each kind says what its secret is. */
export const destinationPlaceSchema = z.discriminatedUnion('kind', [
  /** None. The path comes from `places.choose`. Unless it `isShared`, only this computer's user can read result files. */
  z.object({ kind: z.literal('folder'), path: filled, isShared: z.boolean().optional() }),
  /** The secret access key. */
  z.object({ kind: z.literal('s3'), bucket: filled, region: filled, accessKeyId: filled, endpoint }),
  /** The text of a service account's JSON key file. */
  z.object({ kind: z.literal('gcs'), bucket: filled, endpoint }),
  /** The account key. */
  z.object({ kind: z.literal('azure'), account: filled, container: filled, endpoint }),
  /** A password, or the text of a private key. */
  z.object({
    kind: z.literal('sftp'),
    host: filled,
    port,
    username: filled,
    signIn: z.enum(['password', 'privateKey']),
  }),
  /** A password. `certificate` is a PEM authority to trust as well as the system's. */
  z.object({
    kind: z.literal('ftps'),
    host: filled,
    port,
    username: filled,
    implicitTls: z.boolean(),
    certificate: z.string().optional(),
  }),
]);
export type DestinationPlace = z.infer<typeof destinationPlaceSchema>;

export type DestinationKind = DestinationPlace['kind'];

/** The server and user that a secret belongs to. When this changes, the secret must be given again. */
export function secretRecipientOf(place: DestinationPlace): string {
  switch (place.kind) {
    case 'folder':
      return place.kind;
    case 's3':
      return JSON.stringify([place.kind, place.endpoint ?? '', place.accessKeyId]);
    case 'gcs':
      return JSON.stringify([place.kind, place.endpoint ?? '']);
    case 'azure':
      return JSON.stringify([place.kind, place.endpoint ?? '', place.account]);
    case 'sftp':
      return JSON.stringify([place.kind, place.host, place.port, place.username, place.signIn]);
    case 'ftps':
      // Whoever holds the extra authority can pass for the server.
      return JSON.stringify([place.kind, place.host, place.port, place.username, place.certificate ?? '']);
  }
}

/** What a kind's secret is called, in the middle of a sentence. */
export function secretWordOf(place: { kind: DestinationKind; signIn?: string }): string {
  if (place.kind === 'sftp' && place.signIn === 'privateKey') return 'private key';
  const words: Partial<Record<DestinationKind, string>> = {
    s3: 'secret access key',
    gcs: 'service account key',
    azure: 'account key',
  };
  return words[place.kind] ?? 'password';
}

export interface Destination {
  id: string;
  name: string;
  place: DestinationPlace;
  secret: 'none' | 'keychain' | 'untilClose' | 'missing';
  /** For SFTP: the fingerprint that was confirmed. Nothing is sent until there is one. */
  hostKey: string | null;
}

export interface DestinationTest {
  ok: boolean;
  message: string;
  /** An SFTP server's fingerprint, when it is not the confirmed one. No secret was sent to it. */
  unconfirmedHostKey: string | null;
}

/**
 * A result file's place. `path` is under the destination, with / between folders, and may hold
 * {date}, {time}, {run} and {file}.
 */
export const deliveryTargetSchema = z.object({ destinationId: z.string(), path: filled });
export type DeliveryTarget = z.infer<typeof deliveryTargetSchema>;

export const destinationCalls = {
  'destinations.list': call(z.object({})).returns<Destination[]>(),
  /** Adds a destination or, with `id`, changes one. Leaving `secret` out keeps the stored one, unless the server or user changed. */
  'destinations.save': call(
    z.object({
      id: z.string().optional(),
      name: filled.max(200),
      place: destinationPlaceSchema,
      secret: z.string().min(1).max(MAX_KEY_FILE_BYTES).optional(),
      /** For a private key that is locked with one. */
      passphrase: z.string().min(1).optional(),
      remember: z.boolean().default(true),
    }),
  ).returns<Destination>(),
  /** Gives a destination a secret for this process only. */
  'destinations.unlock': call(
    byId.extend({ secret: z.string().min(1), passphrase: z.string().optional() }),
  ).returns<null>(),
  'destinations.remove': call(byId).returns<null>(),
  /** Writes a small file there and, if it is allowed to, deletes it again. */
  'destinations.test': call(byId).returns<DestinationTest>(),
  /** Pins the fingerprint that a test showed and the person confirmed. */
  'destinations.confirmHostKey': call(byId.extend({ hostKey: filled })).returns<Destination>(),
};
