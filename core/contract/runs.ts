import { z } from 'zod';
import { byId, call, type Page, type SavedFile } from './call.ts';
import { deliveryTargetSchema } from './destinations.ts';
import type { ByField, Field } from './fields.ts';
import { allowanceSchema, answerSchema, type Change, type Hold } from './plan.ts';
import { listed } from './words.ts';

/** `upsert` adds the carers who are new and updates the others. */
export const operationSchema = z.enum(['create', 'update', 'upsert']);
const runOperationSchema = z.enum([...operationSchema.options, 'undo']);
export type Operation = z.infer<typeof operationSchema>;

export const MAX_REQUESTS_PER_SECOND = 8;
export const MIN_REQUESTS_PER_SECOND = 0.1;
export const paceSchema = z
  .number()
  .min(MIN_REQUESTS_PER_SECOND)
  .max(MAX_REQUESTS_PER_SECOND)
  .default(MAX_REQUESTS_PER_SECOND);

/** `folder` is the host's results folder. `granted` is a handle from `Engine.grantFile`. */
const resultPlaceSchema = z.union([
  z.literal('folder'),
  z.object({ granted: z.string() }),
  deliveryTargetSchema,
]);

export const runOptionsSchema = z.object({
  requestsPerSecond: paceSchema,
  /** The run stops once more rows than this have failed. -1 is no limit. */
  maxErrors: z.int().min(-1).default(0),
  /** Stop after this many rows have been sent. Resuming after that sends the rest. */
  limit: z.int().min(1).optional(),
  /** Send the good rows and keep those with known problems to fix, without counting them as errors. */
  setAsideProblems: z.boolean().default(false),
  /** The person's answer to an `unprovedRoute` stop: go ahead, reading each update back. */
  trustUpdateRoute: z.boolean().default(false),
  /** The answer to a `blanksFields` stop: send all that is known of each carer, and lose what OneTouch never shows. */
  wholeRecords: z.boolean().default(false),
  failedFile: resultPlaceSchema.optional(),
  writtenFile: resultPlaceSchema.optional(),
});
export type RunOptions = z.infer<typeof runOptionsSchema>;

export const OUTCOMES = ['created', 'updated', 'unchanged', 'held', 'failed', 'notSent'] as const;
export type Outcome = (typeof OUTCOMES)[number];
/** They add up to the run's rows. While a run goes, rows still to come are `notSent`. */
export type Counts = Record<Outcome, number>;

export function noCounts(): Counts {
  return { created: 0, updated: 0, unchanged: 0, held: 0, failed: 0, notSent: 0 };
}

export type StopCode =
  | 'paused'
  /** Stopped for good: it can be resumed, but is no longer offered as unfinished. */
  | 'asked'
  | 'limit'
  | 'maxErrors'
  /** It would add or change more carers than its job allows. */
  | 'maxChanges'
  | 'unreachable'
  | 'unavailable'
  /** The password was refused, the API token has expired, or there is neither. */
  | 'signIn'
  | 'sharedLogin'
  /** Its login now leads to another agency's account. */
  | 'otherAccount'
  /** OneTouch's list has lost most of the known carers. `carers.refresh` with `acceptsFewer` says that it is right. */
  | 'fewerCarers'
  | 'wrongRoute'
  /** Reading back showed that OneTouch did something other than what it was asked. */
  | 'notAsSent'
  /** OneTouch refused a write for a reason that is not about its row. */
  | 'refused'
  /** An update here empties the fields that it leaves out. Resuming with `wholeRecords` goes ahead. */
  | 'blanksFields'
  /** No update can safely prove the route. Resuming with `trustUpdateRoute` goes ahead. */
  | 'unprovedRoute'
  | 'storage'
  /** The process died, or met a bug. */
  | 'interrupted';

export interface Stop {
  code: StopCode;
  message: string;
}

export type ResultKind = 'failed' | 'written';

