import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { systemClock } from '../../core/system/clock.ts';

export interface Arrival {
  path: string;
  token: string | undefined;
  atMs: number;
  status?: number;
  /** Known once it has been handled. */
  body?: unknown;
}

export const LOGIN = { MUSTER_USERNAME: MASTER_USER.username, MUSTER_PASSWORD: MASTER_USER.password };

/** The practice OneTouch on the real clock, for a Muster in another process. */
export async function startRealTimeOneTouch(folder: string, latencyMs = 0, ways?: Way[], port?: number) {
  const arrivals: Arrival[] = [];
  const watchers = new Set<(arrival: Arrival) => void>();
  const server = await startPracticeOneTouch({
    database: join(folder, 'onetouch.sqlite'),
    clock: systemClock,
    ways,
    port,
    async middleware(context, next) {
      const arrival: Arrival = {
        path: context.req.path.replace('/connect/c2/v1/', ''),
        token: context.req.header('authorization'),
        atMs: performance.now(),
      };
      arrivals.push(arrival);
      await next();
      arrival.status = context.res.status;
      arrival.body = await context.req.json().catch(() => undefined);
      for (const watcher of watchers) watcher(arrival);
      await sleep(latencyMs);
    },
  });
  return {
    ...server,
    arrivals,
    /** A busy machine can bunch requests together. One that was turned away for that had no effect, and is left out. */
    arrivalsAt: (path: string) => arrivals.filter((one) => one.path.startsWith(path) && one.status !== 429),
    /** Resolves once this many more requests to a path have taken effect, before the last is answered. */
    untilHandled(path: string, count: number): Promise<void> {
      let left = count;
      return new Promise((resolve) =>
        watchers.add((arrival) => arrival.path.startsWith(path) && --left === 0 && resolve()),
      );
    },
  };
}
