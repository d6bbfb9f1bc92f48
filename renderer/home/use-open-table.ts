import { useAction } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { useGo } from '../navigation/place.ts';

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