/** A result file's trip to a destination. */
export interface Delivery {
  kind: ResultKind;
  destinationId: string;
  destinationName: string;
  path: string;
  /** Null once it has arrived. */
  problem: string | null;
}

/** What has become of a run's failed rows. The rows of an undo or an undone run are in none of these counts. */
export interface Failures {
  toFix: number;
  /** OneTouch was down, or it is not known whether they arrived. Carrying on tries them again. */
  toRetry: number;
  /** A later run has dealt with the same person. */
  putRight: number;
  leftOut: number;
}

/** How far a run has really been taken back, counting all of its undos. */
export interface Undoing {
  /** The latest undo. */
  runId: string;
  startedAt: string;
  state: 'running' | 'undone' | 'partly' | 'notUndone';
  /** Carers who were put back or archived. */
  restored: number;
  /** Carers whose undo was refused or not sent. Undoing again tries them. */
  outstanding: number;
  /** Values that the undo leaves alone. Its rows say why. */
  leftAlone: number;
  /** Carers whom the run added, and who have not been archived. */
  stillAdded: number;
}

/**
 * A run and its retries, which resent some of its rows, go by the ID of the first run. Its rows, counts, result
 * files, carrying on and undo cover them all, each row as it last stood. A retry's own ID gives that retry alone.
 */
export interface Run {
  id: string;
  operation: z.infer<typeof runOperationSchema>;
  fileName: string;
  /** The login that would carry it on or undo it: its own or, once that has gone, another to its account. */
  connection: { id: string; name: string; practice: boolean };
  /** Who was signed in to the computer when it began. */
  computerUser: string;
  jobId: string | null;
  jobName: string | null;
  /** ISO 8601, as are all times in the contract. */
  startedAt: string;
  endedAt: string | null;
  status: 'running' | 'finished' | 'stopped';
  stop: Stop | null;
  counts: Counts;
  failures: Failures;
  /** How many of the `updated` rows only archived a leaver. */
  archived: number;
  /** It has rows that are unsent, held or to retry, or was cut short, and no undo has ended it. */
  canCarryOn: boolean;
  /** The mapped fields. */
  fields: Field[];
  /** What could not be checked or saved. */
  notes: string[];
  /** The result files that were written. */
  files: Partial<Record<ResultKind, string>>;
  deliveries: Delivery[];
  /** For a retry: the first run. */
  fixes: string | null;
  /** The run's retries, oldest first. */
  fixedBy: { id: string; fileName: string; startedAt: string }[];
  /** The run that this one undoes. */
  undoes: string | null;
  /** Null unless it has an undo. */
  undoing: Undoing | null;
  /** For an undo: how many values it leaves alone. */
  leftAlone: number;
  /** Writes that were read back and found in OneTouch. The rest were taken on OneTouch's word. */
  confirmed: number;
  /** Written rows with a field that OneTouch did not accept. */
  notAccepted: number;
  /** Muster's keys for the carers whose leaving date had passed, and who are still active. `notes` names them. */
  leavers: number[];
  /** Rows that have `notes`. */
  noted: number;
  /** The pace and the maximum errors that it was started with. */
  options: Pick<RunOptions, 'requestsPerSecond' | 'maxErrors'>;
  /** Present while this process is sending it. */
  progress: Progress | null;
}

/** A row that was left out on purpose, or that a later run put right, is no longer a failure. */
export function stillFailed({ counts, failures }: Run): number {
  return counts.failed - failures.putRight - failures.leftOut;
}

/** The rows that an undo puts an end to: those that are unsent, held or failed. */
export function unfinishedRows(run: Run): number {
  return run.counts.notSent + run.counts.held + stillFailed(run);
}

export const NO_CHANGES = 'Nothing had changed.';

