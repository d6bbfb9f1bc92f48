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
import type { Register } from '../register/register.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { RowPlace } from '../store/row-store.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import {
  type Intention,
  inputOf,
  isWritten,
  type Settlement,
  type StoredRow,
  textOf,
  writtenValues,
} from '../store/stored-row.ts';
import type { Clock } from '../system/clock.ts';

/** Records what happens to a run's rows. The run log and the register change together or not at all. */
export class RunLog {
  readonly #run: StoredRun;
  readonly #user: string;
  readonly #store: Store;
  readonly #register: Register;
  readonly #clock: Clock;

  /** `user` is the login that is sending. */
  constructor(
    run: StoredRun,
    user: string,
    { store, register, clock }: { store: Store; register: Register; clock: Clock },
  ) {
    this.#run = run;
    this.#user = user;
    this.#store = store;
    this.#register = register;
    this.#clock = clock;
  }

  /** Must commit before the row's request leaves. */
  intend(place: RowPlace, intention: Intention): void {
    const { rows, register } = this.#store;
    this.#store.together(() => {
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
    this.#store.together(() => {
      for (const [place, settlement] of settlements) this.#settle(this.#row(place), settlement);
    });
  }

  #settle(row: StoredRow, settlement: Settlement): void {
    const { rows, register, links } = this.#store;
    const { outcome, agreed, oneTouchId = null, inDoubt } = settlement;
    if (!inDoubt) this.#withdraw(row);
    rows.settle(row, settlement, this.#clock.now());
    if (outcome === 'failed' && row.intent && !inDoubt) this.#closeIfOvertaken(row);
    if (!isWritten(settlement) && !agreed) return;

    const carer = this.#register.reachedBy(row, oneTouchId, outcome === 'created');
    if (agreed) recordAgreement(carer, agreed, this.#run.setup.sinceSequence);
    else recordArrival(carer, this.#writeOf(row), register.nextSequence());
    carer.wasAdded ||= outcome === 'created';
    if (!agreed) recordFound(carer, this.#user);
    const values = agreed ?? writtenValues(row);
    const undone = this.#run.undoes && this.#store.runs.find(this.#run.undoes);
    if (undone) reviveCorrections(carer, values, undone.firstRunId);
    if (row.kind === 'input') {
      links.noteUsed(carer.accountId, row.externalId);
      this.#followInput(carer, row, values);
      this.#closeEarlierRows(carer, row, agreed === undefined);
    }
    register.save({ ...carer, leftOutAt: null });
  }

  #followInput(carer: StoredCarer, row: StoredRow, values: CarerValues): void {
    const { firstRunId, setup, startedAt } = this.#store.runs.find(this.#run.firstRunId) ?? this.#run;
    for (const [field, correction] of correctionsOf(carer)) {
      if (!setup.fields.includes(field)) continue;
      const cell = { input: inputOf(row, field), text: textOf(row, field), wasSent: field in values };
      followInput(correction, { ...cell, layout: setup.layout, firstRunId, startedAt });
    }
  }

  /** A row says nothing of the fields that it lacks. That matters unless it was written and the earlier row was faulty. */
  #closeEarlierRows(carer: StoredCarer, row: StoredRow, wasWritten: boolean): void {
    const { rows, runs } = this.#store;
    const { sequence, setup } = this.#run;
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
    const carer = this.#store.register.find(row.carerKey);
    if (carer && writtenSince(carer, row.sequence ?? 0).length > 0)
      this.#store.rows.setState(row, 'putRight');
  }

  #withdraw(row: StoredRow): void {
    const carer = row.intent && this.#aimOf(row);
    if (!carer) return;
    withdrawIntent(carer, row.sequence ?? 0);
    this.#store.register.save(carer);
  }

  /** Who a write is to. The row becomes theirs only when it has arrived. */
  #aimOf({ carerKey, oneTouchId }: StoredRow): StoredCarer | undefined {
    const { register } = this.#store;
    const own = register.find(carerKey);
    return own && oneTouchId ? register.withOneTouchId(own.accountId, oneTouchId) : own;
  }

  #writeOf(row: StoredRow): RowWrite {
    const { firstRunId } = this.#run;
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
    return this.#store.rows.at(place) as StoredRow;
  }
}
