import { isDeepStrictEqual } from 'node:util';
import { type Field, fieldEntries } from '../contract/fields.ts';
import type { Handlers } from '../contract/index.ts';
import { type Job, type JobOrigin, type jobCalls, runsBySchedule } from '../contract/jobs.ts';
import { columnsOf } from '../contract/mapping.ts';
import { refuse } from '../contract/result.ts';
import { jobNameFor } from '../imports/job-fit.ts';
import { jobFrom, keepPassword, matchesFor, passwordEntry } from '../imports/job-memory.ts';
import { matchByName } from '../imports/value-matches.ts';
import type { NamedMatch } from '../input/checks/list-values.ts';
import type { Recipe } from '../input/mapping/recipe.ts';
import { unusedName } from '../input/sheets/write-workbook.ts';
import { targetsOf } from '../runs/results/deliveries.ts';
import { safeFileName } from '../runs/results/result-places.ts';
import type { JobDefinition, StoredJob } from '../store/job-store.ts';
import { findNamed } from '../system/collections.ts';
import { newId } from '../system/ids.ts';
import { asSent, listInputFiles } from './input-files.ts';
import { missingFrom, scheduleWarning, unattendedProblem } from './job-checks.ts';
import { openJobImport } from './job-imports.ts';
import type { JobRunner } from './job-runner.ts';
import { accountIdOf, type JobServices } from './job-services.ts';
import { jobFile, jobFromFile } from './job-sharing.ts';
import { reviseStatus } from './messages/notifier.ts';
import { nextRunOf } from './scheduler.ts';

export function jobHandlers(runner: JobRunner, services: JobServices): Handlers<typeof jobCalls> {
  const { store, paths, sources, deliveries, clock, closing, vault, imports } = services;

  function view(job: StoredJob): Job {
    const lastRun = runner.lastRunOf(job);
    const isUnderWay = lastRun?.status === 'running' && lastRun.trigger === 'schedule';
    const next = nextRunOf(isUnderWay ? { ...job, settledUntil: lastRun.startedAt } : job, services);
    return {
      ...job.settings,
      ...describeRecipe(job.recipe),
      id: job.id,
      isPaused: job.isPaused,
      decides: fieldsDecidedBy(job),
      missing: missingFrom(job.settings, services),
      warning: scheduleWarning(job, services),
      nextRunAt: next?.toISOString() ?? null,
      lastRun,
    };
  }

  const accountOfJob = ({ settings }: StoredJob) => accountIdOf(settings.connectionId, services) ?? 0;

  function fieldsDecidedBy(job: StoredJob): Field[] {
    const deciders = fieldEntries(store.accounts.deciders(accountOfJob(job)) ?? {});
    return deciders.flatMap(([field, id]) => (id === job.id ? field : []));
  }

  async function keep(definition: JobDefinition, before?: StoredJob, secret?: string): Promise<Job> {
    const id = before?.id ?? newId();
    const password = await keepPassword(vault, { id, password: before?.password }, secret);
    if (runsBySchedule(definition.settings) && password === 'untilClose')
      refuse('invalid', 'A schedule needs the workbook’s password to be saved in the keychain.');
    // A new schedule counts from now, or it would seem to have been missed.
    const isSameSchedule =
      before && isDeepStrictEqual(before.settings.schedule, definition.settings.schedule);
    store.jobs.save(
      id,
      { ...definition, password },
      isSameSchedule ? runner.job(id).settledUntil : clock.now().toISOString(),
    );
    const isCapped = store.attempts.latest(id)?.hasTooManyChanges === true;
    const blocking = (job: StoredJob) => blockingSettings(job, isCapped);
    if (before && (secret || !isDeepStrictEqual(blocking(before), blocking(runner.job(id)))))
      runner.overtake(id);
    if (before) await reviseStatus(before, services);
    return view(runner.job(id));
  }

  return {
    'jobs.list': () => store.jobs.all().map(view),
    'jobs.suggest': async ({ from }) => {
      const { settings, recipe, importOperation } = await definitionFrom(from, services);
      return { ...settings, importOperation, ...describeRecipe(recipe) };
    },
    'jobs.save': async ({ id, from, filePassword, decides, ...settings }) => {
      const before = id === undefined ? undefined : runner.job(id);
      const origin = from ? await definitionFrom(from, services) : before;
      const { recipe = null, matches = [], unlisted = [], answers = before?.answers } = origin ?? {};
      const { input, name } = settings;
      const otherJobs = store.jobs.all().flatMap((job) => (job.id === id ? [] : job.settings));
      if (findNamed(otherJobs, name))
        refuse('invalid', `There is already a job called “${name}”. Choose another name.`);
      if (!recipe && input.kind !== 'source')
        refuse('invalid', 'A job that imports must be saved from an import.');
      if (recipe?.isOneOff && input.kind !== 'dropped')
        refuse(
          'mapping',
          'A job that runs by itself reads one file. Put these rows in one workbook, and import that.',
        );
      const pathBefore = before && 'path' in before.settings.input ? before.settings.input.path : null;
      if ('path' in input && input.path) paths.require(input.path, pathBefore);
      deliveries.check(targetsOf(settings));
      const problem = unattendedProblem(settings, services);
      if (problem) refuse('invalid', problem);
      const opened = from && imports.passwords.get('runId' in from ? from.runId : from.importId);
      const givenUp =
        before && decides ? fieldsDecidedBy(before).filter((field) => !decides.includes(field)) : [];
      if (before && givenUp.length > 0) store.accounts.setDecider(accountOfJob(before), givenUp, null);
      return keep({ settings, recipe, matches, unlisted, answers }, before, filePassword || opened);
    },
    'jobs.remove': async ({ id }) => {
      const job = runner.job(id);
      if (runner.lastRunOf(job)?.status === 'running')
        refuse('busy', 'The job is running. Wait for it to end.');
      store.jobs.remove(id);
      await vault.forget(passwordEntry(job));
      await reviseStatus(job, services);
    },
    'jobs.run': ({ id, isUnattended, ...options }) =>
      isUnattended && runner.job(id).isPaused
        ? refuse('busy', 'The job is paused, so nothing was sent.')
        : runner.run(id, 'person', options),
    'jobs.setPaused': async ({ id, isPaused }) => {
      const job = runner.job(id);
      const problem = !isPaused && unattendedProblem(job.settings, services);
      if (problem) refuse('invalid', problem);
      store.jobs.setPaused(id, isPaused, clock.now().toISOString());
      await reviseStatus(job, services);
    },
    'jobs.chooseFile': async ({ id, name }) => {
      const { input } = runner.job(id).settings;
      const files = 'path' in input ? await listInputFiles(input, deliveries.namesUsed()) : [];
      const file =
        files.find((one) => one.name === name) ?? refuse('notFound', `The job has no file “${name}”.`);
      store.jobs.saveSentFile(id, asSent(file, files));
      runner.overtake(id);
    },
    'jobs.attempts': (filter) => runner.attempts(filter),
    'jobs.stop': ({ id }) => runner.stop(id),
    'jobs.open': async ({ id }) => {
      const job = runner.job(id);
      const { opened } = await openJobImport(job, true, closing, services);
      // If the account cannot be read now, the wizard will say so when it tries again.
      await opened
        .plan(job.settings.requestsPerSecond, true)
        .then(() => matchByName(opened, job.matches, store))
        .catch(() => {});
      return opened.view();
    },
    'jobs.exportFile': ({ id }) => {
      const job = runner.job(id);
      // What the account remembers now outranks what the job was saved with, as it does in a run.
      const latest = matchesFor(job.recipe, job.settings.connectionId, services);
      const isReplaced = ({ field, valueKey }: NamedMatch) =>
        latest.some((one) => one.field === field && one.valueKey === valueKey);
      const matches = [...latest, ...job.matches.filter((match) => !isReplaced(match))];
      return {
        name: `${safeFileName(job.settings.name)}.muster-job.json`,
        bytes: jobFile({ ...job, matches }, sources),
      };
    },
    'jobs.importFile': async ({ bytes }) => {
      const definition = await jobFromFile(bytes, sources);
      definition.settings.name = unusedName(definition.settings.name, Object.values(store.jobs.names()), 100);
      return keep(definition);
    },
  };
}

