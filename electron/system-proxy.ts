const SCHEMES: Record<string, string> = { PROXY: 'http', HTTPS: 'https' };

/**
 * Reads the answer of `session.resolveProxy`, such as "PROXY cache.office:8080; DIRECT", and gives the first
 * way out that the engine can use: a proxy's URL, or null to go direct. SOCKS proxies are passed over.
 */
export function proxyUrlFrom(answer: string): string | null {
  for (const choice of answer.split(';')) {
    const [kind = '', address] = choice.trim().split(/\s+/);
    if (kind === 'DIRECT') break;
    if (SCHEMES[kind] && address) return `${SCHEMES[kind]}://${address}`;
  }
  return null;
}
