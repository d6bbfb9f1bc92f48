import type { Run } from '../../../core/contract/runs.ts';
import { useCall } from './calls.ts';

const POLL_MS = 2000;

function isMoving(run: Run | undefined): boolean {
  return run?.status === 'running' || run?.undoing?.state === 'running';
}

/** Events keep a run fresh. Polling covers one that another Muster process is sending. */
export function useRun(id: string) {
  return useCall('runs.get', { id }, { refetchInterval: ({ state }) => isMoving(state.data) && POLL_MS });
}

export function useRunningRuns(): Run[] {
  return useCall('runs.list', { status: 'running', offset: 0, limit: 10 }).data?.rows ?? [];
}
