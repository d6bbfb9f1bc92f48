import type { Allowance } from '../../core/contract/plan.ts';
import { refuse } from '../../core/contract/result.ts';
import { unlockRun } from '../environment-secrets.ts';
import { followRun } from '../follow-run.ts';
import { withEngine } from '../with-engine.ts';

export function resume(
  runId: string | undefined,
  options: {
    json?: boolean;
    trustUpdateRoute?: boolean;
    wholeRecords?: boolean;
    sendHeld?: boolean;
    allow?: Allowance[];
  },
): Promise<void> {
  return withEngine(async (engine) => {
    const run = runId
      ? await engine.ask('runs.get', { id: runId })
      : (await engine.ask('runs.list', { unfinished: true, offset: 0, limit: 1 })).rows[0];
    if (!run) refuse('notFound', 'There is no unfinished run to carry on with.');

    const connectionId = await unlockRun(engine, run);
    const { json, ...answers } = options;
    await followRun(engine, () => engine.ask('runs.resume', { ...answers, id: run.id, connectionId }), json);
  });
}
