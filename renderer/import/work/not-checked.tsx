import type { UseQueryResult } from '@tanstack/react-query';
import type { Work } from '../../../core/contract/imports.ts';
import { ask } from '../../shell/engine/calls.ts';
import { useWork } from '../../shell/engine/use-work.ts';
import { useGo } from '../../shell/place.ts';
import { announceFailure } from '../../ui/failure.tsx';
import { NotLoaded } from '../../ui/loaded.tsx';
import { WorkProgress } from './work-progress.tsx';

/** An import that is still being opened has no id yet, so it is known by its file. */
type NotCheckedProps = { query: UseQueryResult } & ({ importId: string } | { fileName: string });

/** Stands in for a read that may have a big file to get through. */
export function NotChecked({ query, ...wanted }: NotCheckedProps) {
  const work = useWork((each) =>
    'importId' in wanted ? each.importId === wanted.importId : each.fileName === wanted.fileName,
  );
  return query.error || !work ? <NotLoaded query={query} /> : <WorkToCancel work={work} />;
}

/** Cancelling leaves the import for later. */
export function WorkToCancel({ work }: { work: Work }) {
  const go = useGo();
  function cancel(id: string) {
    go({ screen: 'home' });
    ask('imports.cancel', { id }).catch(announceFailure);
  }
  return <WorkProgress fileName={work.fileName} work={work} onCancel={cancel} />;
}
