import { useState } from 'react';
import { problemOf } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { Notice } from '../../ui/notice.tsx';
import { AcceptList } from './accept-list.tsx';
import { secretName } from './secret-fields.tsx';
import { SecretPrompt } from './secret-prompt.tsx';

interface AccountFailureProps {
  title?: string;
  error: Error;
  connectionId: string | null;
  /** Waits to be asked before prompting, where the person may only have come to look. */
  quiet?: boolean;
  onRetry(): void;
}

/** A failure of something that signs in. A missing password is asked for straight away. */
export function AccountFailure({ title, error, connectionId, quiet, onRetry }: AccountFailureProps) {
  const { code, message } = problemOf(error);
  const connection = useConnection(connectionId);
  const [asking, setAsking] = useState(code === 'needsSecret' && !quiet);
  const canSignIn = connection?.practice === false && code === 'needsSecret';
  return (
    <>
      <Notice
        tone="error"
        title={title}
        actions={
          <>
            {canSignIn && (
              <SmallButton onClick={() => setAsking(true)}>Enter the {secretName(connection)}</SmallButton>
            )}
            {code !== 'needsSecret' && (
              <SmallButton onClick={onRetry}>{code === 'fewerCarers' ? 'Try again' : 'Retry'}</SmallButton>
            )}
            {code === 'fewerCarers' && connectionId && (
              <AcceptList connectionId={connectionId} onAccepted={onRetry} />
            )}
          </>
        }
      >
        {message}
      </Notice>
      {asking && connection && (
        <SecretPrompt
          connection={connection}
          reason={message}
          onUnlocked={onRetry}
          onClose={() => setAsking(false)}
        />
      )}
    </>
  );
}
