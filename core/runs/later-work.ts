// Whether a row that is still open has been made needless by a later import.
import { type CarerValues, type Field, type FieldValue, fieldEntries } from '../contract/fields.ts';
import { asksWho } from '../contract/plan.ts';
import { asShown, hasValue } from '../register/people/shown-carer.ts';
import type { RunSetup, StoredRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { isOpen, type NewRow, type StoredRow } from '../store/stored-row.ts';
import { groupBy, memoized } from '../system/collections.ts';

/**
 * Whether a later run's input takes the place of an earlier run's, so that it can take back what the earlier one was to
 * change. Payroll's next file does that for payroll, with or without a job. It does not for another job's file,
 * an edit by hand or a corrected download.
 */
function isNextFile(earlier: RunSetup, later: Partial<RunSetup>): boolean {
  if (earlier.isPicked) return false;
  if (earlier.layout === later.layout) return true;
  return earlier.jobId ? earlier.jobId === later.jobId : !earlier.input?.isDownload;
}

/**
 * Whether a row was to change a field, and a later row has another value there. For example, an edit was to change a
 * mobile, and payroll then repeats the old number. The edit is still wanted.
 */
function isStillWanted(
  row: StoredRow,
  field: Field,
  later: FieldValue | undefined,
  setup: RunSetup,
): boolean {
  const isPlanned = field in (row.facts.planned ?? {});
  return isPlanned && !hasValue(asShown(row.values[field] ?? ''), field, later ?? '', setup.lists);
}

/** A row that has just reached its carer. `written` is what was sent, if anything was. */
interface LaterRow {
  row: NewRow;
  setup: RunSetup;
  written?: CarerValues;
  /** The row is a fix of an old run's, and the row that it might close came from a file that was sent after that run. */
  isFromOlderFile: boolean;
}

/**
 * Whether a later row closes an earlier one for good. A row says nothing of the fields that it lacks. So it must have
 * all of the earlier row's fields, or have added the carer, or have been written with the fields that were at fault.
 */
export function closes(
  { row, setup, written, isFromOlderFile }: LaterRow,
  earlier: StoredRow,
  earlierSetup: RunSetup,
): boolean {
  const hasColumn = (field: Field | null) => !field || setup.fields.includes(field);
  const faulty = earlier.facts.errorFields ?? earlier.issues?.map(({ field }) => field) ?? [];
  const isNews = ([field, value]: [Field, FieldValue]) =>
    !faulty.includes(field) && !hasValue(asShown(value), field, row.values[field] ?? '', setup.lists);
  if (isFromOlderFile && fieldEntries(earlier.values).some(isNews)) return false;
  const mends = written && (faulty.every(hasColumn) || row.match?.kind === 'new');
  // A row that has not even been tried may be the newer of the two, so it goes only if it says the same.
  const isRepeated = ([field, value]: [Field, FieldValue]) =>
    earlier.state === 'toSend' ? row.values[field] === value : field in row.values;
  const isCovered =
    earlier.state === 'toFix' || earlier.state === 'ended'
      ? mends || earlierSetup.fields.every(hasColumn)
      : fieldEntries(earlier.values).every(isRepeated);
  const isDealtWith = ([field]: [Field, FieldValue]) =>
    field in (written ?? {}) ||
    row.facts?.typed?.includes(field) ||
    !isStillWanted(earlier, field, row.values[field], setup);
  return isCovered && (isNextFile(earlierSetup, setup) || fieldEntries(earlier.values).every(isDealtWith));
}

/** Two short files of starters or changes can have a carer or two in common by chance. */
const FEWEST_SHARED = 3;

/**
 * The rows that have gone from their list: a later file has most of the same people, but not that row's.
 * A file of only one week's starters or changes has other people, so it ends nothing.
 */
export function droppedFromList(rows: StoredRow[], store: Store): StoredRow[] {
  const peopleIn = memoized((runId: string) => new Set(store.rows.carerKeys(runId)));
  return [...groupBy(rows, ({ firstRunId }) => firstRunId)].flatMap(([runId, own]) => {
    const run = store.runs.find(runId);
    // A row that was held under a wrong staff ID counts as the carer whom it resembles.
    const resembles = new Map(own.map((row) => [row.carerKey, row.holds.find(asksWho)?.carer?.key]));
    const isSameList = memoized((laterId: string) => {
      const later = peopleIn(laterId);
      const shared = [...peopleIn(runId)].filter(
        (key) => later.has(key) || later.has(resembles.get(key) ?? key),
      );
      return shared.length >= FEWEST_SHARED && shared.length * 2 > peopleIn(runId).size;
    });
    const laterIds = run ? store.runs.laterOfSameInput(run) : [];
    return own.filter((row) => laterIds.some((id) => !peopleIn(id).has(row.carerKey) && isSameList(id)));
  });
}

/**
 * The unsent rows of a run that are still worth sending. The others stay open, but later runs have been given their
 * carers' details, so the to-do list does not count them.
 */
export function notOvertaken(rows: StoredRow[], run: StoredRun, store: Store): StoredRow[] {
  const { sequence, setup } = run;
  if (!store.runs.hasLater(run)) return rows;
  // Any later file takes the place of a file that had no job.
  const hasNextFile = isNextFile(setup, {}) || store.runs.laterOfSameInput(run).length > 0;
  return rows.filter((row) => {
    const { fields } = store.register.get(row.carerKey);
    const hasNewer = ([field]: [Field, FieldValue]) => {
      const { agreed, agreedSequence = 0, sent } = fields[field] ?? {};
      const write = sent?.findLast(({ firstRunId }) => firstRunId !== row.firstRunId);
      const isSettled = hasNextFile || !isStillWanted(row, field, agreed?.at(-1), setup);
      return Math.max(isSettled ? agreedSequence : 0, write?.sequence ?? 0) > sequence;
    };
    if (fieldEntries(row.values).every(hasNewer)) return false;
    // A later row that is itself still open says nothing of whether a write in doubt arrived.
    return row.intent !== null || !openRowOfNextFile(row.carerKey, run, store);
  });
}

/** The carer's latest row, if it came from the file after `run`'s and is still held, failed or unsent. */
export function openRowOfNextFile(carerKey: number, run: StoredRun, store: Store): StoredRow | undefined {
  const later = store.rows.latestOf(carerKey);
  const laterRun =
    later && later.firstRunId !== run.firstRunId && isOpen(later) && store.runs.find(later.runId);
  return laterRun && laterRun.sequence > run.sequence && isNextFile(run.setup, laterRun.setup)
    ? later
    : undefined;
}
