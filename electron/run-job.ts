import { createHash } from 'node:crypto';
import { app } from 'electron';
import { refuse, unwrap } from '../core/contract/result.ts';
import type { Engine } from '../core/engine.ts';
import { problemOf } from '../core/system/problems.ts';
import { watchActivity } from './activity.ts';
import { openEngine, useProfile } from './desktop-engine.ts';

/** The same as the command's. */
const STATUSES = { allDone: 0, notAllDone: 1, notStarted: 2 };

/**
 * Runs a saved job with no window, and exits. It leaves the single-instance lock and the window's profile alone,
 * so Muster may be open meanwhile. It shows no dialog, since nobody is there to close one.
 */
export async function runJobAndExit(name: string): Promise<void> {
  process.on('uncaughtException', () => app.exit(STATUSES.notAllDone));
  let engine: Engine | undefined;
  let status = STATUSES.notStarted;
  try {
    // A profile for each job, as two may start at the same time.
    useProfile('desktop-jobs', createHash('sha256').update(name.toLowerCase()).digest('hex').slice(0, 10));
    app.disableHardwareAcceleration();
    app.dock?.hide();
    await app.whenReady();
    engine = openEngine();
    status = await runJob(engine, name);
  } catch (error) {
    console.error(problemOf(error).message);
  }
  await engine?.close();
  app.exit(status);
}

async function runJob(engine: Engine, name: string): Promise<number> {
  const job =
    unwrap(await engine.call('jobs.list', {})).find((one) => one.name.toLowerCase() === name.toLowerCase()) ??
    refuse('notFound', `There is no job “${name}”. Give a saved job’s name after --run-job.`);
  watchActivity(engine);
  // Closing the engine ends the job cleanly, and it is the job's ending that sets the status.
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => engine.close());
  app.on('will-quit', (event) => {
    event.preventDefault();
    void engine.close();
  });

  const { status, summary } = unwrap(await engine.call('jobs.run', { id: job.id }));
  console.log(summary);
  if (status === 'waiting' && job.input.kind !== 'source') return STATUSES.notStarted;
  return status === 'finished' ? STATUSES.allDone : STATUSES.notAllDone;
}
