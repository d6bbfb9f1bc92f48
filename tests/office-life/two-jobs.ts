// What may happen to a field that both jobs give, from what really happened. It shares no code with Muster's planner.
import type { Field } from '../../core/contract/fields.ts';
import type { Value } from './inputs.ts';
import type { Model } from './model.ts';
import type { JobName } from './payroll.ts';
import type { TrackedRun } from './tracked-run.ts';

export const otherJob = (job: JobName): JobName => (job === 'Payroll' ? 'Tracker' : 'Payroll');

/** A run has the value `to` for a field of the record with OneTouch's ID `id`, which holds `from`. */
interface Difference {
  id: number;
  field: Field;
  from: Value;
  to: Value;
}

/** `must…` is true where Muster has no excuse, and `may…` wherever what it may have in mind allows it. */
export function betweenJobs(model: Model, { job }: TrackedRun, { id, field, from, to }: Difference) {
  if (!job) return {};
  const [own, theirs] = [job, otherJob(job)].map((one) => model.inputs.lastOfJob(id, field, one));
  const decider = model.deciders[field];
  const isTheirsToDecide = decider === otherJob(job);
  const mayBeTheirs = from !== undefined && theirs.includes(from);
  return {
    mayOverrule: decider === job && mayBeTheirs,
    mayAsk: !decider && mayBeTheirs && own.some((one) => one !== from && one !== to),
    mayGiveWay: isTheirsToDecide ? theirs.some(Boolean) : mayBeTheirs && own.includes(to),
    mustNotWrite: isTheirsToDecide
      ? !theirs.includes(undefined)
      : mayBeTheirs && theirs.every((one) => one === from) && !own.includes(from),
  };
}
