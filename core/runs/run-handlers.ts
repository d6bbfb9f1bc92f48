import { DateTime } from 'luxon';
import type { ByField } from '../contract/fields.ts';
import type { undoCalls } from '../contract/history.ts';
import type { Handlers } from '../contract/index.ts';
import type { Hold } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import { OUTCOMES, type RunRow, type runCalls } from '../contract/runs.ts';
import { Holds } from '../plan/holds.ts';
import { saveAnswer } from '../register/answers.ts';
import { asPresent, fullName, identityOf } from '../register/people/carer.ts';
import { changesTo } from '../register/people/shown-carer.ts';
import { type StoredRun, scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import {
  asJson,
  failureOf,
  requestBody,
  type StoredRow,
  textOf,
  writtenValues,
} from '../store/stored-row.ts';
import { resultFile } from './results/result-files.ts';
import { resultFileName } from './results/result-places.ts';
import { previewUndo, startUndo, type UndoServices } from './undoer.ts';

type RunFacts = ReturnType<typeof factsOf>;

/** What is needed to show any row of a run. */
function factsOf(run: StoredRun, store: Store) {
  const scope = scopeOf(run);
  const links = new Map(store.links.of(run.accountId).map((link) => [link.staffId, link]));
  return { ...store.runs.setupOf(scope), scope, decisions: store.decisions.of(run.accountId), links, store };
}

function textsOf(row: StoredRow, { fields }: RunFacts): ByField<string> {
  return Object.fromEntries(fields.map((field) => [field, textOf(row, field)]));
}

/** A held row's questions, with the answers that a person has given since the run raised them. */
function holdsNow(row: StoredRow, known: RunFacts): Hold[] {
  const { decisions, links, lists, store } = known;
  const answered = row.holds.map((hold) => {
    const other = hold.otherRow && store.rows.at({ runId: row.runId, number: hold.otherRow.row });
    return {
      ...hold,
      ...(other && { otherRow: { row: other.number, texts: textsOf(other, known) } }),
      decision: decisions.get(row.externalId)?.get(hold.key) ?? null,
    };
  });
  const link = links.get(row.externalId);
  if (!link) return answered;
  const { carerKey: carer, hasComeBack, givesStaffId, isUnused } = link;
  const index = row.holds.findIndex(({ candidate }) => candidate?.carer === carer);
  // A new link replaces all that was asked of the row as a new carer, or as somebody else.
  const others = row.holds[index]?.decision === 'link' ? answered.toSpliced(index, 1) : [];
  const offered = answered[index];
  if (offered)
    return [
      { ...offered, decision: 'link', candidate: { ...offered.candidate, carer, hasComeBack, givesStaffId } },
      ...others,
    ];
  const searchedFor = isUnused && store.register.find(carer);
  const raise = new Holds(row.values, { decisions, lists, mayUpdateById: givesStaffId });
  return searchedFor ? [raise.linked(asPresent(searchedFor), link)] : answered;
}

function rowView(row: StoredRow, known: RunFacts): RunRow {
  const { externalId, name, outcome, message, oneTouchId } = row;
  return {
    row: known.scope.withRetries ? row.firstRunNumber : row.number,
    isInSheet: !row.facts.isBeyondSheet,
    carer: row.carerKey,
    externalId,
    name,
    outcome,
    failure: failureOf(row),
    message,
    notes: row.intent ? [] : (row.notes ?? []),
    oneTouchId,
    wasSent: row.exchange !== null,
    changes: outcome === 'updated' ? changesTo(row.replaced ?? {}, writtenValues(row), known.lists) : [],
    held: outcome === 'held' ? { texts: textsOf(row, known), holds: holdsNow(row, known) } : null,
  };
}

/** For a row that changed nothing, of which the history keeps only the carer's key. */
function unchangedView(row: number, carerKey: number, store: Store): RunRow {
  const carer = store.register.find(carerKey);
  const identity = carer ? identityOf(carer) : {};
  const checkedAt = carer?.lookedUpAt ?? carer?.addedAt;
  const checked =
    checkedAt &&
    `Last checked in full on ${DateTime.fromISO(checkedAt, { locale: 'en-GB' }).toFormat('d MMM yyyy')}.`;
  return {
    row,
    isInSheet: true,
    carer: carerKey,
    externalId: identity.external_id ?? '',
    name: fullName(identity),
    outcome: 'unchanged',
    failure: null,
    message: carer ? (checked ?? null) : 'This carer has since been erased.',
    notes: [],
    oneTouchId: carer?.oneTouchId ?? null,
    wasSent: false,
    changes: [],
    held: null,
  };
}

export function runHandlers(services: UndoServices): Handlers<typeof runCalls & typeof undoCalls> {
  const { writer, store, deliveries } = services;
  return {
    'runs.list': (filter) => writer.list(filter),
    'runs.get': ({ id }) => writer.get(id),
    'runs.rows': ({ id, outcome, isNoted = false, offset, limit }) => {
      const known = factsOf(writer.stored(id), store);
      const { scope } = known;
      const { counts } = store.rows.totals(scope);
      const outcomes = outcome ? [outcome] : [...OUTCOMES];
      return {
        total: isNoted
          ? store.rows.remarks(scope).noted
          : outcomes.reduce((total, one) => total + counts[one], 0),
        rows: store.rows
          .placesIn(scope, outcomes, isNoted, { offset, limit })
          .map(({ runId, number, carerKey }) =>
            runId
              ? rowView(store.rows.at({ runId, number }) as StoredRow, known)
              : unchangedView(number, carerKey, store),
          ),
      };
    },
    'runs.exchange': ({ id, row: number }) => {
      const row = store.rows.numbered(scopeOf(writer.stored(id)), number);
      if (!row?.exchange) return null;
      return { ...row.exchange, request: `${row.exchange.request}\n${asJson(requestBody(row))}` };
    },
    'runs.stop': ({ id, pause }) => writer.stop(id, pause),
    'runs.resume': ({ id, ...answers }) => writer.resume(id, { ...answers, isUnattended: false }),
    'runs.decide': ({ id, rows, ...answer }) => {
      const run = writer.stored(id);
      const known = factsOf(run, store);
      store.together(() => {
        for (const row of rows.flatMap((number) => store.rows.numbered(known.scope, number) ?? [])) {
          const holds = holdsNow(row, known);
          saveAnswer(store, run.accountId, { values: row.values, holds }, answer, services.clock.now());
          // Making or taking back a link is a person's own choice of carer, which replaces the one that Review showed.
          const wasLinked = holds.some(({ decision }) => decision === 'link');
          const isUnlinked =
            wasLinked && !store.links.of(run.accountId).some(({ staffId }) => staffId === row.externalId);
          if ((answer.decision === 'link' || isUnlinked) && row.state === 'toDecide' && !row.intent)
            store.rows.change(row, { match: null, facts: { ...row.facts, planned: undefined } });
        }
      });
    },
    'runs.wait': ({ id }) => writer.wait(id),
    'runs.deliverAgain': async ({ id }) => {
      if (writer.get(id).status === 'running') refuse('busy', 'The files are sent when the run ends.');
      await deliveries.sendAgain(writer.stored(id));
      return writer.get(id);
    },
    'runs.resultFile': ({ id, kind }) => {
      const run = writer.stored(id);
      return { name: resultFileName(run, run.startedAt, kind), bytes: resultFile(run, kind, store) };
    },
    'runs.previewUndo': ({ id, connectionId }) => previewUndo(services, id, connectionId),
    'runs.undo': ({ id, archiveStatusId, connectionId }) =>
      startUndo(services, id, archiveStatusId, connectionId),
  };
}
