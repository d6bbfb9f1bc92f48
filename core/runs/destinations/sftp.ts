import { createHash } from 'node:crypto';
import { promisify } from 'node:util';
import ssh2, { type Client, type SFTPWrapper } from 'ssh2';
import { DROPPED } from './failures.ts';
import { type FileServer, MAY_NOT_WRITE, remoteOn } from './file-server.ts';
import { type Access, type Remote, UnconfirmedHostKey, UploadFailure } from './remote.ts';

const NEW_KEY =
  'The server’s host key has not been confirmed, so nothing was sent. Test the destination in Connections to confirm it.';
const CHANGED_KEY =
  'The server’s host key has changed, so nothing was sent. Another computer may be posing as the server. Ask whoever runs the server, then test the destination in Connections.';

/** As OpenSSH prints it. */
function fingerprintOf(key: Buffer): string {
  return `SHA256:${createHash('sha256').update(key).digest('base64').replace(/=+$/, '')}`;
}

export function privateKeyProblem(text: string, passphrase: string | undefined): string | null {
  const parsed = ssh2.utils.parseKey(text, passphrase);
  if (!(parsed instanceof Error))
    return parsed?.isPrivateKey() ? null : 'That is a public key. Choose the private one, without .pub.';
  if (!/passphrase/i.test(parsed.message))
    return 'Muster cannot read that as a private key. Choose one in OpenSSH’s format.';
  return passphrase
    ? 'That passphrase does not unlock the key.'
    : 'That key is locked. Enter its passphrase.';
}

export async function open(access: Access<'sftp'>): Promise<Remote> {
  const client = new ssh2.Client();
  access.signal.throwIfAborted();
  access.signal.addEventListener('abort', () => client.end().destroy(), { once: true });
  // ssh2 never answers a request that is made after the connection has gone.
  const dropped = new Promise<never>((_resolve, reject) => {
    client.on('close', () => reject(new UploadFailure(DROPPED)));
  });
  dropped.catch(() => {});
  await Promise.race([signIn(client, access), dropped]);
  const sftp = await Promise.race([promisify(client.sftp).call(client), dropped]);
  return remoteOn(stepsOf(sftp, dropped));
}

function signIn(client: Client, { place, secret, passphrase, hostKey }: Access<'sftp'>): Promise<void> {
  const usesKey = place.signIn === 'privateKey';
  return new Promise((resolve, reject) => {
    // Each step waits for the one before, so holding back small packets only slows it.
    client.on('connect', () => client.setNoDelay(true));
    client.on('ready', resolve);
    client.on('error', (error) => {
      const refused = `The server refused the username or ${usesKey ? 'private key' : 'password'}. Check both, then try again.`;
      reject(error.level === 'client-authentication' ? new UploadFailure(refused) : error);
    });
    // Some servers take a password only as the answer to a prompt.
    client.on('keyboard-interactive', (_name, _instructions, _language, prompts, answer) =>
      answer(prompts.map(({ echo }) => (echo ? '' : secret))),
    );
    client.connect({
      host: place.host,
      port: place.port,
      username: place.username,
      ...(usesKey ? { privateKey: secret, passphrase } : { password: secret, tryKeyboard: true }),
      // This comes before signing in, so a server that fails it is sent no secret.
      hostVerifier(key: Buffer) {
        const shown = fingerprintOf(key);
        if (shown !== hostKey) reject(new UnconfirmedHostKey(hostKey ? CHANGED_KEY : NEW_KEY, shown));
        return shown === hostKey;
      },
    });
  });
}

/** The server's own refusals are numbered. */
function explain({ code }: { code?: unknown }): never {
  throw new UploadFailure(typeof code === 'number' ? MAY_NOT_WRITE : DROPPED);
}

function stepsOf(sftp: SFTPWrapper, dropped: Promise<never>): FileServer {
  const step = <T>(start: (done: (error: unknown, value?: T) => void) => void) =>
    Promise.race([promisify(start)().catch(explain), dropped]);
  // A broken channel also fails the step that is under way, which is where it is reported.
  sftp.on('error', () => {});
  return {
    makeFolder: (path) => step((done) => sftp.mkdir(path, done)),
    write: (path, bytes) => step((done) => sftp.writeFile(path, bytes, done)),
    sizeOf: (path) =>
      step<ssh2.Stats>((done) => sftp.stat(path, done)).then(
        (found) => (found?.isFile() ? found.size : null),
        () => null,
      ),
    // Only OpenSSH's extension replaces a file in one step.
    rename: (from, to) =>
      step((done) => sftp.ext_openssh_rename(from, to, done)).catch(() =>
        step((done) => sftp.rename(from, to, done)),
      ),
    delete: (path) => step((done) => sftp.unlink(path, done)),
  };
}
