import type { CarerKey, HistoryCarer } from '../contract/history.ts';
import type { Sqlite } from '../system/sqlite.ts';

const MAX_FOUND = 50;
const IN_ACCOUNT = 'run_id IN (SELECT id FROM runs WHERE address = @address)';
const OF_CARER = `external_id = @externalId AND ${IN_ACCOUNT}`;
const QUOTES_CARER = `holds IS NOT NULL AND ${IN_ACCOUNT}
  AND EXISTS (SELECT 1 FROM json_each(holds) WHERE value ->> '$.carer.texts.external_id' = @externalId)`;

interface Appearance {
  runId: string;
  number: number;
  name: string;
  isWritten: number;
  settledAt: string;
}

/** The history by carer, across runs. */
export class AppearanceStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  find(text: string): HistoryCarer[] {
    // SQLite folds case only in plain letters, and would not find "Ó Briain" from "ó briain".
    const wanted = text.toLowerCase();
    const externalIds = new Set<string>();
    const all = this.#database.prepare<[], [string, string]>(
      'SELECT DISTINCT external_id, name FROM run_rows',
    );
    for (const [externalId, name] of all.raw().iterate()) {
      const fits = `${externalId}\n${name}`.toLowerCase().includes(wanted);
      if (fits && (externalIds.size < MAX_FOUND || externalId.toLowerCase() === wanted))
        externalIds.add(externalId);
    }
    // With max(), the bare columns come from the latest run.
    return this.#database
      .prepare<[string, string], HistoryCarer & { latest: string }>(
        `SELECT address, external_id AS externalId, name, connection_name AS connectionName,
           sum(outcome IN ('created', 'updated')) AS writes, max(started_at) AS latest
         FROM run_rows JOIN runs ON runs.id = run_id WHERE external_id IN (SELECT value FROM json_each(?))
         GROUP BY address, external_id ORDER BY lower(external_id) = ? DESC, name LIMIT ${MAX_FOUND}`,
      )
      .all(JSON.stringify([...externalIds]), wanted)
      .map(({ latest: _, ...carer }) => carer);
  }

  /** Every row that is about a carer, those that were written in the order of their writing. */
  appearances(carer: CarerKey): Appearance[] {
    return this.#database
      .prepare<[CarerKey], Appearance>(
        `SELECT run_id AS runId, number, name, outcome IN ('created', 'updated') AS isWritten, settled_at AS settledAt
         FROM run_rows WHERE ${OF_CARER} ORDER BY sequence`,
      )
      .all(carer);
  }

  /** The rows, under other staff IDs, that are held for looking like a carer. */
  lookalikes(carer: CarerKey): { externalId: string; fileName: string }[] {
    return this.#database
      .prepare<[CarerKey], { externalId: string; fileName: string }>(
        `SELECT DISTINCT external_id AS externalId, file_name AS fileName
         FROM run_rows JOIN runs ON runs.id = run_id WHERE external_id <> @externalId AND ${QUOTES_CARER}`,
      )
      .all(carer);
  }

  /** Other people's held rows quote the carer whom they resemble, so those quotes go too. */
  erase(carer: CarerKey): void {
    this.#database.prepare(`DELETE FROM run_rows WHERE ${OF_CARER}`).run(carer);
    this.#database
      .prepare('DELETE FROM decisions WHERE address = @address AND external_id = @externalId')
      .run(carer);
    this.#database
      .prepare(
        `UPDATE run_rows SET holds = NULL, message = 'It resembled a carer who has since been erased.'
         WHERE ${QUOTES_CARER}`,
      )
      .run(carer);
  }

  /** Without this run, the writes before it could be taken for the latest, and a needed row skipped. */
  eraseRun(runId: string): void {
    this.#database
      .prepare(
        `UPDATE run_rows SET followed_by_erased = 1 FROM (
           SELECT external_id AS erased_id, sequence AS erased_sequence FROM run_rows
           WHERE run_id = ? AND sequence IS NOT NULL
         ) WHERE external_id = erased_id AND sequence < erased_sequence`,
      )
      .run(runId);
    this.#database.prepare('UPDATE runs SET fixes = NULL WHERE fixes = ?').run(runId);
    this.#database.prepare('UPDATE runs SET undoes = NULL WHERE undoes = ?').run(runId);
    this.#database.prepare('DELETE FROM runs WHERE id = ?').run(runId);
    this.#database.exec('DELETE FROM decisions WHERE external_id NOT IN (SELECT external_id FROM run_rows)');
  }
}
