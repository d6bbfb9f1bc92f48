// Each open import has a worker thread, and loading a new thread's modules takes longer than most tests do. This makes
// `new Worker(IMPORT_WORKER_FILE)` borrow a thread that has loaded them already. The built command, which tests/command
// and some specs run, still starts a new thread every time.
import { EventEmitter, once } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import threads, { MessageChannel, type Transferable, type WorkerOptions } from 'node:worker_threads';
import type { Loan } from './thread.ts';

/** A thread that is still at work after this long is really terminated, as when a big import is cancelled. */
const GIVE_BACK_WITHIN_MS = 200;

/** In the source, or in the build. */
const IMPORT_WORKER = /import-worker\.[jt]s$/;

const RealWorker = threads.Worker;
const idleThreads: threads.Worker[] = [];

/** The part of `Worker` that the engine uses. */
class BorrowedThread extends EventEmitter {
  readonly #thread: threads.Worker;
  readonly #channel = new MessageChannel();
  #terminated: Promise<void> | undefined;

  constructor(file: string, { workerData, resourceLimits }: WorkerOptions = {}) {
    super();
    this.#thread =
      idleThreads.pop() ?? new RealWorker(new URL('thread.ts', import.meta.url), { resourceLimits });
    this.#thread.on('error', (error) => this.emit('error', error));
    this.#thread.on('exit', (code) => this.emit('exit', code));
    this.#thread.unref();
    const { port1, port2: port } = this.#channel;
    port1.on('message', (message) => this.emit('message', message));
    const loan: Loan = { file, workerData, port };
    this.#thread.postMessage(loan, [port]);
  }

  postMessage(message: unknown, transfers?: Transferable[]): void {
    this.#channel.port1.postMessage(message, transfers);
  }

  ref(): void {
    this.#channel.port1.ref();
  }

  unref(): void {
    this.#channel.port1.unref();
  }

  terminate(): Promise<void> {
    this.#terminated ??= this.#giveBack();
    return this.#terminated;
  }

  async #giveBack(): Promise<void> {
    this.#channel.port1.removeAllListeners('message').close();
    try {
      await once(this.#thread, 'message', { signal: AbortSignal.timeout(GIVE_BACK_WITHIN_MS) });
    } catch {
      await this.#thread.terminate();
      return;
    }
    idleThreads.push(this.#thread.removeAllListeners('error').removeAllListeners('exit'));
    this.emit('exit', 1);
  }
}

threads.Worker = new Proxy(RealWorker, {
  construct: (_, [file, options]) =>
    IMPORT_WORKER.test(file) ? new BorrowedThread(file, options) : new RealWorker(file, options),
});
syncBuiltinESMExports();
