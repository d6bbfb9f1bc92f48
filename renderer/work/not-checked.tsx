import type { UseQueryResult } from '@tanstack/react-query';
import { ask } from '../engine/calls.ts';
import { useWork } from '../engine/use-work.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { NotLoaded } from '../feedback/loaded.tsx';
import { useGo } from '../navigation/place.ts';
import { WorkProgress } from './work-progress.tsx';

/** Stands in for a read that may have a big file to get through. Cancelling leaves the import for later. */
export function NotChecked({ importId, query }: { importId: string; query: UseQueryResult }) {
  const go = useGo();
  const work = useWork((each) => each.importId === importId);
  if (query.error || !work) return <NotLoaded query={query} />;

  function cancel(id: string) {
    go({ screen: 'home' });
    ask('imports.cancel', { id }).catch(announceFailure);
  }
  return <WorkProgress fileName={work.fileName} work={work} onCancel={cancel} />;
}
