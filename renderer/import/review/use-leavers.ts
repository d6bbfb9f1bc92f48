import type { Import } from '../../../core/contract/imports.ts';
import type { Leaver } from '../../../core/contract/plan.ts';
import { useCall } from '../../shell/engine/calls.ts';

/** The carers who may have left, other than those whose own row archives them. A run's fixed rows have none. */
export function useLeavers({ id, fixes, archive }: Import) {
  const query = useCall('imports.leavers', { id }, { enabled: fixes === null });
  const chosen = new Set(archive?.externalIds);
  return {
    query,
    leavers: query.data?.filter(({ isArchivedByRow }) => !isArchivedByRow) ?? [],
    isChosen: ({ externalId }: Leaver) => externalId !== null && chosen.has(externalId),
  };
}
