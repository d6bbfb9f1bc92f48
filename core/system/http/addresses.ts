import { isIPv4 } from 'node:net';

function isLoopback({ hostname }: URL): boolean {
  return (
    hostname === 'localhost' || hostname === '[::1]' || (isIPv4(hostname) && hostname.startsWith('127.'))
  );
}

/** Why credentials may not be sent to this address, or null if they may. */
export function addressProblem(address: string): string | null {
  if (!URL.canParse(address)) return 'The address is not a web address. It should start with https://.';
  const url = new URL(address);
  if (url.username || url.password) return 'Take the username and password out of the address.';
  if (url.protocol === 'https:' || (url.protocol === 'http:' && isLoopback(url))) return null;
  return 'The address must start with https://, so that the login cannot be read on its way.';
}

/** As `addressProblem`, for an address that paths are added to. */
export function baseAddressProblem(address: string): string | null {
  return addressProblem(address) ?? (/[?#]/.test(address) ? 'The address must end before any ? or #.' : null);
}
