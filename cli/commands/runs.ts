import type { Undoing } from '../../core/contract/runs.ts';
import { describeCounts } from '../follow-run.ts';
import { columns, localTime, print } from '../report.ts';
import { allPages, type CommandEngine } from '../with-engine.ts';

const UNDO_WORDS: Record<Undoing['state'], string> = {
  running: 'being undone',
  undone: 'undone',
  partly: 'partly undone',
  notUndone: 'not undone',
};

export async function listRuns(engine: CommandEngine, { json }: { json?: boolean }): Promise<void> {
  // A script finds each run that it made, with that run's own counts.
  const runs = await allPages((page) => engine.ask('runs.list', { eachPart: json, ...page }));
  const table = columns([
    ['Run', 'Started', 'Operation', 'File', 'Account', 'Status', 'Rows', 'By'],
    ...runs.map((run) => [
      run.id,
      localTime(run.startedAt),
      run.operation,
      run.fileName,
      run.connection.name,
      run.undoing ? UNDO_WORDS[run.undoing.state] : run.status,
      describeCounts(run.counts),
      run.jobName ? `the job “${run.jobName}”` : run.computerUser,
    ]),
  ]);
  const summaries = runs.map((run) => ({
    run: run.id,
    status: run.status,
    reason: run.stop?.message,
    operation: run.operation,
    file: run.fileName,
    connection: run.connection.name,
    user: run.computerUser,
    job: run.jobName,
    startedAt: run.startedAt,
    endedAt: run.endedAt,
    counts: run.counts,
    toFix: run.failures.toFix,
    fixes: run.fixes,
    undo: run.undoing?.state ?? null,
  }));
  print({ runs: summaries }, runs.length > 0 ? table : ['No runs yet.']);
}
