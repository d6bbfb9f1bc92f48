import type { ShownCarer } from '../register/people/shown-carer.ts';
import type { Decisions } from './carer-list.ts';
import { holdKey } from './holds.ts';

/** The carers whom a person has said to be a row's own, by that row's staff ID. They had none of their own then. */
export function linksAmong<Carer extends ShownCarer>(
  carers: Carer[],
  decisions: Decisions,
): Map<string, Carer> {
  const made = [...decisions].flatMap(([staffId, keys]) =>
    [...keys].flatMap(([key, decision]) => (decision === 'link' ? { key, staffId } : [])),
  );
  const byKey = new Map(
    made.length > 0 ? carers.map((carer) => [holdKey('duplicate', [carer.id]), carer]) : [],
  );
  const links = new Map<string, Carer>();
  for (const { key, staffId } of made) {
    const carer = byKey.get(key);
    if (carer) links.set(staffId, carer);
  }
  return links;
}
