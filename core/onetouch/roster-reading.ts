import { Roster } from '../carers/plan/roster.ts';
import type { ShownCarer } from '../carers/shown-carer.ts';
import type { Lookup, OneTouch } from './onetouch.ts';
import type { Halted } from './session.ts';

const LOOKUPS_AT_ONCE = 8;

interface RosterReading {
  kind: 'read';
  /** Null when the list cannot be read. */
  roster: Roster | null;
  /** The same, with the carers who had to be looked up one by one. */
  known: Roster | null;
  /** What could not be checked. */
  note: string | null;
}

/** Reads who is in the account. If the list cannot say, the carers with the staff IDs `toFind` are looked up. */
export async function readRoster(
  oneTouch: OneTouch,
  signal: AbortSignal,
  toFind: string[] = [],
): Promise<RosterReading | Halted> {
  const list = await oneTouch.readCarers({ signal });
  if (list.kind === 'halted') return list;
  const roster = list.kind === 'read' ? new Roster(list.value) : null;
  const why = list.kind === 'unreadable' ? `could not be read (${list.message})` : 'does not show staff IDs';
  const note = roster?.showsExternalIds
    ? null
    : `The list of carers ${why}, so rows were not checked against it.`;
  if (!note || toFind.length === 0) return { kind: 'read', roster, known: roster, note };

  const found = await lookUpEach(
    oneTouch,
    toFind.map((externalId) => ({ externalId })),
    signal,
  );
  if (!Array.isArray(found)) return found;
  const carers = new Map([...(roster?.carers ?? []), ...found].map((carer) => [carer.id, carer]));
  return { kind: 'read', roster, known: new Roster([...carers.values()]), note };
}

/** Looks carers up one by one, and returns those who were found. */
export async function lookUpEach(
  oneTouch: OneTouch,
  keys: { externalId: string; id?: string }[],
  signal: AbortSignal,
): Promise<ShownCarer[] | Halted> {
  const lookups: Lookup[] = [];
  for (let start = 0; start < keys.length; start += LOOKUPS_AT_ONCE) {
    const batch = await Promise.all(
      keys.slice(start, start + LOOKUPS_AT_ONCE).map((key) => oneTouch.lookUp(key, { signal })),
    );
    const halted = batch.find((lookup) => lookup.kind === 'halted');
    if (halted) return halted;
    lookups.push(...batch);
    if (batch.every(({ kind }) => kind === 'unreadable')) break;
  }
  return lookups.flatMap((lookup) => (lookup.kind === 'found' ? lookup.carer : []));
}
