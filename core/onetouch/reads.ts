import type { Priority } from '../system/http/pacer.ts';
import { type Halted, halt } from './session.ts';

export interface Unreadable {
  kind: 'unreadable';
  /** `refused` is OneTouch's own no, `down` may pass, and `shape` is an answer that made no sense. */
  cause: 'refused' | 'down' | 'shape';
  message: string;
  status: number | null;
}

export type Read<T> = { kind: 'read'; value: T } | Unreadable | Halted;

export interface ReadOptions {
  signal: AbortSignal;
  priority?: Priority;
  /** Make one try only, and take no answer as unreadable: the caller is counting the attempts. */
  once?: boolean;
}

export function unreadable(
  cause: Unreadable['cause'],
  message: string,
  status: number | null = null,
): Unreadable {
  return { kind: 'unreadable', cause, message, status };
}

/** Nothing that rests on a check is sent while that check cannot be made. `what` could not be read. */
export function unchecked(what: string, consequence: string, { cause, message }: Unreadable): Halted {
  const advice =
    cause === 'down'
      ? 'Try again when OneTouch is working.'
      : 'Test the login in Connections. If that fails too, use Save diagnostics and report the problem.';
  return halt(
    'unavailable',
    `${what} could not be read (${message.replace(/\.$/, '')}), so ${consequence}. ${advice}`,
  );
}
