import { createHash } from 'node:crypto';
import { S3, type S3ClientConfig, type S3ServiceException } from '@aws-sdk/client-s3';
import { type Access, contentTypeOf, InTheWay, type Remote } from './remote.ts';
import { agentFor, webFailure } from './web-agent.ts';

/** The SDK looks up any setting that it is not given in the environment and in ~/.aws. */
const NOTHING_LOOKED_UP = {
  authSchemePreference: ['sigv4'],
  defaultsMode: 'standard',
  defaultUserAgentProvider: async () => [],
  disableS3ExpressSessionAuth: true,
  maxAttempts: 1,
  // Many services that stand in for S3 know only Content-MD5.
  requestChecksumCalculation: 'WHEN_REQUIRED',
  responseChecksumValidation: 'WHEN_REQUIRED',
  retryMode: 'standard',
  sigv4aSigningRegionSet: [],
  useArnRegion: false,
  useDualstackEndpoint: false,
  useFipsEndpoint: false,
  userAgentAppId: 'muster',
} satisfies S3ClientConfig;

const WRONG_KEY = 'S3 refused the access key. Check the access key ID, and give the secret access key again.';
const WRONG_REGION = 'The bucket is in another region. Correct the region.';
const CAUSES: Record<string, string> = {
  SignatureDoesNotMatch: WRONG_KEY,
  InvalidAccessKeyId: WRONG_KEY,
  AccessDenied: 'The access key may not write there. Ask for the s3:PutObject permission on the bucket.',
  NoSuchBucket: 'There is no bucket of that name. Check its spelling.',
  PermanentRedirect: WRONG_REGION,
  AuthorizationHeaderMalformed: WRONG_REGION,
  RequestTimeTooSkewed: 'This computer’s clock is wrong. Correct it, then try again.',
};

function explain(error: S3ServiceException): never {
  throw webFailure(CAUSES[error.name], error.$metadata?.httpStatusCode) ?? error;
}

export async function open(access: Access<'s3'>): Promise<Remote> {
  const { place, secret, signal: abortSignal } = access;
  const endpoint = place.endpoint ?? `https://s3.${place.region}.amazonaws.com`;
  const agent = await agentFor(endpoint, access);
  const client = new S3({
    ...NOTHING_LOOKED_UP,
    endpoint,
    region: place.region,
    forcePathStyle: place.endpoint !== undefined,
    credentials: { accessKeyId: place.accessKeyId, secretAccessKey: secret },
    requestHandler: { httpAgent: agent, httpsAgent: agent },
  });
  const objectAt = (path: string) => ({ Bucket: place.bucket, Key: path });
  const statusOf = (path: string) =>
    client.headObject(objectAt(path), { abortSignal }).then(
      (found) => found.$metadata.httpStatusCode,
      (error: S3ServiceException) => error.$metadata?.httpStatusCode,
    );
  return {
    // An object exists only once all of it has arrived, so it needs no temporary name.
    async put(path, bytes, mustBeNew) {
      // Not every service takes IfNoneMatch, so it is sent only if the access key may not look for the file.
      const status = mustBeNew ? await statusOf(path) : 404;
      if (status === 200) throw new InTheWay();
      const object = {
        ...objectAt(path),
        Body: bytes,
        IfNoneMatch: status === 404 ? undefined : '*',
        ContentType: contentTypeOf(path),
        ContentMD5: createHash('md5').update(bytes).digest('base64'),
      };
      await client.putObject(object, { abortSignal }).catch(explain);
    },
    delete: (path) => client.deleteObject(objectAt(path), { abortSignal }),
  };
}
