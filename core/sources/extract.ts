import type { Connector } from '../contract/connector.ts';
import { Refusal, refuse } from '../contract/result.ts';
import type { EndpointProgress, Extraction } from '../contract/sources.ts';
import { listed } from '../contract/words.ts';
import { type PlannedEndpoint, planEndpoints } from './connector/endpoint-plans.ts';
import { durationOf, passes, type Times, variablesUsed } from './connector/variables.ts';
import type { Api } from './fetching/api-client.ts';
import { firstRequest } from './fetching/page-request.ts';
import { pageOf } from './fetching/read-page.ts';
import { MAX_PAGES, walkPages } from './fetching/walk-pages.ts';
import { checkShrinking, nextPageCheck } from './fetching/wholeness.ts';
import { holdMemorySteady, RECORDS_BEFORE_HOLDING } from './steady-memory.ts';
import { EndpointTable, type Scope } from './tables/endpoint-table.ts';
import type { SourceDatabase } from './tables/source-database.ts';

const PASSES_AT_ONCE = 8;
export const PROCESSED_TO = 'processedTo';
const LAST_FULL_RUN = 'lastFullRun';
const FULL_EVERY_MS = 7 * 86_400_000;
export const LAST_GOOD_RUN = 'lastGoodRun';

/** What one run of a source works with. */
export interface Fetching {
  /** Its `endpoints` and `notes` are kept up to date during the run. */
  extraction: Extraction;
  connector: Connector;
  sourceDatabase: SourceDatabase;
  api: Api;
  signal: AbortSignal;
  allowsFewer?: boolean;
  /** Adds a note to the run, unless the run already has the same note. */
  note(text: string): void;
}

/** Runs a source in one transaction, so that its tables and Processed To change together or not at all. */
export async function extract(fetching: Fetching): Promise<void> {
  const { extraction, sourceDatabase, signal } = fetching;
  const { database } = sourceDatabase;
  database.exec('BEGIN IMMEDIATE');
  try {
    const reshaped = await fetchEndpoints(fetching, whyFull(fetching));
    // Merged rows would sit beside old ones of another shape, and hide a column's having gone.
    if (reshaped) {
      database.exec('ROLLBACK; BEGIN IMMEDIATE');
      await fetchEndpoints(fetching, `The fields of “${reshaped}” have changed.`);
    }
    if (signal.aborted) refuse('cancelled', 'The run was cancelled.');
    sourceDatabase.setState(PROCESSED_TO, extraction.startedAt);
    sourceDatabase.setState(LAST_GOOD_RUN, extraction.id);
    database.exec('COMMIT');
  } finally {
    holdMemorySteady(false);
    if (database.inTransaction) database.exec('ROLLBACK');
  }
}

/** Only a full run notices a deleted record, or a change that a wrong clock made it miss. */
function whyFull({ extraction, sourceDatabase }: Fetching): string | undefined {
  const msSince = (name: string) =>
    Date.parse(extraction.startedAt) - Date.parse(sourceDatabase.state(name) ?? '');
  if (extraction.mode === 'full') return 'A full run was asked for.';
  if (Number.isNaN(msSince(PROCESSED_TO))) return 'There is no earlier run to go on from.';
  if (msSince(PROCESSED_TO) < 0)
    return 'Processed To is in the future, so the computer’s clock has been wrong.';
  return msSince(LAST_FULL_RUN) < FULL_EVERY_MS ? undefined : 'A source is read in full once a week.';
}

function notYetStarted({ name, mode, reason }: PlannedEndpoint): EndpointProgress {
  return { name, mode, reason, state: 'waiting', requests: 0, records: 0, fraction: null, changes: null };
}

