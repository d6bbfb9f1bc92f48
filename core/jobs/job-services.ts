import type { Imports } from '../imports/imports.ts';
import type { Connections } from '../onetouch/connections.ts';
import { accountOf } from '../register/listing/accounts.ts';
import type { Register } from '../register/register.ts';
import type { Destinations } from '../runs/destinations/destinations.ts';
import type { Deliveries } from '../runs/results/deliveries.ts';
import type { Writer } from '../runs/writer.ts';
import type { Extractor } from '../sources/extractor.ts';
import type { Sources } from '../sources/sources.ts';
import type { FolderServices } from '../store/folder-services.ts';
import type { Channels } from './messages/channels.ts';

export interface JobServices extends FolderServices {
  connections: Connections;
  sources: Sources;
  destinations: Destinations;
  channels: Channels;
  register: Register;
  extractor: Extractor;
  imports: Imports;
  writer: Writer;
  deliveries: Deliveries;
}

/** Undefined if the login has not been chosen, has been removed, or has never been used. */
export function accountIdOf(connectionId: string | null | undefined, services: JobServices) {
  const login = services.connections.list().find(({ id }) => id === connectionId);
  return login && accountOf(services, login.id)?.id;
}
