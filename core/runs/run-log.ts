import { type CarerValues, fieldEntries, isBankField } from '../contract/fields.ts';
import { keepsField } from '../contract/plan.ts';
import { surelyArrived } from '../plan/confirmation.ts';
import { logAnswer } from '../register/answers.ts';
import { correctionsOf, likelyValue, shownValue, valuesOf, writtenSince } from '../register/people/carer.ts';
import { type Input, inputFor, isTakenBack } from '../register/people/last-given.ts';
import { dayOf, reopenLeavings, settleLeavings } from '../register/people/leavings.ts';
import {
  followInput,
  type RowWrite,
  recordAgreement,
  recordArrival,
  recordBlanks,
  recordIntent,
  recordSeen,
  reviveCorrections,
  withdrawIntent,
} from '../register/people/recording.ts';
import { hasArchivedStatus, hasValue, isArchived } from '../register/people/shown-carer.ts';
import { recordFound } from '../register/people/sightings.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { RowPlace } from '../store/row-store.ts';
import type { NewRun } from '../store/run-store.ts';
import {
  asAccepted,
  type Intention,
  inputOf,
  isWritten,
  type NewRow,
  type Settlement,
  type StoredRow,
  textOf,
  withoutDetails,
  writtenValues,
} from '../store/stored-row.ts';
import type { WriterServices } from './active-run.ts';
import { closes } from './later-work.ts';

export type RunLog = ReturnType<typeof runLog>;

