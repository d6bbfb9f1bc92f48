import type { Field } from '../contract/fields.ts';
import type { JobSettings } from '../contract/jobs.ts';
import type { NamedMatch } from '../input/checks/list-values.ts';
import type { Recipe } from '../input/mapping/recipe.ts';
import { fromJson, toJson } from './json-columns.ts';
import { Queries } from './table.ts';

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
  isPaused: boolean;
  /** Scheduled times up to this one have been dealt with. */
  settledUntil: string;
  /** The latest run that it started, which may be from before its latest attempt. */
  latestRunId: string | null;
}

/** The file that a job last sent, or has been told to send. */
export interface SentFile {
  savedMs: number;
  name?: string;
  /** When each spreadsheet beside it had been saved, by name. */
  seen?: Record<string, number>;
}

/** Something that needs a person, as a channel was told of it. */
export interface Trouble {
  cause: string;
  /** A fingerprint of whose each failed or held row is. */
  rows: string[];
}

interface Columns extends Omit<StoredJob, keyof JobDefinition | 'isPaused'> {
  definition: string;
  isPaused: number;
}

export class JobStore extends Queries {
  /** Oldest first. */
  all(): StoredJob[] {
    return this.sql<[], Columns>(
      `SELECT id, definition, is_paused AS isPaused, settled_until AS settledUntil, latest_run_id AS latestRunId
         FROM jobs ORDER BY rowid`,
    )
      .all()
      .map(({ definition, isPaused, ...rest }) => ({
        ...(JSON.parse(definition) as JobDefinition),
        ...rest,
        isPaused: isPaused === 1,
      }));
  }

  find(id: string): StoredJob | undefined {
    return this.all().find((job) => job.id === id);
  }

  /** The file that a job last sent is forgotten if its input changes. */
  save(id: string, { settings, recipe, matches, unlisted }: JobDefinition, settledUntil: string): void {
    this.sql(`INSERT INTO jobs (id, definition, settled_until) VALUES (?, ?, ?)
         ON CONFLICT DO UPDATE SET definition = excluded.definition, settled_until = excluded.settled_until,
           sent_file = iif(definition -> '$.settings.input' = excluded.definition -> '$.settings.input', sent_file, NULL)`).run(
      id,
      toJson({ settings, recipe, matches, unlisted }),
      settledUntil,
    );
  }

  /** Times that came while it was paused were not missed. */
  setPaused(id: string, isPaused: boolean, now: string): void {
    this.sql(
      'UPDATE jobs SET is_paused = @isPaused, settled_until = @now WHERE id = @id AND is_paused <> @isPaused',
    ).run({ id, isPaused: Number(isPaused), now });
  }

  /** It does nothing if the schedule has been changed since the job was read. */
  settle({ id, settledUntil }: StoredJob, until: string): void {
    this.sql('UPDATE jobs SET settled_until = ? WHERE id = ? AND settled_until = ?').run(
      until,
      id,
      settledUntil,
    );
  }

  /** Must commit before the run starts, so that no crash leaves a run which its job does not know of. */
  intend(id: string, runId: string, file: SentFile | null): void {
    this.sql('UPDATE jobs SET latest_run_id = ? WHERE id = ?').run(runId, id);
    this.saveSentFile(id, file);
  }

  sentFile(id: string): SentFile | null {
    return this.#read('sent_file', id);
  }

  saveSentFile(id: string, file: SentFile | null): void {
    this.sql('UPDATE jobs SET sent_file = ? WHERE id = ?').run(toJson(file), id);
  }

  /** By channel. One that last heard that all was well has nothing here. */
  told(id: string): Record<string, Trouble | undefined> {
    return this.#read('told', id) ?? {};
  }

  saveTold(id: string, channelId: string, trouble: Trouble | undefined): void {
    const told = { ...this.told(id), [channelId]: trouble };
    this.sql('UPDATE jobs SET told = ? WHERE id = ?').run(toJson(told), id);
  }

  /** Its attempts stay. */
  remove(id: string): void {
    this.sql('DELETE FROM jobs WHERE id = ?').run(id);
  }

  #read<T>(column: 'sent_file' | 'told', id: string): T | null {
    const statement = this.sql<[string], string | null>(`SELECT ${column} FROM jobs WHERE id = ?`);
    return fromJson(statement.pluck().get(id) ?? null);
  }
}
