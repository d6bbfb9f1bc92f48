import type { Result } from '../contract/result.ts';
import type { Draft, Report } from './draft/draft.ts';
import type { RowEditor } from './draft/row-editor.ts';

type Beginning<Start> = Start extends (report: Report, ...args: infer Args) => Draft
  ? (...args: Args) => void
  : never;

/** What a draft's thread can be asked. Its first call must be one of the three that begin a draft. */
export type DraftCalls = { [Name in 'read' | 'create' | 'load']: Beginning<(typeof Draft)[Name]> } & Omit<
  Draft,
  'editor'
> &
  Omit<RowEditor, 'usePreview'>;

export interface DraftRequest {
  name: keyof DraftCalls;
  args: unknown[];
}

export interface DraftProgress {
  activity: string;
  fraction: number | null;
}

/** A thread answers its requests in order, so replies need no IDs. */
export type DraftReply = Result<unknown>;
