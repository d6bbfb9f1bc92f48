import { useEffect, useEffectEvent } from 'react';

/** Only one screen shows at a time, so there is only ever one. */
let guard: ((leave: () => void) => void) | null = null;

export function whenFreeToLeave(leave: () => void): void {
  if (guard) guard(leave);
  else leave();
}

/** While `isUnsaved`, going to another screen calls `ask` instead, until the guard is released. */
export function useLeaveGuard(isUnsaved: boolean, ask: (leave: () => void) => void) {
  const askNow = useEffectEvent(ask);
  useEffect(() => {
    if (!isUnsaved) return;
    guard = (leave) => askNow(leave);
    return release;
  }, [isUnsaved]);
  return { release };
}

function release(): void {
  guard = null;
}
