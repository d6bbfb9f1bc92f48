import { DateTime } from 'luxon';
import type { Run } from '../../core/contract/runs.ts';
import { describeCounts } from '../follow-run.ts';
import { columns, print } from '../report.ts';
import { withEngine } from '../with-engine.ts';

const PAGE_RUNS = 1000;

export function listRuns({ json }: { json?: boolean }): Promise<void> {
  return withEngine(async (engine) => {
    const runs: Run[] = [];
    for (let total = 1; runs.length < total; ) {
      const page = await engine.ask('runs.list', { offset: runs.length, limit: PAGE_RUNS });
      runs.push(...page.rows);
      total = page.total;
    }
    const table = columns([
      ['Run', 'Started', 'Operation', 'File', 'Account', 'Status', 'Rows'],
      ...runs.map(({ id, startedAt, operation, fileName, connection, status, counts }) => [
        id,
        DateTime.fromISO(startedAt).toFormat('yyyy-MM-dd HH:mm'),
        operation,
        fileName,
        connection.name,
        status,
        describeCounts(counts),
      ]),
    ]);
    const summaries = runs.map(
      ({ id, status, stop, operation, fileName, connection, startedAt, endedAt, counts }) => ({
        run: id,
        status,
        reason: stop?.message,
        operation,
        file: fileName,
        connection: connection.name,
        startedAt,
        endedAt,
        counts,
      }),
    );
    print(json, { runs: summaries }, runs.length > 0 ? table : ['No runs yet.']);
  });
}
