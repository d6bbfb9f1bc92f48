import { z } from 'zod';
import { call } from './call.ts';

/** Each kind of thing that needs a person, the most urgent first. */
export const TODO_KINDS = {
  job: 'Jobs that need you',
  leaver: 'Leavers to archive',
  held: 'Held for your decision',
  unsent: 'Runs to carry on',
  toFix: 'Rows to fix',
  overdue: 'Jobs that are overdue',
  possibleLeaver: 'May have left',
  toKeyIn: 'To key into OneTouch',
  toClear: 'To clear in OneTouch',
  kept: 'Different in OneTouch',
  unfinishedImport: 'Unfinished imports',
  safekeeping: 'Muster’s own data',
  backup: 'Backups',
  recoveryKey: 'Recovery key',
} as const;
export type TodoKind = keyof typeof TODO_KINDS;

/** Something that needs a person. It is worked out from the facts each time, so it goes when they change. */
export interface TodoItem {
  /** The same for as long as the problem is. */
  key: string;
  kind: TodoKind;
  /** Who or what it is about: a carer, a job or a file. */
  name: string;
  /** What is wrong, and what to do. */
  message: string;
  /** What Home shows in place of the message, if a job's card there says the same. */
  brief?: string;
  isDismissed: boolean;
  connectionId?: string;
  carer?: number;
  externalId?: string;
  runId?: string;
  jobId?: string;
  importId?: string;
}

export const todoCalls = {
  /** Dismissed items too. With a connection, only the items about its account or about no account. */
  'todo.list': call(z.object({ connectionId: z.string().optional() })).returns<TodoItem[]>(),
  /** An item stays dismissed until its facts change. */
  'todo.dismiss': call(z.object({ keys: z.array(z.string()), isDismissed: z.boolean() })).returns<null>(),
};
