import type { Outcome, Run, Undoing } from '../../../core/contract/runs.ts';

export const OPERATION_LABELS: Record<Run['operation'], string> = {
  create: 'Add new',
  update: 'Update existing',
  upsert: 'Add and update',
  undo: 'Undo',
};

export const STATUS_LABELS: Record<Run['status'], string> = {
  running: 'Sending',
  finished: 'Finished',
  stopped: 'Stopped',
};

interface Look {
  label: string;
  color: string;
}

const STATUS_COLORS: Record<Run['status'], string> = { running: 'teal', finished: 'gray', stopped: 'orange' };

const UNDOING_LOOKS: Record<Undoing['state'], Look> = {
  running: { label: 'Undoing', color: 'teal' },
  undone: { label: 'Undone', color: 'gray' },
  partly: { label: 'Partly undone', color: 'orange' },
  notUndone: { label: 'Not undone', color: 'red' },
};

export function madeBy({ jobName, computerUser }: Pick<Run, 'jobName' | 'computerUser'>): string {
  return jobName ? `by ${computerUser}, as the job “${jobName}”` : `by ${computerUser}`;
}

export function statusOf({ status, stop, undoing, operation, counts, notAccepted }: Run): Look {
  if (undoing) return UNDOING_LOOKS[undoing.state];
  if (operation === 'undo' && status === 'finished' && counts.failed > 0)
    return counts.updated > 0 ? { label: 'Partly failed', color: 'orange' } : OUTCOME_LOOKS.failed;
  if (status === 'finished' && notAccepted > 0) return { label: 'Partly accepted', color: 'orange' };
  const isPaused = stop?.code === 'paused' || stop?.code === 'limit';
  return { label: isPaused ? 'Paused' : STATUS_LABELS[status], color: STATUS_COLORS[status] };
}

export function activityOf({ operation }: Run): string {
  return operation === 'undo' ? 'Undoing' : 'Sending';
}

export const OUTCOME_LOOKS: Record<Outcome, Look> = {
  created: { label: 'Added', color: 'teal' },
  updated: { label: 'Changed', color: 'teal' },
  unchanged: { label: 'Unchanged', color: 'gray' },
  held: { label: 'Held', color: 'orange' },
  // Both the rows that OneTouch rejected and those that Muster kept back.
  failed: { label: 'Failed', color: 'red' },
  notSent: { label: 'Not sent', color: 'gray' },
};

/** Failed rows that need nothing more. */
export const SETTLED_LOOKS = {
  putRight: { label: 'Put right later', color: 'gray' },
  leftOut: { label: 'Left out', color: 'gray' },
} satisfies Record<string, Look>;
