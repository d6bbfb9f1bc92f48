import { closeSync, copyFileSync, existsSync, fsyncSync, openSync, readSync } from 'node:fs';
import type { DataKey } from './data-key.ts';
import { movePath, removePath } from './files.ts';
import { closeAfter, connect, type DatabaseFile, keyPragma } from './sqlite.ts';

const PLAIN_START = 'SQLite format 3\0';
/** The cipher leaves these three bytes of the header as they are, and they never vary. */
const FRACTIONS = { at: 21, bytes: Buffer.of(64, 32, 32) };

/** For a file that nothing in this process has open: closing it again would drop this process's locks on it. */
export function formOf(path: string): 'plain' | 'encrypted' | 'neither' {
  if (!existsSync(path)) return 'neither';
  const header = Buffer.alloc(FRACTIONS.at + FRACTIONS.bytes.length);
  const file = openSync(path, 'r');
  readSync(file, header, 0, header.length, 0);
  closeSync(file);
  if (header.toString('latin1').startsWith(PLAIN_START)) return 'plain';
  return header.subarray(FRACTIONS.at).equals(FRACTIONS.bytes) ? 'encrypted' : 'neither';
}

/** Puts a finished file in another's place, so that a power cut leaves one of them whole. */
export function putInPlace(finished: string, path: string): void {
  const file = openSync(finished, 'r+');
  fsyncSync(file);
  closeSync(file);
  movePath(finished, path);
}

/** Leaves a plain database whole in its one file. It is refused while another program has it open. */
export function foldLog(path: string): void {
  closeAfter(connect({ path, key: null }), (plain) => plain.pragma('journal_mode = DELETE'));
}

/** Encrypts a copy, checks it and only then lets it take the plain database's place. It can be killed at any moment. */
export function encryptDatabase(path: string, key: DataKey): void {
  const copy = `${path}.converting`;
  foldLog(path);
  try {
    copyFileSync(path, copy);
    changeKey({ path: copy, key: null }, key);
    checkDatabase(copy, key);
    putInPlace(copy, path);
  } finally {
    removePath(copy);
  }
}

/** For a copy that nothing depends on yet. A null key leaves it plain. */
export function changeKey(file: DatabaseFile, key: DataKey | null): void {
  if (file.key === key) return;
  closeAfter(connect(file), (database) => {
    database.pragma('journal_mode = MEMORY');
    database.pragma('temp_store = MEMORY');
    database.pragma(key ? keyPragma('rekey', key) : `rekey = ''`);
  });
}

/** Reads all of a database, and throws as SQLite does if any of it is damaged. */
export function checkDatabase(path: string, key: DataKey | null): void {
  const verdict = closeAfter(connect({ path, key }), (database) =>
    database.pragma('quick_check(1)', { simple: true }),
  );
  if (verdict !== 'ok')
    throw Object.assign(new Error('The database failed its check.'), { code: 'SQLITE_CORRUPT' });
}
