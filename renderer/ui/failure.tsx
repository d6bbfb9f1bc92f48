import { notifications } from '@mantine/notifications';
import { problemOf } from '../shell/engine/calls.ts';
import { SmallButton } from './buttons.tsx';
import { Notice } from './notice.tsx';

/** The engine's own message, in place. Shows nothing while there is no error. */
export function Failure({ error, onRetry }: { error: unknown; onRetry?(): void }) {
  if (!error) return null;
  return (
    <Notice tone="error" actions={onRetry && <SmallButton onClick={onRetry}>Retry</SmallButton>}>
      {problemOf(error).message}
    </Notice>
  );
}

/** For a failure that has no place of its own on the screen. It stays until it is closed. */
export function announceFailure(error: unknown): void {
  const { message } = problemOf(error);
  notifications.show({
    id: message,
    color: 'red',
    title: 'That did not work',
    message,
    autoClose: false,
    closeButtonProps: { 'aria-label': 'Close' },
  });
}
