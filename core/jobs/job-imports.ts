import { type AccountLists, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import type { Mapping } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import type { Imports } from '../imports/imports.ts';
import type { OpenImport } from '../imports/open-import.ts';
import type { Deliveries } from '../runs/results/deliveries.ts';
import type { JobStore, StoredJob } from '../store/job-store.ts';
import type { Clock } from '../system/clock.ts';
import { type InputFile, readInputFile } from './input-files.ts';

export interface JobImport {
  opened: OpenImport;
  /** Null for a table. */
  file: InputFile | null;
}

/** Opens a job's input as it now stands, mapped as the job says. */
export type OpenJobImport = (job: StoredJob, keep: boolean, signal: AbortSignal) => Promise<JobImport>;

export function jobImportOpener(
  imports: Imports,
  jobs: JobStore,
  deliveries: Deliveries,
  clock: Clock,
): OpenJobImport {
  return async ({ id, settings, recipe }, keep, signal) => {
    const { name, input, conditions, connectionId, operation } = settings;
    if (input.kind === 'source' || !recipe)
      refuse('invalid', 'This job only runs a source, so it has no rows to import.');
    const choices = { connectionId, operation, leavesExisting: true };
    const beginning = { recipe: { ...recipe, conditions, name }, choices };
    if (input.kind === 'table') return { opened: await imports.open(input, keep, beginning), file: null };
    const file = await readInputFile(input, deliveries.namesUsed(), jobs.sentFile(id), clock, signal);
    return { opened: await imports.open(file, keep, beginning), file };
  };
}

/** The mapped fields that ought to have a list among these, and do not. */
export function listsLacking(mapping: Mapping, lists: AccountLists): Field[] {
  return LISTED_FIELDS.filter((field) => !lists[field] && mapping.some((mapped) => mapped.field === field));
}
