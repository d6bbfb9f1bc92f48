import { type AccountLists, FIELDS, type ListedField } from '../contract/fields.ts';
import { refuse } from '../contract/result.ts';
import type { OneTouch } from './onetouch.ts';
import { unchecked } from './reads.ts';
import type { Halted } from './session.ts';

const UNCHECKED = 'Muster cannot check values against it, and has gone no further';

export function refuseHalted({ stop }: Halted): never {
  if (!stop) refuse('cancelled', 'Cancelled.');
  if (stop.code === 'fewerCarers') refuse(stop.code, stop.message);
  refuse(stop.code === 'signIn' ? 'needsSecret' : 'account', stop.message, stop.code);
}

/**
 * Signs in and reads these lists. A list that OneTouch will not give becomes a note. One that is down is a refusal, since
 * its values would be sent unchecked, unless it is only `wanted`.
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
    const list = `${FIELDS[field].label} list`;
    if (read.kind === 'read') lists[field] = read.value;
    else if (read.cause !== 'down' || wanted.includes(field))
      notes.push(`The ${list} could not be read (${read.message}), so those values were not checked.`);
    else refuseHalted(unchecked(`OneTouch’s ${list}`, UNCHECKED, read));
  }
  return { lists, notes };
}
