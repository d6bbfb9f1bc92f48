import type { CarerValues } from '../contract/fields.ts';
import type { RowIssue } from '../contract/mapping.ts';
import type { Operation } from '../contract/runs.ts';
import type { Roster } from './roster.ts';
import type { ShownCarer } from './shown-carer.ts';

export type Plan =
  | { kind: 'create' }
  /** `listed` is null when the carer list could not say who this is. */
  | { kind: 'update'; listed: ShownCarer | null }
  | { kind: 'problem'; issue: RowIssue };

function idIssue(cause: string, message: string): RowIssue {
  return { field: 'external_id', cause, message };
}

export const ALREADY_THERE = idIssue(
  'staff ID already in OneTouch',
  'A carer with this staff ID is already in OneTouch. To change them, update existing carers.',
);
export const NOT_THERE = idIssue(
  'staff ID not in OneTouch',
  'No carer in OneTouch has this staff ID. Correct it, or add them as a new carer.',
);
const SHARED_ID = idIssue(
  'staff ID shared in OneTouch',
  'More than one carer in OneTouch has this staff ID. Give each their own there first.',
);
// In a URL these mean "this folder" and "the one above", however they are encoded.
const ONLY_DOTS = idIssue('staff ID is only dots', 'A staff ID needs a letter or a digit.');

/** What to do with a row that has passed its checks. `roster` is null when the carer list cannot be read. */
export function planRow(values: CarerValues, operation: Operation, roster: Roster | null): Plan {
  const externalId = String(values.external_id);
  if (/^\.+$/.test(externalId)) return { kind: 'problem', issue: ONLY_DOTS };
  const [listed, another] = roster?.withExternalId(externalId) ?? [];
  if (operation === 'create') return listed ? { kind: 'problem', issue: ALREADY_THERE } : { kind: 'create' };
  if (another) return { kind: 'problem', issue: SHARED_ID };
  if (!listed && roster?.showsExternalIds) return { kind: 'problem', issue: NOT_THERE };
  return { kind: 'update', listed: listed ?? null };
}
