import type { ChannelWay } from '../contract/channels.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { Table } from './table.ts';

export interface StoredChannel {
  id: string;
  name: string;
  way: ChannelWay;
  inKeychain: boolean;
}

export function channelStore(database: Sqlite) {
  return new Table<StoredChannel>(database, 'channels', {
    id: 'plain',
    name: 'plain',
    way: 'json',
    inKeychain: 'boolean',
  });
}
