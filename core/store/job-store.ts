import type { NamedMatch } from '../carers/checks/list-values.ts';
import type { Recipe } from '../carers/mapping/recipe.ts';
import type { Field } from '../contract/fields.ts';
import type { JobRun, JobSettings } from '../contract/jobs.ts';
import type { Sqlite } from '../system/sqlite.ts';
import { fromJson, toJson } from './json-columns.ts';

export interface JobDefinition {
  settings: JobSettings;
  /** Null for a job that only runs a source. */
  recipe: Recipe | null;
  matches: NamedMatch[];
  /** The mapped fields whose lists OneTouch would not give when it was saved, which it therefore does without. */
  unlisted: Field[];
}

export interface StoredJob extends JobDefinition {
  id: string;
  /** Scheduled times up to this one have been dealt with. */
  settledUntil: string;
  lastRun: JobRun | null;
  /** The latest run that it started, which may be from before `lastRun`. */
  latestRunId: string | null;
  /** When the file that it last sent was saved. Saving the job forgets this. */
  fileSavedMs: number | null;
}

interface Columns {
  id: string;
  definition: string;
  settled_until: string;
  last_run: string | null;
  latest_run_id: string | null;
  file_saved_ms: number | null;
}

export class JobStore {
  readonly #database: Sqlite;

  constructor(database: Sqlite) {
    this.#database = database;
  }

  /** Oldest first. */
  all(): StoredJob[] {
    return this.#database
      .prepare<[], Columns>('SELECT * FROM jobs ORDER BY rowid')
      .all()
      .map(({ id, definition, settled_until, last_run, latest_run_id, file_saved_ms }) => ({
        ...(JSON.parse(definition) as JobDefinition),
        id,
        settledUntil: settled_until,
        lastRun: fromJson(last_run),
        latestRunId: latest_run_id,
        fileSavedMs: file_saved_ms,
      }));
  }

  save(id: string, { settings, recipe, matches, unlisted }: JobDefinition, settledUntil: string): void {
    this.#database
      .prepare(`INSERT INTO jobs (id, definition, settled_until) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET definition = excluded.definition, settled_until = excluded.settled_until,
           file_saved_ms = NULL`)
      .run(id, toJson({ settings, recipe, matches, unlisted }), settledUntil);
  }

  /** It does nothing if the schedule has been changed since the job was read. */
  settle({ id, settledUntil }: StoredJob, until: string): void {
    this.#database
      .prepare('UPDATE jobs SET settled_until = ? WHERE id = ? AND settled_until = ?')
      .run(until, id, settledUntil);
  }

  /** Must commit before the run starts, so that no crash leaves a run which its job does not know of. */
  intend(id: string, runId: string, fileSavedMs: number | null): void {
    this.#database
      .prepare('UPDATE jobs SET latest_run_id = ?, file_saved_ms = ? WHERE id = ?')
      .run(runId, fileSavedMs, id);
  }

  record(id: string, run: JobRun): void {
    this.#database.prepare('UPDATE jobs SET last_run = ? WHERE id = ?').run(toJson(run), id);
  }

  remove(id: string): void {
    this.#database.prepare('DELETE FROM jobs WHERE id = ?').run(id);
  }
}
