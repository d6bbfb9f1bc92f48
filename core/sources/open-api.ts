import type { Connection } from '../contract/connections.ts';
import { type Connector, PRACTICE_HR_URL, type SourceSecrets } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import { MAX_REQUESTS_PER_SECOND } from '../contract/runs.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { PracticeServers } from '../practice/practice-servers.ts';
import type { FolderServices } from '../store/folder-services.ts';
import { baseUrlOf } from './connector/connector-problems.ts';
import { type Api, apiClient, type RequestLog } from './fetching/api-client.ts';
import { credentialsFor } from './fetching/credentials.ts';
import { oneTouchApi } from './fetching/onetouch-api.ts';
import type { Sources } from './sources.ts';

export interface SourceServices extends FolderServices {
  sources: Sources;
  connections: Connections;
  practice: PracticeServers;
}

/** Makes ready to ask a connector's API. `note` is given anything that the person should be told. */
export async function openApi(
  connector: Connector,
  secrets: SourceSecrets,
  { note, log }: { note(text: string): void; log: RequestLog },
  services: SourceServices,
): Promise<Api> {
  const { connections, practice, vault, clock } = services;
  const { auth, requestsPerSecond } = connector;
  if (auth.type === 'oneTouch') {
    const { id, baseUrl, username } = connectionNamed(auth.connection, connections.list());
    const lease = await connections.lease(id, requestsPerSecond || MAX_REQUESTS_PER_SECOND);
    return oneTouchApi(`${baseUrl} ${username}`, lease, log, clock);
  }
  const address = baseUrlOf(connector);
  const baseUrl = address.startsWith(PRACTICE_HR_URL)
    ? address.replace(PRACTICE_HR_URL, (await practice.hr()).baseUrl)
    : address;
  const credentials = credentialsFor(auth, secrets, vault, note);
  return apiClient({ baseUrl, address }, requestsPerSecond, credentials, log, services);
}

export function connectionNamed(name: string | undefined, connections: Connection[]): Connection {
  const names = connections.map((connection) => `“${connection.name}”`).join(', ');
  return (
    connections.find(
      (connection) => connection.id === name || connection.name.toLowerCase() === name?.toLowerCase(),
    ) ?? refuse('invalid', `Choose the source’s OneTouch connection (auth.connection) from: ${names}.`)
  );
}
