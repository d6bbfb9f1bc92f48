// Whether a row about an archived carer means that they work there again.
import { activeStatus, type CarerValues, type Field, type FieldValue } from '../contract/fields.ts';
import { isArchivedByUndo, isArchivedCarer, type PresentCarer } from '../register/people/carer.ts';
import { inputFor, jobsOf, lastByJob, lastGiven } from '../register/people/last-given.ts';
import { standingLeaving } from '../register/people/leavings.ts';
import { asShown, hasArchivedStatus, hasValue } from '../register/people/shown-carer.ts';
import type { PlanContext, PlannedRow } from './planner.ts';

/** A start date that moves by no more than this has only been corrected, unless it moves past a leaving date. */
const LONGEST_CORRECTION_MS = 31 * 86_400_000;

function isNewStart(start?: FieldValue, earlierStart?: FieldValue, lastDay?: string | null): boolean {
  if (!start || !earlierStart || start <= earlierStart) return false;
  return lastDay
    ? start > lastDay
    : Date.parse(`${start}`) - Date.parse(`${earlierStart}`) > LONGEST_CORRECTION_MS;
}

function lastOf(field: Field, { values }: PlannedRow, { record }: PresentCarer, { input }: PlanContext) {
  return lastGiven(record, field, inputFor(input, values, record));
}

/**
 * The signs of a rehire are a later start date, a leaving date that has gone or moved, a row that is back in the list,
 * or a job's Left becoming Active beside the old leaving date. A starter whom an undo archived counts too.
 */
export function seemsToBeBack(row: PlannedRow, carer: PresentCarer, context: PlanContext): boolean {
  const { values, leftOn, leavesOn, hasLeavingColumn } = row;
  const { lists, isPicked, input, operation } = context;
  if (!isArchivedCarer(carer, lists) || isPicked || hasArchivedStatus(values, lists)) return false;
  // An import that is no job has no memory of its own, so its leaving dates are compared with those of any job.
  const inputs = input.jobId || !hasLeavingColumn ? [input.jobId] : ['', ...jobsOf(carer.record)];
  const [leaving] = inputs.flatMap((jobId) => standingLeaving(carer.record, jobId) ?? []);
  if (isNewStart(values.date_start, lastOf('date_start', row, carer, context), leftOn ?? leaving?.on))
    return true;
  const ownLastStatus = lastByJob(carer.record, 'status').get(input.jobId ?? '');
  if (leftOn) return 'status' in values && hasArchivedStatus({ status: ownLastStatus }, lists);
  if (isArchivedByUndo(carer, lists) && operation !== 'update') return true;
  if (!leaving || leaving.on === leavesOn) return false;
  return hasLeavingColumn || (leaving.on === null && !leaving.isUnreadable);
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
