import { join, parse, resolve } from 'node:path';
import { DateTime } from 'luxon';
import { refuse } from '../../contract/result.ts';
import type { ResultKind, Run, RunOptions } from '../../contract/runs.ts';
import type { Clock } from '../../system/clock.ts';
import { newId } from '../../system/ids.ts';

type Named = Pick<Run, 'id' | 'fileName'>;

export function safeFileName(text: string): string {
  return text.replace(/[^\p{L}\p{N} _.-]/gu, '_').slice(0, 80);
}

export function resultFileName({ id, fileName }: Named, started: Date | string, kind: ResultKind): string {
  return `${safeFileName(parse(fileName).name)} ${DateTime.fromJSDate(new Date(started)).toISODate()} ${id} ${kind}.csv`;
}

/** Where result files may go. A user interface never names a path, so it cannot be made to overwrite one. */
export class ResultPlaces {
  readonly #folder: string;
  readonly #clock: Clock;
  readonly #granted = new Map<string, string>();

  constructor(folder: string, clock: Clock) {
    this.#folder = folder;
    this.#clock = clock;
  }

  grant(path: string): string {
    const handle = newId();
    this.#granted.set(handle, resolve(path));
    return handle;
  }

  granted(handle: string): string {
    return this.#granted.get(handle) ?? refuse('invalid', 'Choose where to save the file again.');
  }

  pathsFor(run: Named, { failedFile, writtenFile }: RunOptions): Run['files'] {
    const pathOf = (kind: ResultKind, place: RunOptions['failedFile']) => {
      if (place === 'folder') return join(this.#folder, resultFileName(run, this.#clock.now(), kind));
      return place && 'granted' in place ? this.granted(place.granted) : undefined;
    };
    return { failed: pathOf('failed', failedFile), written: pathOf('written', writtenFile) };
  }
}
