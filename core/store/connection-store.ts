import type { ConnectionSettings } from '../contract/connections.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { Table } from './table.ts';

export interface StoredConnection {
  id: string;
  settings: ConnectionSettings;
  inKeychain: boolean;
}

export function connectionStore(database: Sqlite) {
  return new Table<StoredConnection>(database, 'connections', {
    id: 'plain',
    settings: 'json',
    inKeychain: 'boolean',
  });
}
