import { archivedStatuses, FIELD_NAMES } from '../contract/fields.ts';
import { ambiguity, type Import, obstacle } from '../contract/imports.ts';
import type { DateOrder } from '../contract/mapping.ts';
import { Refusal, refuse } from '../contract/result.ts';
import { describeCarried } from '../contract/review.ts';
import type { Run, RunOptions } from '../contract/runs.ts';
import { targetsOf } from '../runs/results/deliveries.ts';
import { describeExcess } from '../runs/sender.ts';
import { type ImportServices, isReadFor, type OpenImport } from './open-import.ts';

/** For a job, which has nobody to look at its plan. */
export interface Unattended {
  jobId: string;
  jobName: string;
  /** Absent once a person has told it to go ahead. */
  maxChanges?: number;
  /** Aborts when the job is stopped. */
  signal: AbortSignal;
  /** Commits with the start of the run. */
  alongside(): void;
}

/** Turns an import into a run, or refuses with the first thing in the way. Only its mapped fields go with it. */
export async function sendImport(
  opened: OpenImport,
  services: ImportServices,
  options: RunOptions,
  onStored: () => Promise<void>,
  unattended?: Unattended,
): Promise<Run> {
  const { store, writer, places, deliveries } = services;
  const { id, fileName, fixes } = opened.summary;
  deliveries.check(targetsOf(options));
  if (fixes) await opened.refreshRejected();
  const { view, reading, review } = await pass(opened, options.requestsPerSecond, unattended);
  const { origin, fingerprint } = await opened.draft.dispatch();
  const { connectionId, accountId } = await opened.account();
  const retry = opened.retry(accountId);
  const firstRun = retry?.joinsFirstRun ? retry.firstRun : undefined;
  if (firstRun && firstRun.accountId !== accountId)
    refuse('account', 'These rows were rejected by another account. Add its login again in Connections.');
  const recipe = await opened.rememberRecipe(true);

  // Rows that were fixed in the grid bring their first run's result files up to date. A file's run has its own.
  const edited = fixes ? firstRun?.setup : undefined;
  const keepsPlaces = edited && !options.failedFile && !options.writtenFile;
  const { failed, written } = targetsOf(options);
  const { failedFile: _failed, writtenFile: _written, ...settings } = options;
  const setup = {
    ...settings,
    ...setupOf(view, Boolean(review.plan?.archives)),
    lists: reading.lists,
    ...origin,
    jobId: unattended?.jobId,
    jobName: unattended?.jobName,
    maxChanges: unattended?.maxChanges,
    sinceSequence: firstRun?.setup.sinceSequence,
    wasListRead: reading.carers.wasListed,
    recipe: recipe ?? undefined,
    resultPaths: keepsPlaces ? edited.resultPaths : places.pathsFor(view, options),
    targets: { failed: failed ?? edited?.targets?.failed, written: written ?? edited?.targets?.written },
    ...(edited && { reportsFirstRun: true }),
  };
  const notes = [
    ...view.notes,
    ...(view.caution ? [view.caution] : []),
    ...reading.notes,
    ...describeCarried(review),
  ];
  const { operation } = view;
  const request = { id, operation, fileName, connectionId, accountId, undoes: null, setup, notes };
  unattended?.signal.throwIfAborted();
  return writer.start({ ...request, firstRunId: firstRun?.id }, opened.outgoingRows(), {
    resent: retry?.resent,
    reading: reading.carers,
    onStored,
    alongside() {
      store.imports.delete({ id });
      if (fingerprint && !retry) store.accounts.noteSentFile(accountId, fingerprint);
      unattended?.alongside();
    },
  });
}

/** The one gate that every import goes through, whoever sends it. */
async function pass(opened: OpenImport, requestsPerSecond: number, unattended: Unattended | undefined) {
  const maxChanges = unattended?.maxChanges;
  if ((await opened.view()).connectionId) await opened.mapByValues(requestsPerSecond);
  const view = await opened.view();
  const problem = obstacle(view);
  if (problem) throw new Refusal(problem);
  const { reading: earlier } = await opened.draft.dispatch();
  const isRead = earlier && isReadFor(earlier, view);
  const reading = isRead ? earlier : await opened.plan(requestsPerSecond, false);
  const question = ambiguity(await opened.rows('values'));
  if (question) throw new Refusal(question);

  if (maxChanges !== undefined) await opened.compare(requestsPerSecond, unattended?.signal);
  const review = await opened.rows('review');
  const { counts, plan } = review;
  if (counts.rows === counts.leftOut && !plan?.archives) refuse('noRows', 'There are no rows to send.');
  if (plan?.archives && !archivedStatuses(reading.lists).some(({ id }) => id === view.archive?.statusId))
    refuse('invalid', 'Choose the status to archive the leavers with.');
  const changes = plan ? plan.counts.new + plan.counts.changed + plan.counts.uncompared : 0;
  if (maxChanges !== undefined && changes > maxChanges)
    refuse('tooManyChanges', describeExcess(changes, maxChanges));
  return { view, reading, review };
}

/** What an import's own choices say about its run. */
function setupOf(
  { mapping, dateOrders, resendAll, sendHeld, allow, firstBankDetails }: Import,
  archives: boolean,
) {
  const orders = Object.values(dateOrders);
  const dateOrder: DateOrder = orders.length > 0 && orders.every((order) => order === 'mdy') ? 'mdy' : 'dmy';
  const fields = FIELD_NAMES.filter(
    (field) => mapping.some((mapped) => mapped.field === field) || (archives && field === 'status'),
  );
  return {
    resendAll,
    sendHeld,
    allow,
    firstBankDetails,
    finder: mapping.find(({ finds }) => finds)?.field,
    fields,
    dateOrder,
  };
}
