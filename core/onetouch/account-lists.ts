import { type AccountLists, FIELDS, type ListedField } from '../contract/fields.ts';
import { refuse } from '../contract/result.ts';
import type { OneTouch } from './onetouch.ts';
import { unchecked } from './reads.ts';
import type { Halted } from './session.ts';

export function refuseHalted({ stop }: Halted): never {
  if (!stop) refuse('cancelled', 'Cancelled.');
  if (stop.code === 'fewerCarers') refuse(stop.code, stop.message);
  refuse(stop.code === 'signIn' ? 'needsSecret' : 'account', stop.message);
}

/**
 * Signs in and reads these lists. One that OneTouch will not give becomes a note. One that is down is refused, since
 * its values would be sent unchecked, unless it is among those that are only `wanted`.
 */
export async function readLists(
  oneTouch: OneTouch,
  fields: readonly ListedField[],
  signal: AbortSignal,
  wanted: readonly ListedField[] = [],
): Promise<{ lists: AccountLists; notes: string[] }> {
  const halted = await oneTouch.signIn(signal);
  if (halted) refuseHalted(halted);
  const lists: AccountLists = {};
  const notes: string[] = [];
  const reads = fields.map(async (field) => ({ field, read: await oneTouch.readList(field, { signal }) }));
  for (const { field, read } of await Promise.all(reads)) {
    if (read.kind === 'halted') refuseHalted(read);
    if (read.kind === 'unreadable' && read.cause === 'down' && !wanted.includes(field))
      refuseHalted(
        unchecked(
          `OneTouch’s ${FIELDS[field].label} list`,
          'those values cannot be checked, and nothing was sent',
          read,
        ),
      );
    if (read.kind === 'read') lists[field] = read.value;
    else
      notes.push(
        `The ${FIELDS[field].label} list could not be read (${read.message}), so those values were not checked.`,
      );
  }
  return { lists, notes };
}
