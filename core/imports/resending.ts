import { type ByField, type CarerValues, fieldEntries } from '../contract/fields.ts';
import { FINDERS } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import { isLikely, weigh } from '../register/people/matching/evidence.ts';
import { weighIdentified } from '../register/people/people.ts';
import type { FailedRow } from '../runs/results/failed-file.ts';
import { loginFor } from '../runs/run-login.ts';
import { scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { isOpen, requestBody, rowIdOf, type StoredRow, textOf } from '../store/stored-row.ts';
import { groupBy } from '../system/collections.ts';
import type { Rejected, Retry } from './draft/rejected-rows.ts';
import type { ImportServices } from './open-import.ts';

export function rejectedRows(runId: string, { writer, store, connections }: ImportServices): Rejected {
  const run = writer.stored(runId);
  const { operation } = run;
  if (operation === 'undo') refuse('invalid', 'An undo has no rows to edit. Undo the run again to retry it.');
  const failed = run.endedBy ? [] : store.rows.withOutcome(scopeOf(run), ['failed']);
  const tries = new Map(
    failed
      .filter((row) => row.state === 'toFix' || row.state === 'leftOut')
      .map((row) => [row.firstRunNumber, row]),
  );
  return {
    retry: { firstRun: store.runs.find(run.firstRunId) ?? run, joinsFirstRun: true, tries, resent: tries },
    setup: { ...run.setup, ...store.runs.setupOf(scopeOf(run)) },
    operation,
    connectionId: loginFor(run, { store, connections })?.connectionId ?? run.connectionId,
  };
}

/** Leaving a rejected row out deals with it there and then, though nothing is sent. */
export function recordLeftOut({ resent }: Retry, leftOut: Set<number>, store: Store, at: Date): void {
  store.together(() => {
    for (const row of resent.values()) {
      const isLeftOut = leftOut.has(row.firstRunNumber);
      if (isLeftOut === (row.state === 'leftOut')) continue;
      store.rows.change(row, { state: isLeftOut ? 'leftOut' : 'toFix' });
      const carer = store.register.find(row.carerKey);
      if (carer && !carer.oneTouchId)
        store.register.save({ ...carer, leftOutAt: isLeftOut ? at.toISOString() : null });
    }
  });
}

/**
 * Finds the earlier try of each row of a failed-rows file: by its ID or, if it has none, by its request. Several runs
 * may have failed on the same request, so the file retries the newest open run that has most of its rows.
 */
export function findRetry(rows: Map<number, FailedRow>, accountId: number, store: Store): Retry | null {
  const failed = [...rows.values()].some(({ id }) => !id) ? store.rows.failedIn(accountId) : [];
  const byRequest = groupBy(failed, (row) => requestKey(requestBody(row)));
  byRequest.delete(requestKey({}));

  const tries = new Map<number, StoredRow>();
  const resentByRun = new Map<string, Retry['resent']>();
  const taken = new Set<string>();
  for (const [number, row] of rows) {
    for (const id of row.id ? [row.id] : (byRequest.get(requestKey(row.request))?.map(rowIdOf) ?? [])) {
      const earlier = store.rows.withId(id);
      if (!earlier || store.runs.accountOf(earlier.runId) !== accountId) continue;
      const resent = resentByRun.get(earlier.firstRunId) ?? new Map();
      resentByRun.set(earlier.firstRunId, resent);
      tries.set(number, earlier);
      const isFree = !resent.has(number) && !taken.has(id) && (isOpen(earlier) || earlier.state === 'ended');
      if (!isFree || !isSamePerson(row, earlier)) continue;
      taken.add(id);
      resent.set(number, earlier);
    }
  }

  const retries = [...resentByRun].flatMap(([id, resent]): Retry | [] => {
    const parts = store.runs.partsOf({ id, withRetries: true });
    const joinsFirstRun = resent.size > 0 && parts.every((run) => !run.endedBy && run.status !== 'running');
    return parts[0]
      ? { firstRun: parts[0], joinsFirstRun, resent, tries: new Map([...tries, ...resent]) }
      : [];
  });
  const byFit = (a: Retry, b: Retry) =>
    a.resent.size - b.resent.size ||
    Number(a.joinsFirstRun) - Number(b.joinsFirstRun) ||
    a.firstRun.sequence - b.firstRun.sequence;
  return retries.sort(byFit).at(-1) ?? null;
}

function requestKey(request: CarerValues): string {
  return JSON.stringify(fieldEntries(request).sort());
}

/** A row may have been typed over, or sorted apart from its ID. A cell that was at fault says nothing either way. */
function isSamePerson({ texts, errorCodes }: FailedRow, earlier: StoredRow): boolean {
  if (earlier.issues?.some(({ code }) => code === 'shifted')) return true;
  const before: ByField<string> = {};
  for (const [field] of fieldEntries(texts))
    if (!errorCodes.includes(field)) before[field] = textOf(earlier, field);
  const finder = FINDERS.find((field) => field in texts);
  if (!finder || !before[finder]) return isLikely(weighIdentified(before, texts));
  return before[finder] === texts[finder] || isLikely(weigh({ ...before, [finder]: '' }, texts));
}
