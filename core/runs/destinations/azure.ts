import { createHash } from 'node:crypto';
import { BlobServiceClient, type RestError, StorageSharedKeyCredential } from '@azure/storage-blob';
import { type Access, contentTypeOf, InTheWay, type Remote } from './remote.ts';
import { agentFor, webFailure } from './web-agent.ts';

const CAUSES: Record<string, string> = {
  AuthenticationFailed:
    'Azure refused the account key. Check the account’s name and this computer’s clock, and give the key again.',
  AuthorizationFailure:
    'Azure refused the account key, or does not allow this network. Give the key again, and check the account’s firewall.',
  KeyBasedAuthenticationNotPermitted:
    'The storage account does not allow account keys. Ask for “Allow storage account key access” to be turned on.',
  ContainerNotFound: 'There is no container of that name. Check its spelling.',
};

function explain(error: RestError): never {
  if (error.code === 'BlobAlreadyExists') throw new InTheWay();
  throw webFailure(CAUSES[error.code ?? ''], error.statusCode) ?? error;
}

export async function open(access: Access<'azure'>): Promise<Remote> {
  const { place, secret, signal: abortSignal } = access;
  const endpoint = place.endpoint ?? `https://${place.account}.blob.core.windows.net`;
  // The SDK hands `agent` and `redirectOptions` on to its pipeline, though its own types leave them out.
  const options = {
    agent: await agentFor(endpoint, access),
    redirectOptions: { maxRetries: 0 },
    retryOptions: { maxTries: 1 },
  };
  const credential = new StorageSharedKeyCredential(place.account, secret);
  const container = new BlobServiceClient(endpoint, credential, options).getContainerClient(place.container);
  return {
    // A blob sent in one request exists only once all of it has arrived, so it needs no temporary name.
    async put(path, bytes, mustBeNew) {
      const blobHTTPHeaders = {
        blobContentType: contentTypeOf(path),
        blobContentMD5: createHash('md5').update(bytes).digest(),
      };
      const blob = container.getBlockBlobClient(path);
      const conditions = mustBeNew ? { ifNoneMatch: '*' } : {};
      await blob.upload(bytes, bytes.length, { blobHTTPHeaders, conditions, abortSignal }).catch(explain);
    },
    delete: (path) => container.deleteBlob(path, { abortSignal }),
  };
}
