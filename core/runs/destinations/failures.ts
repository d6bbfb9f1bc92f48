import { redact } from '../../system/http/redaction.ts';
import { type Credentials, UploadFailure } from './remote.ts';

const MAX_QUOTED_LENGTH = 300;

export const DROPPED = 'The connection was dropped. Check the network, then try again.';
export const TIMED_OUT = 'The server did not answer in time. Check the network, then try again.';

const NETWORK_CAUSES: [clue: RegExp, message: string][] = [
  [/ECONNREFUSED/, 'Nothing is answering at that address. Check the address and the port.'],
  [/ENOTFOUND|EAI_AGAIN/, 'The address could not be found. Check the spelling and the network.'],
  [/ENETUNREACH|EHOSTUNREACH/, 'This computer cannot reach the server. Check the network, then try again.'],
  [/CERT_HAS_EXPIRED/, 'The server’s certificate has expired, so nothing was sent. Ask for a new one.'],
  [
    /CERT_ALTNAME_INVALID/,
    'The server’s certificate is for another name, so nothing was sent. Use the name that is on the certificate.',
  ],
  [
    /SELF_SIGNED_CERT|UNABLE_TO_(VERIFY|GET_ISSUER)|CERT_(UNTRUSTED|NOT_YET_VALID|SIGNATURE_FAILURE)/,
    'This computer does not trust the server’s certificate, so nothing was sent. Ask whoever runs the server for the certificate of its authority.',
  ],
  [
    /WRONG_VERSION_NUMBER|wrong version number/,
    'The server does not use TLS on that port. Check the port and its settings.',
  ],
  [/ECONNRESET|ECONNABORTED|EPIPE|socket hang up/, DROPPED],
  [/ETIMEDOUT|^Timeout|Timed out/, TIMED_OUT],
];

/** Whatever an attempt threw, as sentences for a person, with no secret in them. */
export function explainFailure(error: unknown, { secret, passphrase }: Credentials): string {
  if (error instanceof UploadFailure) return error.message;
  const { code = '', message = String(error) } = error as NodeJS.ErrnoException;
  const known = NETWORK_CAUSES.find(([clue]) => clue.test(code) || clue.test(message));
  if (known) return known[1];
  const hidden = redact(message, [secret, passphrase ?? ''].filter(Boolean));
  const quoted = hidden.replace(/\s+/g, ' ').trim().slice(0, MAX_QUOTED_LENGTH);
  return `The reason given was “${quoted || code}”. Check the settings, then try again.`;
}
