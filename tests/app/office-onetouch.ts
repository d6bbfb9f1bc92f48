import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, type Page } from '@playwright/test';
import { MASTER_USER } from '../../core/practice/onetouch/contents.ts';
import { startPracticeOneTouch } from '../../core/practice/onetouch/server.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { type Clock, systemClock } from '../../core/system/clock.ts';
import { nextTo, openCsv, press, visit } from './actions.ts';

export const OFFICE = 'Oak Care';

interface Request {
  kind: 'write' | 'lookup';
  staffId: string;
}

/** A reply to give in place of the real one, or nothing to let the request through. */
type Fault = (request: Request) => Response | undefined | Promise<Response | undefined>;

export type OfficeOneTouch = Awaited<ReturnType<typeof startOfficeOneTouch>>;

/** The practice OneTouch in the test's own process, where its carers can be arranged and its replies spoilt. */
export async function startOfficeOneTouch(ways: Way[] = [], clock: Clock = systemClock) {
  const folder = mkdtempSync(join(tmpdir(), 'muster-office-'));
  const writes: string[] = [];
  let fault: Fault | null = null;
  let skippedMs = 0;
  let refusedRoute: string | undefined;
  const server = await startPracticeOneTouch({
    database: join(folder, 'carers.sqlite'),
    clock: { ...systemClock, monotonicMs: () => clock.monotonicMs() + skippedMs },
    ways,
    async middleware({ req }, next) {
      if (refusedRoute && req.path.endsWith(refusedRoute))
        return Response.json({ message: 'Forbidden.' }, { status: 403 });
      const [, route, key = ''] = /\/carer\/(create|update|get)\/?(.*)/.exec(req.path) ?? [];
      if (!route) return next();
      const kind = route === 'get' ? 'lookup' : 'write';
      const staffId = kind === 'lookup' ? key : (await req.json()).external_id;
      const reply = await fault?.({ kind, staffId });
      if (reply) return reply;
      if (kind === 'write') writes.push(staffId);
      return next();
    },
  });
  return {
    login: { ...MASTER_USER, baseUrl: server.baseUrl },
    carers: server.carers,
    valuesOf: (staffId: string) => server.carers.find(staffId)?.values,
    /** The staff IDs of the writes that have been let through since this was last called, sorted. */
    takeWrites: () => writes.splice(0).sort(),
    spoil(next: Fault | null): void {
      fault = next;
    },
    /** Answers one route as if the login had no right to it. */
    refuse(route: string | undefined): void {
      refusedRoute = route;
    },
    skipTime(ms: number): void {
      skippedMs += ms;
    },
    async close(): Promise<void> {
      await server.close();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}

/** Takes a sheet to Review, to add and update carers in the office's account. */
export async function reviewForOffice(page: Page, lines: string[], heading: string | RegExp): Promise<void> {
  await visit(page, 'Home');
  await openCsv(page, 'staff.csv', lines);
  await page.getByRole('heading', { name: 'Check the columns' }).waitFor();
  await nextTo(page, heading);
}

/** Ticks the box that a live account needs, and presses the button beside it. */
export async function confirmAndPress(page: Page, button: string | RegExp): Promise<void> {
  await page.getByLabel(`Yes, change real carers’ records in ${OFFICE}`).check();
  await press(page, button);
  await expect(page.getByRole('list', { name: 'Totals' })).toBeVisible();
}
