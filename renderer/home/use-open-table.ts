import { useAction } from '../shell/engine/calls.ts';
import { useGo } from '../shell/place.ts';
import { announceFailure } from '../ui/failure.tsx';

/** Takes a source's table into the wizard. */
export function useOpenTable() {
  const go = useGo();
  const { mutate, isPending } = useAction('imports.openTable', { onError: announceFailure });
  return {
    isPending,
    open: (sourceId: string, table: string) =>
      mutate({ sourceId, table, findsJob: true }, { onSuccess: ({ id }) => go({ screen: 'wizard', id }) }),
  };
}
