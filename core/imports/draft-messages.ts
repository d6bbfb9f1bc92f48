import type { Result } from '../contract/result.ts';
import type { Draft } from './draft.ts';

/** The ways to begin a draft, one of which must be a thread's first call. */
export type Beginnings = {
  [Name in 'read' | 'create' | 'load']: (...args: Parameters<(typeof Draft)[Name]>) => void;
};

export type DraftCalls = Beginnings & Pick<Draft, keyof Draft>;

export interface DraftRequest {
  name: keyof DraftCalls;
  args: unknown[];
}

/** A thread answers its requests in order, so replies need no IDs. */
export type DraftReply = Result<unknown>;
