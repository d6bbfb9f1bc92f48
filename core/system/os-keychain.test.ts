import { isMainThread } from 'node:worker_threads';
import { afterAll, afterEach, beforeAll, describe, expect, test, vi } from 'vitest';
import { canStartKeyring, type Keyring, startKeyring } from '../../tests/support/keyring.ts';
import { osKeychain } from './os-keychain.ts';

const LONG_SECRET = 'Siobhán’s 🔑 '.repeat(600);

describe.skipIf(!canStartKeyring())('in a real keyring', () => {
  let keyring: Keyring;

  beforeAll(async () => {
    // A worker thread's environment is a copy that libsecret never sees: it would find the user's keychain.
    expect(isMainThread).toBe(true);
    keyring = await startKeyring();
    for (const [name, value] of Object.entries(keyring.env)) vi.stubEnv(name, value);
  });
  afterEach(() => osKeychain.delete('office'));
  afterAll(() => keyring?.stop());

  const loadKeytar = async () => (await import('@github/keytar')).default;
  const entries = async () => (await loadKeytar()).findCredentials('Muster');

  test('a secret is kept, replaced and forgotten', async () => {
    expect(await osKeychain.get('office')).toBeNull();
    await osKeychain.set('office', 'first');
    await osKeychain.set('office', 'sécond');
    expect(await osKeychain.get('office')).toBe('sécond');
    await osKeychain.delete('office');
    expect(await osKeychain.get('office')).toBeNull();
  });

  test('a long secret comes back whole from entries that Windows could hold', async () => {
    await osKeychain.set('office', LONG_SECRET);
    expect(await osKeychain.get('office')).toBe(LONG_SECRET);
    const sizes = (await entries()).map(({ password }) => Buffer.byteLength(password));
    expect(Math.max(...sizes)).toBeLessThanOrEqual(2560);
  });

  test('no part of a long secret is left once it is replaced or deleted', async () => {
    await osKeychain.set('office', LONG_SECRET);
    await osKeychain.set('office', 'short');
    expect(await entries()).toEqual([{ account: 'office', password: 'short' }]);

    await osKeychain.set('office', LONG_SECRET);
    await osKeychain.delete('office');
    expect(await entries()).toEqual([]);
  });

  test('a long secret that has lost a part counts as missing', async () => {
    await osKeychain.set('office', LONG_SECRET);
    const part = (await entries()).find(({ account }) => account !== 'office');
    await (await loadKeytar()).deletePassword('Muster', part?.account ?? '');
    expect(await osKeychain.get('office')).toBeNull();
  });

  test('a secret that looks like a pointer to parts is still only a secret', async () => {
    await osKeychain.set('office', 'muster-parts:{');
    expect(await osKeychain.get('office')).toBe('muster-parts:{');
  });
});

test('where the addon cannot load, the module still can, and each call rejects', async () => {
  vi.resetModules();
  vi.doMock('@github/keytar', () => {
    throw new Error('libsecret-1.so.0: cannot open shared object file');
  });
  const { osKeychain: keychain } = await import('./os-keychain.ts');

  await expect(keychain.get('office')).rejects.toThrow();
  await expect(keychain.set('office', 'secret')).rejects.toThrow();
  await expect(keychain.delete('office')).rejects.toThrow();
});