/** Stops at an endpoint whose merged records have changed their shape, and returns its name. */
async function fetchEndpoints(fetching: Fetching, fullBecause?: string): Promise<string | undefined> {
  const { extraction, connector, api, sourceDatabase } = fetching;
  const names = connector.endpoints.filter(({ enabled }) => enabled).map(({ name }) => name);
  for (const { endpoint } of sourceDatabase.tables())
    if (!names.includes(endpoint)) sourceDatabase.dropEndpoint(endpoint);
  for (const name of names) sourceDatabase.claimName(name);

  const plans = planEndpoints(connector, {
    // When the address changes, the old rows say nothing of the new place.
    address: api.address,
    isCurrent: (name, fingerprint) => sourceDatabase.state(`fingerprint ${name}`) === fingerprint,
    fullBecause,
  });
  const steps = plans.map((plan) => ({ plan, progress: notYetStarted(plan) }));
  extraction.endpoints = steps.map(({ progress }) => progress);

  const lookbackMs = durationOf(connector.lookback, 'minutes').toMillis();
  const since = new Date(Date.parse(sourceDatabase.state(PROCESSED_TO) ?? '') - lookbackMs);
  const tables = new Map<string | undefined, EndpointTable>();
  for (const { plan, progress } of steps) {
    const times = { now: new Date(extraction.startedAt), processedTo: plan.mode === 'merge' ? since : null };
    progress.state = 'fetching';
    const table = await EndpointTable.open(sourceDatabase, plan.endpoint, plan.mode);
    const parent = tables.get(plan.endpoint.dependsOn);
    await fetchEndpoint(fetching, plan, progress, times, table, parent).catch((error) => {
      if (!(error instanceof Refusal)) throw error;
      throw new Refusal({ ...error.problem, message: `“${plan.name}”: ${error.message}` });
    });

    if (table.hasChangedShape()) return plan.name;
    if (plan.mode === 'full' && !fetching.allowsFewer)
      checkShrinking(plan.endpoint, table.sizeBefore, table.size);
    const { changes, notes } = await table.finish();
    Object.assign(progress, { state: 'done', fraction: 1, changes });
    notes.forEach(fetching.note);
    sourceDatabase.setState(`fingerprint ${plan.name}`, table.canMerge ? plan.fingerprint : null);
    tables.set(plan.name, table);
  }
  if (fullBecause) sourceDatabase.setState(LAST_FULL_RUN, extraction.startedAt);
  return undefined;
}

/** The passes for a dependent endpoint's parents overlap. The first to fail ends the others. */
async function fetchEndpoint(
  fetching: Fetching,
  { endpoint }: PlannedEndpoint,
  progress: EndpointProgress,
  times: Times,
  table: EndpointTable,
  parent: EndpointTable | undefined,
): Promise<void> {
  const { connector, api } = fetching;
  const { startDate } = connector;
  const failed = new AbortController();
  const signal = AbortSignal.any([fetching.signal, failed.signal]);
  const variables = variablesUsed(connector, endpoint);
  const checkNextPage = nextPageCheck();
  const hasRanges = variables.some(({ type }) => type.endsWith('Range'));

  async function fetchScope(scope: Scope | null): Promise<void> {
    let windows = 0;
    if (scope && !table.beginScope(scope)) return;
    // A parent that is new here may have records from before Processed To.
    const processedTo = times.processedTo && scope && !table.hasRows(scope) ? null : times.processedTo;
    for (const bindings of passes(variables, connector, { ...times, processedTo })) {
      if (++windows > MAX_PAGES)
        refuse(
          'source',
          'Its ranges have more than 100,000 windows, which is Muster’s limit. Use a longer step.',
        );
      const passStart = table.nextRowId;
      await walkPages({
        endpoint,
        requestFor: (one) => firstRequest(api.baseUrl, one, { ...bindings, ...scope?.values }, startDate),
        fetch: async (request) => pageOf(await api.send(request, signal), api),
        needsList: table.sizeBefore > 0 && progress.mode === 'full' && !scope && !hasRanges,
        parent: scope ? `the record of “${endpoint.dependsOn}” with ${describeScope(scope)}` : undefined,
        checkNextPage,
        note: (text) => fetching.note(`“${endpoint.name}”: ${text}`),
        store(records) {
          progress.requests++;
          progress.records += records.length;
          if (progress.records > RECORDS_BEFORE_HOLDING) holdMemorySteady(true);
          return table.write(records, scope, passStart);
        },
        onTotal(total) {
          if (!scope && windows === 1) progress.fraction = total && Math.min(1, progress.records / total);
        },
      });
    }
  }

  // Aborting cancels the request for a next page, which may have been sent ahead.
  if (!parent) return fetchScope(null).finally(() => failed.abort());
  const { count, each } = parent.scopes();
  let done = 0;
  const lane = async () => {
    for (let scope = each.next().value; scope && !signal.aborted; scope = each.next().value) {
      await fetchScope(scope).catch((error) => failed.abort(error));
      progress.fraction = ++done / count;
    }
  };
  await Promise.all(Array.from({ length: PASSES_AT_ONCE }, lane));
  failed.signal.throwIfAborted();
  if (fetching.signal.aborted) refuse('cancelled', 'The run was cancelled.');
}

/** "employeeId 17". */
function describeScope({ values }: Scope): string {
  return listed(Object.entries(values).map(([name, value]) => `${name} ${value}`));
}
