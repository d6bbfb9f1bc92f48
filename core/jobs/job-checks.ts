import { PRACTICE_HR_URL } from '../contract/connector.ts';
import type { JobSettings } from '../contract/jobs.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { Destinations } from '../runs/destinations/destinations.ts';
import { connectionNamed } from '../sources/open-api.ts';
import type { Sources } from '../sources/sources.ts';
import type { Channels } from './messages/channels.ts';

/** Says whether a job has all that it needs. */
export class JobChecks {
  readonly #connections: Connections;
  readonly #sources: Sources;
  readonly #destinations: Destinations;
  readonly #channels: Channels;

  constructor(connections: Connections, sources: Sources, destinations: Destinations, channels: Channels) {
    this.#connections = connections;
    this.#sources = sources;
    this.#destinations = destinations;
    this.#channels = channels;
  }

  /** What must be chosen before a job can run. */
  missingFrom({ input, connectionId, failedFile, writtenFile }: JobSettings): string[] {
    const lacksDestination = [failedFile, writtenFile].some(
      (target) => target && !this.#destinations.list().some(({ id }) => id === target.destinationId),
    );
    return [
      'path' in input && input.path === null && `Choose its ${input.kind}.`,
      'sourceId' in input &&
        !this.#sources.all().some(({ id }) => id === input.sourceId) &&
        'Its source has been removed.',
      input.kind !== 'source' &&
        !this.#connections.list().some(({ id }) => id === connectionId) &&
        'Choose its OneTouch account.',
      lacksDestination && 'A destination of its result files has been removed.',
    ].filter((line) => line !== false);
  }

  /** Why a job could not run with nobody there, if that is so. */
  unattendedProblem(settings: JobSettings): string | undefined {
    const { input, connectionId, failedFile, writtenFile } = settings;
    const [missing] = this.missingFrom(settings);
    if (missing) return `${missing} Then it can be scheduled.`;

    const source = 'sourceId' in input ? this.#sources.get(input.sourceId) : undefined;
    const auth = source?.connector.auth;
    const logins = [
      ...(input.kind !== 'source' && connectionId ? [this.#connections.get(connectionId)] : []),
      ...(auth?.type === 'oneTouch' ? [connectionNamed(auth.connection, this.#connections.list())] : []),
    ];
    const withToken = logins.find(({ signIn }) => signIn === 'token');
    if (withToken)
      return `“${withToken.name}” signs in with an API token, which expires. A schedule needs a password.`;

    const secrets = [
      ...logins,
      ...this.#channels.list().filter(({ id }) => settings.channelIds.includes(id)),
      ...[failedFile, writtenFile].flatMap((target) =>
        target ? this.#destinations.get(target.destinationId) : [],
      ),
      ...(source && source.connector.baseUrl !== PRACTICE_HR_URL
        ? [{ name: source.connector.name, secret: source.secrets }]
        : []),
    ];
    const unsaved = secrets.find(({ secret }) => secret !== 'keychain' && secret !== 'none');
    return (
      unsaved && `A schedule needs the password or key for “${unsaved.name}” to be saved in the keychain.`
    );
  }
}
