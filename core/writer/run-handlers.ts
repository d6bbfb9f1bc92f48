import type { Memory } from '../carers/plan/memory.ts';
import { changesTo } from '../carers/shown-carer.ts';
import type { Handlers } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import { OUTCOMES, type RunRow, type runCalls } from '../contract/runs.ts';
import type { Deliveries } from '../results/deliveries.ts';
import { resultFile } from '../results/result-files.ts';
import { resultFileName } from '../results/result-places.ts';
import { type StoredRow, textOf } from '../store/row-store.ts';
import type { StoredRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import type { Writer } from './writer.ts';

function rowView(row: StoredRow, { setup }: StoredRun, decisions: Memory['decisions']): RunRow {
  const { number, externalId, name, outcome, message, oneTouchId } = row;
  const changes = outcome === 'updated' ? changesTo(row.replaced ?? {}, row.values, setup.lists) : [];
  const held = {
    texts: Object.fromEntries(setup.fields.map((field) => [field, textOf(row, field)])),
    holds: row.holds.map((hold) => ({ ...hold, decision: decisions.get(externalId)?.get(hold.key) ?? null })),
  };
  return {
    row: number,
    externalId,
    name,
    outcome,
    message,
    oneTouchId,
    wasSent: row.exchange !== null,
    changes,
    held: outcome === 'held' ? held : null,
  };
}

export function runHandlers(writer: Writer, store: Store, deliveries: Deliveries): Handlers<typeof runCalls> {
  return {
    'runs.list': (filter) => writer.list(filter),
    'runs.get': ({ id }) => writer.get(id),
    'runs.rows': ({ id, outcome, offset, limit }) => {
      const run = writer.stored(id);
      const counts = store.rows.counts(id);
      const decisions = store.memory.decisions(run.address);
      const outcomes = outcome ? [outcome] : [...OUTCOMES];
      return {
        total: outcomes.reduce((total, one) => total + counts[one], 0),
        rows: store.rows
          .withOutcome(id, outcomes, { offset, limit })
          .map((row) => rowView(row, run, decisions)),
      };
    },
    'runs.exchange': ({ id, row }) => store.rows.find(id, row)?.exchange ?? null,
    'runs.stop': ({ id, pause }) => writer.stop(id, pause),
    'runs.resume': ({ id, ...answers }) => writer.resume(id, answers),
    'runs.decide': ({ id, rows, decision }) => {
      const held = rows.flatMap((number) => store.rows.find(id, number) ?? []);
      const holds = held.flatMap(({ externalId, holds }) => holds.map(({ key }) => ({ externalId, key })));
      store.memory.decide(writer.stored(id).address, holds, decision);
      return null;
    },
    'runs.wait': ({ id }) => writer.wait(id),
    'runs.deliverAgain': async ({ id }) => {
      const run = writer.stored(id);
      if (run.status === 'running') refuse('busy', 'The files are sent when the run ends.');
      await deliveries.send(run, run.deliveries);
      return writer.get(id);
    },
    'runs.resultFile': ({ id, kind }) => {
      const run = writer.stored(id);
      return { name: resultFileName(run, run.startedAt, kind), bytes: resultFile(run, kind, store) };
    },
  };
}
