import { type ReactNode, useEffect } from 'react';
import type { Import } from '../../core/contract/imports.ts';
import { useAction } from '../engine/calls.ts';
import { Waiting } from '../feedback/loaded.tsx';
import { AccountFailure } from './account-failure.tsx';

interface AccountReaderProps {
  draft: Import;
  quiet?: boolean;
  /** Shown under a failure. */
  children?: ReactNode;
}

/** Reads the import's account as soon as it is shown. Show it while `draft.account` is null. */
export function AccountReader({ draft: { id, connectionId }, quiet, children }: AccountReaderProps) {
  const { mutate: read, error } = useAction('imports.readAccount');
  useEffect(() => read({ id }), [read, id]);
  if (!error) return <Waiting>Reading the account’s lists. Nothing is being changed.</Waiting>;
  return (
    <>
      <AccountFailure error={error} connectionId={connectionId} quiet={quiet} onRetry={() => read({ id })} />
      {children}
    </>
  );
}
