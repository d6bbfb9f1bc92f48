import type { Run } from '../../core/contract/runs.ts';
import { useCall } from './calls.ts';

const POLL_MS = 2000;

/** Events keep a run fresh. Polling covers one that another Muster process is sending. */
export function useRun(id: string) {
  return useCall(
    'runs.get',
    { id },
    { refetchInterval: ({ state }) => state.data?.status === 'running' && POLL_MS },
  );
}

export function useRunningRuns(): Run[] {
  return useCall('runs.list', { status: 'running', offset: 0, limit: 10 }).data?.rows ?? [];
}
