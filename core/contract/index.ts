import { z } from 'zod';
import { type Call, call, type SavedFile } from './call.ts';
import { channelCalls } from './channels.ts';
import { connectionCalls } from './connections.ts';
import { destinationCalls } from './destinations.ts';
import { type DirectoryProgress, directoryCalls } from './directory.ts';
import { correctionCalls, historyCalls, undoCalls } from './history.ts';
import { importCalls, type Work } from './imports.ts';
import { type JobRun, jobCalls } from './jobs.ts';
import { Refusal, type Result } from './result.ts';
import { reviewCalls } from './review.ts';
import { type Run, runCalls } from './runs.ts';
import { folderCalls, safekeepingCalls } from './safekeeping.ts';
import { type Extraction, sourceCalls } from './sources.ts';
import { todoCalls } from './todo.ts';

export interface AppStatus {
  /** Without one, secrets last until Muster closes. */
  keychain: boolean;
  /** No run, import or login of the person's own exists yet. */
  firstStart: boolean;
  /** When this computer's work was handed over to another, if it has not been handed back. */
  handedOverAt: string | null;
  /** Where result files go when a run is asked to keep them. */
  resultsFolder: string;
  /** Things that the person must be told at the start, such as that a damaged history was set aside. */
  notices: string[];
}

export const appCalls = {
  'app.status': call(z.object({})).returns<AppStatus>(),
  /** Versions, counts and the log, for whoever is helping. It holds no secret and nobody's details. */
  'app.diagnostics': call(z.object({})).returns<SavedFile>(),
  /** The person has read the notices. */
  'app.noticed': call(z.object({})).returns<null>(),
};

/** Every call from a user interface to the engine. */
export const calls = {
  ...appCalls,
  ...folderCalls,
  ...safekeepingCalls,
  ...connectionCalls,
  ...importCalls,
  ...reviewCalls,
  ...runCalls,
  ...undoCalls,
  ...directoryCalls,
  ...historyCalls,
  ...correctionCalls,
  ...sourceCalls,
  ...jobCalls,
  ...todoCalls,
  ...destinationCalls,
  ...channelCalls,
};

export type CallName = keyof typeof calls;
export type CallInput<Name extends CallName> = z.input<(typeof calls)[Name]['input']>;
export type CallOutput<Name extends CallName> = Required<(typeof calls)[Name]>['output'];

type Awaitable<Value> = Value | Promise<Value>;
/** A handler whose call always answers null need return nothing. */
type Reply<Output> = [Output] extends [null] ? Awaitable<null> | Awaitable<void> : Awaitable<Output>;

/** What the engine must supply for a group of calls. */
export type Handlers<Group extends Record<string, Call<z.ZodType, unknown>>> = {
  [Name in keyof Group]: (input: z.output<Group[Name]['input']>) => Reply<Required<Group[Name]>['output']>;
};

/** Every event from the engine. */
export type EngineEvent =
  /** A run started, moved on or ended. It is the first run, even while a retry is being sent. Sent a few times a second at most. */
  | { type: 'run'; run: Run }
  /** The same, for a run of a source. */
  | { type: 'extraction'; extraction: Extraction }
  /** A job started, moved on or ended. */
  | { type: 'job'; run: JobRun }
  /** From the desktop shell: the person clicked a job's notification, and wants its run or, with none, the job. */
  | { type: 'show'; jobId: string; runId: string | null }
  /** `carers.refresh` is reading full records. */
  | ({ type: 'directory' } & DirectoryProgress)
  /** An import is reading or checking rows. The call that set it going says when it is done. */
  | { type: 'work'; work: Work };

/** What a host gives its user interface. */
export interface Client {
  call<Name extends CallName>(name: Name, input: CallInput<Name>): Promise<Result<CallOutput<Name>>>;
  /** Returns the function that unsubscribes. */
  subscribe(listener: (event: EngineEvent) => void): () => void;
}

/** For a host with screens. A locked data folder is no reason not to start, since they can unlock it. */
export async function refuseUnlessUsable(client: Client): Promise<void> {
  const status = await client.call('app.status', {});
  if (!status.ok && status.error.code !== 'locked') throw new Refusal(status.error);
}
