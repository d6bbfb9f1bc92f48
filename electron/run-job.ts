import { createHash } from 'node:crypto';
import { app } from 'electron';
import { jobExitStatus, NOT_ALL_DONE, NOT_STARTED } from '../core/contract/exit-status.ts';
import { describeAttempt } from '../core/contract/jobs.ts';
import { refuse, unwrap } from '../core/contract/result.ts';
import type { Engine } from '../core/engine.ts';
import { findNamed } from '../core/system/collections.ts';
import { problemOf } from '../core/system/problems.ts';
import { watchActivity } from './activity.ts';
import { openEngine, useProfile } from './desktop-engine.ts';

/**
 * Runs a saved job with no window, and exits. It leaves the single-instance lock and the window's profile alone,
 * so Muster may be open meanwhile. It shows no dialog, since nobody is there to close one.
 */
export async function runJobAndExit(name: string): Promise<void> {
  process.on('uncaughtException', () => app.exit(NOT_ALL_DONE));
  let engine: Engine | undefined;
  let status = NOT_STARTED;
  try {
    // A profile for each job, as two may start at the same time.
    useProfile('desktop-jobs', createHash('sha256').update(name.toLowerCase()).digest('hex').slice(0, 10));
    app.disableHardwareAcceleration();
    app.dock?.hide();
    await app.whenReady();
    engine = openEngine();
    for (const notice of await engine.open()) console.error(notice);
    status = await runJob(engine, name);
  } catch (error) {
    console.error(problemOf(error).message);
  }
  await engine?.close();
  app.exit(status);
}

async function runJob(engine: Engine, name: string): Promise<number> {
  const job =
    findNamed(unwrap(await engine.call('jobs.list', {})), name) ??
    refuse('notFound', `There is no job “${name}”. Give a saved job’s name after --run-job.`);
  watchActivity(engine);
  let wasInterrupted = false;
  // Closing the engine ends the job cleanly, and it is the job's ending that sets the status.
  const interrupt = () => {
    wasInterrupted = true;
    void engine.close();
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, interrupt);
  app.on('will-quit', (event) => {
    event.preventDefault();
    interrupt();
  });

  const ended = unwrap(await engine.call('jobs.run', { id: job.id, isUnattended: true }));
  console.log(describeAttempt(ended));
  return jobExitStatus(job, ended, wasInterrupted);
}