/** Records what happens to a run's rows. The run log and the register change together or not at all. */
export function runLog(run: NewRun, user: string, services: WriterServices) {
  const { store, clock } = services;
  const { rows, runs, register, links } = store;
  const { lists, layout, sinceSequence, isPicked } = run.setup;
  const input: Input = { ...run.setup.input, isByHand: isPicked };
  /** Read afresh, since the row's person may have been joined to another. Nothing is erased while a run goes. */
  const rowAt = (place: RowPlace) => rows.at(place) as StoredRow;
  const sequenceOf = (runId: string) => runs.find(runId)?.sequence ?? run.sequence;
  const withOpenRows = rows.withOpenRows(run.accountId, run.sequence);

  /** Must commit before the row's request leaves. */
  function intend(place: RowPlace, intention: Intention): void {
    store.together(() => {
      withdraw(rowAt(place));
      rows.intend(place, intention, register.nextSequence());
      const row = rowAt(place);
      const carer = aimOf(row);
      // A create is no write to a record that its person had before.
      if (!carer || (row.intent === 'create' && carer.oneTouchId)) return;
      if (intention.intent === 'update') agree(carer, intention.agreed ?? {}, writeOf(row, carer).input);
      if (row.kind === 'undo') settleUndoneDoubts(carer, row);
      recordIntent(carer, writeOf(row, carer));
      register.save(carer);
    });
  }

  function settle(settlements: [RowPlace, Settlement][]): void {
    store.together(() => {
      const unchanged: StoredRow[] = [];
      for (const [place, settlement] of settlements) {
        settleRow(rowAt(place), settlement);
        if (settlement.outcome !== 'unchanged') continue;
        const row = rowAt(place);
        if (row.kind !== 'input') continue;
        if (row.message || row.notes || run.firstRunId !== run.id) rows.change(row, withoutDetails(row));
        else unchanged.push(row);
      }
      for (const row of unchanged) rows.remove(row);
      store.unchanged.add(run.id, unchanged);
    });
  }

  function settleRow(row: StoredRow, settlement: Settlement): void {
    const { outcome, agreed, oneTouchId = null, inDoubt } = settlement;
    if (!inDoubt) withdraw(row);
    rows.settle(row, settlement, clock.now());
    if (outcome === 'failed' && row.intent && !inDoubt) closeIfOvertaken(row);
    if (settlement.mergedInto) doubtBankDetails(settlement.mergedInto, row);
    if (agreed) settleUnchanged(services.register.reachedBy(row, oneTouchId, false), row, agreed, true);
    if (isWritten(settlement)) settleWritten(row, settlement);
  }

  /**
   * Records that a carer may have been given a new carer's bank details, when OneTouch merged the two. OneTouch hides
   * bank details, so the next file would otherwise find nothing to put right.
   */
  function doubtBankDetails(oneTouchId: string, row: StoredRow): void {
    const carer = register.withOneTouchId(runs.accountOf(run.id), oneTouchId);
    if (!carer) return;
    const bank = fieldEntries(writtenValues(row)).filter(([field]) => isBankField(field));
    recordIntent(carer, { ...writeOf(row, carer), values: Object.fromEntries(bank), input: {} });
    register.save(carer);
  }

  /** For a row that needs no write. Its carer is saved only if something is new, which on most days nothing is. */
  function settleUnchanged(carer: StoredCarer, row: NewRow, agreed: CarerValues, isToSave = false): void {
    const news = [
      agree(carer, agreed, inputFor(input, row.values, carer)),
      dealWith(carer, row),
      carer.leftOutAt !== null,
      isToSave,
    ];
    if (news.includes(true)) register.save({ ...carer, leftOutAt: null });
  }

  function settleWritten(sent: StoredRow, { outcome, oneTouchId = null, after }: Settlement): void {
    const row = asAccepted(sent, after?.notAccepted ?? []);
    rows.change(row, {
      body: row.body,
      replaced: row.replaced,
      facts: { ...row.facts, planned: undefined, blanks: undefined },
    });
    const carer = services.register.reachedBy(row, oneTouchId, outcome === 'created');
    const at = clock.now().toISOString();
    recordArrival(carer, writeOf(row, carer), register.nextSequence());
    recordFound(carer, user);
    if (outcome === 'created') Object.assign(carer, { wasAdded: true, addedAt: at });
    if (after) {
      recordSeen(carer, after.fields, register.sequence());
      carer.lookedUpAt = at;
    }
    const undone = run.undoes && runs.find(run.undoes);
    if (undone) reviveCorrections(carer, writtenValues(row), undone.firstRunId);
    if (row.kind === 'input') dealWith(carer, row, writtenValues(row));
    // A carer who was archived by hand, and is brought back, is no leaver either.
    const [archives, wasArchived] = [
      hasArchivedStatus(writtenValues(row), lists),
      isArchived(row.replaced?.status, lists),
    ];
    if (undone && wasArchived && !archives) reopenLeavings(carer);
    else if (archives || wasArchived) settleLeavings(carer, dayOf(clock.now()), 'archived');
    register.save({ ...carer, leftOutAt: null });

    // A yes to one change is no yes to the same change another day.
    const { answered = [] } = row.body ?? {};
    store.decisions.save(carer.accountId, row.externalId, answered.filter(keepsField), null);
    const byOption = answered.filter(({ decision }) => decision === null);
    logAnswer(store, { accountId: carer.accountId, staffId: row.externalId, decision: 'send', at }, byOption);
  }

  /** Returns whether the carer's record changed. */
  function agree(carer: StoredCarer, values: CarerValues, from: Input): boolean {
    const isNews = recordAgreement(carer, values, from, lists);
    if (!withOpenRows.has(carer.key)) return isNews;
    // An older row for this carer may yet be sent, and must not undo what this run has found.
    for (const [field, record] of fieldEntries(carer.fields))
      if (field in values) record.agreedSequence = Math.max(record.agreedSequence ?? 0, sinceSequence);
    return true;
  }

  /** What follows from an input's row having reached its carer. Returns whether the carer's record changed. */
  function dealWith(carer: StoredCarer, row: NewRow, written?: CarerValues): boolean {
    const corrections = correctionsOf(carer);
    if (row.match?.kind !== 'carer' || row.match.by === 'link')
      links.noteUsed(carer.accountId, textOf(row, 'external_id'));
    if (written || withOpenRows.has(carer.key)) closeEarlierRows(carer, row, written);
    const { firstRunId, setup, startedAt } = (corrections.length > 0 && runs.find(run.firstRunId)) || run;
    for (const [field, correction] of corrections) {
      if (!setup.fields.includes(field)) continue;
      const value = row.values[field];
      const wasSent =
        value !== undefined &&
        hasValue(likelyValue(carer.fields[field] ?? {}), field, value, lists) !== false;
      const cell = { input: inputOf(row, field), text: textOf(row, field), wasSent };
      followInput(field, correction, { ...cell, layout: setup.layout, firstRunId, startedAt });
    }
    const blanks = row.facts?.blanks?.filter((field) => isTakenBack(carer, field, input)) ?? [];
    return recordBlanks(carer, row.values, blanks, layout) || corrections.length > 0;
  }

  /** An undo has just looked the carer up. If they have what a row in doubt wrote, that row did arrive. */
  function settleUndoneDoubts(carer: StoredCarer, undo: StoredRow): void {
    const undone = runs.find(run.undoes ?? '');
    for (const row of undone ? rows.about(undo.carerKey) : []) {
      if (row.intent !== 'update' || row.firstRunId !== undone?.firstRunId) continue;
      const expected = { written: writtenValues(row), before: row.replaced ?? {} };
      if (surelyArrived(expected, valuesOf(carer, shownValue), lists).length === 0) continue;
      rows.settle(
        row,
        { outcome: 'updated', oneTouchId: carer.oneTouchId },
        new Date(row.settledAt ?? undone.startedAt),
      );
    }
  }

  function closeEarlierRows(carer: StoredCarer, row: NewRow, written?: CarerValues): void {
    for (const earlier of rows.awaiting(carer.key, run.sequence)) {
      const setup = runs.find(earlier.runId)?.setup;
      const isFromOlderFile = sequenceOf(earlier.firstRunId) > sequenceOf(run.firstRunId);
      if (setup && closes({ row, setup: run.setup, written, isFromOlderFile }, earlier, setup))
        rows.putRight(earlier);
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

  function writeOf(row: StoredRow, carer: StoredCarer): RowWrite {
    const values = writtenValues(row);
    // A linked row that gives the carer its staff ID is their own row from then on.
    const isOwnRow = values.external_id === row.values.external_id;
    return {
      values,
      input:
        row.kind !== 'input' ? { isByHand: true } : isOwnRow ? input : inputFor(input, row.values, carer),
      lists,
      replaced: row.replaced ?? {},
      undone: row.facts.undoes?.wrote,
      archivesByUndo: (run.undoes !== null && hasArchivedStatus(values, lists)) || undefined,
      firstRunId: run.firstRunId,
      sequence: row.sequence ?? 0,
    };
  }

  return { intend, settle, settleUnchanged };
}
