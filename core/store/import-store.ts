import type { ImportSummary } from '../contract/imports.ts';
import { Queries } from './table.ts';

/** The index of unfinished imports. */
export class ImportStore extends Queries {
  /** Newest first. */
  all(): ImportSummary[] {
    return this.sql<[], ImportSummary>(
      'SELECT id, file_name AS fileName, opened_at AS openedAt, fixes FROM imports ORDER BY rowid DESC',
    ).all();
  }

  add(summary: ImportSummary): void {
    this.sql('INSERT INTO imports VALUES (@id, @fileName, @openedAt, @fixes)').run(summary);
  }

  remove(id: string): void {
    this.sql('DELETE FROM imports WHERE id = ?').run(id);
  }
}
