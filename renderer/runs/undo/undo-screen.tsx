import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { useRun } from '../../shell/engine/use-run.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { Waiting } from '../../ui/loaded.tsx';
import { Screen, ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { moment } from '../../ui/wording/times.ts';
import { UndoForm } from './undo-form.tsx';

export function UndoScreen({ id }: { id: string }) {
  const original = useRun(id);
  const run = original.data;
  // What the person has read must not change under them when the network comes back.
  const preview = useCall('runs.previewUndo', { id }, { refetchOnReconnect: false });
  const failed = [original, preview].find(({ error }) => error);
  const back = (
    <GoButton size="sm" to={{ screen: 'run', id, looking: true }}>
      Back
    </GoButton>
  );
  return (
    <Screen
      title={`Undo ${run?.fileName ?? 'a run'}`}
      subtitle={run && `Sent ${moment(run.startedAt)}`}
      account={run?.connection ?? null}
    >
      {run && preview.data ? (
        <UndoForm run={run} preview={preview.data} back={back} />
      ) : (
        <>
          <ScreenBody>
            {failed?.error ? (
              <AccountFailure
                error={failed.error}
                connectionId={run?.connection.id ?? null}
                onRetry={() => void failed.refetch()}
              />
            ) : (
              <Waiting>Reading what OneTouch holds now. Nothing is being changed.</Waiting>
            )}
          </ScreenBody>
          <ScreenFooter>{back}</ScreenFooter>
        </>
      )}
    </Screen>
  );
}
