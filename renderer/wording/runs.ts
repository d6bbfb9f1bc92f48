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

export const OUTCOME_LOOKS: Record<Outcome, { label: string; color: string }> = {
  created: { label: 'Added', color: 'teal' },
  updated: { label: 'Updated', color: 'teal' },
  unchanged: { label: 'Unchanged', color: 'gray' },
  held: { label: 'Held', color: 'orange' },
  failed: { label: 'Rejected', color: 'red' },
  notSent: { label: 'Not sent', color: 'gray' },
};
