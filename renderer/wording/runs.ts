import type { Outcome, Run } from '../../core/contract/runs.ts';

export const OPERATION_LABELS: Record<Run['operation'], string> = {
  create: 'Add new',
  update: 'Update existing',
  upsert: 'Both',
  undo: 'Undo',
};

export const STATUS_LABELS: Record<Run['status'], string> = {
  running: 'Sending',
  finished: 'Finished',
  stopped: 'Stopped',
};

export function statusOf({ status, stop }: Run): string {
  return stop?.code === 'paused' || stop?.code === 'limit' ? 'Paused' : STATUS_LABELS[status];
}

export function activityOf({ operation }: Run): string {
  return operation === 'undo' ? 'Undoing' : 'Sending';
}

export const OUTCOME_LOOKS: Record<Outcome, { label: string; color: string }> = {
  created: { label: 'Added', color: 'teal' },
  updated: { label: 'Updated', color: 'teal' },
  unchanged: { label: 'Unchanged', color: 'gray' },
  held: { label: 'Held', color: 'orange' },
  // Both the rows that OneTouch rejected and those that Muster kept back.
  failed: { label: 'Failed', color: 'red' },
  notSent: { label: 'Not sent', color: 'gray' },
};
