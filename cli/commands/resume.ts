import type { CallInput } from '../../core/contract/index.ts';
import { refuse } from '../../core/contract/result.ts';
import { unlockRun } from '../environment-secrets.ts';
import { followRun } from '../follow-run.ts';
import type { CommandEngine } from '../with-engine.ts';

export async function resume(
  engine: CommandEngine,
  runId: string | undefined,
  answers: Omit<CallInput<'runs.resume'>, 'id' | 'connectionId'>,
): Promise<void> {
  const run = runId
    ? await engine.ask('runs.get', { id: runId })
    : (await engine.ask('runs.list', { unfinished: true, offset: 0, limit: 1 })).rows[0];
  if (!run) refuse('notFound', 'There is no unfinished run to carry on with.');

  const connectionId = await unlockRun(engine, run);
  await followRun(engine, () => engine.ask('runs.resume', { ...answers, id: run.id, connectionId }));
}
