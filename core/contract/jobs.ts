import { z } from 'zod';
import { byId, bytesSchema, call, type Page, type SavedFile } from './call.ts';
import type { CauseCode } from './causes.ts';
import { rowConditionSchema } from './conditions.ts';
import { sourceSecretsSchema } from './connector.ts';
import { deliveryTargetSchema } from './destinations.ts';
import { type Field, fieldSchema } from './fields.ts';
import type { Import } from './imports.ts';
import { allowanceSchema } from './plan.ts';
import { type Operation, operationSchema, paceSchema, pageSchema } from './runs.ts';
import { scheduleSchema } from './schedule.ts';

/** A path comes from `places.choose`. It is null until one has been chosen, as for a job from another office. */
const jobInputSchema = z.discriminatedUnion('kind', [
  /** A person drops each file on Muster. The job's schedule then only says when the next file is due. */
  z.object({ kind: z.literal('dropped') }),
  z.object({ kind: z.literal('file'), path: z.string().nullable() }),
  /** The newest spreadsheet there whose name contains `nameContains`. */
  z.object({
    kind: z.literal('folder'),
    path: z.string().nullable(),
    nameContains: z.string().trim().default(''),
  }),
  /** The source is run first. */
  z.object({ kind: z.literal('table'), sourceId: z.string(), table: z.string() }),
  /** Only runs the source. Nothing is imported, so the settings for that are unused. */
  z.object({ kind: z.literal('source'), sourceId: z.string() }),
]);
export type JobInput = z.infer<typeof jobInputSchema>;

export const jobSettingsSchema = z.object({
  name: z.string().trim().min(1).max(100),
  input: jobInputSchema,
  conditions: z.array(rowConditionSchema).default([]),
  connectionId: z.string().nullable().default(null),
  operation: operationSchema.default('upsert'),
  requestsPerSecond: paceSchema,
  /** Rows with known problems never count. By default, those that OneTouch rejects do not stop it either. */
  maxErrors: z.int().min(-1).default(-1),
  /** If more carers than this would be added or changed, the job writes nothing and waits for a person. */
  maxChanges: z.int().min(1).default(25),
  /** A change to a carer's bank details is sent without being held. */
  trustsBankDetails: z.boolean().optional(),
  /** The input lists everybody who works there, so a carer who drops out of it may have left. */
  isCompleteList: z.boolean().optional(),
  /** The ID of the status that the job gives, without asking, to carers whose leaving date has passed. */
  archivesLeaversAs: z.int().nullish(),
  failedFile: deliveryTargetSchema.optional(),
  writtenFile: deliveryTargetSchema.optional(),
  schedule: scheduleSchema.nullable().default(null),
  /** The channels to tell when the job needs a person, and when it works again. */
  channelIds: z.array(z.string()).default([]),
  tellsEveryRun: z.boolean().default(false),
});
export type JobSettings = z.infer<typeof jobSettingsSchema>;

/** The schedule of a job whose files are dropped only says when the next file is due. */
export function runsBySchedule({ schedule, input }: JobSettings): boolean {
  return Boolean(schedule) && input.kind !== 'dropped';
}

/** One attempt of a job. */
export interface JobRun {
  id: string;
  jobId: string;
  jobName: string;
  trigger: 'person' | 'schedule';
  /**
   * `attention` finished, but with rows that failed or are held, leavers who are still active, or a result file or
   * message that did not arrive.
   * `waiting` stopped before writing anything. `stopped` stopped while writing.
   * `untried` means that the outcome is out of date: its cause may have been put right since, or its run was erased.
   */
  status: 'running' | 'finished' | 'attention' | 'waiting' | 'stopped' | 'untried';
  /** What it is doing or how it went, in a sentence or two. */
  summary: string;
  /** Why it needs a person, in words that hold nobody's details. */
  cause: string | null;
  /** The causes as keys of `CAUSES`, the gravest first. Attempts from version 0.2.0 have none. */
  causes?: CauseCode[];
  /** Whether to wait, and what to do. */
  remedy?: string | null;
  /** There is nothing to do yet but wait. */
  isPassing?: boolean;
  /** When the schedule will try the job again. Until then, nobody has been told yet. */
  retryAt?: string;
  /** Why each message or status file could not be sent. */
  untold: string[];
  /** It is waiting to be told which of these files to send. */
  fileChoices: string[];
  /** It is waiting only because of `maxChanges`, so it can be told to go ahead. */
  hasTooManyChanges: boolean;
  startedAt: string;
  endedAt: string | null;
  /** The file or table that it read. */
  fileName: string | null;
  runId: string | null;
  extractionId: string | null;
}

