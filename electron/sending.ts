import { powerSaveBlocker } from 'electron';
import type { Client } from '../core/contract/index.ts';
import type { Run } from '../core/contract/runs.ts';

/** Follows the runs that this process is sending, and keeps the computer awake while there are any. */
export function watchSending(engine: Client): () => Run[] {
  const runs = new Map<string, Run>();
  let blocker: number | null = null;

  engine.subscribe((event) => {
    if (event.type !== 'run') return;
    if (event.run.progress) runs.set(event.run.id, event.run);
    else runs.delete(event.run.id);

    if (runs.size > 0) {
      // The screen may still turn off and lock, as an office would want.
      blocker ??= powerSaveBlocker.start('prevent-app-suspension');
    } else if (blocker !== null) {
      powerSaveBlocker.stop(blocker);
      blocker = null;
    }
  });
  return () => [...runs.values()];
}
