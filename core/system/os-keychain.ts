import { randomUUID } from 'node:crypto';
import type { Keychain } from './keychain.ts';

const SERVICE = 'Muster';

/** Windows holds 2,560 bytes a secret, which is less than some OAuth tokens. */
const MAX_ENTRY_BYTES = 2560;
const ONE_PART = new RegExp(`.{1,${MAX_ENTRY_BYTES}}`, 'g');

/** Begins the entry of a secret that is kept in parts. Their `id` and `count` follow, as JSON. */
const PARTS_MARKER = 'muster-parts:';

/** Loaded on first use, because the addon cannot load at all on a Linux that lacks libsecret. */
async function loadKeytar() {
  return (await import('@github/keytar')).default;
}

function partNames(name: string, entry: string | null): string[] {
  if (!entry?.startsWith(PARTS_MARKER)) return [];
  const { id, count }: { id: string; count: number } = JSON.parse(entry.slice(PARTS_MARKER.length));
  return Array.from({ length: count }, (_, index) => `${name}/${id}/${index + 1}`);
}

/** Returns the entry that points to the parts. Their names are new, so a crash leaves the old secret whole. */
async function writeParts(name: string, secret: string): Promise<string> {
  const keytar = await loadKeytar();
  // Base64 can be cut anywhere without splitting a character.
  const texts = Buffer.from(secret).toString('base64').match(ONE_PART) ?? [];
  const entry = PARTS_MARKER + JSON.stringify({ id: randomUUID(), count: texts.length });
  for (const [index, part] of partNames(name, entry).entries())
    await keytar.setPassword(SERVICE, part, texts[index] ?? '');
  return entry;
}

export const osKeychain: Keychain = {
  async get(name) {
    const keytar = await loadKeytar();
    const entry = await keytar.getPassword(SERVICE, name);
    if (!entry?.startsWith(PARTS_MARKER)) return entry;
    const texts = await Promise.all(partNames(name, entry).map((part) => keytar.getPassword(SERVICE, part)));
    return texts.includes(null) ? null : Buffer.from(texts.join(''), 'base64').toString();
  },

  async set(name, secret) {
    const keytar = await loadKeytar();
    const oldParts = partNames(name, await keytar.getPassword(SERVICE, name));
    const fitsOneEntry = Buffer.byteLength(secret) <= MAX_ENTRY_BYTES && !secret.startsWith(PARTS_MARKER);
    await keytar.setPassword(SERVICE, name, fitsOneEntry ? secret : await writeParts(name, secret));
    for (const part of oldParts) await keytar.deletePassword(SERVICE, part);
  },

  async delete(name) {
    const keytar = await loadKeytar();
    const parts = partNames(name, await keytar.getPassword(SERVICE, name));
    for (const entryName of [...parts, name]) await keytar.deletePassword(SERVICE, entryName);
  },
};