/** The settings that could be why a job is waiting. */
function blockingSettings({ settings, recipe, matches }: JobDefinition, isCapped: boolean): unknown[] {
  const { input, conditions, connectionId, operation, maxChanges, failedFile, writtenFile } = settings;
  const destinations = [failedFile?.destinationId, writtenFile?.destinationId];
  return [input, conditions, connectionId, operation, recipe, matches, destinations, isCapped && maxChanges];
}

/** What a job takes from the run or the open import that it is saved from. */
async function readOrigin(from: JobOrigin, { imports, writer }: JobServices) {
  if ('runId' in from) {
    const { id, fileName, operation, setup } = writer.stored(from.runId);
    const { recipe, lists, requestsPerSecond, targets } = setup;
    const sending = { requestsPerSecond, failedFile: targets?.failed, writtenFile: targets?.written };
    const connectionId = writer.get(id).connection.id;
    return { fileName, operation, connectionId, recipe, lists, sending, isCompleteList: false };
  }
  const opened = await imports.get(from.importId);
  const { fileName, operation, connectionId, isCompleteList, account } = await opened.view();
  const [recipe, { answers }] = [await opened.draft.recipe(), await opened.draft.dispatch()];
  return { fileName, operation, connectionId, isCompleteList, recipe, answers, lists: account?.lists };
}

async function definitionFrom(from: JobOrigin, services: JobServices) {
  const { fileName, recipe, sending, answers, ...origin } = await readOrigin(from, services);
  if (!recipe?.headings.some(Boolean))
    refuse(
      'mapping',
      'A job needs an import of a file or a table that has headings, with its columns mapped.',
    );
  const name = unusedName(jobNameFor(fileName), Object.values(services.store.jobs.names()));
  const { settings, ...job } = jobFrom({ ...origin, name, recipe }, services);
  const importOperation = origin.operation === 'undo' ? 'update' : origin.operation;
  return { ...job, settings: { ...settings, ...sending }, answers, importOperation };
}

function describeRecipe(recipe: Recipe | null): Pick<Job, 'headings' | 'mapped'> {
  const { headings = [], mapping = [] } = recipe ?? {};
  const mapped = mapping.map(({ field, origin }) => {
    if (origin.kind === 'fixed') return { field, from: `Always “${origin.text}”` };
    const names = columnsOf(origin).map((column) => headings[column]);
    return { field, from: names.join(' + ') };
  });
  return { headings, mapped };
}