/** Its counts as a sentence, which holds nobody's details. */
export function describeRun({ counts, failures, archived }: Run): string {
  const parts = Object.entries({
    added: counts.created,
    changed: counts.updated - archived,
    archived,
    'to fix': failures.toFix,
    'to try again': failures.toRetry,
    held: counts.held,
    'not sent': counts.notSent,
  }).flatMap(([what, count]) => (count > 0 ? `${count.toLocaleString('en-GB')} ${what}` : []));
  return parts.length > 0 ? `${listed(parts)}.` : NO_CHANGES;
}

export interface Progress {
  /** What it is doing, or why it is waiting, as a sentence. */
  activity: string;
  rowsPerSecond: number | null;
  secondsLeft: number | null;
}

/** A request and its reply as they went over the wire, without credentials. */
export interface Exchange {
  request: string;
  /** Null when there was no answer. */
  reply: string | null;
}

export interface RunRow {
  /** The row's number as Excel shows it. */
  row: number;
  /** False for a row that Muster made to archive a leaver. Its number is no row of the sheet. */
  isInSheet: boolean;
  /** Muster's key for the person, for their history. */
  carer: number;
  externalId: string;
  name: string;
  outcome: Outcome;
  /** For a failed row: what has become of it. */
  failure: keyof Failures | null;
  message: string | null;
  /** What the run left alone or could not do for the carer, as sentences. */
  notes: string[];
  oneTouchId: string | null;
  /** Whether a request for it left. A row can fail Muster's own checks without one. */
  wasSent: boolean;
  /** What an update changed. */
  changes: Change[];
  /** For a held row: its values, and why it is held. */
  held: { texts: ByField<string>; holds: Hold[] } | null;
}

export const pageSchema = z.object({ offset: z.int().min(0), limit: z.int().min(1).max(1000) });
export type PageRange = z.infer<typeof pageSchema>;

export const runCalls = {
  /** First runs and undos, newest first. `from` and `to` are times, both included. */
  'runs.list': call(
    pageSchema.extend({
      status: z.enum(['running', 'finished', 'stopped']).optional(),
      operation: runOperationSchema.optional(),
      /** Only runs that stopped early, other than those stopped for good. */
      unfinished: z.boolean().optional(),
      /** Lists retries too, and gives each run only its own counts. */
      eachPart: z.boolean().optional(),
      from: z.iso.datetime().optional(),
      to: z.iso.datetime().optional(),
    }),
  ).returns<Page<Run>>(),
  'runs.get': call(byId).returns<Run>(),
  /** In the sheet's order. */
  'runs.rows': call(
    pageSchema.extend({
      id: z.string(),
      outcome: z.enum(OUTCOMES).optional(),
      isNoted: z.boolean().optional(),
    }),
  ).returns<Page<RunRow>>(),
  /** The row's last write, or null if none left. It can hold bank details. */
  'runs.exchange': call(byId.extend({ row: z.int() })).returns<Exchange | null>(),
  /** Lets the requests in flight finish, and replies once the run has ended. It also puts a paused run aside. */
  'runs.stop': call(byId.extend({ pause: z.boolean().default(false) })).returns<Run>(),
  /** Carries on with a stopped run, or sends the held rows that have been decided. Replies once it is going. */
  'runs.resume': call(
    byId.extend({
      /** Another login to the run's account. */
      connectionId: z.string().optional(),
      trustUpdateRoute: z.boolean().default(false),
      wholeRecords: z.boolean().default(false),
      sendHeld: z.boolean().default(false),
      allow: z.array(allowanceSchema).default([]),
    }),
  ).returns<Run>(),
  /** Remembers a choice about held rows; null takes it back. Resuming the run then acts on it. */
  'runs.decide': call(byId.extend({ rows: z.array(z.int()), ...answerSchema.shape })).returns<null>(),
  /** Replies once this process is no longer sending the run. */
  'runs.wait': call(byId).returns<Run>(),
  /** Tries again the result files that did not arrive. Nothing is sent to OneTouch. */
  'runs.deliverAgain': call(byId).returns<Run>(),
  'runs.resultFile': call(byId.extend({ kind: z.enum(['failed', 'written']) })).returns<SavedFile>(),
};
