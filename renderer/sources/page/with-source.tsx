import type { ReactNode } from 'react';
import type { Source } from '../../../core/contract/sources.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { NotLoaded } from '../../ui/loaded.tsx';
import { Notice } from '../../ui/notice.tsx';
import { Screen, ScreenBody } from '../../ui/screen.tsx';
import { isRunning, POLL_MS } from '../extraction/use-extraction.ts';

export function useSources() {
  return useCall(
    'sources.list',
    {},
    {
      refetchInterval: ({ state }) =>
        Boolean(state.data?.some(({ lastExtraction }) => isRunning(lastExtraction))) && POLL_MS,
    },
  );
}

/** Stands in for a source's screen until the source has been read. */
export function WithSource({ id, children }: { id: string; children(source: Source): ReactNode }) {
  const query = useSources();
  const source = query.data?.find((one) => one.id === id);
  if (source) return children(source);
  return (
    <Screen title="Source">
      <ScreenBody>
        {query.isSuccess && !query.isFetching ? (
          <Notice tone="info">That source has been removed.</Notice>
        ) : (
          <NotLoaded query={query} />
        )}
      </ScreenBody>
    </Screen>
  );
}
