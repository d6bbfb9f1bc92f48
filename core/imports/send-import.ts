import { archivedStatuses, FIELD_NAMES } from '../contract/fields.ts';
import { ambiguity, type Import, obstacle } from '../contract/imports.ts';
import { Refusal, refuse } from '../contract/result.ts';
import type { Run, RunOptions } from '../contract/runs.ts';
import type { Sources } from '../extractor/sources.ts';
import { type Deliveries, targetsOf } from '../results/deliveries.ts';
import type { ResultPlaces } from '../results/result-places.ts';
import type { NewRow } from '../store/row-store.ts';
import type { RunRequest, Writer } from '../writer/writer.ts';
import type { DraftThread } from './draft-thread.ts';
import type { Imports } from './imports.ts';
import type { ImportServices, OpenImport } from './open-import.ts';
import { withArchives } from './run-rows.ts';

/** Few enough that storing them does not hold up another run's requests. */
const ROWS_STORED_AT_ONCE = 1000;

export interface SendingParts extends ImportServices {
  imports: Imports;
  writer: Writer;
  places: ResultPlaces;
  deliveries: Deliveries;
  sources: Sources;
}

/** Turns an import into a run. Only its mapped fields go with it: the rest is deleted. */
export async function sendImport(
  id: string,
  options: RunOptions,
  { imports, writer, store, places, deliveries }: SendingParts,
): Promise<Run> {
  deliveries.check(targetsOf(options));
  const opened = await imports.get(id);
  // A resume may have dealt with some of a run's rejected rows since they were opened.
  if (opened.summary.fixes) await imports.openRejected(writer.stored(opened.summary.fixes));
  const view = await sendable(opened, options.requestsPerSecond);
  const { operation, fileName, fixes, connectionId, account, archive } = view;
  if (!connectionId || !account) refuse('invalid', 'Choose the OneTouch account first.');

  const leavers = await opened.thread.call('archiving');
  if (
    leavers.length > 0 &&
    !archivedStatuses(account.lists).some((status) => status.id === archive?.statusId)
  ) {
    refuse('invalid', 'Choose the status to archive the leavers with.');
  }
  const setup = {
    ...setupOf(view, options, leavers.length > 0),
    lists: account.lists,
    sendAs: await opened.thread.call('sendAs'),
    wasListRead: opened.wasListRead,
    resultPaths: places.pathsFor(view, options),
    targets: targetsOf(options),
    recipe: (await opened.recipe()) ?? undefined,
  };
  await opened.rememberLayout();
  const request = { id, operation, fileName, connectionId, fixes, undoes: null, setup, notes: account.notes };
  const pages = withArchives(pagesOf(opened.thread), leavers, archive?.statusId);
  await writer.start(request, pages, () => store.imports.remove(id));
  await imports.discard(id);
  return writer.get(id);
}

function setupOf(
  { mapping, dateOrders, resendAll, sendHeld }: Import,
  options: RunOptions,
  archives: boolean,
): Omit<RunRequest['setup'], 'lists' | 'resultPaths' | 'sendAs'> {
  const { failedFile: _failed, writtenFile: _written, ...settings } = options;
  const orders = Object.values(dateOrders);
  return {
    ...settings,
    resendAll,
    sendHeld,
    fields: FIELD_NAMES.filter(
      (field) => mapping.some((mapped) => mapped.field === field) || (archives && field === 'status'),
    ),
    dateOrder: orders.length > 0 && orders.every((order) => order === 'mdy') ? 'mdy' : 'dmy',
  };
}

async function* pagesOf(thread: DraftThread): AsyncIterable<NewRow[]> {
  for (let offset = 0; ; offset += ROWS_STORED_AT_ONCE) {
    const rows = await thread.call('runRows', offset, ROWS_STORED_AT_ONCE);
    if (!rows) return;
    yield rows;
  }
}

/** Returns the import with its account read, or refuses with the first thing that keeps it from being sent. */
async function sendable(opened: OpenImport, requestsPerSecond: number): Promise<Import> {
  const problem = obstacle(await opened.view());
  if (problem) throw new Refusal(problem);

  await opened.ensureAccount(requestsPerSecond);
  const question = ambiguity(await opened.thread.call('values'));
  if (question) throw new Refusal(question);
  const { counts } = await opened.thread.call('review');
  if (counts.rows === counts.leftOut) refuse('file', 'There are no rows to send.');
  return opened.view();
}
