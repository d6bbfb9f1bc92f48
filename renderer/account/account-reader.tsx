import { Text } from '@mantine/core';
import { useEffect } from 'react';
import type { Import } from '../../core/contract/imports.ts';
import { useAction } from '../engine/calls.ts';
import { Waiting } from '../feedback/loaded.tsx';
import { AccountFailure } from './account-failure.tsx';

/** Reads the import's account as soon as it is shown. Show it while `draft.account` is null. */
export function AccountReader({ draft: { id, connectionId } }: { draft: Import }) {
  const { mutate: read, error } = useAction('imports.readAccount');
  useEffect(() => read({ id }), [read, id]);
  if (!error) return <Waiting>Reading the account’s lists. Nothing is being changed.</Waiting>;
  return (
    <>
      <AccountFailure error={error} connectionId={connectionId} onRetry={() => read({ id })} />
      <Text size="sm" c="dimmed">
        Nothing has been sent, and your work is saved. You can come back to it from Import at any time.
      </Text>
    </>
  );
}
