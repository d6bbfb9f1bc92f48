import { randomUUID } from 'node:crypto';
import type { Keychain } from './keychain.ts';

const SERVICE = 'Muster';

/** Windows holds 2,560 bytes a secret, which is less than some OAuth tokens. */
const MAX_ENTRY_BYTES = 2560;

/** Begins the entry of a secret that is kept in parts. Its `Parts` follow, as JSON. */
const PARTS_MARKER = 'muster-parts:';

/** Loaded on first use, because the addon cannot load at all on a Linux that lacks libsecret. */
async function loadKeytar() {
  return (await import('@github/keytar')).default;
}

async function readEntry(name: string): Promise<string | null> {
  return (await loadKeytar()).getPassword(SERVICE, name);
}

async function writeEntry(name: string, text: string): Promise<void> {
  await (await loadKeytar()).setPassword(SERVICE, name, text);
}

async function deleteEntries(names: string[]): Promise<void> {
  for (const name of names) await (await loadKeytar()).deletePassword(SERVICE, name);
}

interface Parts {
  id: string;
  count: number;
}

function partNames(name: string, entry: string | null): string[] {
  if (!entry?.startsWith(PARTS_MARKER)) return [];
  const { id, count }: Parts = JSON.parse(entry.slice(PARTS_MARKER.length));
  return Array.from({ length: count }, (_, index) => `${name}/${id}/${index + 1}`);
}

/** Base64 can be cut anywhere without splitting a character. */
function split(secret: string): string[] {
  return (
    Buffer.from(secret)
      .toString('base64')
      .match(new RegExp(`.{1,${MAX_ENTRY_BYTES}}`, 'g')) ?? []
  );
}

/** Returns the entry that points to the parts. Their names are new, so a crash leaves the old secret whole. */
async function writeParts(name: string, secret: string): Promise<string> {
  const texts = split(secret);
  const entry = PARTS_MARKER + JSON.stringify({ id: randomUUID(), count: texts.length } satisfies Parts);
  for (const [index, part] of partNames(name, entry).entries()) await writeEntry(part, texts[index] ?? '');
  return entry;
}

export const osKeychain: Keychain = {
  async get(name) {
    const entry = await readEntry(name);
    if (!entry?.startsWith(PARTS_MARKER)) return entry;
    const texts = await Promise.all(partNames(name, entry).map(readEntry));
    return texts.includes(null) ? null : Buffer.from(texts.join(''), 'base64').toString();
  },

  async set(name, secret) {
    const oldParts = partNames(name, await readEntry(name));
    const fitsOneEntry = Buffer.byteLength(secret) <= MAX_ENTRY_BYTES && !secret.startsWith(PARTS_MARKER);
    await writeEntry(name, fitsOneEntry ? secret : await writeParts(name, secret));
    await deleteEntries(oldParts);
  },

  async delete(name) {
    await deleteEntries([...partNames(name, await readEntry(name)), name]);
  },
};
