import { Hono } from 'hono';
import { bearerAuth } from 'hono/bearer-auth';
import { PRACTICE_HR_TOKEN } from '../../contract/connector.ts';
import type { Clock } from '../../system/clock.ts';
import { listenOnLoopback } from '../../system/loopback.ts';
import type { DatabaseFile } from '../../system/sqlite.ts';
import { Staff } from './staff.ts';

/** Its file in the data folder. */
export const PRACTICE_HR_DATABASE = 'practice-hr.sqlite';
const PAGE_SIZE = 10;

/** Serves a small HR API with cursors, a filter on changes, and a second endpoint under the first. */
export async function startPracticeHr(database: DatabaseFile, clock: Clock) {
  const staff = new Staff(database, clock);
  const api = new Hono().basePath('/v1').use(bearerAuth({ token: PRACTICE_HR_TOKEN }));
  api.notFound((context) => context.json({ error: 'Try /employees or /employees/1/training.' }, 404));

  api.get('/employees', (context) => {
    const { updated_since: since = '1970-01-01', cursor = '0' } = context.req.query();
    if (Number.isNaN(Date.parse(since)))
      return context.json({ error: 'updated_since must be an ISO 8601 time.' }, 400);
    const all = staff.changedSince(new Date(since).toISOString());
    const rest = all.filter(({ id }) => id > Number(cursor));
    const data = rest.slice(0, PAGE_SIZE);
    const hasMore = rest.length > data.length;
    return context.json({
      data,
      meta: { total: all.length, has_more: hasMore, next_cursor: hasMore ? String(data.at(-1)?.id) : null },
    });
  });

  api.get('/employees/:id/training', (context) => {
    const data = staff.training(Number(context.req.param('id')));
    return data ? context.json({ data }) : context.json({ error: 'There is no such employee.' }, 404);
  });

  const server = await listenOnLoopback(api);
  return {
    baseUrl: `${server.origin}/v1`,
    staff,
    async close() {
      await server.close();
      staff.close();
    },
  };
}
