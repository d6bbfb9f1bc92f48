import type { ByField, Field, FieldValue } from '../contract/fields.ts';
import { knownValue, type PresentCarer } from '../register/people/carer.ts';
import { lastByJob } from '../register/people/last-given.ts';
import { asShown, hasValue } from '../register/people/shown-carer.ts';
import type { ChangeContext } from './changes.ts';

/** An account's jobs by ID, and the job that a person has said always decides each field. */
export interface JobRanks {
  names: Record<string, string>;
  deciders: ByField<string>;
}

export const NO_JOBS: JobRanks = { names: {}, deciders: {} };

/** A job's value differs from the `other` job's. `isByRule` says that one of the jobs always decides the field. */
export interface Contest {
  verdict: 'change' | 'disputed' | 'outranked';
  other: string;
  isByRule: boolean;
}

/**
 * Keeps two jobs from undoing each other. Where they agreed until now, the first to change is followed, and that is no
 * contest. A job that only repeats itself leaves the other's value. Any other difference is for a person to settle.
 */
export function contestOver(
  field: Field,
  value: FieldValue,
  carer: PresentCarer,
  { input: { jobId }, jobs, lists }: ChangeContext,
): Contest | undefined {
  const known = knownValue(carer, field);
  const isThere = (one: FieldValue | undefined) =>
    one !== undefined && hasValue(known, field, one, lists) === true;
  if (!jobId || isThere(value)) return undefined;
  const lasts = lastByJob(carer.record, field);
  const others = [...lasts.keys()].filter((id) => id !== jobId && id in jobs.names);
  const decider = jobs.deciders[field] ?? '';
  if (others.includes(decider)) return { verdict: 'outranked', other: decider, isByRule: true };
  const [other, own] = [others.find((id) => isThere(lasts.get(id))), lasts.get(jobId)];
  if (!other || isThere(own)) return undefined;
  if (own !== undefined && hasValue(asShown(own), field, value, lists))
    return { verdict: 'outranked', other, isByRule: false };
  return { verdict: decider === jobId ? 'change' : 'disputed', other, isByRule: decider === jobId };
}
