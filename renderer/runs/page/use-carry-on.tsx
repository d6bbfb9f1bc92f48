import type { Run } from '../../../core/contract/runs.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { SecretPrompt } from '../../connections/account/secret-prompt.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { useConnection } from '../../shell/engine/use-connection.ts';
import { useGo } from '../../shell/place.ts';
import { useDialog } from '../../ui/use-dialog.ts';

interface CarryOnOptions {
  trustUpdateRoute?: boolean;
  wholeRecords?: boolean;
}

/** Resumes a run, first asking for the password if OneTouch still refuses it. `feedback` must be on screen. */
export function useCarryOn({ id, connection, stop }: Run, answers: CarryOnOptions = {}) {
  const account = useConnection(connection.id);
  const login = account?.practice === false ? account : undefined;
  const go = useGo();
  // Whoever carries a run on is no longer only looking at it.
  const action = useAction('runs.resume', { onDone: () => go({ screen: 'run', id }) });
  const prompt = useDialog();
  const resume = () => action.mutate({ id, ...answers });
  const askForSecret = () => prompt.open(true);
  const test = useAction('connections.test', {
    onDone: ({ signedIn }) => (signedIn ? resume() : askForSecret()),
    onError: askForSecret,
  });
  return {
    login,
    isPending: test.isPending || action.isPending,
    start: login && stop?.code === 'signIn' ? () => test.mutate({ id: login.id }) : resume,
    feedback: (
      <>
        {action.error && (
          <AccountFailure error={action.error} connectionId={connection.id} onRetry={resume} />
        )}
        {prompt.subject && login && stop && (
          <SecretPrompt
            connection={login}
            reason={`The run stopped with this message: ${stop.message}`}
            onUnlocked={resume}
            onClose={prompt.close}
          />
        )}
      </>
    ),
  };
}
