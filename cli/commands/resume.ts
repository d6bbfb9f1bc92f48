import { refuse } from '../../core/contract/result.ts';
import { unlockFromEnvironment } from '../choose-connection.ts';
import { followRun } from '../follow-run.ts';
import { withEngine } from '../with-engine.ts';

export function resume(
  runId: string | undefined,
  options: { json?: boolean; trustUpdateRoute?: boolean },
): Promise<void> {
  return withEngine(async (engine) => {
    const run = runId
      ? await engine.ask('runs.get', { id: runId })
      : (await engine.ask('runs.list', { status: 'stopped', offset: 0, limit: 1 })).rows[0];
    if (!run) refuse('notFound', 'There is no unfinished run to carry on with.');

    const connection = (await engine.ask('connections.list', {})).find(({ id }) => id === run.connection.id);
    if (connection) await unlockFromEnvironment(engine, connection);
    const { trustUpdateRoute, json } = options;
    await followRun(engine, () => engine.ask('runs.resume', { id: run.id, trustUpdateRoute }), json);
  });
}
