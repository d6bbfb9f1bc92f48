import type { DestinationPlace } from '../contract/destinations.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { Table } from './table.ts';

export interface StoredDestination {
  id: string;
  name: string;
  place: DestinationPlace;
  inKeychain: boolean;
  hostKey: string | null;
}

/** A result file that Muster has put at a destination, and so may replace. */
export interface DeliveredFile {
  destinationId: string;
  path: string;
  /** The place in the order of events of the run that it reports. */
  sequence: number;
  /** Null if it is not known. */
  digest: string | null;
  hasRows: boolean;
  /** The job whose run it reports, for as long as there is that job. */
  jobId: string | null;
}

export class DestinationStore extends Table<StoredDestination> {
  readonly files = new Table<DeliveredFile>(this.database, 'delivered_files', {
    boolean: ['hasRows'],
    writeAs: { jobId: '(SELECT id FROM jobs WHERE id = ?)' },
  });

  constructor(database: Sqlite) {
    super(database, 'destinations', { json: ['place'], boolean: ['inKeychain'] });
  }
}
