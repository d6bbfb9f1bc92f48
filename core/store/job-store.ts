import type { Field } from '../contract/fields.ts';
import type { JobSettings } from '../contract/jobs.ts';
import type { NamedMatch } from '../input/checks/list-values.ts';
import type { Recipe } from '../input/mapping/recipe.ts';
import { Queries, Table } from './table.ts';

export interface JobDefinition {
  settings: JobSettings;
  /** Null for a job that only runs a source. */
  recipe: Recipe | null;
  matches: NamedMatch[];
  /** The mapped fields whose lists OneTouch would not give when it was saved, which it therefore does without. */
  unlisted: Field[];
  /** Fingerprints of the cells that a person kept as they were, and of the carers' other rows that they left out. */
  answers?: string[];
  /** Where the password of its workbook is, if that has one. */
  password?: 'keychain' | 'untilClose';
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
  isPassing?: boolean;
  /** A fingerprint of whose each failed or held row is. */
  rows: string[];
}

type JobRow = Omit<StoredJob, keyof JobDefinition> & { definition: JobDefinition };

/** `told` is by channel. A channel that last heard that all was well has nothing there. */
type Memory = { sentFile: SentFile | null; told: Record<string, Trouble | undefined> };

export class JobStore extends Queries {
  readonly #jobs = new Table<JobRow, Memory>(this.database, 'jobs', {
    json: ['definition', 'sentFile', 'told'],
    boolean: ['isPaused'],
    unread: ['sentFile', 'told'],
  });

  /** Oldest first. */
  all(): StoredJob[] {
    return this.#jobs.all().map(({ definition, ...rest }) => ({ ...definition, ...rest }));
  }

  find(id: string): StoredJob | undefined {
    return this.all().find((job) => job.id === id);
  }

  /** By ID. */
  names(): Record<string, string> {
    return Object.fromEntries(this.all().map(({ id, settings }) => [id, settings.name]));
  }

  /** The file that a job last sent is forgotten if its input changes. */
  save(
    id: string,
    { settings, recipe, matches, unlisted, answers, password }: JobDefinition,
    settledUntil: string,
  ): void {
    this.#jobs.insert(
      { id, definition: { settings, recipe, matches, unlisted, answers, password }, settledUntil },
      `ON CONFLICT DO UPDATE SET definition = excluded.definition, settled_until = excluded.settled_until,
         sent_file = iif(definition -> '$.settings.input' = excluded.definition -> '$.settings.input', sent_file, NULL)`,
    );
  }

  /** Times that came while it was paused were not missed. */
  setPaused(id: string, isPaused: boolean, now: string): void {
    this.#jobs.update({ id, isPaused: !isPaused }, { isPaused, settledUntil: now });
  }

  /** Marks the scheduled times up to `until` as done. It does nothing if the schedule has been changed since the job was read. */
  settle({ id, settledUntil }: StoredJob, until: string): void {
    this.#jobs.update({ id, settledUntil }, { settledUntil: until });
  }

  /** Must commit before the run starts, so that no crash leaves a run which its job does not know of. */
  intend(id: string, latestRunId: string, sentFile?: SentFile | null): void {
    this.#jobs.update({ id }, { latestRunId, sentFile });
  }

  sentFile(id: string): SentFile | null {
    return this.#jobs.cell('sentFile', id);
  }

  saveSentFile(id: string, sentFile: SentFile | null): void {
    this.#jobs.update({ id }, { sentFile });
  }

  told(id: string): Memory['told'] {
    return this.#jobs.cell('told', id) ?? {};
  }

  saveTold(id: string, channelId: string, trouble: Trouble | undefined): void {
    this.#jobs.update({ id }, { told: { ...this.told(id), [channelId]: trouble } });
  }

  /** The job's attempts stay. */
  remove(id: string): void {
    this.#jobs.delete({ id });
  }
}
