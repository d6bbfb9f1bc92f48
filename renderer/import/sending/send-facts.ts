import { FIELDS } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import type { Review } from '../../../core/contract/review.ts';
import { counted, listed } from '../../../core/contract/words.ts';
import { roughly } from '../../ui/wording/times.ts';
import { mostRequests } from './workload.ts';

const SECONDS_WORTH_SAYING = 30;

function sentences(parts: (string | false)[]): string[] {
  return parts.filter((part) => part !== false);
}

/** What a send would leave undone, and what needs a look first. `leavers` may have left, and are not to be archived. */
export function sendCautions({ counts, plan }: Review, leavers: number): string[] {
  const held = plan?.counts.held ?? 0;
  return sentences([
    held > 0 && `${counted(held, 'held row')} will not be sent until you decide.`,
    counts.problems > 0 && `${counted(counts.problems, 'row')} with problems will be kept to fix later.`,
    counts.newWarnings > 0 && `${counted(counts.newWarnings, 'row has a warning', 'rows have warnings')}.`,
    leavers > 0 && `${counted(leavers, 'carer')} who may have left will not be archived.`,
  ]);
}

function cannotBeUndone({ operation }: Import, { plan }: Review): string[] {
  if (!plan)
    return sentences([
      operation !== 'update' && 'A carer cannot be removed from OneTouch once added.',
      operation !== 'create' && 'A field cannot be emptied once it is filled in.',
    ]);
  const { counts, lastingChanges } = plan;
  return sentences([
    counts.new > 0 && `Once added, ${counted(counts.new, 'new carer')} can be archived but not deleted.`,
    lastingChanges > 0 &&
      `Undo will not be able to put back ${counted(lastingChanges, 'field that is', 'fields that are')} empty now or hidden from Muster.`,
  ]);
}

/** What else is true of this send, and worth knowing before it starts. */
export function sendFacts(draft: Import, review: Review, requestsPerSecond: number): string[] {
  const { counts, plan, sensitiveFields } = review;
  const uncompared = plan?.counts.uncompared ?? 0;
  const sensitive = listed(sensitiveFields.map((field) => FIELDS[field].label));
  const seconds = mostRequests(review) / requestsPerSecond;
  return sentences([
    uncompared > 0 && `${counted(uncompared, 'carer')} will be looked up, and changed only if they differ.`,
    sensitive !== '' && `Sensitive details ${uncompared > 0 ? 'may' : 'will'} be sent: ${sensitive}.`,
    ...cannotBeUndone(draft, review),
    counts.toRemember > 0 && `Muster will remember what you did to ${counted(counts.toRemember, 'row')}.`,
    seconds > SECONDS_WORTH_SAYING && `Sending takes ${roughly(seconds)}.`,
  ]);
}
