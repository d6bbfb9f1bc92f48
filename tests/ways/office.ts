import { expect } from 'vitest';
import type { CarerValues } from '../../core/contract/fields.ts';
import type { Operation, Run, RunOptions } from '../../core/contract/runs.ts';
import { SPELL_MS } from '../../core/practice/onetouch/spells.ts';
import { storedValues } from '../../core/practice/onetouch/tidying.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import { startTestEngine } from '../support/test-engine.ts';
import { startTestOneTouch } from '../support/test-onetouch.ts';
import { recordOf } from './staff.ts';

/** The practice account's first carers fill one page exactly. */
const PAGE = 5;
const WEEK_MS = 7 * 24 * 3_600_000;

export type Office = Awaited<ReturnType<typeof startOffice>>;

/** An engine with default settings, whose OneTouch has these ways. */
export async function startOffice(ways: Way[]) {
  const oneTouch = await startTestOneTouch({ ways, largestPage: PAGE });
  const engine = await startTestEngine({ oneTouch });
  const { call, clock } = engine;
  const hasSpells = ways.includes('wifi-page') || ways.includes('lists-down');
  const asKept = (values: CarerValues) => storedValues(values, new Set(ways));
  const records = () => oneTouch.carers.list().map(({ values }) => values);

  /** Does as a person would when told that a list is down: waits, and tries again. */
  async function patiently<T>(attempt: () => Promise<T>): Promise<T> {
    const before = records();
    try {
      return await attempt();
    } catch (error) {
      if (!hasSpells || error.problem?.code !== 'account') throw error;
      expect(records(), 'The carers while a list is down').toEqual(before);
      await clock.sleep(SPELL_MS);
      return attempt();
    }
  }

  async function finish({ id }: Run): Promise<Run> {
    const run = await call('runs.wait', { id });
    if (!hasSpells || run.stop?.code !== 'unavailable') return run;
    await clock.sleep(SPELL_MS);
    return engine.resume(run);
  }

  async function preview(rows: CarerValues[], operation: Operation = 'upsert'): Promise<string> {
    const { id } = await engine.open(rows, { operation });
    await patiently(() => call('imports.readAccount', { id }));
    return id;
  }

  const send = async (id: string, options: Partial<RunOptions> = {}) =>
    finish(await patiently(() => call('imports.send', { id, options })));

  return {
    ...engine,
    ways,
    records,
    asKept,
    patiently,
    finish,
    preview,
    send,
    sendRows: async (rows: CarerValues[], options?: Partial<RunOptions>) =>
      send(await preview(rows), options),
    /** Carers who were typed into OneTouch before the office had Muster. */
    alreadyHas: (rows: CarerValues[]) => oneTouch.has(rows.map((row) => asKept(recordOf(row)))),
    nextWeek: () => clock.sleep(WEEK_MS),
    resumeWithWholeRecords: async ({ id }: Run) =>
      finish(await patiently(() => call('runs.resume', { id, wholeRecords: true }))),
    /** What became of each row, by staff ID. */
    outcomesOf: async (run: Run) =>
      Object.fromEntries((await engine.rowsOf(run)).map(({ externalId, outcome }) => [externalId, outcome])),
  };
}
