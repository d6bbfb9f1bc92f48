import type { CarerValues } from '../contract/fields.ts';
import { fieldEntries } from '../contract/fields.ts';
import { correctionsOf, writtenSince } from '../register/people/carer.ts';
import {
  followInput,
  type RowWrite,
  recordAgreement,
  recordArrival,
  recordIntent,
  reviveCorrections,
  withdrawIntent,
} from '../register/people/recording.ts';
import { recordFound } from '../register/people/sightings.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { RowPlace } from '../store/row-store.ts';
import {
  type Intention,
  inputOf,
  isWritten,
  type Settlement,
  type StoredRow,
  textOf,
  writtenValues,
} from '../store/stored-row.ts';
import type { WriterServices } from './active-run.ts';
import type { RunSession } from './run-plan.ts';

/** Records what happens to a run's rows. The run log and the register change together or not at all. */
export class RunLog {
  readonly #session: RunSession;
  readonly #services: WriterServices;

  constructor(session: RunSession, services: WriterServices) {
    this.#session = session;
    this.#services = services;
  }

  /** Must commit before the row's request leaves. */
  intend(place: RowPlace, intention: Intention): void {
    const { rows, register } = this.#services.store;
    this.#services.store.together(() => {
      this.#withdraw(this.#row(place));
      rows.intend(place, intention, register.nextSequence());
      const row = this.#row(place);
      const carer = this.#aimOf(row);
      // A create is no write to a record that its person had before.
      if (!carer || (row.intent === 'create' && carer.oneTouchId)) return;
      recordIntent(carer, this.#writeOf(row));
      register.save(carer);
    });
  }

  settle(settlements: [RowPlace, Settlement][]): void {
    this.#services.store.together(() => {
      for (const [place, settlement] of settlements) this.#settle(this.#row(place), settlement);
    });
  }

  #settle(row: StoredRow, settlement: Settlement): void {
    const { rows, register, links } = this.#services.store;
    const { outcome, agreed, oneTouchId = null, inDoubt } = settlement;
    if (!inDoubt) this.#withdraw(row);
    rows.settle(row, settlement, this.#services.clock.now());
    if (outcome === 'failed' && row.intent && !inDoubt) this.#closeIfOvertaken(row);
    if (!isWritten(settlement) && !agreed) return;

    const carer = this.#services.register.reachedBy(row, oneTouchId, outcome === 'created');
    if (agreed) recordAgreement(carer, agreed, this.#session.run.setup.sinceSequence);
    else recordArrival(carer, this.#writeOf(row), register.nextSequence());
    carer.wasAdded ||= outcome === 'created';
    if (!agreed) recordFound(carer, this.#session.oneTouch.loginKey.user);
    const values = agreed ?? writtenValues(row);
    const undone = this.#session.run.undoes && this.#services.store.runs.find(this.#session.run.undoes);
    if (undone) reviveCorrections(carer, values, undone.firstRunId);
    if (row.kind === 'input') {
      links.noteUsed(carer.accountId, row.externalId);
      this.#followInput(carer, row, values);
      this.#closeEarlierRows(carer, row, agreed === undefined);
    }
    register.save({ ...carer, leftOutAt: null });
  }

  #followInput(carer: StoredCarer, row: StoredRow, values: CarerValues): void {
    const { firstRunId, setup, startedAt } =
      this.#services.store.runs.find(this.#session.run.firstRunId) ?? this.#session.run;
    for (const [field, correction] of correctionsOf(carer)) {
      if (!setup.fields.includes(field)) continue;
      const cell = { input: inputOf(row, field), text: textOf(row, field), wasSent: field in values };
      followInput(correction, { ...cell, layout: setup.layout, firstRunId, startedAt });
    }
  }

  /** A row says nothing of the fields that it lacks. That matters unless it was written and the earlier row was faulty. */
  #closeEarlierRows(carer: StoredCarer, row: StoredRow, wasWritten: boolean): void {
    const { rows, runs } = this.#services.store;
    const { sequence, setup } = this.#session.run;
    for (const earlier of rows.awaiting(carer.key, sequence)) {
      const couldGoAsItIs = earlier.state === 'toRetry' || earlier.state === 'toDecide';
      const isCovered = couldGoAsItIs
        ? fieldEntries(earlier.values).every(([field]) => field in row.values)
        : wasWritten || runs.find(earlier.runId)?.setup.fields.every((field) => setup.fields.includes(field));
      if (isCovered) rows.putRight(earlier);
    }
  }

  /** While a row was in doubt, a later run may have dealt with its person. */
  #closeIfOvertaken(row: StoredRow): void {
    const carer = this.#services.store.register.find(row.carerKey);
    if (carer && writtenSince(carer, row.sequence ?? 0).length > 0)
      this.#services.store.rows.change(row, { state: 'putRight' });
  }

  #withdraw(row: StoredRow): void {
    const carer = row.intent && this.#aimOf(row);
    if (!carer) return;
    withdrawIntent(carer, row.sequence ?? 0);
    this.#services.store.register.save(carer);
  }

  /** Who a write is to. The row becomes theirs only when it has arrived. */
  #aimOf({ carerKey, oneTouchId }: StoredRow): StoredCarer | undefined {
    const { register } = this.#services.store;
    const own = register.find(carerKey);
    return own && oneTouchId ? register.withOneTouchId(own.accountId, oneTouchId) : own;
  }

  #writeOf(row: StoredRow): RowWrite {
    const { firstRunId } = this.#session.run;
    return {
      values: writtenValues(row),
      replaced: row.replaced ?? {},
      undone: row.facts.undoes?.wrote,
      firstRunId,
      sequence: row.sequence ?? 0,
    };
  }

  /** Afresh, since its person may have been joined to another. Nothing is erased while a run goes. */
  #row(place: RowPlace): StoredRow {
    return this.#services.store.rows.at(place) as StoredRow;
  }
}
