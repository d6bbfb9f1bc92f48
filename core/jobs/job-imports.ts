import { type AccountLists, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import type { Mapping } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import type { Imports } from '../imports/imports.ts';
import type { OpenImport } from '../imports/open-import.ts';
import type { Deliveries } from '../results/deliveries.ts';
import type { StoredJob } from '../store/job-store.ts';
import type { Clock } from '../system/clock.ts';
import { readInputFile } from './input-files.ts';

export interface JobImport {
  opened: OpenImport;
  /** When its file was saved. Null for a table. */
  savedMs: number | null;
}

/** Opens a job's input as it now stands, mapped as the job says. */
export type OpenJobImport = (job: StoredJob, keep: boolean, signal: AbortSignal) => Promise<JobImport>;

export function jobImportOpener(imports: Imports, deliveries: Deliveries, clock: Clock): OpenJobImport {
  return async ({ settings, recipe }, keep, signal) => {
    const { name, input, conditions, connectionId, operation } = settings;
    if (input.kind === 'source' || !recipe)
      refuse('invalid', 'This job only runs a source, so it has no rows to import.');
    const rows =
      input.kind === 'table'
        ? { ...input, savedMs: null }
        : await readInputFile(input, deliveries.localPaths(), clock, signal);
    const beginning = { recipe: { ...recipe, conditions, name }, choices: { connectionId, operation } };
    return { opened: await imports.open(rows, keep, beginning), savedMs: rows.savedMs };
  };
}

/** The mapped fields that ought to have a list among these, and do not. */
export function listsLacking(mapping: Mapping, lists: AccountLists): Field[] {
  return LISTED_FIELDS.filter((field) => !lists[field] && mapping.some((mapped) => mapped.field === field));
}
