import { useEffect, useEffectEvent } from 'react';
import { Confirm } from '../ui/form-dialog.tsx';
import { useDialog } from '../ui/use-dialog.ts';

/** Only one screen shows at a time, so there is only ever one. */
let guard: ((leave: () => void) => void) | null = null;

export function whenFreeToLeave(leave: () => void): void {
  if (guard) guard(leave);
  else leave();
}

/** While `isUnsaved`, going to another screen first asks `question`, which must be on screen, until the guard is released. */
export function useLeaveGuard(isUnsaved: boolean, what: string) {
  const dialog = useDialog<{ leave(): void }>();
  const ask = useEffectEvent((leave: () => void) => dialog.open({ leave }));
  useEffect(() => {
    if (!isUnsaved) return;
    guard = (leave) => ask(leave);
    return release;
  }, [isUnsaved]);
  const question = dialog.subject && (
    <Confirm
      title="Leave without saving?"
      submitLabel="Leave without saving"
      onSubmit={dialog.subject.leave}
      onClose={dialog.close}
    >
      Your changes to this {what} will be lost.
    </Confirm>
  );
  return { release, question };
}

function release(): void {
  guard = null;
}
