import { once } from 'node:events';
import { isIP } from 'node:net';
import { Readable } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import type { TLSSocket } from 'node:tls';
import { Client, type FTPContext, FTPError } from 'basic-ftp';
import {
  connectForPassiveTransfer,
  enterPassiveModeIPv6,
  parsePasvResponse,
} from 'basic-ftp/dist/transfer.js';
import { verifiedTls } from '../../system/http/trust.ts';
import { DROPPED } from './failures.ts';
import { MAY_NOT_WRITE, remoteOn } from './file-server.ts';
import { type Access, type Remote, UploadFailure } from './remote.ts';

const SILENCE_LIMIT_MS = 30_000;
const PIECE_BYTES = 64 * 1024;

const NO_TLS = 'The server does not offer TLS, so the password was not sent. Ask for FTPS to be turned on.';
const NO_DATA_TLS = 'The server will not encrypt files, so none was sent. Ask for TLS on data connections.';
const WRONG_LOGIN = 'The server refused the username or password. Check both, then try again.';
const CAUSES: Record<number, string> = {
  421: 'The server is too busy, or is shutting down. Try again in a few minutes.',
  425: 'The connection for the file could not be made. Ask for the server’s passive ports to be let through the firewall.',
  426: DROPPED,
  452: MAY_NOT_WRITE,
  530: WRONG_LOGIN,
  550: MAY_NOT_WRITE,
  552: MAY_NOT_WRITE,
  553: MAY_NOT_WRITE,
};

function explain(error: Error): never {
  const wasDropped = /FIN packet|closed connection|Premature close|disconnected before/i.test(error.message);
  const cause = error instanceof FTPError ? CAUSES[error.code] : wasDropped && DROPPED;
  throw cause ? new UploadFailure(cause) : error;
}

async function* piecesOf(bytes: Buffer, client: Client): AsyncGenerator<Buffer> {
  // basic-ftp starts before the handshake is over, and would hang up in the middle of it on an empty file.
  const socket = client.ftp.dataSocket as TLSSocket;
  if (!socket.authorized) await once(socket, 'secureConnect');
  // Node reports the handshake just before it sends its own last part of it.
  await setImmediate();
  // It sees progress only between pieces, and would take one long write for a stalled line.
  for (let start = 0; start < bytes.length; start += PIECE_BYTES)
    yield bytes.subarray(start, start + PIECE_BYTES);
}

async function signIn(client: Client, { place, secret }: Access<'ftps'>): Promise<void> {
  const { host, port } = place;
  // basic-ftp uses the same options for each data connection.
  const tls = { ...verifiedTls(place.certificate), host, servername: isIP(host) ? undefined : host };
  if (place.implicitTls) {
    await client.connectImplicitTLS(host, port, tls);
  } else {
    await client.connect(host, port);
    await client.useTLS(tls).catch((error) => {
      throw error instanceof FTPError ? new UploadFailure(NO_TLS) : error;
    });
  }
  await client.sendIgnoringError('OPTS UTF8 ON');
  await client.login(place.username, secret);
  await client.useDefaultSettings();
  // basic-ftp carries on when this is refused.
  await client.send('PROT P').catch((error) => {
    throw error instanceof FTPError ? new UploadFailure(NO_DATA_TLS) : error;
  });
}

/** A server behind NAT names an address of its own network, and a false one could name any. Only its port is used. */
async function enterPassiveMode(ftp: FTPContext) {
  const reply = await ftp.request('PASV');
  await connectForPassiveTransfer(ftp.socket.remoteAddress ?? '', parsePasvResponse(reply.message).port, ftp);
  return reply;
}

export async function open(access: Access<'ftps'>): Promise<Remote> {
  const client = new Client(SILENCE_LIMIT_MS);
  client.prepareTransfer = (ftp) => enterPassiveModeIPv6(ftp).catch(() => enterPassiveMode(ftp));
  access.signal.throwIfAborted();
  access.signal.addEventListener('abort', () => client.close(), { once: true });
  await signIn(client, access).catch(explain);
  return remoteOn({
    makeFolder: (path) => client.send(`MKD ${path}`),
    write: (path, bytes) => client.uploadFrom(Readable.from(piecesOf(bytes, client)), path).catch(explain),
    sizeOf: (path) => client.size(path).catch((error) => (error instanceof FTPError ? null : explain(error))),
    rename: (from, to) => client.rename(from, to).catch(explain),
    delete: (path) => client.remove(path),
  });
}
