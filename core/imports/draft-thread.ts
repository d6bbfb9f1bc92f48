import { Worker } from 'node:worker_threads';
import { fail, unwrap } from '../contract/result.ts';
import { IMPORT_WORKER_FILE } from '../system/installation.ts';
import type { DraftCalls, DraftProgress, DraftReply, DraftRequest } from './draft-messages.ts';

/** Nearly all that a big sheet allocates is kept, so a large nursery would only add to the peak. */
const HEAP_LIMITS = { maxOldGenerationSizeMb: 4096, maxYoungGenerationSizeMb: 12 };

/** A draft in a thread of its own, so that neither the window nor the pace of a run waits for a big file. */
export class DraftThread {
  readonly #worker = new Worker(IMPORT_WORKER_FILE, {
    resourceLimits: HEAP_LIMITS,
  });
  readonly #waiting: ((reply: DraftReply) => void)[] = [];
  /** Why the thread has gone, once it has. */
  #ending: DraftReply | null = null;

  constructor(onProgress: (progress: DraftProgress) => void) {
    this.#worker.on('message', (message: DraftReply | DraftProgress) =>
      'ok' in message ? this.#waiting.shift()?.(message) : onProgress(message),
    );
    this.#worker.on('error', (error: NodeJS.ErrnoException) =>
      this.#end(
        error.code === 'ERR_WORKER_OUT_OF_MEMORY'
          ? fail('file', 'The file is too big for this computer’s memory. Split it into smaller files.')
          : fail('internal', `Muster met a fault of its own: ${error.message}`),
      ),
    );
  }

  get hasEnded(): boolean {
    return this.#ending !== null;
  }

  async call<Name extends keyof DraftCalls>(
    name: Name,
    ...args: Parameters<DraftCalls[Name]>
  ): Promise<ReturnType<DraftCalls[Name]>> {
    const reply =
      this.#ending ??
      (await new Promise<DraftReply>((resolve) => {
        this.#waiting.push(resolve);
        this.#post({ name, args });
      }));
    return unwrap(reply) as ReturnType<DraftCalls[Name]>;
  }

  /** Ends it at once. Whatever it had answered for is on disk already. */
  async stop(): Promise<void> {
    this.#end(fail('cancelled', 'Cancelled.'));
    await this.#worker.terminate();
  }

  /** Cloning a file would copy it twice. One copy is made here and handed over, and the caller keeps its own. */
  #post({ name, args }: DraftRequest): void {
    const copies = args.map((arg) => (arg instanceof Uint8Array ? new Uint8Array(arg) : arg));
    const buffers = copies.flatMap((arg) => (arg instanceof Uint8Array ? (arg.buffer as ArrayBuffer) : []));
    this.#worker.postMessage({ name, args: copies } satisfies DraftRequest, buffers);
  }

  #end(ending: DraftReply): void {
    this.#ending ??= ending;
    for (const resolve of this.#waiting.splice(0)) resolve(ending);
  }
}
