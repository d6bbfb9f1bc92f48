import tls from 'node:tls';

/**
 * Offices that inspect traffic put their own authority in the system's store, so that is trusted too.
 * Verification is asked for by name, since NODE_TLS_REJECT_UNAUTHORIZED could otherwise turn it off.
 */
export function verifiedTls(extraAuthority?: string) {
  // Node 20 cannot read the system's store, and has only its own list.
  const usual = tls.getCACertificates
    ? [...tls.getCACertificates('default'), ...tls.getCACertificates('system')]
    : undefined;
  const ca = extraAuthority ? [...(usual ?? tls.rootCertificates), extraAuthority] : usual;
  return { secureContext: tls.createSecureContext({ ca }), rejectUnauthorized: true };
}
