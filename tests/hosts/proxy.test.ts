import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { beforeAll, describe, expect, test, vi } from 'vitest';
import { unwrap } from '../../core/contract/result.ts';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { muster } from '../support/command.ts';
import { NO_KEYCHAIN_ENV } from '../support/keyring.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { launchDesktop } from './desktop-launch.ts';
import { makeCertificates, startProxiedOneTouch } from './proxied-onetouch.ts';

const UNTRUSTED = /could not be reached: this computer does not trust its security certificate/;
const { username, password } = MASTER_USER;

// Only Linux lets a process be given a system store of its own.
describe.runIf(process.platform === 'linux')('through an office’s proxy', () => {
  let trusted: ReturnType<typeof makeCertificates>;

  // Node reads the system's store once, so one authority serves every test.
  beforeAll(() => {
    const folder = mkdtempSync(join(tmpdir(), 'muster-authority-'));
    trusted = makeCertificates(folder);
    vi.stubEnv('SSL_CERT_FILE', trusted.authorityFile);
    return () => rmSync(folder, { recursive: true });
  });

  async function signInFromDesktop(certificates: typeof trusted) {
    const { baseUrl, proxy, seen } = await startProxiedOneTouch(certificates);
    const { client } = await launchDesktop(scratchFolder(), { proxy: `PROXY ${proxy}; DIRECT` });
    const login = { name: 'Office', baseUrl, username, secret: password, routes: {} };
    const { id } = unwrap(
      await client.call('connections.save', { ...login, signIn: 'password', key: 'master' }),
    );
    const result = unwrap(await client.call('connections.test', { id }));
    expect([...seen.tunnels]).toEqual(['onetouch.invalid:443']);
    return result;
  }

  async function importFromCommand(certificates: typeof trusted) {
    const { baseUrl, proxy, seen } = await startProxiedOneTouch(certificates);
    const proxies = { HTTPS_PROXY: `http://${proxy}`, https_proxy: '', NO_PROXY: '', no_proxy: '' };
    const result = await muster(
      scratchFolder(),
      ['import', 'resources/samples/new-carers.csv', '--base-url', baseUrl, '--json'],
      { ...NO_KEYCHAIN_ENV, ...proxies, MUSTER_USERNAME: username, MUSTER_PASSWORD: password },
    );
    expect([...seen.tunnels]).toEqual(['onetouch.invalid:443']);
    return result;
  }

  const tryBoth = (certificates: typeof trusted) =>
    Promise.all([signInFromDesktop(certificates), importFromCommand(certificates)]);

  test('the desktop app and the command work where the system trusts the authority', async () => {
    const [desktop, command] = await tryBoth(trusted);
    expect(desktop.signedIn).toBe(true);
    expect(command).toMatchObject({ status: 0, json: { counts: { created: 12 } } });
  });

  test('both refuse another authority’s certificate, and say so', async () => {
    const [desktop, command] = await tryBoth(makeCertificates(scratchFolder()));
    expect(desktop.signedIn).toBe(false);
    expect(desktop.checks[0]?.detail).toMatch(UNTRUSTED);
    expect(command.status).not.toBe(0);
    expect(command.stderr).toMatch(UNTRUSTED);
  });
});
