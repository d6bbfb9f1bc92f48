import { Socket } from 'node:net';
import { createTransport } from 'nodemailer';
import type { ChannelWay } from '../../contract/channels.ts';
import { UploadFailure } from '../../runs/destinations/remote.ts';
import { verifiedTls } from '../../system/http/trust.ts';
import type { Message } from './message.ts';

function explain(error: NodeJS.ErrnoException & { command?: string }): never {
  if (error.code === 'EAUTH')
    throw new UploadFailure('It refused the username or password. Check both, then try again.');
  if (error.command === 'STARTTLS')
    throw new UploadFailure(
      'It does not offer encryption on that port, so nothing was sent. Check the port.',
    );
  throw error;
}

/** Returns the addresses that the server turned down, while it took the others. */
export async function sendEmail(
  { host, port, security, username, from, to }: Extract<ChannelWay, { kind: 'email' }>,
  password: string,
  { subject, lines }: Message,
  signal: AbortSignal,
): Promise<string[]> {
  signal.throwIfAborted();
  // Ending the socket is the only way to stop a message that is under way.
  const socket = new Socket();
  signal.addEventListener('abort', () => socket.on('connect', () => socket.destroy()).destroy(), {
    once: true,
  });
  const transport = createTransport({
    host,
    port,
    socket,
    secure: security === 'tls',
    requireTLS: security === 'starttls',
    ignoreTLS: security === 'none',
    tls: verifiedTls(),
    auth: username ? { user: username, pass: password } : undefined,
  });
  const { rejected } = await transport
    .sendMail({
      from,
      to,
      subject,
      text: [subject, '', ...lines].join('\n'),
      headers: { 'Auto-Submitted': 'auto-generated' },
    })
    .catch(explain);
  return (rejected ?? []).map(String);
}
