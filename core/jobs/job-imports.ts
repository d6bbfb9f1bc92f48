import { type AccountLists, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import type { Mapping } from '../contract/mapping.ts';
import type { Allowance } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import type { OpenImport } from '../imports/open-import.ts';
import type { StoredJob } from '../store/job-store.ts';
import { entryTiedTo, type VaultEntry } from '../system/vault.ts';
import { type InputFile, readInputFile } from './input-files.ts';
import type { JobServices } from './job-services.ts';

export interface JobImport {
  opened: OpenImport;
  /** Null for a table. */
  file: InputFile | null;
}

export function passwordEntry({ id, password }: Pick<StoredJob, 'id' | 'password'>): VaultEntry {
  return entryTiedTo('workbook', `job-${id}`, password === 'keychain');
}

/** Opens a job's input as it now stands, mapped as the job says. */
export async function openJobImport(
  job: StoredJob,
  keep: boolean,
  signal: AbortSignal,
  { store, imports, deliveries, clock, vault }: JobServices,
  { allow: allowed = [], filePassword }: { allow?: Allowance[]; filePassword?: string } = {},
): Promise<JobImport> {
  const { id, settings, recipe } = job;
  const { name, input, conditions, connectionId, operation } = settings;
  if (input.kind === 'source' || !recipe)
    refuse('invalid', 'This job only runs a source, so it has no rows to import.');
  const allow: Allowance[] = settings.trustsBankDetails ? ['bank-changes', ...allowed] : allowed;
  const choices = { connectionId, operation, leavesExisting: true, jobId: id, allow };
  const beginning = { recipe: { ...recipe, conditions, name }, choices };
  if (input.kind === 'table') return { opened: await imports.open(input, keep, beginning), file: null };
  const file = await readInputFile(input, deliveries.namesUsed(), store.jobs.sentFile(id), clock, signal);
  const password = filePassword ?? (await vault.get(passwordEntry(job))) ?? undefined;
  return { opened: await imports.open({ ...file, password }, keep, beginning), file };
}

/** The mapped fields that take their values from one of the account's lists, but whose list is not in `lists`. */
export function listsLacking(mapping: Mapping, lists: AccountLists): Field[] {
  return LISTED_FIELDS.filter((field) => !lists[field] && mapping.some((mapped) => mapped.field === field));
}
