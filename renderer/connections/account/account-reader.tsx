import { type ReactNode, useEffect, useEffectEvent } from 'react';
import type { Import } from '../../../core/contract/imports.ts';
import { WorkToCancel } from '../../import/work/not-checked.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { useWork } from '../../shell/engine/use-work.ts';
import { Waiting } from '../../ui/loaded.tsx';
import { AccountFailure } from './account-failure.tsx';

interface AccountReaderProps {
  draft: Import;
  quiet?: boolean;
  onRead?(): void;
  /** Shown under a failure. */
  children?: ReactNode;
}

/** Reads the import's account as soon as it is shown. */
export function AccountReader({ draft: { id, connectionId }, quiet, onRead, children }: AccountReaderProps) {
  const { mutate, error } = useAction('imports.readAccount');
  const read = () => mutate({ id, skipsValues: true }, { onSuccess: onRead });
  const begin = useEffectEvent(read);
  useEffect(() => begin(), []);
  const work = useWork(({ importId }) => importId === id);
  if (!error && work?.activity === 'checkingRows') return <WorkToCancel work={work} />;
  const doing =
    work?.activity === 'readingCarers'
      ? `Reading each carer’s record: ${Math.floor((work.fraction ?? 0) * 100)}%`
      : 'Reading the account’s lists and carers';
  if (!error) return <Waiting>{doing}. Nothing is being changed.</Waiting>;
  return (
    <>
      <AccountFailure
        title="The rows could not be checked against OneTouch"
        error={error}
        connectionId={connectionId}
        quiet={quiet}
        onRetry={read}
      />
      {children}
    </>
  );
}
