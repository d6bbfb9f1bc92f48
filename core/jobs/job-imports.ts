import { valueKey } from '../carers/checks/list-values.ts';
import type { AccountLists } from '../contract/fields.ts';
import { refuse } from '../contract/result.ts';
import type { Sources } from '../extractor/sources.ts';
import type { NamedMatch, StoredJob } from '../history/job-store.ts';
import type { Imports } from '../imports/imports.ts';
import type { OpenImport } from '../imports/open-import.ts';
import type { Clock } from '../system/clock.ts';
import { readInputFile } from './input-files.ts';

export interface OpeningParts {
  imports: Imports;
  sources: Sources;
  clock: Clock;
  closing: AbortSignal;
}

/** Opens a job's input as it now stands, mapped as the job says. `gone` lists the headings that it no longer has. */
export async function openJobImport(
  { settings, recipe }: StoredJob,
  keep: boolean,
  parts: OpeningParts,
): Promise<{ opened: OpenImport; gone: string[] }> {
  const { imports, sources, clock, closing } = parts;
  const { input, conditions, connectionId, operation } = settings;
  if (input.kind === 'source' || !recipe)
    refuse('invalid', 'This job only runs a source, so it has no rows to import.');

  let opened: OpenImport;
  if (input.kind === 'table') {
    opened = await imports.openTable(sources, input.sourceId, input.table, keep);
  } else {
    const { fileName, bytes } = await readInputFile(input, clock, closing);
    opened = await imports.openFile(fileName, bytes, keep);
  }
  try {
    const gone = await opened.thread.call('follow', { ...recipe, conditions }, settings.name);
    await opened.choose({ connectionId, operation });
    return { opened, gone };
  } catch (error) {
    await imports.discard(opened.summary.id);
    throw error;
  }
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
