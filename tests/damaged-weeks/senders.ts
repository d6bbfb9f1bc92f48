import type { CarerValues } from '../../core/contract/fields.ts';
import { isWaiting } from '../../core/contract/plan.ts';
import { DEFAULT_STATUS_ID } from '../../core/practice/onetouch/contents.ts';
import { storedValues } from '../../core/practice/onetouch/tidying.ts';
import type { Way } from '../../core/practice/onetouch/ways.ts';
import type { Carer } from '../../core/register/people/carer.ts';
import { imported, planning } from '../support/plain-register.ts';
import { startTestEngine } from '../support/test-engine.ts';
import { startTestOneTouch } from '../support/test-onetouch.ts';
import { type Row, recordOf } from './office.ts';

const WEEK_MS = 7 * 24 * 3_600_000;

/** Each carer's values in OneTouch, by staff ID. */
export type Account = Map<string, CarerValues>;

/** Muster and a OneTouch that starts empty. */
export interface Sender {
  /** Sends a file with nobody to answer a question. Returns a sentence for each row that was held or failed. */
  send(rows: Row[]): Promise<string[]>;
  nextWeek(): unknown;
  account(): Account;
  /** What this OneTouch would hold if it were given these rows. */
  accountFor(rows: Row[]): Account;
}

function accountOf(records: CarerValues[]): Account {
  return new Map(
    records.map((values) => [
      String(values.external_id),
      { ...values, external_id: String(values.external_id) },
    ]),
  );
}

export async function startEngineSender(ways: Way[]): Promise<Sender> {
  const oneTouch = await startTestOneTouch({ ways });
  for (const { id } of oneTouch.carers.list()) oneTouch.carers.remove(id);
  const { importRows, rowsOf, clock } = await startTestEngine({ oneTouch });
  return {
    async send(rows) {
      const run = await importRows(rows, { operation: 'upsert', setAsideProblems: true, maxErrors: -1 });
      const unsent = (await rowsOf(run)).filter(({ outcome }) => ['held', 'failed'].includes(outcome));
      return [
        run.stop?.message ?? [],
        unsent.map(({ externalId, message }) => `${externalId}: ${message}`),
      ].flat();
    },
    nextWeek: () => clock.sleep(WEEK_MS),
    account: () => accountOf(oneTouch.carers.list().map(({ values }) => values)),
    accountFor: (rows) => accountOf(rows.map((row) => storedValues(recordOf(row), new Set(ways)))),
  };
}

/** The planner alone, whose plans are carried out in memory. It is quick enough for large offices and many seeds. */
export function plannerSender(): Sender {
  const people = new Map<string, { versions: CarerValues[]; carer: Carer }>();

  function write(values: CarerValues): void {
    const known = people.get(String(values.external_id));
    const versions = known ? [...known.versions, values] : [{ status: DEFAULT_STATUS_ID, ...values }];
    people.set(String(values.external_id), {
      versions,
      carer: imported(known?.carer.key ?? people.size + 1, versions),
    });
  }

  return {
    async send(rows) {
      const complete = rows.map((row) => ({ ...row, ...recordOf(row) }));
      const plans = planning([...people.values()].map(({ carer }) => carer)).planSheet(complete);
      return plans.flatMap((plan, index) => {
        const { external_id, firstname, lastname, location } = rows[index];
        // The checks of a row, which come before its plan, require these.
        if (!external_id || !firstname || !lastname || (plan.kind === 'new' && !location))
          return 'A cell is blank.';
        if (plan.kind === 'problem') return `${external_id}: ${plan.issue.message}`;
        if (plan.kind === 'new' || plan.kind === 'changed') write(plan.values);
        return plan.holds.filter(isWaiting).map(({ message }) => `${external_id}: ${message}`);
      });
    },
    nextWeek() {},
    account: () => accountOf([...people.values()].map(({ versions }) => Object.assign({}, ...versions))),
    accountFor: (rows) => accountOf(rows.map(recordOf)),
  };
}
