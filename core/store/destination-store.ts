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
  constructor(database: Sqlite) {
    super(database, 'destinations', {
      id: 'plain',
      name: 'plain',
      place: 'json',
      inKeychain: 'boolean',
      hostKey: 'plain',
    });
  }

  /** Everywhere, or at one path of one destination. */
  files(at: Partial<Pick<DeliveredFile, 'destinationId' | 'path'>>): DeliveredFile[] {
    return this.sql<[object], DeliveredFile>(
      `SELECT destination_id AS destinationId, path, sequence, digest, has_rows AS hasRows, job_id AS jobId FROM delivered_files
         ${at.path ? 'WHERE destination_id = @destinationId AND path = @path' : ''}`,
    )
      .all(at)
      .map((file) => ({ ...file, hasRows: Boolean(file.hasRows) }));
  }

  saveFile(file: DeliveredFile): void {
    this.sql(
      'INSERT OR REPLACE INTO delivered_files VALUES (@destinationId, @path, @sequence, @digest, @hasRows, (SELECT id FROM jobs WHERE id = @jobId))',
    ).run({ ...file, hasRows: Number(file.hasRows) });
  }

  /** For a destination that now leads somewhere else. */
  forgetFiles(id: string): void {
    this.sql('DELETE FROM delivered_files WHERE destination_id = ?').run(id);
  }
}
