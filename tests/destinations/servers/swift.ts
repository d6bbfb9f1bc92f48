import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { CreateBucketCommand, GetObjectCommand, ListObjectsV2Command, S3Client } from '@aws-sdk/client-s3';
import { PYTHON } from './programs.ts';
import { freePort, LOOPBACK, Workspace } from './workspace.ts';

const LOGIN = { bucket: 'results', region: 'eu-west-2', accessKeyId: 'oak:office' };

/** OpenStack Swift's S3 API, which checks each request's signature. */
export async function startSwift() {
  const space = new Workspace();
  const port = await freePort();
  const secret = randomBytes(20).toString('hex');
  const script = space.write('serve.py', readFileSync(new URL('swift.py', import.meta.url), 'utf8'));
  await space.launch(PYTHON, ['-B', script, `${port}`, LOGIN.accessKeyId, secret], { port });

  const placeAt = (atPort: number) =>
    ({ kind: 's3', ...LOGIN, endpoint: `http://${LOOPBACK}:${atPort}` }) as const;
  const { bucket: Bucket, region, accessKeyId, endpoint } = placeAt(port);
  const client = new S3Client({
    endpoint,
    region,
    forcePathStyle: true,
    requestChecksumCalculation: 'WHEN_REQUIRED',
    credentials: { accessKeyId, secretAccessKey: secret },
  });
  await client.send(new CreateBucketCommand({ Bucket })).catch(async (error) => {
    await space.remove();
    throw new Error(`Swift did not make a bucket:\n${space.log}`, { cause: error });
  });
  return {
    port,
    placeAt,
    secret,
    wrongSecret: randomBytes(20).toString('hex'),
    async read(Key: string) {
      const { Body } = await client.send(new GetObjectCommand({ Bucket, Key }));
      return Buffer.from((await Body?.transformToByteArray()) ?? []);
    },
    async names() {
      const { Contents = [] } = await client.send(new ListObjectsV2Command({ Bucket }));
      return Contents.map(({ Key }) => Key as string);
    },
    stop: () => space.remove(),
  };
}
