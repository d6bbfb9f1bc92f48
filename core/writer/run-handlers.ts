import type { Handlers } from '../contract/index.ts';
import { OUTCOMES, type RunRow, type runCalls } from '../contract/runs.ts';
import type { History } from '../history/history.ts';
import { type StoredRow, textOf } from '../history/row-store.ts';
import { resultFile } from '../results/result-files.ts';
import { resultFileName } from '../results/result-places.ts';
import type { Writer } from './writer.ts';

function rowView(row: StoredRow): RunRow {
  const { number, externalId, outcome, message, oneTouchId } = row;
  const name = `${textOf(row, 'firstname')} ${textOf(row, 'lastname')}`.trim();
  return { row: number, externalId, name, outcome, message, oneTouchId };
}

export function runHandlers(writer: Writer, history: History): Handlers<typeof runCalls> {
  return {
    'runs.list': (filter) => writer.list(filter),
    'runs.get': ({ id }) => writer.get(id),
    'runs.rows': ({ id, outcome, offset, limit }) => {
      const { counts } = writer.get(id);
      const outcomes = outcome ? [outcome] : [...OUTCOMES];
      return {
        total: outcomes.reduce((total, one) => total + counts[one], 0),
        rows: history.rows.withOutcome(id, outcomes, { offset, limit }).map(rowView),
      };
    },
    'runs.exchange': ({ id, row }) => history.rows.find(id, row)?.exchange ?? null,
    'runs.stop': ({ id }) => writer.stop(id),
    'runs.resume': ({ id, trustUpdateRoute }) => writer.resume(id, trustUpdateRoute),
    'runs.wait': ({ id }) => writer.wait(id),
    'runs.resultFile': ({ id, kind }) => {
      const run = writer.stored(id);
      return { name: resultFileName(run, run.startedAt, kind), bytes: resultFile(run, kind, history) };
    },
  };
}
