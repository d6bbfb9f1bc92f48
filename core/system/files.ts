import { existsSync, mkdirSync, realpathSync, renameSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { retryifyAsync, retryifySync } from 'stubborn-utils';

// On Windows, a virus scanner or an indexer holds each new file open for a moment, and deleting or renaming that file
// fails meanwhile. Everything that deletes or renames a file does so through this module, which tries again.

const WHILE_HELD = {
  isRetriable: (error: unknown) =>
    /^(EPERM|EBUSY|EACCES|ENOTEMPTY)$/.test((error as NodeJS.ErrnoException).code ?? ''),
};
const PATIENCE = { timeout: 3000 };

/** For work that must not hold up the window, such as any on a network drive. */
export function whileHeld<T>(work: () => Promise<T>): Promise<T> {
  return retryifyAsync(work, WHILE_HELD)(PATIENCE)();
}

function whileHeldSync(work: () => void): void {
  retryifySync(work, WHILE_HELD)(PATIENCE)();
}

/** A file, or a folder with all that is in it. It need not be there. */
export function removePath(path: string): void {
  whileHeldSync(() => rmSync(path, { recursive: true, force: true }));
}

export function movePath(from: string, to: string): void {
  whileHeldSync(() => renameSync(from, to));
}

/** The file, which only its owner can read, appears under its name once it is complete. */
export function writePrivateFile(path: string, content: Uint8Array | string): void {
  const target = existsSync(path) ? realpathSync(path) : path;
  const partial = `${target}.${process.pid}.partial`;
  try {
    writeFileSync(partial, content, { mode: 0o600, flush: true });
    movePath(partial, target);
  } finally {
    removePath(partial);
  }
}

/** Windows refuses to make a drive's root, such as E:\, even when it is told that the folder may be there already. */
export function makeFolder(path: string, mode?: number): void {
  if (!statSync(path, { throwIfNoEntry: false })?.isDirectory()) mkdirSync(path, { recursive: true, mode });
}
