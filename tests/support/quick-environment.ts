import { existsSync, statfsSync } from 'node:fs';
import { join } from 'node:path';

const MEMORY_FOLDER = '/dev/shm';
/** A container's is often only 64 MB. */
const LEAST_FREE_BYTES = 2 * 1024 ** 3;

function hasRoom(folder: string): boolean {
  if (!existsSync(folder)) return false;
  const { bavail, bsize } = statfsSync(folder);
  return bavail * bsize >= LEAST_FREE_BYTES;
}

/** Every thread and every command would otherwise compile the same source again. Node notices a changed file. */
export const COMPILE_CACHE_ENV = {
  NODE_COMPILE_CACHE: join(import.meta.dirname, '../../node_modules/.cache/node'),
};

/** Muster waits for the disk at every commit, so scratch folders are kept in memory where Linux has room for them. */
export const SCRATCH_IN_MEMORY_ENV = hasRoom(MEMORY_FOLDER) ? { TMPDIR: MEMORY_FOLDER } : {};
