import { createPrivateKey } from 'node:crypto';
import { z } from 'zod';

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
