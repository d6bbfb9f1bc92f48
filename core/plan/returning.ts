// Whether a row about an archived carer means that they work there again.
import { activeStatus, type CarerValues, type Field } from '../contract/fields.ts';
import { isArchivedByUndo, isArchivedCarer, type PresentCarer } from '../register/people/carer.ts';
import { inputFor, jobsOf, lastGiven } from '../register/people/last-given.ts';
import { standingLeaving } from '../register/people/leavings.ts';
import { asShown, hasArchivedStatus, hasValue } from '../register/people/shown-carer.ts';
import type { PlanContext, PlannedRow } from './planner.ts';

function lastOf(field: Field, { values }: PlannedRow, { record }: PresentCarer, { input }: PlanContext) {
  return lastGiven(record, field, inputFor(input, values, record));
}

/**
 * Payroll may have no statuses, or call its leavers active all along. The only news of a rehire is then a later start
 * date, a leaving date that has gone, or a row that is back in the list. A starter whom an undo archived counts too.
 */
export function seemsToBeBack(row: PlannedRow, carer: PresentCarer, context: PlanContext): boolean {
  const { values, leftOn, leavesOn, hasLeavingColumn } = row;
  const { lists, isPicked, input, operation } = context;
  if (!isArchivedCarer(carer, lists) || isPicked || hasArchivedStatus(values, lists)) return false;
  // An import that is no job has no memory of its own, so its leaving dates are compared with those of any job.
  const inputs = input.jobId || !hasLeavingColumn ? [input.jobId] : ['', ...jobsOf(carer.record)];
  const [leaving] = inputs.flatMap((jobId) => standingLeaving(carer.record, jobId) ?? []);
  const [startsOn = '', startedOn] = [values.date_start, lastOf('date_start', row, carer, context)];
  if (startedOn && startsOn > startedOn && startsOn > (leftOn ?? leaving?.on ?? '')) return true;
  if (leftOn) return false;
  if (isArchivedByUndo(carer, lists) && operation !== 'update') return true;
  if (!leaving || leaving.on === leavesOn) return false;
  const hadDroppedOut = leaving.on === null && !leaving.isUnreadable;
  return hadDroppedOut || hasLeavingColumn || 'status' in values;
}

/** The status for a leaver who has come back: the row's own, unless it has none or that is archived too. */
export function returningStatus(
  { values }: PlannedRow,
  carer: PresentCarer,
  { lists }: PlanContext,
): CarerValues | undefined {
  const isUsable = values.status !== undefined && !hasArchivedStatus(values, lists);
  const status = isUsable ? values.status : activeStatus(lists)?.id;
  return status === undefined || !isArchivedCarer(carer, lists) ? undefined : { status };
}

/** Payroll often keeps a leaver's old status beside their leaving date, which is no request to bring them back. */
export function keepsOldStatus(
  { values: { status }, leftOn, typed }: PlannedRow,
  carer: PresentCarer,
  { lists }: PlanContext,
): boolean {
  if (!leftOn || status === undefined || typed?.includes('status') || !isArchivedCarer(carer, lists))
    return false;
  const { agreed = [] } = carer.record.fields.status ?? {};
  return agreed.some((old) => hasValue(asShown(old), 'status', status, lists));
}

/** Whether the input called the carer a leaver last time, and now gives a working status beside the same leaving date. */
export function isHalfBack(row: PlannedRow, carer: PresentCarer, context: PlanContext): boolean {
  const { lists } = context;
  const wasLeaver = () => hasArchivedStatus({ status: lastOf('status', row, carer, context) }, lists);
  return keepsOldStatus(row, carer, context) && !hasArchivedStatus(row.values, lists) && wasLeaver();
}
