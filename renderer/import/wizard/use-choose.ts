import { useIsMutating, useMutation } from '@tanstack/react-query';
import type { Import, ImportChoices } from '../../../core/contract/imports.ts';
import { queryClient, rereadAfter } from '../../shell/engine/cache.ts';
import { ask } from '../../shell/engine/calls.ts';
import { announceFailure } from '../../ui/failure.tsx';

export type Choose = (choices: Partial<ImportChoices>) => void;

/** Whether the engine has yet to answer a choice, so that whatever else the draft shows is from before that choice. */
export function useIsChoosing(id: string): boolean {
  return useIsMutating({ mutationKey: ['imports.choose', id] }) > 0;
}

/** Stores choices. Each shows at once, so that a quick second choice builds on the first. */
export function useChoose(id: string): Choose {
  const queryKey = ['imports.get', { id }];
  const mutationKey = ['imports.choose', id];
  const { mutate } = useMutation({
    mutationKey,
    scope: { id },
    mutationFn: (choices: Partial<ImportChoices>) => ask('imports.choose', { id, choices }),
    onSuccess(draft, { step }) {
      const isLatest = queryClient.isMutating({ mutationKey }) === 1;
      if (isLatest) queryClient.setQueryData(queryKey, draft);
      // A new step reads what it needs for itself.
      return step ? undefined : rereadAfter('imports.choose');
    },
    onError(error) {
      announceFailure(error);
      return queryClient.invalidateQueries({ queryKey });
    },
  });
  return (choices) => {
    // A read that is already on its way would put the old choices back.
    void queryClient.cancelQueries({ queryKey });
    // The step waits for the engine, so that the next one never reads ahead of what is being stored.
    queryClient.setQueryData<Import>(
      queryKey,
      (draft) => draft && { ...draft, ...choices, step: draft.step },
    );
    mutate(choices);
  };
}
