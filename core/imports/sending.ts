import { archivedStatuses, FIELD_NAMES } from '../contract/fields.ts';
import { type Import, obstacle } from '../contract/imports.ts';
import type { DateOrder } from '../contract/mapping.ts';
import { Refusal, refuse } from '../contract/result.ts';
import { describeCarried } from '../contract/review.ts';
import type { Run, RunOptions } from '../contract/runs.ts';
import { ambiguity } from '../contract/sheet-values.ts';
import { share } from '../input/mapping/value-shapes.ts';
import { withLeaving } from '../register/people/leavings.ts';
import { targetsOf } from '../runs/results/deliveries.ts';
import { describeExcess } from '../runs/sender.ts';
import type { Store } from '../store/store.ts';
import { keepPassword, saveJobSent } from './job-memory.ts';
import { type ImportServices, isReadFor, type OpenImport } from './open-import.ts';

/** For a job, which has nobody to look at its plan. */
export interface Unattended {
  /** Absent once a person has told it to go ahead. */
  maxChanges?: number;
  /** Aborts when the job is stopped. */
  signal: AbortSignal;
  /** Commits with the start of the run. */
  alongside(): void;
}

/** The share of an unfinished import's people that a later import must have, in order to have overtaken it. */
const OVERTAKING_SHARE = 0.8;

interface Sending {
  onStored(): Promise<void>;
  /** The workbook's password. */
  password?: string;
  unattended?: Unattended;
}

/** Turns an import into a run, or refuses with the first thing in the way. Only its mapped fields go with it. */
export async function sendImport(
  opened: OpenImport,
  services: ImportServices,
  options: RunOptions,
  { onStored, password, unattended }: Sending,
): Promise<Run> {
  const { store, writer, places, deliveries, vault } = services;
  const { id, fileName, fixes } = opened.summary;
  deliveries.check(targetsOf(options));
  if (fixes) await opened.refreshRejected();
  const { view, reading, review } = await checkBeforeSending(opened, options.requestsPerSecond, unattended);
  const { origin, answers, fingerprint } = await opened.draft.dispatch();
  const { connectionId, accountId } = await opened.account();
  const retry = opened.retry(accountId);
  const firstRun = retry?.joinsFirstRun ? retry.firstRun : undefined;
  if (firstRun && firstRun.accountId !== accountId)
    refuse('account', 'These rows belong to another OneTouch account. Add its login again in Connections.');
  const recipe = await opened.draft.recipe();
  const { jobId } = origin.input;
  const leavings = await opened.rows('leavingNews');
  const overtaken = fixes ? [] : await importsOvertaken(opened, store);
  const before = store.jobs.find(jobId ?? '');
  // An import that has lost its old bank details has lost their columns too, and must not teach a job to leave them out.
  const taught = store.imports.all({ id })[0]?.isAged ? before?.recipe : recipe;
  const job = !unattended && !retry && jobId && taught && { id: jobId, password: before?.password };
  if (job) job.password = await keepPassword(vault, job, password);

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
    ...(jobId && !retry && { jobId, jobName: view.job?.name ?? view.newJob?.name }),
    leavers: leavings.due,
    maxChanges: unattended?.maxChanges,
    sinceSequence: retry?.firstRun.setup.sinceSequence,
    failedInRunId: retry?.firstRun.id,
    wasListRead: reading.carers.wasListed,
    recipe: recipe ?? undefined,
    ...((retry ? retry.firstRun.setup.isPicked : !recipe) && { isPicked: true }),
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
      if (fingerprint && !retry)
        store.accounts.noteSentFile(accountId, [fingerprint, jobId ?? []].flat().join(' '));
      for (const one of overtaken) store.imports.update({ id: one }, { isOvertaken: true });
      for (const { key, row = 0, leaving } of leavings.changes) {
        const carer = store.register.find(key ?? store.rows.at({ runId: id, number: row })?.carerKey ?? 0);
        if (carer) store.register.save(withLeaving(carer, jobId ?? '', leaving));
      }
      if (job)
        saveJobSent(job.id, view, { recipe: taught, answers, password: job.password, options }, services);
      unattended?.alongside();
    },
  });
}

/** The IDs of the earlier imports that are still unfinished, and whose people this one has too. */
async function importsOvertaken({ summary, draft }: OpenImport, store: Store): Promise<string[]> {
  const earlier = store.imports
    .all()
    .filter(({ id, fixes, openedAt }) => id !== summary.id && !fixes && openedAt <= summary.openedAt);
  const ours = new Set(earlier.length > 0 ? await draft.people() : []);
  return earlier.flatMap(({ id, people, fileName }) =>
    (people ? share(people, (one) => ours.has(one)) >= OVERTAKING_SHARE : fileName === summary.fileName)
      ? id
      : [],
  );
}

/** The one gate that every import goes through, whoever sends it. */
async function checkBeforeSending(
  opened: OpenImport,
  requestsPerSecond: number,
  unattended: Unattended | undefined,
) {
  const maxChanges = unattended?.maxChanges;
  if ((await opened.draft.choices()).connectionId) await opened.mapByValues(requestsPerSecond);
  const view = await opened.view();
  const problem = obstacle(view);
  if (problem) throw new Refusal(problem);
  const earlier = await opened.draft.reading();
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
  const changes = plan ? plan.counts.new + plan.counts.changed + plan.counts.uncompared + plan.archives : 0;
  if (maxChanges !== undefined && changes > maxChanges)
    refuse('tooManyChanges', describeExcess(changes, maxChanges));
  return { view, reading, review };
}

/** What an import's own choices say about its run. */
function setupOf(view: Import, archives: boolean) {
  const { mapping, dateOrders, resendAll, sendHeld, allow, firstBankDetails } = view;
  const orders = Object.values(dateOrders);
  const dateOrder: DateOrder = orders.length > 0 && orders.every((order) => order === 'mdy') ? 'mdy' : 'dmy';
  const fields = FIELD_NAMES.filter(
    (field) => mapping.some((mapped) => mapped.field === field) || (archives && field === 'status'),
  );
  const finder = mapping.find(({ finds }) => finds)?.field;
  return { resendAll, sendHeld, allow, firstBankDetails, finder, fields, dateOrder };
}
