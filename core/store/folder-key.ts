import { existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { refuse } from '../contract/result.ts';
import { type DataKey, idOfKey, newKey, readKey } from '../system/data-key.ts';
import { encryptDatabase, foldLog, formOf } from '../system/encryption.ts';
import { movePath, removePath, writePrivateFile } from '../system/files.ts';
import { makePrivateFolder } from '../system/folders.ts';
import type { Keychain } from '../system/keychain.ts';
import { closeAfter, connect, isDamage, refuseIfNewer, unlessDamaged, versionOf } from '../system/sqlite.ts';
import {
  databasesIn,
  datedFolder,
  finishReplacing,
  isUnused,
  replacementNotices,
  staysPlain,
  whileOpening,
} from './data-folder.ts';
import { MIGRATIONS } from './migrations.ts';
import { DAMAGED_FOLDER, HISTORY_FILE, KEY_ID_FILE } from './places.ts';

const UNCHANGED = 'Nothing was changed.';
export const WRONG_KEY = `That is not the recovery key of this data folder. ${UNCHANGED}`;
const NO_KEYCHAIN = `Muster’s data is encrypted, and the keychain that has its key cannot be reached or is locked. ${UNCHANGED}`;
const NOT_IN_KEYCHAIN = `Muster’s data is encrypted, and its key is not in this computer’s keychain. ${UNCHANGED}`;
const UNKNOWN_KEY = `Muster’s data is encrypted, and ${KEY_ID_FILE}, which says with what key, is missing or damaged. ${UNCHANGED}`;

/** Each key has an entry of its own, so no key ever takes another's place. */
const entryOf = (id: string) => `data-key-${id}`;

export function keyIdIn(folder: string): string | null {
  const path = join(folder, KEY_ID_FILE);
  return (existsSync(path) && /\b[\da-f]{20}\b/.exec(readFileSync(path, 'utf8'))?.[0]) || null;
}

export function writeKeyId(folder: string, key: DataKey): void {
  writePrivateFile(join(folder, KEY_ID_FILE), `${idOfKey(key)}\n`);
}

/** Puts a key in the keychain, and returns whether it can be read back. */
export async function keepKey(keychain: Keychain, key: DataKey): Promise<boolean> {
  const entry = entryOf(idOfKey(key));
  return keychain
    .set(entry, key)
    .then(async () => (await keychain.get(entry)) === key)
    .catch(() => false);
}

export async function keptKey(keychain: Keychain, id: string): Promise<DataKey> {
  const text = await keychain.get(entryOf(id)).catch(() => refuse('locked', NO_KEYCHAIN));
  return readKey(text ?? refuse('locked', NOT_IN_KEYCHAIN), 'What the keychain holds');
}

/**
 * Finds the folder's key, or makes one if there is a keychain to keep it in, and encrypts whatever is still plain.
 * Returns null for a folder that stays as it is. Refuses as `locked`, changing nothing, if its key is not to hand.
 */
export async function unlockFolder(
  home: string,
  keychain: Keychain,
  given: DataKey | null,
  notices: string[] = [],
): Promise<DataKey | null> {
  const id = whileOpening(makePrivateFolder(home), () => {
    const cutShort = replacementNotices(home);
    finishReplacing(home);
    notices.push(...cutShort);
    return keyIdIn(home);
  });
  const made = !given && !id ? newKey() : null;
  let key = given ?? (id ? await keptKey(keychain, id) : null);
  if (made && (await keepKey(keychain, made))) key = made;
  // Another Muster may have given the folder a key while this one was waiting for the keychain.
  let isOvertaken = false;
  try {
    const used = whileOpening(home, () => {
      isOvertaken = keyIdIn(home) !== id;
      return isOvertaken ? null : applyKey(home, id, key, given !== null);
    });
    return isOvertaken ? await unlockFolder(home, keychain, given) : used;
  } finally {
    if (made && made === key && keyIdIn(home) !== idOfKey(made))
      await keychain.delete(entryOf(idOfKey(made))).catch(() => {});
  }
}

function applyKey(home: string, id: string | null, key: DataKey | null, isGiven: boolean): DataKey | null {
  if (id && key && idOfKey(key) !== id) refuse('locked', WRONG_KEY);
  // A Muster that has the folder open has encrypted it already or, having no key, still needs it plain.
  if (!isUnused(home)) return id ? key : null;

  const history = join(home, HISTORY_FILE);
  const form = formOf(history);
  if (!id && form === 'encrypted' && !(isGiven && readableVersion(history, key) !== null))
    refuse('locked', isGiven ? WRONG_KEY : UNKNOWN_KEY);
  if (!key) return null;
  const version = form === 'plain' ? readableVersion(history, null) : null;
  if (version !== null) {
    refuseIfNewer(history, version, MIGRATIONS);
    // A Muster from before encryption leaves no mark that it has the folder open, but this finds out.
    foldLog(history);
  }
  if (!id) writeKeyId(home, key);
  shutOutOlderMusters(home);
  for (const name of databasesIn(home).filter((one) => !staysPlain(one))) {
    try {
      if (formOf(join(home, name)) === 'plain') encryptDatabase(join(home, name), key);
    } catch (error) {
      if (!isDamage(error)) throw error;
      // Settings lists a damaged database, since it can still be read in part. The history is set aside when it is opened.
      if (name === HISTORY_FILE) continue;
      const folder = makePrivateFolder(datedFolder(home, DAMAGED_FOLDER));
      movePath(join(home, name), join(folder, basename(name)));
    }
  }
  return key;
}

/** Null if the database cannot be read with that key. */
function readableVersion(path: string, key: DataKey | null): number | null {
  const read = () => closeAfter(connect({ path, key }), versionOf);
  return unlessDamaged(read, () => null);
}

/** A Muster from before encryption would take the history for damaged, and set it aside. It stops if it cannot take this lock. */
function shutOutOlderMusters(home: string): void {
  const path = join(home, 'history.lock');
  if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return;
  removePath(path);
  mkdirSync(path, { mode: 0o700 });
}
