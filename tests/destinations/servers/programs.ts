import { existsSync, readdirSync } from 'node:fs';
import which from 'which';

export const SSHD = '/usr/sbin/sshd';
export const PROFTPD = '/usr/sbin/proftpd';
/** Debian's own, which is the one that sees Debian's Python packages. */
export const PYTHON = '/usr/bin/python3';

export const hasSshd = () => existsSync(SSHD);
export const hasProftpd = () => existsSync(PROFTPD);
export const hasProftpdTls = () => existsSync('/usr/lib/proftpd/mod_tls.so');
export const hasSwift = () => existsSync('/usr/lib/python3/dist-packages/swift');
export const hasOpenssl = () => which.sync('openssl', { nothrow: true }) !== null;

export function findNssWrapper(): string | undefined {
  const folders = existsSync('/usr/lib') ? readdirSync('/usr/lib') : [];
  return folders.map((folder) => `/usr/lib/${folder}/libnss_wrapper.so`).find(existsSync);
}

export const canStartSftp = () => hasSshd() && hasOpenssl() && findNssWrapper() !== undefined;
export const canStartFtps = () => hasProftpd() && hasProftpdTls() && hasOpenssl();
