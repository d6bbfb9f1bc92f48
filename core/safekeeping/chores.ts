import type { FolderServices } from '../store/folder-services.ts';
import { problemOf } from '../system/problems.ts';
import type { Backups } from './backups.ts';
import { applyRetentionIfDue } from './retention.ts';

const LOOK_EVERY_MS = 10 * 60_000;

/** Does what is due each day. Whatever goes wrong is logged, and tried again. */
export async function keepChores(
  backups: Backups,
  isBusy: () => boolean,
  services: FolderServices,
): Promise<void> {
  const { clock, closing } = services;
  while (!closing.aborted) {
    await applyRetentionIfDue(services).catch(problemOf);
    // Restoring a backup that was made during a run would bring back a half-sent run.
    if (!closing.aborted && !isBusy()) await backups.makeIfDue().catch(problemOf);
    await clock.sleep(LOOK_EVERY_MS, closing);
  }
}
