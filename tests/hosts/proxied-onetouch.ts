import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { type AddressInfo, connect, type Server } from 'node:net';
import { join } from 'node:path';
import { type Duplex, pipeline } from 'node:stream';
import { createServer as createTlsServer } from 'node:tls';
import { onTestFinished } from 'vitest';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import { systemClock } from '../../core/system/clock.ts';
import { scratchFolder } from '../support/scratch-folder.ts';

/** No such name exists, so only the proxy can reach it. */
const HOST = 'onetouch.invalid';

/** Makes an authority in the folder, and has it sign a certificate for the server. */
export function makeCertificates(folder: string) {
  const request = 'req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -days 2';
  const make = (name: string, more: string) =>
    execFileSync('openssl', `${request} -keyout ${name}.key -out ${name}.pem ${more}`.split(' '), {
      cwd: folder,
      stdio: 'ignore',
    });
  make('authority', `-subj /CN=Authority-${crypto.randomUUID()}`);
  make(
    'server',
    `-subj /CN=${HOST} -addext subjectAltName=DNS:${HOST} -CA authority.pem -CAkey authority.key`,
  );
  return {
    authorityFile: join(folder, 'authority.pem'),
    key: readFileSync(join(folder, 'server.key')),
    cert: readFileSync(join(folder, 'server.pem')),
  };
}

async function listen(server: Server): Promise<number> {
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());
  return (server.address() as AddressInfo).port;
}

function relay(socket: Duplex, port: number): void {
  pipeline(socket, connect(port, '127.0.0.1'), socket, () => {});
}

/** The practice OneTouch over https, behind a proxy that connects to nothing else. */
export async function startProxiedOneTouch({ key, cert }: { key: Buffer; cert: Buffer }) {
  const practice = await startPracticeOneTouch({
    database: join(scratchFolder(), 'carers.sqlite'),
    clock: systemClock,
  });
  onTestFinished(() => practice.close());
  const { port, pathname } = new URL(practice.baseUrl);
  const seen = { tunnels: new Set<string | undefined>() };

  const securePort = await listen(
    createTlsServer({ key, cert }, (socket) => {
      relay(socket, Number(port));
    }),
  );
  const proxy = createServer().on('connect', (request, socket) => {
    seen.tunnels.add(request.url);
    socket.write('HTTP/1.1 200 Connection established\r\n\r\n');
    relay(socket, securePort);
  });
  return { baseUrl: `https://${HOST}${pathname}`, proxy: `127.0.0.1:${await listen(proxy)}`, seen };
}
