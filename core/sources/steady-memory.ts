import { setFlagsFromString } from 'node:v8';

let isHeldNow = false;

/**
 * V8 doubles its space for new objects whenever enough of them have outlived a collection, as a page of records does.
 * Over millions of records that adds 100 MB and saves no time, so a long run holds that space at the size it has reached.
 */
export function holdMemorySteady(isHeld: boolean): void {
  // Setting a flag makes V8 throw away its cache of compiled code, so it is done only for a change.
  if (isHeld === isHeldNow) return;
  isHeldNow = isHeld;
  setFlagsFromString(`--semi-space-growth-factor=${isHeld ? 1 : 2}`);
}

/** After this many records, V8's space for new objects is as big as a page needs. */
export const RECORDS_BEFORE_HOLDING = 20_000;
