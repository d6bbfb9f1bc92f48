import { join } from 'node:path';
import { DateTime } from 'luxon';
import type { DeliveryTarget } from '../contract/destinations.ts';
import { refuse } from '../contract/result.ts';
import type { Delivery, ResultKind, RunOptions } from '../contract/runs.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { problemOf } from '../system/problems.ts';
import type { Destinations } from './destinations/destinations.ts';
import { remotePathProblem } from './destinations/remote-path.ts';
import { resultFile } from './result-files.ts';
import { safeFileName } from './result-places.ts';

type Targets = Partial<Record<ResultKind, DeliveryTarget>>;

export function targetsOf({
  failedFile,
  writtenFile,
}: Pick<RunOptions, 'failedFile' | 'writtenFile'>): Targets {
  const target = (place: RunOptions['failedFile']) =>
    typeof place === 'object' && 'destinationId' in place ? place : undefined;
  return { failed: target(failedFile), written: target(writtenFile) };
}

function filledPath(
  path: string,
  { id, fileName, startedAt }: Pick<StoredRun, 'id' | 'fileName' | 'startedAt'>,
): string {
  const started = DateTime.fromISO(startedAt);
  return path
    .replaceAll('{date}', started.toFormat('yyyy-MM-dd'))
    .replaceAll('{time}', started.toFormat('HHmmss'))
    .replaceAll('{run}', id)
    .replaceAll('{file}', safeFileName(fileName.replace(/\.\w{2,4}$/, '')).replace(/^\.+/, '_'));
}

/** Sends a run's result files to their destinations. The files are made from the history, so none is ever lost. */
export class Deliveries {
  readonly #destinations: Destinations;
  readonly #store: Store;
  readonly #closing: AbortSignal;

  constructor(destinations: Destinations, store: Store, closing: AbortSignal) {
    this.#destinations = destinations;
    this.#store = store;
    this.#closing = closing;
  }

  /** Refuses targets that could never work, before any row is sent. */
  check({ failed, written }: Targets): void {
    for (const { destinationId, path } of [failed, written].flatMap((target) => target ?? [])) {
      this.#destinations.get(destinationId);
      const filled = filledPath(path, { id: 'run', fileName: 'file', startedAt: '2000-01-01' });
      const unknown = /\{[^}]*\}/.exec(filled)?.[0];
      const problem = unknown
        ? `A path can hold {date}, {time}, {run} and {file}, but not ${unknown}.`
        : remotePathProblem(filled);
      if (problem) refuse('invalid', problem);
    }
    if (
      failed &&
      failed.destinationId === written?.destinationId &&
      failed.path.toLowerCase() === written.path.toLowerCase()
    ) {
      refuse('invalid', 'The two result files need different paths.');
    }
  }

  /** What a run that has just ended has to deliver. It is saved first, so that a crash leaves it to be tried again. */
  due(run: StoredRun): Delivery[] {
    return (Object.entries(run.setup.targets ?? {}) as [ResultKind, DeliveryTarget][]).map(
      ([kind, { destinationId, path }]) => ({
        kind,
        destinationId,
        destinationName:
          this.#destinations.list().find(({ id }) => id === destinationId)?.name ?? 'a removed destination',
        path: filledPath(path, run),
        problem: 'It has not been sent yet.',
      }),
    );
  }

  /** Where on this computer result files have been delivered, so that no job takes one for its input. */
  localPaths(): Set<string> {
    const places = new Map(this.#destinations.list().map(({ id, place }) => [id, place]));
    return new Set(
      this.#store.runs.deliveries().flatMap(({ destinationId, path }) => {
        const place = places.get(destinationId);
        return place?.kind === 'folder' ? join(place.path, path) : [];
      }),
    );
  }

  /** Tries each delivery that has not succeeded. One's failure does not hold up the other. */
  async send(run: StoredRun, deliveries: Delivery[]): Promise<void> {
    const attempt = async (delivery: Delivery): Promise<Delivery> => {
      if (delivery.problem === null) return delivery;
      const bytes = resultFile(run, delivery.kind, this.#store);
      const problem = await this.#destinations
        .send(delivery.destinationId, delivery.path, bytes, this.#closing)
        .then(
          () => null,
          (error) => problemOf(error).message,
        );
      return { ...delivery, problem };
    };
    if (deliveries.length === 0) return;
    this.#store.runs.saveDeliveries(run.id, deliveries);
    this.#store.runs.saveDeliveries(run.id, await Promise.all(deliveries.map(attempt)));
  }
}
