import { createHash } from 'node:crypto';
import { Storage } from '@google-cloud/storage';
import { DefaultTransporter, JWT } from 'google-auth-library';
import { readServiceAccountKey } from './credentials.ts';
import { type Access, contentTypeOf, type Remote, UploadFailure } from './remote.ts';
import { agentFor, webFailure } from './web-agent.ts';

const GOOGLE_STORAGE = 'https://storage.googleapis.com';
/** Where the library asks for a token, whatever it is told. It signs its request for this address. */
const GOOGLE_TOKENS = 'https://www.googleapis.com/oauth2/v4/token';
const SCOPE = 'https://www.googleapis.com/auth/devstorage.read_write';

const WRONG_KEY =
  'Google refused the service account key, which may have been deleted. Check this computer’s clock, or choose a new key file.';
const CAUSES: Record<number, string> = {
  401: WRONG_KEY,
  403: 'The service account may not write there. Ask for the Storage Object User role on the bucket.',
  404: 'There is no bucket of that name. Check its spelling.',
};

function explain(error: Error & { status?: number; code?: unknown }): never {
  const status = error.status ?? Number(error.code);
  const cause = error.message.includes('invalid_grant') ? WRONG_KEY : CAUSES[status];
  throw webFailure(cause, status) ?? error;
}

/** Carries every request of the libraries', so that none goes anywhere but to the destination. */
function transporterFor(access: Access<'gcs'>, endpoint: string): DefaultTransporter {
  const tokens = access.place.endpoint ? `${endpoint}/token` : GOOGLE_TOKENS;
  const transporter = new DefaultTransporter();
  const request = transporter.request.bind(transporter);
  transporter.request = async (options) => {
    const url = String(options.url) === GOOGLE_TOKENS ? tokens : String(options.url);
    if (url !== tokens && new URL(url).origin !== new URL(endpoint).origin)
      throw new UploadFailure(
        'The server asked for the file to go to another address. Check the destination’s address.',
      );
    const agent = await agentFor(url, access);
    return request({ ...options, url, agent, maxRedirects: 0, retry: false, retryConfig: undefined });
  };
  return transporter;
}

export async function open(access: Access<'gcs'>): Promise<Remote> {
  const { place, secret } = access;
  const key = readServiceAccountKey(secret);
  if (!key) throw new UploadFailure('The service account key cannot be read. Choose the key file again.');
  const apiEndpoint = place.endpoint ?? GOOGLE_STORAGE;
  const authClient = new JWT({
    email: key.client_email,
    key: key.private_key,
    scopes: [SCOPE],
    transporter: transporterFor(access, apiEndpoint),
  });
  const storage = new Storage({
    apiEndpoint,
    authClient,
    // Without it, the library asks gcloud and the metadata server.
    projectId: key.project_id,
    // An upload outside this domain would skip the sign-in, and the transporter with it.
    universeDomain: place.endpoint && new URL(place.endpoint).hostname,
    retryOptions: { autoRetry: false, retryableErrorFn: () => false },
  });
  return {
    // An object exists only once all of it has arrived and matches its checksum, so it needs no temporary name.
    async put(path, bytes, mustBeNew) {
      const metadata = {
        contentType: contentTypeOf(path),
        md5Hash: createHash('md5').update(bytes).digest('base64'),
      };
      // Only a resumable upload goes through the transporter. The client's other calls cannot be given an agent.
      const file = storage.bucket(place.bucket).file(path);
      const preconditionOpts = mustBeNew ? { ifGenerationMatch: 0 } : {};
      await file
        .save(bytes, { resumable: true, validation: false, metadata, preconditionOpts })
        .catch(explain);
    },
    async delete(path) {
      const url = `${apiEndpoint}/storage/v1/b/${place.bucket}/o/${encodeURIComponent(path)}`;
      await authClient.request({ method: 'DELETE', url });
    },
  };
}