export interface Job extends JobSettings {
  id: string;
  /** The headings that it was mapped from, for choosing conditions. */
  headings: string[];
  /** Where each field comes from, in words. */
  mapped: { field: Field; from: string }[];
  /** The fields in which its values outrank those of the account's other jobs. */
  decides: Field[];
  /** What must be chosen before it can run. */
  missing: string[];
  /** Why its schedule will fail, although a person could run it. */
  warning: string | null;
  /** Neither its schedule nor another scheduler runs it. A person still can. */
  isPaused: boolean;
  nextRunAt: string | null;
  /** Its latest attempt, brought up to date with what has happened since, such as rows being fixed. */
  lastRun: JobRun | null;
}

export interface JobSuggestion extends JobSettings, Pick<Job, 'headings' | 'mapped'> {
  /** The operation of the import that the job is suggested from, which may differ from the job's. */
  importOperation: Operation;
}

/** Whether an attempt met a passing failure that its schedule will get over, before or while it sent its rows. */
export function isHeldUp({ status, trigger, isPassing }: JobRun): boolean {
  return trigger === 'schedule' && status !== 'untried' && isPassing === true;
}

/** An attempt's summary, the file that it read, and what to do. */
export function describeAttempt({ jobName, summary, fileName, status, untold, remedy }: JobRun): string {
  const isNamed = !fileName || fileName === jobName || status === 'running' || summary.includes(fileName);
  // A run's own summary says what to do about it.
  const advice = status === 'waiting' && remedy;
  return [summary, !isNamed && `The job read ${fileName}.`, advice, ...untold].filter(Boolean).join(' ');
}

/** The import or run whose mapping and value matches a job takes. */
const originSchema = z.union([z.object({ importId: z.string() }), z.object({ runId: z.string() })]);
export type JobOrigin = z.infer<typeof originSchema>;

export const jobCalls = {
  'jobs.list': call(z.object({})).returns<Job[]>(),
  /** Settings to start a new job's form from. */
  'jobs.suggest': call(z.object({ from: originSchema })).returns<JobSuggestion>(),
  /** Adds a job or, with `id`, changes one. A new one that imports needs `from`; given later, it replaces the mapping. */
  'jobs.save': call(
    jobSettingsSchema.extend({
      id: z.string().optional(),
      from: originSchema.optional(),
      /** Its workbook's password, for the keychain. Left out, the import's password or the job's earlier password is kept. */
      filePassword: z.string().optional(),
      /** The fields that it is to go on deciding. Left out, they stay as they are. */
      decides: z.array(fieldSchema).optional(),
    }),
  ).returns<Job>(),
  'jobs.remove': call(byId).returns<null>(),
  /** Replies once the attempt has ended. `job` events say how it is going. The secrets are used for this attempt only. */
  'jobs.run': call(
    byId.extend({
      /** Another scheduler is asking, so a job that is paused refuses. */
      isUnattended: z.boolean().default(false),
      allowMoreChanges: z.boolean().default(false),
      allow: z.array(allowanceSchema).optional(),
      /** Its source's tables may lose more than half of their rows, or its file may be empty, this once. */
      allowsFewer: z.boolean().optional(),
      sourceSecrets: sourceSecretsSchema.optional(),
      /** For a job whose files are dropped. */
      file: z.object({ fileName: z.string().min(1), bytes: bytesSchema }).optional(),
      filePassword: z.string().optional(),
    }),
  ).returns<JobRun>(),
  'jobs.setPaused': call(byId.extend({ isPaused: z.boolean() })).returns<null>(),
  /** Says which of the job's spreadsheets to send, until a newer spreadsheet comes. */
  'jobs.chooseFile': call(byId.extend({ name: z.string() })).returns<null>(),
  /** Every attempt, of one job or of all, newest first and each as it ended. */
  'jobs.attempts': call(pageSchema.extend({ jobId: z.string().optional() })).returns<Page<JobRun>>(),
  /** Stops the job at whatever stage it is, and replies once it has ended. Its next run starts afresh. */
  'jobs.stop': call(byId).returns<null>(),
  /** Opens the job's input in the wizard, as it now stands, to see what it would do or to map it again. */
  'jobs.open': call(byId).returns<Import>(),
  /** For another office: no secrets, account, paths, destinations or schedule. */
  'jobs.exportFile': call(byId).returns<SavedFile>(),
  /** Adds the job, and its source if there is none of that name. */
  'jobs.importFile': call(z.object({ bytes: bytesSchema })).returns<Job>(),
};
