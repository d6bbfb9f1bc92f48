import { randomBytes } from 'node:crypto';

/** Short enough to type after `muster resume`. */
export function newId(): string {
  return randomBytes(5).toString('hex');
}
