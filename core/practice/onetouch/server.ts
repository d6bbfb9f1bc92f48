import { Hono, type MiddlewareHandler } from 'hono';
import type { Clock } from '../../system/clock.ts';
import { listenOnLoopback } from '../../system/loopback.ts';
import { createApi } from './api.ts';
import { CarerStore } from './carer-store.ts';

/** Its file in the data folder. */
export const PRACTICE_DATABASE = 'practice.sqlite';
const BASE_PATH = '/connect/c2/v1';

interface PracticeOptions {
  /** The file that keeps its carers. */
  database: string;
  clock: Clock;
  /** By default, any free one. */
  port?: number;
  /** Runs around every request, to add latency and faults. */
  middleware?: MiddlewareHandler;
}

export interface PracticeOneTouch {
  baseUrl: string;
  carers: CarerStore;
  close(): Promise<void>;
}

/** Serves a stand-in for OneTouch on this computer. */
export async function startPracticeOneTouch(options: PracticeOptions): Promise<PracticeOneTouch> {
  const carers = new CarerStore(options.database);
  const app = new Hono().notFound((context) => context.json({ message: 'No such route.' }, 404));
  if (options.middleware) app.use(options.middleware);
  app.route(BASE_PATH, createApi(carers, options.clock));
  const server = await listenOnLoopback(app, options.port);
  return {
    baseUrl: server.origin + BASE_PATH,
    carers,
    async close() {
      await server.close();
      carers.close();
    },
  };
}
