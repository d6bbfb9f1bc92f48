import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { openStore } from '../../core/store/store.ts';

const PAGE_BYTES = 4096;

export const DAMAGES: Record<string, (bytes: Buffer) => Buffer> = {
  garbage: () => Buffer.from('This is no database. '.repeat(500)),
  truncated: (bytes) => bytes.subarray(0, 5 * PAGE_BYTES + 100),
  'bad in a middle page': (bytes) => bytes.fill(0xff, 8 * PAGE_BYTES, 9 * PAGE_BYTES),
};

/** Leaves a damaged history in a data folder, and returns its bytes. */
export function damageHistory(home: string, kind: string): Buffer {
  openStore(home).close();
  const path = join(home, 'history.sqlite');
  const bytes = DAMAGES[kind](readFileSync(path));
  writeFileSync(path, bytes);
  return bytes;
}
