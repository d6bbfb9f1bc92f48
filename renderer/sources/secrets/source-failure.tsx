import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { Failure } from '../../ui/failure.tsx';

interface SourceFailureProps {
  error: Error | null;
  auth: { type: string; connection?: string };
  onRetry(): void;
}

/** A source that reads OneTouch signs in through its connection, so that is whose password is asked for. */
export function SourceFailure({ error, auth, onRetry }: SourceFailureProps) {
  const isOneTouch = auth.type === 'oneTouch';
  const connection = useCall('connections.list', {}, { enabled: isOneTouch }).data?.find(
    ({ id, name }) => id === auth.connection || name.toLowerCase() === auth.connection?.toLowerCase(),
  );
  if (!error || !isOneTouch || !connection) return <Failure error={error} />;
  return <AccountFailure error={error} connectionId={connection.id} onRetry={onRetry} />;
}
