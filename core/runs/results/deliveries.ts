import { posix } from 'node:path';
import { DateTime } from 'luxon';
import type { DeliveryTarget } from '../../contract/destinations.ts';
import { refuse } from '../../contract/result.ts';
import type { Delivery, ResultKind, RunOptions } from '../../contract/runs.ts';
import { writeCsv } from '../../input/sheets/write-csv.ts';
import type { DeliveredFile } from '../../store/destination-store.ts';
import { type StoredRun, scopeOf } from '../../store/run-store.ts';
import type { Store } from '../../store/store.ts';
import { problemOf } from '../../system/problems.ts';
import type { Destinations } from '../destinations/destinations.ts';
import { InTheWay, type Remote } from '../destinations/remote.ts';
import { portablePath, remotePathProblem } from '../destinations/remote-path.ts';
import { digestOf, resultTable, startsLikeResult } from './result-files.ts';
import { safeFileName } from './result-places.ts';

type Targets = Partial<Record<ResultKind, DeliveryTarget>>;

export function targetsOf(options: Pick<RunOptions, 'failedFile' | 'writtenFile'>): Targets {
  const target = (place: RunOptions['failedFile']) =>
    typeof place === 'object' && 'destinationId' in place ? place : undefined;
  return { failed: target(options.failedFile), written: target(options.writtenFile) };
}

type Named = Pick<StoredRun, 'id' | 'fileName' | 'startedAt'>;

function filledPath(path: string, { id, fileName, startedAt }: Named): string {
  const started = DateTime.fromISO(startedAt);
  return path
    .replaceAll('{date}', started.toFormat('yyyy-MM-dd'))
    .replaceAll('{time}', started.toFormat('HHmmss'))
    .replaceAll('{run}', id)
    .replaceAll('{file}', safeFileName(fileName.replace(/\.\w{2,4}$/, '')).replace(/^\.+/, '_'));
}

/** With any other ending, a computer might run the file rather than open it. */
function resultPath(path: string, run: Named): string {
  return portablePath(filledPath(path, run)).replace(/(?<!\.csv)$/i, '.csv');
}

const ANY_RUN = { id: 'run', fileName: 'file', startedAt: '2000-01-01' };

export type Deliveries = ReturnType<typeof resultDeliveries>;

/** Sends a run's result files to their destinations. The files are made from the history, so none is ever lost. */
export function resultDeliveries(destinations: Destinations, store: Store, closing: AbortSignal) {
  /** Refuses targets that could never work, before any row is sent. */
  function check({ failed, written }: Targets): void {
    for (const { destinationId, path } of [failed, written].flatMap((target) => target ?? [])) {
      destinations.get(destinationId);
      const filled = filledPath(path, ANY_RUN);
      const unknown = /\{[^}]*\}/.exec(filled)?.[0];
      const problem = unknown
        ? `A path can hold {date}, {time}, {run} and {file}, but not ${unknown}.`
        : remotePathProblem(filled);
      if (problem) refuse('invalid', problem);
    }
    if (!failed || failed.destinationId !== written?.destinationId) return;
    const [one, other] = [failed, written].map(({ path }) => resultPath(path, ANY_RUN).toLowerCase());
    if (one === other) refuse('invalid', 'The two result files need different paths.');
  }

  /** What a run that has just ended has to deliver. */
  function due(run: StoredRun): Delivery[] {
    return (Object.entries(run.setup.targets ?? {}) as [ResultKind, DeliveryTarget][]).map(
      ([kind, { destinationId, path }]) => ({
        kind,
        destinationId,
        destinationName:
          destinations.list().find(({ id }) => id === destinationId)?.name ?? 'a removed destination',
        path: resultPath(path, reported(run)),
        problem: 'The file has not been sent yet.',
      }),
    );
  }

  /** The names that result files have been given, so that no job takes one for its input. */
  function namesUsed(): Set<string> {
    return new Set(store.destinations.files.all().map(({ path }) => posix.basename(path)));
  }

  /** Tries each delivery that has not succeeded. One failure does not hold up the other file. */
  async function send(run: StoredRun, deliveries: Delivery[], stopping = closing, newer?: StoredRun) {
    if (deliveries.length === 0) return;
    const signal = AbortSignal.any([stopping, closing]);
    const taken = newer ? due(newer).map(({ path }) => path) : [];
    const attempt = (delivery: Delivery) =>
      deliver(run, delivery, taken.includes(delivery.path), signal).then(
        (path): Delivery[] => (path ? [{ ...delivery, path, problem: null }] : []),
        (error) => [{ ...delivery, problem: problemOf(error).message }],
      );
    // Saved before trying, so that a crash leaves the deliveries to be tried again.
    store.runs.change(run.id, { deliveries });
    const tried = await Promise.all(deliveries.map((one) => (one.problem ? attempt(one) : [one])));
    store.runs.change(run.id, { deliveries: tried.flat() });
  }

  /** Tries again whatever a run and its retries have still to deliver. It never takes a path of the `newer` run's, even an unused one. */
  async function sendAgain(run: StoredRun, stopping?: AbortSignal, newer?: StoredRun): Promise<void> {
    for (const part of store.runs.partsOf(scopeOf(run))) await send(part, part.deliveries, stopping, newer);
  }

  /** Rows that were fixed on screen bring their first run's own files up to date. */
  function reported(run: StoredRun): StoredRun {
    return (run.setup.reportsFirstRun && store.runs.find(run.firstRunId)) || run;
  }

  /**
   * Returns where the file went, or null if none was needed. If its path has somebody else's file, another job's or a
   * later run's, the run's ID is added to the file's name.
   */
  async function deliver(
    run: StoredRun,
    { kind, destinationId, path }: Delivery,
    isTaken: boolean,
    signal: AbortSignal,
  ): Promise<string | null> {
    const { id, sequence, setup } = reported(run);
    const { jobId = null } = setup;
    const table = resultTable(run, kind, store);
    const bytes = Buffer.from(writeCsv(table));
    const file = { destinationId, sequence, jobId, digest: digestOf(bytes), hasRows: table.length > 1 };
    const onlyReplaces = kind === 'failed' && !file.hasRows;
    const mayReplace = (earlier: DeliveredFile) =>
      earlier.sequence <= sequence && (!jobId || (earlier.jobId ?? jobId) === jobId);
    const places = [...(isTaken ? [] : [path]), path.replace(/(\.csv)?$/i, ` ${id}.csv`)]
      .map((one) => ({
        path: one,
        earlier: store.destinations.files.all({ destinationId, path: one })[0],
      }))
      .filter(({ earlier }) => (!earlier || mayReplace(earlier)) && (!onlyReplaces || earlier?.hasRows));
    if (places.length === 0 && onlyReplaces) return null;

    const put = async (remote: Remote) => {
      for (const { path, earlier } of places) {
        const there = await remote.read?.(path);
        // A file that somebody has edited since is no longer Muster's to replace.
        const isOwn = there
          ? [file.digest, earlier?.digest].includes(digestOf(there)) ||
            (earlier?.digest === null && startsLikeResult(there))
          : earlier !== undefined && there === undefined;
        if (onlyReplaces && !isOwn) continue;
        try {
          await remote.put(path, bytes, !isOwn);
          return path;
        } catch (error) {
          if (!(error instanceof InTheWay)) throw error;
        }
      }
      return onlyReplaces ? null : Promise.reject(new InTheWay());
    };
    const reached = await destinations.use(destinationId, bytes.length, signal, put);
    if (reached) store.destinations.files.save({ ...file, path: reached });
    return reached;
  }

  return { check, due, namesUsed, send, sendAgain };
}
