import { BroadcastChannel } from 'node:worker_threads';

/** Faults are caught in many places and in worker threads, so they are broadcast to whichever log is open. */
export const FAULTS_CHANNEL = 'muster:faults';
const FRAME = /^ {4}at (?:([^/\\]+?) \()?(?:.*[/\\])?([\w.:-]+:\d+:\d+)\)?$/;

/**
 * An error's kind and where it was thrown. Its message is left out, since it may quote a cell or a secret, and so
 * are the folders of its stack, which hold the user's name.
 */
export function describeFault(error: unknown): string {
  if (!(error instanceof Error)) return typeof error;
  const { stack = '', message, code } = error as NodeJS.ErrnoException;
  const messageStart = stack.indexOf(message);
  // With its message changed since, there is no telling where the old one ends.
  const lines = messageStart < 0 ? [] : stack.slice(messageStart + message.length).split('\n');
  const frames = lines.flatMap((line) => {
    const [, caller = '', place] = FRAME.exec(line) ?? [];
    return place ? `    at ${caller} ${place}` : [];
  });
  const kind = [error.constructor.name, ...(/^[A-Z][A-Z_]+$/.test(code ?? '') ? [code] : [])];
  return [kind.join(' '), ...frames].join('\n');
}

export function reportFault(error: unknown): void {
  const channel = new BroadcastChannel(FAULTS_CHANNEL);
  channel.postMessage(describeFault(error));
  channel.close();
}
