import { problemOf } from '../system/problems.ts';
import type { Backups } from './backups.ts';
import { applyRetentionIfDue, type RetentionServices } from './retention.ts';

const LOOK_EVERY_MS = 10 * 60_000;
const BUSY_LOOK_MS = 2000;

/** Does what is due each day. Whatever goes wrong is logged, and tried again. */
export async function keepChores(
  backups: Backups,
  isBusy: () => boolean,
  services: RetentionServices,
): Promise<void> {
  const { clock, closing } = services;
  while (!closing.aborted) {
    await applyRetentionIfDue(services).catch(problemOf);
    // Restoring a backup that was made during a run would bring back a half-sent run, so the backup follows the run.
    while (!closing.aborted && isBusy()) await clock.sleep(BUSY_LOOK_MS, closing);
    if (!closing.aborted) await backups.makeIfDue().catch(problemOf);
    await clock.sleep(LOOK_EVERY_MS, closing);
  }
}
