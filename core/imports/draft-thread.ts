import { createBirpc } from 'birpc';
import { type Problem, Refusal } from '../contract/result.ts';
import type { Report } from './draft/opening.ts';
import { takeImportThread } from './import-threads.ts';
import type { DraftCalls } from './import-worker.ts';

const TOO_BIG = 'The file is too big for this computer’s memory. Split it into smaller files.';

/** A draft in a thread of its own, so that neither the window nor the pace of a run waits for a big file. */
export class DraftThread {
  /** The thread answers these in the order in which they are made. */
  readonly calls;
  readonly #worker = takeImportThread();
  readonly #ender = new AbortController();
  /** Aborts when the thread has gone, with a refusal that says why. */
  readonly ended = this.#ender.signal;

  constructor(report: Report) {
    this.calls = createBirpc<DraftCalls, { report: Report }>(
      { report },
      {
        timeout: -1,
        on: (listener) => void this.#worker.on('message', listener),
        post: (message) => this.#post(message),
        // A refusal crosses as its problem, because cloning an error drops its class and properties.
        onGeneralError(error: Error | Problem) {
          throw error instanceof Error ? error : new Refusal(error);
        },
      },
    );
    this.#worker.on('error', (error: NodeJS.ErrnoException) =>
      this.#end(
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? { code: 'file', message: TOO_BIG }
          : { code: 'internal', message: `Something went wrong inside Muster: ${error.message}` },
      ),
    );
  }

  /** Ends the thread at once. Every change that it has acknowledged is on disk already. */
  async stop(): Promise<void> {
    this.#end({ code: 'cancelled', message: 'Cancelled.' });
    await this.#worker.terminate();
  }

  /** Cloning a file would copy it twice. One copy is made here and handed over, and the caller keeps its own. */
  #post({ a: args, ...message }: { a: unknown[] }): void {
    this.ended.throwIfAborted();
    const copies = args.map((arg) => (arg instanceof Uint8Array ? new Uint8Array(arg) : arg));
    const buffers = copies.flatMap((arg) => (arg instanceof Uint8Array ? (arg.buffer as ArrayBuffer) : []));
    this.#worker.postMessage({ ...message, a: copies }, buffers);
  }

  #end(ending: Problem): void {
    this.#ender.abort(new Refusal(ending));
    this.calls.$rejectPendingCalls(({ reject }) => reject(ending));
  }
}
