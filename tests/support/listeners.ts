import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';
import { SMTPServer } from 'smtp-server';

export const MAIL_PASSWORD = 'made-up mail password';

/** A wrong password that looks like a reply, such as "454 4.7.0 Try later", is answered with that reply. */
function refusalOf(password = ''): Error {
  const [, code, text = `Not ${password}`] = /^(\d{3}) (.*)/.exec(password) ?? [];
  return Object.assign(new Error(text), code && { responseCode: Number(code) });
}

/** A real SMTP server on loopback, which takes mail from one user for anybody but nobody@. It offers no TLS. */
export async function startMailServer() {
  const mails: { to: string[]; text: string; greeting: string }[] = [];
  const server = new SMTPServer({
    allowInsecureAuth: true,
    disabledCommands: ['STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 50,
    onAuth: ({ password }, _session, done) =>
      password === MAIL_PASSWORD ? done(null, { user: 'office' }) : done(refusalOf(password)),
    onRcptTo: ({ address }, _session, done) =>
      done(address.startsWith('nobody@') ? new Error('Unknown') : undefined),
    async onData(stream, { envelope, hostNameAppearsAs }, done) {
      // Quoted-printable, which is the same as a URL's encoding but for its sign.
      const raw = (await text(stream)).replaceAll('=\r\n', '').replaceAll('%', '%25');
      mails.push({
        greeting: hostNameAppearsAs,
        to: envelope.rcptTo.map(({ address }) => address),
        text: decodeURIComponent(raw.replace(/=([\dA-F]{2})/g, '%$1')).replaceAll('_', ' '),
      });
      done();
    },
  });
  server.on('error', () => {});
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.server.address() as AddressInfo;
  const way = {
    kind: 'email' as const,
    host: '127.0.0.1',
    port,
    security: 'none' as const,
    username: 'office',
    from: 'muster@example.org',
    to: ['cover@example.org'],
  };
  return { mails, way, close: () => new Promise<void>((closed) => server.close(closed)) };
}
