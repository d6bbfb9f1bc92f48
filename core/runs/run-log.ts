import { type CarerValues, fieldEntries } from '../contract/fields.ts';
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
import type { StoredRun } from '../store/run-store.ts';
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

export type RunLog = ReturnType<typeof runLog>;

/** Records what happens to a run's rows. The run log and the register change together or not at all. */
export function runLog(run: StoredRun, user: string, services: WriterServices) {
  const { store, clock } = services;
  const { rows, runs, register, links } = store;
  /** Read afresh, since the row's person may have been joined to another. Nothing is erased while a run goes. */
  const rowAt = (place: RowPlace) => rows.at(place) as StoredRow;

  /** Must commit before the row's request leaves. */
  function intend(place: RowPlace, intention: Intention): void {
    store.together(() => {
      withdraw(rowAt(place));
      rows.intend(place, intention, register.nextSequence());
      const row = rowAt(place);
      const carer = aimOf(row);
      // A create is no write to a record that its person had before.
      if (!carer || (row.intent === 'create' && carer.oneTouchId)) return;
      recordIntent(carer, writeOf(row));
      register.save(carer);
    });
  }

  function settle(settlements: [RowPlace, Settlement][]): void {
    store.together(() => {
      for (const [place, settlement] of settlements) settleRow(rowAt(place), settlement);
    });
  }

  function settleRow(row: StoredRow, settlement: Settlement): void {
    const { outcome, agreed, oneTouchId = null, inDoubt } = settlement;
    if (!inDoubt) withdraw(row);
    rows.settle(row, settlement, clock.now());
    if (outcome === 'failed' && row.intent && !inDoubt) closeIfOvertaken(row);
    if (!isWritten(settlement) && !agreed) return;

    const carer = services.register.reachedBy(row, oneTouchId, outcome === 'created');
    if (agreed) recordAgreement(carer, agreed, run.setup.sinceSequence);
    else recordArrival(carer, writeOf(row), register.nextSequence());
    carer.wasAdded ||= outcome === 'created';
    if (!agreed) recordFound(carer, user);
    const values = agreed ?? writtenValues(row);
    const undone = run.undoes && runs.find(run.undoes);
    if (undone) reviveCorrections(carer, values, undone.firstRunId);
    if (row.kind === 'input') {
      links.noteUsed(carer.accountId, row.externalId);
      followCorrections(carer, row, values);
      closeEarlierRows(carer, row, agreed === undefined);
    }
    register.save({ ...carer, leftOutAt: null });
  }

  function followCorrections(carer: StoredCarer, row: StoredRow, values: CarerValues): void {
    const { firstRunId, setup, startedAt } = runs.find(run.firstRunId) ?? run;
    for (const [field, correction] of correctionsOf(carer)) {
      if (!setup.fields.includes(field)) continue;
      const cell = { input: inputOf(row, field), text: textOf(row, field), wasSent: field in values };
      followInput(field, correction, { ...cell, layout: setup.layout, firstRunId, startedAt });
    }
  }

  /** A row says nothing of the fields that it lacks. That matters unless it was written and the earlier row was faulty. */
  function closeEarlierRows(carer: StoredCarer, row: StoredRow, wasWritten: boolean): void {
    const { fields } = run.setup;
    for (const earlier of rows.awaiting(carer.key, run.sequence)) {
      const couldGoAsItIs = earlier.state === 'toRetry' || earlier.state === 'toDecide';
      const isCovered = couldGoAsItIs
        ? fieldEntries(earlier.values).every(([field]) => field in row.values)
        : wasWritten || runs.find(earlier.runId)?.setup.fields.every((field) => fields.includes(field));
      if (isCovered) rows.putRight(earlier);
    }
  }

  /** While a row was in doubt, a later run may have dealt with its person. */
  function closeIfOvertaken(row: StoredRow): void {
    const carer = register.find(row.carerKey);
    if (carer && writtenSince(carer, row.sequence ?? 0).length > 0) rows.change(row, { state: 'putRight' });
  }

  function withdraw(row: StoredRow): void {
    const carer = row.intent && aimOf(row);
    if (!carer) return;
    withdrawIntent(carer, row.sequence ?? 0);
    register.save(carer);
  }

  /** Who a write is to. The row becomes theirs only when it has arrived. */
  function aimOf({ carerKey, oneTouchId }: StoredRow): StoredCarer | undefined {
    const own = register.find(carerKey);
    return own && oneTouchId ? register.withOneTouchId(own.accountId, oneTouchId) : own;
  }

  function writeOf(row: StoredRow): RowWrite {
    const values = writtenValues(row);
    const linkedId = values.external_id === row.values.external_id ? '' : String(row.values.external_id);
    return {
      values,
      via: row.kind === 'input' ? linkedId : undefined,
      replaced: row.replaced ?? {},
      undone: row.facts.undoes?.wrote,
      firstRunId: run.firstRunId,
      sequence: row.sequence ?? 0,
    };
  }

  return { intend, settle };
}
