import { useAction } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';

/** For a list that has lost most of the known carers, which Muster trusts only once a person has checked it. */
export function AcceptList({ connectionId, onAccepted }: { connectionId: string; onAccepted(): void }) {
  const accept = useAction('carers.refresh', { onError: announceFailure });
  return (
    <SmallButton
      loading={accept.isPending}
      onClick={() => accept.mutate({ connectionId, acceptsFewer: true }, { onSuccess: onAccepted })}
    >
      I have checked: the list is right
    </SmallButton>
  );
}
