import { appendFileSync, existsSync, readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';

const MAX_FILE_BYTES = 1024 * 1024;

/**
 * The log and the one before it. Several Musters may share them, so the file is opened afresh for each entry:
 * logging libraries hold it open, and would go on writing to one that another process had moved aside.
 */
export class LogFile {
  readonly #current: string;
  readonly #previous: string;
  readonly #maxBytes: number;

  constructor(folder: string, maxBytes = MAX_FILE_BYTES) {
    this.#current = join(folder, 'muster.log');
    this.#previous = join(folder, 'muster.previous.log');
    this.#maxBytes = maxBytes;
  }

  append(entry: string): void {
    try {
      appendFileSync(this.#current, `${entry}\n`, { mode: 0o600 });
      if (statSync(this.#current).size > this.#maxBytes) renameSync(this.#current, this.#previous);
    } catch {
      // Nothing that Muster does is worth stopping for the sake of its log.
    }
  }

  /** Oldest first. */
  read(): string {
    return [this.#previous, this.#current]
      .filter(existsSync)
      .map((path) => readFileSync(path, 'utf8'))
      .join('');
  }
}
