import { valueKey } from '../carers/checks/list-values.ts';
import { type AccountLists, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import type { Mapping } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import type { Sources } from '../extractor/sources.ts';
import type { Departures } from '../imports/draft/follow-recipe.ts';
import type { Imports } from '../imports/imports.ts';
import type { OpenImport } from '../imports/open-import.ts';
import type { Deliveries } from '../results/deliveries.ts';
import type { NamedMatch, StoredJob } from '../store/job-store.ts';
import type { Clock } from '../system/clock.ts';
import { readInputFile } from './input-files.ts';

export interface OpeningParts {
  imports: Imports;
  sources: Sources;
  clock: Clock;
  deliveries: Deliveries;
}

export interface JobImport extends Departures {
  opened: OpenImport;
  /** When its file was saved. Null for a table. */
  savedMs: number | null;
}

/** Opens a job's input as it now stands, mapped as the job says. */
export async function openJobImport(
  { settings, recipe }: StoredJob,
  keep: boolean,
  { imports, sources, clock, deliveries }: OpeningParts,
  signal: AbortSignal,
): Promise<JobImport> {
  const { input, conditions, connectionId, operation } = settings;
  if (input.kind === 'source' || !recipe)
    refuse('invalid', 'This job only runs a source, so it has no rows to import.');

  let opened: OpenImport;
  let savedMs: number | null = null;
  if (input.kind === 'table') {
    opened = await imports.openTable(sources, input.sourceId, input.table, keep);
  } else {
    const file = await readInputFile(input, deliveries.localPaths(), clock, signal);
    opened = await imports.openFile(file.fileName, file.bytes, keep);
    savedMs = file.savedMs;
  }
  try {
    const departures = await opened.thread.call('follow', { ...recipe, conditions }, settings.name);
    await opened.choose({ connectionId, operation });
    return { opened, savedMs, ...departures };
  } catch (error) {
    await imports.discard(opened.summary.id);
    throw error;
  }
}

/** The mapped fields that ought to have a list among these, and do not. */
export function listsLacking(mapping: Mapping, lists: AccountLists): Field[] {
  return LISTED_FIELDS.filter((field) => !lists[field] && mapping.some((mapped) => mapped.field === field));
}

/** The job's own matches settle the values that the account's remembered ones leave open. */
export async function applyMatches(
  opened: OpenImport,
  matches: NamedMatch[],
  lists: AccountLists,
): Promise<void> {
  const open = (await opened.thread.call('values')).filter(
    ({ state }) => state === 'unknown' || state === 'ambiguous',
  );
  await opened.match(
    open.flatMap(({ field, text }) => {
      const match = matches.find((one) => one.field === field && one.valueKey === valueKey(text));
      const [entry, another] = lists[field]?.filter(({ name }) => name === match?.entryName) ?? [];
      const to = match?.entryName === null ? ('empty' as const) : another ? undefined : entry?.id;
      return to === undefined ? [] : { field, text, to };
    }),
  );
}
