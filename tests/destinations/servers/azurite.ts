import { randomBytes } from 'node:crypto';
import { createRequire } from 'node:module';
import { BlobServiceClient, StorageSharedKeyCredential } from '@azure/storage-blob';
import { freePort, LOOPBACK, Workspace } from './workspace.ts';

const AZURITE = createRequire(import.meta.url).resolve('azurite/dist/src/blob/main.js');
const ACCOUNT = 'oakcare';
const CONTAINER = 'results';

export async function startAzurite() {
  const space = new Workspace();
  const port = await freePort();
  const key = randomBytes(64).toString('base64');
  const flags = ['--disableTelemetry', '--inMemoryPersistence', '--skipApiVersionCheck', '--silent'];
  await space.launch(process.execPath, [AZURITE, '--blobHost', LOOPBACK, '--blobPort', `${port}`, ...flags], {
    port,
    env: { AZURITE_ACCOUNTS: `${ACCOUNT}:${key}` },
    asSelf: true,
  });
  const placeAt = (atPort: number) =>
    ({
      kind: 'azure',
      account: ACCOUNT,
      container: CONTAINER,
      endpoint: `http://${LOOPBACK}:${atPort}/${ACCOUNT}`,
    }) as const;
  const service = new BlobServiceClient(placeAt(port).endpoint, new StorageSharedKeyCredential(ACCOUNT, key));
  const { containerClient } = await service.createContainer(CONTAINER);
  return {
    port,
    placeAt,
    secret: key,
    wrongSecret: randomBytes(64).toString('base64'),
    read: (path: string) => containerClient.getBlobClient(path).downloadToBuffer(),
    async names() {
      const names: string[] = [];
      for await (const { name } of containerClient.listBlobsFlat()) names.push(name);
      return names;
    },
    stop: () => space.remove(),
  };
}
