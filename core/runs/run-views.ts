import { PRACTICE_CONNECTION_ID } from '../contract/connections.ts';
import { FIELD_NAMES } from '../contract/fields.ts';
import { OUTCOMES, type Progress, type Run, type Stop, type Undoing } from '../contract/runs.ts';
import { reverse } from '../plan/undo.ts';
import { asPresent, type Carer, describeCarer } from '../register/people/carer.ts';
import { dayOf, describeLeftOn, dueLeaving } from '../register/people/leavings.ts';
import { type StoredRun, scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import type { WriterServices } from './active-run.ts';
import { effectsOf, notesOnDoubts } from './effects.ts';
import { loginFor } from './run-login.ts';

const UNDONE: Stop = {
  code: 'asked',
  message: 'An undo ended this run, so the rest of its rows will not be sent.',
};
const RESTORED: Stop = {
  code: 'asked',
  message:
    'This run came from a backup, and its carers may have changed since, so the rest of its rows will not be sent. Import the latest file instead.',
};

function stopOf({ stop, endedBy }: StoredRun): Stop | null {
  if (endedBy === 'restore') return RESTORED;
  return stop && endedBy ? UNDONE : stop;
}

/** What a page says of a run, worked out from the facts each time. `parts` are itself and any later ones to count. */
export function runView(
  run: StoredRun,
  parts: StoredRun[],
  progress: Progress | null,
  services: WriterServices,
): Run {
  const { store, connections } = services;
  const { id, operation, fileName, startedAt, undoes, setup } = run;
  const scope = { id, withRetries: parts.length > 1 };
  const { counts, failures, toCarryOn } = store.rows.totals(scope);
  const isEnded = parts.every(({ endedBy }) => endedBy);
  const isRunning = parts.some(({ status }) => status === 'running');
  const stops = isRunning ? [] : parts.flatMap((part) => stopOf(part) ?? []);
  let stop = stops.findLast(({ code }) => code !== 'asked') ?? stops.at(-1) ?? null;
  if (stop?.code === 'maxErrors' && failures.toFix + failures.toRetry === 0 && !undoes) {
    stop = { ...stop, message: 'The failed rows that stopped this run have since been fixed or left out.' };
  }
  const login = loginFor(run, { store, connections });
  const undone = undoes ? store.runs.find(undoes) : undefined;
  const ends = parts.flatMap(({ endedAt }) => endedAt ?? []).sort();
  const deliveries = parts.flatMap((part) => part.deliveries);
  const leavers = isRunning ? [] : leaversOf(run, services);

  return {
    id,
    operation,
    fileName,
    connection: {
      id: login?.connectionId ?? run.connectionId,
      name: login?.isSure ? connections.get(login.connectionId).name : run.connectionName,
      practice: run.connectionId === PRACTICE_CONNECTION_ID,
    },
    computerUser: run.computerUser,
    jobId: setup.jobId ?? null,
    jobName: setup.jobName ?? null,
    startedAt,
    endedAt: isRunning ? null : (ends.at(-1) ?? null),
    status: isRunning ? 'running' : stop ? 'stopped' : 'finished',
    stop,
    counts,
    failures,
    archived: store.rows.countArchived(scope),
    canCarryOn: !isRunning && !isEnded && (stop !== null || toCarryOn > 0),
    fields: FIELD_NAMES.filter((field) => parts.some((part) => part.setup.fields.includes(field))),
    notes: [
      ...new Set(parts.flatMap(({ notes }) => notes)),
      ...(undone ? notesOnDoubts(undone, store) : []),
      ...leavers.map(({ note }) => note),
    ],
    leavers: leavers.map(({ key }) => key),
    files: Object.assign({}, ...parts.map(({ files }) => files)),
    deliveries: [...new Map(deliveries.map((one) => [`${one.destinationId} ${one.path}`, one])).values()],
    fixes: run.firstRunId === id ? null : run.firstRunId,
    fixedBy: parts.slice(1).map(({ id, fileName, startedAt }) => ({ id, fileName, startedAt })),
    undoes,
    undoing: undoingOf(run, store),
    leftAlone: operation === 'undo' ? store.rows.countLeftAlone(id) : 0,
    ...store.rows.remarks(scope),
    options: { requestsPerSecond: setup.requestsPerSecond, maxErrors: setup.maxErrors },
    progress,
  };
}

/** The run keeps only their keys, so a leaver's note goes once they have been archived or erased. */
function leaversOf({ setup }: StoredRun, { store, clock }: WriterServices) {
  return (setup.leavers ?? []).flatMap((key) => {
    const carer = store.register.find(key);
    const leaving = carer && dueLeaving(carer, dayOf(clock.now()), setup.lists);
    if (!leaving?.on || leaving.settled) return [];
    return { key, note: `${describeCarer(asPresent(carer as Carer))}: ${describeLeftOn(leaving.on)}` };
  });
}

/** Each carer counts as their latest undo left them. */
function undoingOf(run: StoredRun, store: Store): Undoing | null {
  const undos = store.runs
    .undosOf(run.firstRunId)
    .filter(({ undoes }) => run.id === run.firstRunId || undoes === run.id || undoes === run.firstRunId);
  const latest = undos.at(-1);
  if (!latest) return null;

  const rows = undos.flatMap((undo) => store.rows.withOutcome(scopeOf(undo), OUTCOMES));
  const lastTries = new Map(rows.map((row) => [row.carerKey, row]));
  const written = new Set(rows.flatMap(({ outcome, carerKey }) => (outcome === 'updated' ? carerKey : [])));
  // The command can undo an undo.
  const redone = undos
    .flatMap((undo) => store.runs.undosOf(undo.id))
    .flatMap((redo) => store.rows.withOutcome(scopeOf(redo), ['updated']));
  const lastRedone = new Map(redone.map(({ carerKey, sequence }) => [carerKey, sequence ?? 0]));
  const tally = { restored: 0, outstanding: 0, leftAlone: 0, stillAdded: 0 };
  for (const { carerKey, overwrite } of effectsOf(run, store)) {
    const lastTry = lastTries.get(carerKey);
    if ((lastRedone.get(carerKey) ?? 0) > (lastTry?.sequence ?? Infinity)) {
      tally.outstanding++;
      continue;
    }
    if (written.has(carerKey)) tally.restored++;
    if (lastTry) {
      if (['failed', 'notSent'].includes(lastTry.outcome) || lastTry.readBack === 'notAccepted')
        tally.outstanding++;
      tally.leftAlone += lastTry.leftAlone;
    } else if (!overwrite) {
      tally.stillAdded++;
    } else {
      const { restore, left } = reverse(overwrite, null, run.setup.lists);
      if (Object.keys(restore).length + left.length > 0) tally.outstanding++;
    }
  }
  const isWhole = tally.outstanding + tally.leftAlone + tally.stillAdded === 0;
  const state = isWhole ? 'undone' : tally.restored > 0 ? 'partly' : 'notUndone';
  return {
    ...tally,
    runId: latest.id,
    startedAt: latest.startedAt,
    state: latest.status === 'running' ? 'running' : state,
  };
}
