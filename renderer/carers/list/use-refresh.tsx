import { Progress } from '@mantine/core';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useCallback, useEffect, useState } from 'react';
import type { CarerFilter, DirectoryProgress } from '../../../core/contract/directory.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { host } from '../../host.ts';
import { rereadAfter } from '../../shell/engine/cache.ts';
import { ask, problemOf } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';
import { figure } from '../../ui/wording/figures.ts';

function Reading({ connectionId }: { connectionId: string }) {
  const [progress, setProgress] = useState<DirectoryProgress>();
  useEffect(
    () =>
      host.subscribe(
        (event) => event.type === 'directory' && event.connectionId === connectionId && setProgress(event),
      ),
    [connectionId],
  );
  const stop = useCallback(
    () => void ask('carers.stopRefresh', { connectionId }).catch(announceFailure),
    [connectionId],
  );
  // A reading that nobody can see could not be stopped, and would be in the way of the next.
  useEffect(() => stop, [stop]);
  return (
    <Notice tone="info" actions={<SmallButton onClick={stop}>Stop</SmallButton>}>
      {progress
        ? `Reading full records: ${figure(progress.done)} of ${figure(progress.total)}`
        : 'Reading the list of carers'}
      . Nothing is being changed.
      <Progress
        mt={4}
        aria-label="Reading"
        animated={!progress}
        value={progress ? (progress.done / progress.total) * 100 : 100}
      />
    </Notice>
  );
}

export interface Refresh {
  /** `then` follows only a reading that got to its end. */
  start(inFull: number[] | CarerFilter, then?: (notes: string[]) => void): void;
  isPending: boolean;
  /** Its progress, then why it failed or what it could not read. */
  feedback: ReactNode;
}

export function useRefresh(connectionId: string): Refresh {
  const { mutate, isPending, error, data, variables } = useMutation({
    mutationFn: ({ inFull }: { inFull: number[] | CarerFilter; onRead?(notes: string[]): void }) =>
      ask('carers.refresh', { connectionId, inFull }),
    // What was read before a stop or a failure is kept.
    onSettled: () => rereadAfter('carers.refresh'),
  });
  const start: Refresh['start'] = (inFull, onRead) =>
    mutate({ inFull, onRead }, { onSuccess: (notes) => onRead?.(notes) });
  const feedback = (
    <>
      {isPending && <Reading connectionId={connectionId} />}
      {error && problemOf(error).code !== 'cancelled' && (
        <AccountFailure
          title="OneTouch could not be read"
          error={error}
          connectionId={connectionId}
          onRetry={() => start(variables.inFull, variables.onRead)}
        />
      )}
      {data && data.length > 0 && <Notice tone="warning">{data.join(' ')}</Notice>}
    </>
  );
  return { start, isPending, feedback };
}
