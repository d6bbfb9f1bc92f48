import { hash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import type { CarerValues } from '../contract/fields.ts';
import type { YesOrNo } from '../contract/plan.ts';

/** What people chose for held rows, by the row's staff ID and then by each hold's key. */
export type Decisions = Map<string, Map<string, YesOrNo>>;

/** Names a question by the facts behind it, so that its answer lasts until they change. */
export function holdKey(kind: string, facts: unknown[]): string {
  return hash('sha256', JSON.stringify([kind, ...facts]), 'base64url').slice(0, 22);
}

/** The key of "is this row really the carer with this OneTouch ID?". It depends only on the row and that ID. */
export function identityKey(
  oneTouchId: string,
  { firstname, lastname, dob, ni_number, pps }: CarerValues,
): string {
  return holdKey('identity', [oneTouchId, firstname, lastname, dob, ni_number, pps]);
}

/** Stands for another row's staff ID, which must not outlast that person's erasure. */
export function twinKey(staffId: unknown): number {
  return crc32(String(staffId));
}

/** A carer in OneTouch, or a row that may become one and has no `id` yet. */
interface Named {
  externalId: string;
  id?: string;
}

/** The keys under which a row may have been asked about another person: as a carer, or while they were only a row. */
export function pairKeys({ externalId, id }: Named): string[] {
  return [holdKey('duplicate', [id]), holdKey('twin', [twinKey(externalId)])];
}

/** Whether a person has said that these two, who look alike, are different people. */
export function areToldApart(decisions: Decisions, one: Named, other: Named): boolean {
  const wasAdded = (row: Named, beside: Named) =>
    pairKeys(beside).some((key) => decisions.get(row.externalId)?.get(key) === 'send');
  return wasAdded(one, other) || wasAdded(other, one);
}
