import type { Connection } from '../../../core/contract/connections.ts';
import { useCall } from './calls.ts';

export function useConnection(id: string | null): Connection | undefined {
  return useCall('connections.list', {}).data?.find((connection) => connection.id === id);
}
