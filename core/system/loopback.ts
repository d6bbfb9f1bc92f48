import { once } from 'node:events';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { getRequestListener } from '@hono/node-server';
import { refuse } from '../contract/result.ts';

export interface LoopbackServer {
  origin: string;
  close(): Promise<void>;
}

/** Serves a Hono app to this computer alone. Port 0 is any free one. */
export async function listenOnLoopback(
  app: { fetch: Parameters<typeof getRequestListener>[0] },
  port = 0,
): Promise<LoopbackServer> {
  const server = createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false })).listen(
    port,
    '127.0.0.1',
  );
  await once(server, 'listening').catch((error: NodeJS.ErrnoException) =>
    refuse('busy', `Port ${port} cannot be used (${error.code}). Choose another.`),
  );
  return {
    origin: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    async close() {
      if (!server.listening) return;
      const closed = once(server.close(), 'close');
      server.closeAllConnections();
      await closed;
    },
  };
}
