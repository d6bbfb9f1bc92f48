import { Socket } from 'node:net';
import { hostname } from 'node:os';
import { domainToASCII } from 'node:url';
import { createTransport } from 'nodemailer';
import type { ChannelWay } from '../../contract/channels.ts';
import { UploadFailure } from '../../runs/destinations/remote.ts';
import { verifiedTls } from '../../system/http/trust.ts';
import type { Message } from './message.ts';

const USE_TEAMS =
  'Add a Microsoft Teams channel instead, or ask whoever runs your Microsoft 365 for a relay.';

/** What a mail server means by a reply. The first that fits is used. */
const REPLIES: [reply: RegExp, message: string][] = [
  [
    /^(535|550)[ -]5\.7\.(139|30)\b/,
    `Microsoft 365 no longer lets programs send email with a password, so yours may well be right. ${USE_TEAMS}`,
  ],
  [
    /^534[ -]5\.7\.9\b/,
    'Gmail wants an app password, not the account’s own. Make one in the Google account’s security settings, and enter it here.',
  ],
  [
    /^(421|45[0-4])\b/,
    'The mail server is busy or has a passing fault. Nothing needs changing: try again later.',
  ],
];

function explain(error: NodeJS.ErrnoException & { command?: string; response?: string }): never {
  const [, known] = REPLIES.find(([reply]) => reply.test(error.response ?? '')) ?? [];
  if (known) throw new UploadFailure(known);
  if (error.code === 'EAUTH')
    throw new UploadFailure('The mail server refused the username or password. Check both, then try again.');
  if (error.command === 'STARTTLS')
    throw new UploadFailure(
      'The mail server does not offer encryption on that port, so nothing was sent. Check the port.',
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
    // Left to itself, the library greets as [127.0.0.1] unless the name has a dot, and some servers refuse that.
    name: domainToASCII(hostname()) || 'muster',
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
