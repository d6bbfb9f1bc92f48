import type { CallInput } from '../contract/index.ts';
import { refuse } from '../contract/result.ts';
import { FIT } from '../imports/job-fit.ts';
import { jobsFitting, openUnder, passwordEntry, toFollow } from '../imports/job-memory.ts';
import type { OpenImport } from '../imports/open-import.ts';
import type { StoredJob } from '../store/job-store.ts';
import { type InputFile, readInputFile } from './input-files.ts';
import type { JobServices } from './job-services.ts';

export const NEEDS_FILE = 'This job reads a file that you give it each time. Drop the file on Home.';

export type AttemptOptions = Omit<CallInput<'jobs.run'>, 'id' | 'isUnattended'>;

export interface JobImport {
  opened: OpenImport;
  /** Null for a table, and for a file that was dropped. */
  file: InputFile | null;
}

/** Opens a job's input as it now stands, mapped as the job says. */
export async function openJobImport(
  job: StoredJob,
  isAttended: boolean,
  signal: AbortSignal,
  { store, imports, deliveries, clock, vault }: JobServices,
  { allow, filePassword, file: dropped }: AttemptOptions = {},
): Promise<JobImport> {
  const { input } = job.settings;
  const followed = toFollow(job, allow);
  const file =
    'path' in input
      ? await readInputFile(input, deliveries.namesUsed(), store.jobs.sentFile(job.id), clock, signal)
      : null;
  const password = filePassword ?? (await vault.get(passwordEntry(job))) ?? undefined;
  const given =
    input.kind === 'table' ? input : { ...(file ?? dropped ?? refuse('invalid', NEEDS_FILE)), password };
  const opened = await imports.open(given, isAttended);
  try {
    const fits = input.kind === 'dropped' ? await jobsFitting(opened, store) : [];
    if (fits.some((one) => one.job.id === job.id && one.fit === FIT.headingsOnly))
      refuse(
        'question',
        `${opened.summary.fileName} has the job’s headings, but seems to be about other people.`,
      );
    if (isAttended) await openUnder(opened, { job: followed, fit: FIT.samePeople }, store);
    else await opened.useJob(followed, true);
  } catch (error) {
    await imports.discard(opened.summary.id);
    throw error;
  }
  return { opened, file };
}
