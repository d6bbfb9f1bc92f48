const SIGNALS = ['SIGINT', 'SIGTERM'] as const;
/** Under `npm run`, one Ctrl-C arrives twice: from the terminal, and passed on by npm. */
const ECHO_MS = 1000;

/** Calls `stop` at the first Ctrl-C. A later one ends the process at once. Returns the way to stop listening. */
export function onInterruption(stop: () => void): () => void {
  let isStopping = false;
  const cancel = () => {
    for (const signal of SIGNALS) process.off(signal, handle);
  };
  const handle = () => {
    if (isStopping) return;
    isStopping = true;
    setTimeout(cancel, ECHO_MS).unref();
    stop();
  };
  for (const signal of SIGNALS) process.on(signal, handle);
  return cancel;
}

export function untilInterrupted(): Promise<void> {
  return new Promise((resolve) => onInterruption(resolve));
}
