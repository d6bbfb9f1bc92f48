import type { Extraction } from '../../../core/contract/sources.ts';
import { useCall } from '../../shell/engine/calls.ts';

/** The command line may be running sources too, and sends no events here. */
export const POLL_MS = 2000;

export function useExtraction(id: string) {
  return useCall(
    'extractions.get',
    { id },
    { refetchInterval: ({ state }) => isRunning(state.data) && POLL_MS },
  );
}

export function isRunning(extraction: Extraction | null | undefined): boolean {
  return extraction?.status === 'running';
}
