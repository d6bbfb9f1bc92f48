import { Hono, type MiddlewareHandler } from 'hono';
import type { Clock } from '../../system/clock.ts';
import { listenOnLoopback } from '../../system/loopback.ts';
import type { DatabaseFile } from '../../system/sqlite.ts';
import { createApi } from './api.ts';
import { CarerStore } from './carer-store.ts';
import { spells } from './spells.ts';
import { clashAmong, type Way } from './ways.ts';

/** Its file in the data folder. */
export const PRACTICE_DATABASE = 'practice.sqlite';
const BASE_PATH = '/connect/c2/v1';

interface PracticeOptions {
  /** The file that keeps its carers. */
  database: DatabaseFile | string;
  clock: Clock;
  /** By default, any free one. */
  port?: number;
  /** How it differs from our best guess at OneTouch. */
  ways?: readonly Way[];
  /** The most carers that a page can hold, so that a small account can have several pages. */
  largestPage?: number;
  /** Runs around every request, to add latency and faults. */
  middleware?: MiddlewareHandler;
}

/** As Apache does by default, before the application sees the request. */
const refuseEncodedSlashes: MiddlewareHandler = async (context, next) =>
  /%2f/i.test(new URL(context.req.url).pathname)
    ? context.html('<!doctype html><title>404 Not Found</title><h1>Not Found</h1>', 404)
    : next();

/** Serves a stand-in for OneTouch on this computer. */
export async function startPracticeOneTouch(options: PracticeOptions) {
  const clash = clashAmong(options.ways ?? []);
  if (clash) throw new Error(clash);
  const ways = new Set(options.ways);
  const carers = new CarerStore(options.database, ways.has('numeric-staff-ids'));
  const app = new Hono().notFound((context) => context.json({ message: 'No such route.' }, 404));
  app.get('/login', (context) => context.html('<!doctype html><title>Log in</title><h1>Log in</h1>'));
  if (options.middleware) app.use(options.middleware);
  if (ways.has('wifi-page') || ways.has('lists-down')) app.use(spells(ways, options.clock));
  if (ways.has('slash-404')) app.use(refuseEncodedSlashes);
  app.route(BASE_PATH, createApi(carers, options.clock, { ways, largestPage: options.largestPage }));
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
