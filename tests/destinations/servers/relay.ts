import { once } from 'node:events';
import { type AddressInfo, connect, createServer, type Socket } from 'node:net';
import { LOOPBACK } from './workspace.ts';

export interface RelayOptions {
  /** Cuts each connection once the client has sent this much. */
  dropAfterBytes?: number;
  /** The port to listen on, if it matters. */
  port?: number;
  targetHost?: string;
}

/** Passes TCP from one loopback port to another. */
export async function startRelay(targetPort: number, options: RelayOptions = {}) {
  const { dropAfterBytes = Number.POSITIVE_INFINITY, port = 0, targetHost = LOOPBACK } = options;
  const sockets = new Set<Socket>();
  let drops = 0;
  const server = createServer((client) => {
    const target = connect(targetPort, targetHost);
    const cut = () => {
      client.destroy();
      target.destroy();
    };
    for (const socket of [client, target]) sockets.add(socket.on('error', cut));
    client.pipe(target).pipe(client);
    client.on('data', () => {
      if (client.bytesRead < dropAfterBytes) return;
      drops++;
      cut();
    });
  }).listen(port, LOOPBACK);
  await once(server, 'listening');
  return {
    port: (server.address() as AddressInfo).port,
    drops: () => drops,
    async stop() {
      for (const socket of sockets) socket.destroy();
      await once(server.close(), 'close');
    },
  };
}
