import { mayMakeTable, PRACTICE_HR_URL } from '../contract/connector.ts';
import { type JobSettings, runsBySchedule } from '../contract/jobs.ts';
import { connectionNamed } from '../sources/open-api.ts';
import type { StoredJob } from '../store/job-store.ts';
import { problemOf } from '../system/problems.ts';
import type { JobServices } from './job-services.ts';

/** What must be chosen before a job can run. */
export function missingFrom(
  settings: JobSettings,
  { connections, sources, destinations }: JobServices,
): string[] {
  const { input, connectionId, failedFile, writtenFile } = settings;
  const source = sources.all().find(({ id }) => 'sourceId' in input && id === input.sourceId);
  const lacksDestination = [failedFile, writtenFile].some(
    (target) => target && !destinations.list().some(({ id }) => id === target.destinationId),
  );
  return [
    'path' in input && input.path === null && `Choose the job’s ${input.kind}.`,
    'sourceId' in input && !source && 'The job’s source has been removed.',
    input.kind === 'table' &&
      source !== undefined &&
      !mayMakeTable(source.connector, input.table) &&
      `The job’s source no longer makes the table “${input.table}”. Put the endpoint back, or choose another table.`,
    input.kind !== 'source' &&
      !connections.list().some(({ id }) => id === connectionId) &&
      'Choose the job’s OneTouch account.',
    lacksDestination && 'A destination for the job’s result files has been removed.',
  ].filter((line) => line !== false);
}

/** Why a job's schedule could not run it with nobody there, if that is so. */
export function unattendedProblem(settings: JobSettings, services: JobServices): string | undefined {
  const { connections, sources, destinations, channels } = services;
  const { input, connectionId, failedFile, writtenFile } = settings;
  if (!runsBySchedule(settings)) return undefined;
  const [missing] = missingFrom(settings, services);
  if (missing) return `${missing} Then the job can be scheduled.`;

  const source = 'sourceId' in input ? sources.get(input.sourceId) : undefined;
  const auth = source?.connector.auth;
  const logins = [
    ...(input.kind !== 'source' && connectionId ? [connections.get(connectionId)] : []),
    ...(auth?.type === 'oneTouch' ? [connectionNamed(auth.connection, connections.list())] : []),
  ];
  const withToken = logins.find(({ signIn }) => signIn === 'token');
  if (withToken)
    return `“${withToken.name}” signs in with an API token, which expires. A schedule needs a password.`;

  const secrets = [
    ...logins,
    ...channels.list().filter(({ id }) => settings.channelIds.includes(id)),
    ...[failedFile, writtenFile].flatMap((target) => (target ? destinations.get(target.destinationId) : [])),
    ...(source && source.connector.baseUrl !== PRACTICE_HR_URL
      ? [{ name: source.connector.name, secret: source.secrets }]
      : []),
  ];
  const unsaved = secrets.find(({ secret }) => secret !== 'keychain' && secret !== 'none');
  return (
    unsaved &&
    `A schedule needs the password or key for “${unsaved.name}” to be saved in the keychain. If this computer has a keychain, edit “${unsaved.name}”, enter it again and tick “Remember”.`
  );
}

/** What has come to stand in the way of a schedule since it was saved, such as a token that has been forgotten. */
export function scheduleWarning({ settings, isPaused }: StoredJob, services: JobServices): string | null {
  if (isPaused || missingFrom(settings, services).length > 0) return null;
  try {
    return unattendedProblem(settings, services) ?? null;
  } catch (error) {
    return problemOf(error).message;
  }
}
