import { useAction } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { announceFailure } from '../../ui/failure.tsx';
import { Notice } from '../../ui/notice.tsx';

const CHANGES = [
  ['hire', 'Hire someone'],
  ['phone', 'Change a phone number'],
  ['reset', 'Reset'],
] as const;

export function PracticeChanges() {
  const action = useAction('practice.changeHr', { onError: announceFailure });
  return (
    <Notice
      tone="info"
      actions={CHANGES.map(([change, label]) => (
        <SmallButton key={change} onClick={() => action.mutate({ change })}>
          {label}
        </SmallButton>
      ))}
    >
      {action.data ?? 'Change the practice HR system, then press Run.'}
    </Notice>
  );
}
