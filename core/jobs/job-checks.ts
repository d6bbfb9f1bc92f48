import { PRACTICE_HR_URL } from '../contract/connector.ts';
import type { JobSettings } from '../contract/jobs.ts';
import { connectionNamed } from '../sources/open-api.ts';
import type { JobServices } from './job-services.ts';

/** What must be chosen before a job can run. */
export function missingFrom(
  settings: JobSettings,
  { connections, sources, destinations }: JobServices,
): string[] {
  const { input, connectionId, failedFile, writtenFile } = settings;
  const lacksDestination = [failedFile, writtenFile].some(
    (target) => target && !destinations.list().some(({ id }) => id === target.destinationId),
  );
  return [
    'path' in input && input.path === null && `Choose its ${input.kind}.`,
    'sourceId' in input &&
      !sources.all().some(({ id }) => id === input.sourceId) &&
      'Its source has been removed.',
    input.kind !== 'source' &&
      !connections.list().some(({ id }) => id === connectionId) &&
      'Choose its OneTouch account.',
    lacksDestination && 'A destination of its result files has been removed.',
  ].filter((line) => line !== false);
}

/** Why a job could not run with nobody there, if that is so. */
export function unattendedProblem(settings: JobSettings, services: JobServices): string | undefined {
  const { connections, sources, destinations, channels } = services;
  const { input, connectionId, failedFile, writtenFile } = settings;
  if (input.kind === 'dropped') return undefined;
  const [missing] = missingFrom(settings, services);
  if (missing) return `${missing} Then it can be scheduled.`;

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
  return unsaved && `A schedule needs the password or key for “${unsaved.name}” to be saved in the keychain.`;
}
