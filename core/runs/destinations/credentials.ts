import { createPrivateKey } from 'node:crypto';
import { z } from 'zod';
import type { DestinationPlace } from '../../contract/destinations.ts';
import { refuse } from '../../contract/result.ts';
import type { Credentials } from './remote.ts';

const keyFileSchema = z.object({
  // Google's other kinds of credential can name any address to fetch, or a command to run.
  type: z.literal('service_account'),
  project_id: z.string().min(1),
  client_email: z.string().min(1),
  private_key: z.string(),
});

/** Only these fields of a key file are kept or used. Null if it is not a plain service account's. */
export function readServiceAccountKey(text: string): z.infer<typeof keyFileSchema> | null {
  try {
    const key = keyFileSchema.parse(JSON.parse(text));
    createPrivateKey(key.private_key);
    return key;
  } catch {
    return null;
  }
}

/** What to keep of a secret that was given. Refuses one that could never work, without quoting it. */
export async function checkedCredentials(
  place: DestinationPlace,
  { secret, passphrase }: Credentials,
): Promise<Credentials | null> {
  if (place.kind === 'folder') return null;
  if (place.kind === 'gcs') {
    const key =
      readServiceAccountKey(secret) ??
      refuse(
        'invalid',
        'That is not a service account’s key file. In Google Cloud, make a JSON key for the service account.',
      );
    return { secret: JSON.stringify(key) };
  }
  if (place.kind === 'sftp' && place.signIn === 'privateKey') {
    const problem = (await import('./sftp.ts')).privateKeyProblem(secret, passphrase);
    return problem ? refuse('invalid', problem) : { secret, passphrase };
  }
  if (place.kind === 'azure' && !/^[a-z0-9+/]+={0,2}$/i.test(secret.trim()))
    refuse('invalid', 'That is not an account key. Copy the key alone, not the connection string.');
  // A key that is pasted often brings a space with it. A password may really have one.
  if (place.kind === 's3' || place.kind === 'azure') return { secret: secret.trim() };
  if (/[\r\n\0]/.test(secret)) refuse('invalid', 'A password cannot hold a line break.');
  return { secret };
}
