import type { CarerValues } from '../contract/fields.ts';
import type { DateOrder } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import type { Connections } from '../onetouch/connections.ts';
import { loginFor } from '../runs/run-login.ts';
import { type StoredRun, scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { isAged, requestBody, type StoredRow } from '../store/stored-row.ts';
import type { EarlierTries } from './draft/draft-account.ts';
import type { Rejected } from './draft/rejected-rows.ts';

/** The failed rows that an import is another try at, by its own row numbers, and the story that it joins. */
export interface Resending {
  resent: Map<number, StoredRow>;
  firstRun?: StoredRun;
}

export function rejectedRows(run: StoredRun, store: Store, connections: Connections): Rejected {
  const { operation, firstRunId, setup } = run;
  if (operation === 'undo') refuse('invalid', 'An undo has no rows to edit. Undo the run again to retry it.');
  const failed = run.isEnded ? [] : store.rows.withOutcome(scopeOf(run), ['failed']);
  return {
    sendAs: setup.sendAs,
    finder: setup.finder,
    dateOrder: setup.dateOrder,
    sinceSequence: setup.sinceSequence,
    fields: store.runs.setupOf(scopeOf(run)).fields,
    firstRunId,
    operation,
    connectionId: loginFor(run, connections, store.accounts)?.connectionId ?? run.connectionId,
    rows: failed.filter((row) => row.failure === 'toFix' || (row.failure === 'leftOut' && !isAged(row))),
  };
}

/** Leaving a rejected row out deals with it there and then, though nothing is sent. */
export function recordLeftOut(rejected: StoredRow[], leftOut: Set<number>, store: Store, at: Date): void {
  store.together(() => {
    for (const row of rejected) {
      const isLeftOut = leftOut.has(row.firstRunNumber);
      if (isLeftOut === (row.failure === 'leftOut')) continue;
      store.rows.close(row, isLeftOut ? 'leftOut' : null);
      const carer = store.register.find(row.carerKey);
      if (carer && !carer.oneTouchId)
        store.register.save({ ...carer, leftOutAt: isLeftOut ? at.toISOString() : null });
    }
  });
}

function keyOf(request: CarerValues): string {
  return JSON.stringify(
    Object.entries(request)
      .filter(([, value]) => value !== undefined)
      .sort(),
  );
}

function isStillOpen({ outcome, failure }: StoredRow): boolean {
  return outcome === 'failed' ? failure !== 'putRight' : outcome === 'notSent' || outcome === 'held';
}

/** What a failed-rows file has no column for, from each row's latest failure, whatever has become of that. */
export function earlierTries(
  requests: Map<number, CarerValues>,
  accountId: number,
  store: Store,
): EarlierTries {
  const failures = requests.size > 0 ? store.rows.failedIn(accountId) : [];
  const byKey = new Map(failures.map((row) => [keyOf(requestBody(row)), row]));
  byKey.delete(keyOf({}));
  const tries: EarlierTries = new Map();
  const orders = new Map<string, DateOrder | undefined>();
  for (const [number, request] of requests) {
    const row = byKey.get(keyOf(request));
    if (!row) continue;
    const { firstRunId, values, facts } = row;
    if (!orders.has(firstRunId)) orders.set(firstRunId, store.runs.find(firstRunId)?.setup.dateOrder);
    tries.set(number, {
      values,
      leftOn: facts.leftOn,
      newOnly: facts.newOnly,
      dateOrder: orders.get(firstRunId),
    });
  }
  return tries;
}

/** A failed-rows file is known by its requests. It belongs to the newest open story that has most of them. */
export function resendingOf(requests: Map<number, CarerValues>, accountId: number, store: Store): Resending {
  const numbers = new Map<string, number[]>();
  for (const [number, request] of requests)
    numbers.set(keyOf(request), [...(numbers.get(keyOf(request)) ?? []), number]);
  numbers.delete(keyOf({}));

  const taken = new Set<string>();
  const byFirstRun = new Map<string, Map<number, StoredRow>>();
  for (const failed of numbers.size > 0 ? store.rows.failedIn(accountId) : []) {
    const resent = byFirstRun.get(failed.firstRunId) ?? new Map<number, StoredRow>();
    const number = numbers.get(keyOf(requestBody(failed)))?.find((one) => !resent.has(one));
    // The same file may be corrected and sent more than once, so it is the row's latest try that it follows.
    const latest =
      number && store.rows.numbered({ id: failed.firstRunId, withRetries: true }, failed.firstRunNumber);
    const place = `${failed.firstRunId} ${failed.firstRunNumber}`;
    if (!latest || taken.has(place) || !isStillOpen(latest)) continue;
    taken.add(place);
    byFirstRun.set(failed.firstRunId, resent.set(number, latest));
  }
  const firstRuns = [...byFirstRun].map(([id, resent]) => {
    const parts = store.runs.partsOf({ id, withRetries: true });
    const isOpen = parts.every(({ isEnded, status }) => !isEnded && status !== 'running');
    return { resent, firstRun: isOpen ? parts[0] : undefined };
  });
  const byFit = (a: Resending, b: Resending) =>
    a.resent.size - b.resent.size || Number(!b.firstRun) - Number(!a.firstRun);
  return firstRuns.sort(byFit).at(-1) ?? { resent: new Map() };
}
