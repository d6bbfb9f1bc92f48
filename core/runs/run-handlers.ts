import type { AccountLists, Field } from '../contract/fields.ts';
import type { undoCalls } from '../contract/history.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import { OUTCOMES, type RunRow, type runCalls } from '../contract/runs.ts';
import type { Decisions } from '../plan/carer-list.ts';
import { changesTo } from '../register/people/shown-carer.ts';
import { scopeOf } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { requestText, type StoredRow, textOf, writtenValues } from '../store/stored-row.ts';
import type { Deliveries } from './results/deliveries.ts';
import { resultFile } from './results/result-files.ts';
import { resultFileName } from './results/result-places.ts';
import type { Undoer } from './undoer.ts';
import type { Writer } from './writer.ts';

interface Setting {
  withRetries: boolean;
  isEnded: boolean;
  fields: Field[];
  lists: AccountLists;
  decisions: Decisions;
}

function rowView(row: StoredRow, { withRetries, isEnded, fields, lists, decisions }: Setting): RunRow {
  const { externalId, name, outcome, failure, message, oneTouchId } = row;
  const held = {
    texts: Object.fromEntries(fields.map((field) => [field, textOf(row, field)])),
    holds: row.holds.map((hold) => ({ ...hold, decision: decisions.get(externalId)?.get(hold.key) ?? null })),
  };
  return {
    row: withRetries ? row.firstRunNumber : row.number,
    carer: row.carerKey,
    externalId,
    name,
    outcome,
    failure: isEnded && (failure === 'toFix' || failure === 'toRetry') ? null : failure,
    message,
    oneTouchId,
    wasSent: row.exchange !== null,
    changes: outcome === 'updated' ? changesTo(row.replaced ?? {}, writtenValues(row), lists) : [],
    held: outcome === 'held' ? held : null,
  };
}

export function runHandlers(
  writer: Writer,
  undoer: Undoer,
  store: Store,
  deliveries: Deliveries,
): Handlers<typeof runCalls & typeof undoCalls> {
  const rowIn = (id: string, number: number) => store.rows.numbered(scopeOf(writer.stored(id)), number);
  return {
    'runs.list': (filter) => writer.list(filter),
    'runs.get': ({ id }) => writer.get(id),
    'runs.rows': ({ id, outcome, offset, limit }) => {
      const run = writer.stored(id);
      const scope = scopeOf(run);
      const counts = store.rows.counts(scope);
      const outcomes = outcome ? [outcome] : [...OUTCOMES];
      const setting = {
        ...scope,
        ...store.runs.setupOf(scope),
        isEnded: run.isEnded,
        decisions: store.decisions.of(run.accountId),
      };
      return {
        total: outcomes.reduce((total, one) => total + counts[one], 0),
        rows: store.rows.withOutcome(scope, outcomes, { offset, limit }).map((row) => rowView(row, setting)),
      };
    },
    'runs.exchange': ({ id, row: number }) => {
      const row = rowIn(id, number);
      if (!row?.exchange) return null;
      return { ...row.exchange, request: `${row.exchange.request}\n${requestText(row)}` };
    },
    'runs.stop': ({ id, pause }) => writer.stop(id, pause),
    'runs.resume': ({ id, ...answers }) => writer.resume(id, { ...answers, isUnattended: false }),
    'runs.decide': ({ id, rows, decision }) => {
      const run = writer.stored(id);
      const held = rows.flatMap((number) => store.rows.numbered(scopeOf(run), number) ?? []);
      const holds = held.flatMap(({ externalId, holds }) => holds.map(({ key }) => ({ externalId, key })));
      store.decisions.save(run.accountId, holds, decision);
      return null;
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
    'runs.previewUndo': ({ id, connectionId }) => undoer.preview(id, connectionId),
    'runs.undo': ({ id, archiveStatusId, connectionId }) => undoer.start(id, archiveStatusId, connectionId),
  };
}
