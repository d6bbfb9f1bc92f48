import type { Connection } from '../contract/connections.ts';
import { type Connector, PRACTICE_HR_URL, type SourceSecrets } from '../contract/connector.ts';
import { refuse } from '../contract/result.ts';
import { MAX_REQUESTS_PER_SECOND } from '../contract/runs.ts';
import type { Connections } from '../onetouch/connections.ts';
import type { Clock } from '../system/clock.ts';
import type { Transport } from '../system/http/transport.ts';
import type { Vault } from '../system/vault.ts';
import { baseUrlOf } from './connector/connector-problems.ts';
import { type Api, ApiClient } from './fetching/api-client.ts';
import { Credentials } from './fetching/credentials.ts';
import { oneTouchApi } from './fetching/onetouch-api.ts';

interface ApiServices {
  connections: Connections;
  vault: Vault;
  transport: Transport;
  clock: Clock;
  practiceHrUrl(): Promise<string>;
}

export interface OpenedApi {
  api: Api;
  /** Where it points, in a form that is the same from one start to the next. */
  address: string;
}

/** Makes ready to ask a connector's API. `note` is given anything that the person should be told. */
export type OpenApi = (
  connector: Connector,
  secrets: SourceSecrets,
  note: (text: string) => void,
) => Promise<OpenedApi>;

export function apiOpener({ connections, vault, transport, clock, practiceHrUrl }: ApiServices): OpenApi {
  return async (connector, secrets, note) => {
    const { auth, requestsPerSecond } = connector;
    if (auth.type === 'oneTouch') {
      const { id, baseUrl, username } = connectionNamed(auth.connection, connections.list());
      const lease = await connections.lease(id, requestsPerSecond || MAX_REQUESTS_PER_SECOND);
      return { api: oneTouchApi(lease, clock), address: `${baseUrl} ${username}` };
    }
    const address = baseUrlOf(connector);
    const baseUrl = address.startsWith(PRACTICE_HR_URL)
      ? address.replace(PRACTICE_HR_URL, await practiceHrUrl())
      : address;
    const credentials = new Credentials(auth, secrets, vault, note);
    return { api: new ApiClient(baseUrl, requestsPerSecond, credentials, transport, clock), address };
  };
}

export function connectionNamed(name: string | undefined, connections: Connection[]): Connection {
  const names = connections.map((connection) => `“${connection.name}”`).join(', ');
  return (
    connections.find(
      (connection) => connection.id === name || connection.name.toLowerCase() === name?.toLowerCase(),
    ) ?? refuse('invalid', `Choose the source’s OneTouch connection (auth.connection) from: ${names}.`)
  );
}
