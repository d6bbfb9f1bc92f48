import { isDeepStrictEqual } from 'node:util';
import { DateTime } from 'luxon';
import { type AccountLists, FIELDS, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import type { Import, ImportChoices, Question } from '../contract/imports.ts';
import { obstacle } from '../contract/imports.ts';
import { jobSettingsSchema } from '../contract/jobs.ts';
import type { MappedField, Mapping } from '../contract/mapping.ts';
import type { Allowance } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import type { Run, RunOptions } from '../contract/runs.ts';
import { staffIdKey } from '../input/checks/formats.ts';
import type { NamedMatch } from '../input/checks/list-values.ts';
import { fitsLayout } from '../input/mapping/layouts.ts';
import type { Recipe } from '../input/mapping/recipe.ts';
import { unusedName } from '../input/sheets/write-workbook.ts';
import { targetsOf } from '../runs/results/deliveries.ts';
import type { JobDefinition, StoredJob } from '../store/job-store.ts';
import type { Store } from '../store/store.ts';
import type { Clock } from '../system/clock.ts';
import type { Vault, VaultEntry } from '../system/vault.ts';
import { hasOwnHeadings } from './draft/draft-state.ts';
import type { FollowedJob } from './draft/draft-store.ts';
import { FIT, fitOf, jobNameFor, likeliestJobs } from './job-fit.ts';
import type { ImportServices, OpenImport } from './open-import.ts';

// A job is the only memory of an input. This file reads an import under its job, and keeps the job up to date.

type Services = Pick<ImportServices, 'store' | 'connections'>;

export function passwordEntry({ id, password }: Pick<StoredJob, 'id' | 'password'>): VaultEntry {
  return { owner: `job-${id}`, recipient: 'workbook', inKeychain: password === 'keychain' };
}

/** Keeps a job's workbook password, if one is given, and returns where its password now is. */
export async function keepPassword(
  vault: Vault,
  job: Pick<StoredJob, 'id' | 'password'>,
  secret: string | undefined,
) {
  const inKeychain = await vault.save(passwordEntry(job), passwordEntry(job), { secret, remember: true });
  return inKeychain ? 'keychain' : secret ? 'untilClose' : job.password;
}

export function toFollow(
  { id, settings, recipe, answers = [] }: StoredJob,
  allowed: Allowance[] = [],
): FollowedJob {
  const { name, conditions, connectionId, operation, isCompleteList = false, input } = settings;
  const { requestsPerSecond, maxErrors, failedFile, writtenFile } = settings;
  if (!recipe) refuse('invalid', 'This job only runs a source, so it has no rows to import.');
  const allow: Allowance[] = settings.trustsBankDetails ? ['bank-changes', ...allowed] : allowed;
  return {
    id,
    name,
    answers,
    recipe: { ...recipe, conditions },
    target: { connectionId, operation, isCompleteList, allow },
    options: { requestsPerSecond, maxErrors, failedFile, writtenFile },
    isDropped: input.kind === 'dropped',
  };
}

/** The jobs whose headings an import has, and any that it was dropped on, with how well its people fit each. */
export async function jobsFitting(opened: OpenImport, store: Store, droppedOn?: string) {
  const { table } = await opened.draft.choices();
  const jobs = store.jobs
    .all()
    .filter(({ recipe, settings: { input } }) =>
      input.kind === 'table'
        ? input.sourceId === table?.sourceId && input.table === table.name
        : recipe && !table,
    )
    .map((job) => toFollow(job));
  const people = await opened.draft.peopleUnder(jobs.map(({ recipe }) => recipe));
  return jobs.flatMap((job, index) => {
    const rows = people[index];
    if (!rows) return job.id === droppedOn ? { job, fit: FIT.nothingAgainst } : [];
    return { job, fit: fitOf(rows, store.register.givenBy(job.id), job) };
  });
}

/** Whether a file is a download from Carers, under any name: it has Muster's headings, and people who were downloaded. */
function isDownload({ columns, mapping }: Import, store: Store): boolean {
  const headings = columns.map(({ heading }) => heading);
  if (!hasOwnHeadings(headings, mapping)) return false;
  const examples = columns[headings.indexOf(FIELDS.external_id.label)]?.examples ?? [];
  const keys = examples.map((staffId) => staffIdKey(staffId));
  return store.accounts.withCarers().some(({ id: accountId }) =>
    store.register
      .staffIds(accountId)
      .filter(([, staffId]) => staffId && keys.includes(staffIdKey(staffId)))
      .some(([id]) => store.register.withOneTouchId(accountId, id)?.fields.external_id?.downloaded),
  );
}

/** Reads an import under the one job that it fits. Otherwise it asks which job, or offers to make one. */
export async function findJob(opened: OpenImport, store: Store, droppedOn?: string): Promise<void> {
  const fits = await jobsFitting(opened, store, droppedOn);
  const own = fits.filter(({ job }) => job.id === droppedOn);
  const likeliest = likeliestJobs(fits);
  const choices = own.some((one) => likeliest.includes(one) && one.fit)
    ? own
    : [...new Set([...own, ...likeliest])];
  const { id, fileName } = opened.summary;
  const name = unusedName(jobNameFor(fileName), Object.values(store.jobs.names()));
  const isWanted = choices.length > 0 || !isDownload(await opened.view(), store);
  const jobChoices = choices.map(({ job }) => ({ id: job.id, name: job.name }));
  await opened.draft.offerJob({ newJobId: id, newJob: { name, isWanted }, jobChoices });
  const [only, another] = choices;
  if (only?.fit && !another) await openUnder(opened, only, store);
}

/** Goes to the first step that has anything to show. In an ordinary week that is Review. */
export async function openUnder(
  opened: OpenImport,
  { job, fit }: { job: FollowedJob; fit: number },
  store: Store,
) {
  const hasNewPeople = fit !== FIT.samePeople && store.register.givenBy(job.id).size > 0;
  await opened.useJob({ ...job, recipe: { ...job.recipe, hasNewPeople } });
  const view = await opened.view();
  const { goneSheets = [], gone = [], newColumns = [], doubt } = view.job ?? {};
  const isAboutFile = ({ kind }: Question) => ['newSheets', 'hiddenRows', 'struckRows'].includes(kind);
  const needsFile =
    !view.connectionId ||
    goneSheets.length > 0 ||
    view.includedRowCount === 0 ||
    view.questions.some(isAboutFile);
  const needsColumns = gone.length + newColumns.length > 0 || doubt || obstacle(view) || view.isGarbled;
  await opened.draft.choose({
    step: needsColumns && (gone.length > 0 || !needsFile) ? 'columns' : needsFile ? 'file' : 'values',
  });
}

function hasPrefix({ tidy = [] }: MappedField): boolean {
  return tidy.some(({ kind }) => kind === 'prefix');
}

/** For a paste or the command, which are under no job. Returns the name of the job or file whose mapping it took. */
export async function borrowMapping(opened: OpenImport, store: Store): Promise<string | null> {
  const likeliest = likeliestJobs(await jobsFitting(opened, store));
  const headings = (await opened.view()).columns.map(({ heading }) => heading);
  const sent = store.runs.latestOneOffs().map(({ fileName: name, setup: { recipe } }) => ({ name, recipe }));
  // A prefix marks one job's people, so it is lent only to a file that has them.
  const safe = likeliest.filter(
    ({ fit, job }) => (fit && likeliest.length === 1) || !job.recipe.mapping.some(hasPrefix),
  );
  const agreed = safe.filter(({ job }) =>
    safe.every((one) => isDeepStrictEqual(one.job.recipe.mapping, job.recipe.mapping)),
  );
  const from =
    agreed.find(({ fit }) => fit)?.job ??
    sent.find(({ recipe }) => recipe && fitsLayout(headings, recipe)) ??
    agreed[0]?.job;
  if (from?.recipe) await opened.draft.borrowMapping(from.recipe);
  return from?.name ?? null;
}

/** The mapped fields that take their values from one of the account's lists, but whose list is not in `lists`. */
export function listsLacking(mapping: Mapping, lists: AccountLists): Field[] {
  return LISTED_FIELDS.filter((field) => !lists[field] && mapping.some((mapped) => mapped.field === field));
}

export function matchesFor(
  recipe: Recipe | null,
  connectionId: string | null,
  { store, connections }: Services,
): NamedMatch[] {
  const connection = connections.list().find(({ id }) => id === connectionId);
  const account = connection && store.accounts.behind(connections.loginKey(connection.id));
  return (account ? store.matches.of(account.id) : [])
    .filter(({ field }) => recipe?.mapping.some((mapped) => mapped.field === field))
    .map(({ entryId: _, ...match }) => match);
}

interface Origin extends Pick<ImportChoices, 'connectionId' | 'isCompleteList'> {
  name: string;
  operation: Run['operation'];
  recipe: Recipe;
  lists?: AccountLists;
}

/** A new job that does what an import did. */
export function jobFrom(
  { name, recipe, lists, operation, ...target }: Origin,
  services: Services,
): JobDefinition {
  const { table, conditions, mapping } = recipe;
  const settings = jobSettingsSchema.parse({
    ...target,
    name,
    input: table ? { kind: 'table', sourceId: table.sourceId, table: table.name } : { kind: 'dropped' },
    conditions,
    // Adding is where every first import starts, and its job is nearly always meant to keep them up to date too.
    operation: operation === 'update' ? 'update' : 'upsert',
  });
  const matches = matchesFor(recipe, target.connectionId, services);
  return { settings, recipe, matches, unlisted: lists ? listsLacking(mapping, lists) : [] };
}

/**
 * Makes or changes the job that a person has sent an import under. It commits with the start of the run. A job that has
 * been removed meanwhile stays so, and one that runs by itself keeps its own login.
 */
export function saveJobSent(
  jobId: string,
  view: Import,
  { options, ...sent }: Pick<JobDefinition, 'answers' | 'password'> & { recipe: Recipe; options: RunOptions },
  services: Services & { clock: Clock },
): void {
  const { jobs } = services.store;
  const { connectionId, operation, isCompleteList, newJob, account } = view;
  const { requestsPerSecond } = options;
  const { failed: failedFile, written: writtenFile } = targetsOf(options);
  const before = jobs.find(jobId);
  if (view.job && !(before && view.job.differences)) return;
  const name = before?.settings.name ?? unusedName(newJob?.name ?? '', Object.values(jobs.names()));
  const made = jobFrom(
    { name, connectionId, operation, isCompleteList, recipe: sent.recipe, lists: account?.lists },
    services,
  );
  const settings = before
    ? { ...before.settings, connectionId, operation, isCompleteList, conditions: sent.recipe.conditions }
    : { ...made.settings, requestsPerSecond, failedFile, writtenFile };
  const isDropped = settings.input.kind === 'dropped';
  // A job that reads one file by itself cannot be given a second.
  const isReadable = isDropped || !before || !sent.recipe.isOneOff;
  const endOfToday = DateTime.fromJSDate(services.clock.now()).endOf('day').toJSDate().toISOString();
  if (isReadable)
    jobs.save(jobId, { ...made, ...sent, settings }, isDropped || !before ? endOfToday : before.settledUntil);
  jobs.intend(jobId, view.id);
}
