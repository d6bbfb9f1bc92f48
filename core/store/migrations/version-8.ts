import { hash, randomBytes } from 'node:crypto';
import type { Sqlite } from '../../system/sqlite.ts';

/** What is needed for a job to be the only memory of its input, for leaving dates, and for the to-do list. */
const SCHEMA = `
  ALTER TABLE carers DROP inputs;
  ALTER TABLE carers ADD given_by TEXT NOT NULL DEFAULT '{}';   -- JSON
  ALTER TABLE carers ADD leavings TEXT;                         -- JSON
  ALTER TABLE accounts ADD deciders TEXT NOT NULL DEFAULT '{}'; -- JSON: by field, the job that always decides it
  ALTER TABLE imports ADD people TEXT;                          -- JSON
  ALTER TABLE imports ADD is_overtaken INTEGER NOT NULL DEFAULT 0;
  CREATE INDEX carers_leaving ON carers (account_id) WHERE leavings IS NOT NULL;
  CREATE INDEX run_rows_kept_back ON run_rows (carer_key, state) WHERE outcome IN ('held', 'failed');
  CREATE INDEX run_rows_noted ON run_rows (carer_key) WHERE notes IS NOT NULL;

  UPDATE imports SET is_overtaken = 1 WHERE fixes IS NULL AND EXISTS (
    SELECT 1 FROM runs WHERE runs.file_name = imports.file_name AND started_at > opened_at
  );`;

/** The fields, in the order of their bits in `given_by`. */
const FIELDS = `external_id firstname lastname title known_as dob sex nationality ni_number pps primary_email
  secondary_email unique_email phone_mobile phone_home phone_work address town county postcode country date_start
  position location branch area status recruitment_source transport_type comment bank_account_name bank_sort_code
  bank_account_number bank_iban`.split(/\s+/);

export function toVersion8(database: Sqlite): void {
  database.exec(SCHEMA);
  layoutsToJobs(database);
  database.exec('DROP TABLE layouts');

  // A job is taken to have given the carers of its latest run.
  database.function('bits_of', (json: string) =>
    JSON.parse(json).reduce((bits: number, field: string) => bits + 2 ** FIELDS.indexOf(field), 0),
  );
  database.exec(`
    UPDATE carers SET given_by = given.bits FROM (
      SELECT carer_key, json_group_object(job_id || '/', bits) AS bits FROM (
        SELECT DISTINCT carer_key, jobs.id AS job_id, CAST(bits_of(setup -> 'fields') AS INTEGER) AS bits
        FROM jobs JOIN runs ON runs.id = latest_run_id JOIN run_rows ON run_rows.first_run_id = runs.id
        WHERE state = 'done' AND kind = 'input'
      ) GROUP BY carer_key
    ) AS given WHERE carer_key = key`);
}

/** Each remembered mapping that no job has already becomes a job, as it was last sent if it ever was. */
function layoutsToJobs(database: Sqlite): void {
  const column = (sql: string, ...parameters: string[]) =>
    database
      .prepare<string[], string>(sql)
      .pluck()
      .all(...parameters);
  const keyOf = (headings: string[]) =>
    headings
      .map((heading) => heading.toLowerCase().replace(/\s+/g, ' '))
      .sort()
      .join('\n');
  const jobs = column('SELECT definition FROM jobs').map((json) => JSON.parse(json));
  const known = new Set(jobs.map(({ recipe }) => keyOf(recipe?.headings ?? [])));
  const names = new Set(jobs.map(({ settings }) => settings.name.toLowerCase()));

  for (const layout of column('SELECT layout FROM layouts ORDER BY rowid').map((json) => JSON.parse(json))) {
    const {
      columns,
      mapping,
      leavingColumn = null,
      monthFirst,
      repeatedRows,
      tabs,
      target,
      fileName,
      usedAt,
    } = layout;
    const headings = columns.map((key: string) => key.split('\n')[0]);
    // A grid that was typed into, and a file of failed rows, never come again.
    if (known.has(keyOf(headings)) || /^Typed in$|failed\.csv$/.test(fileName)) continue;
    const [run] = column(
      `SELECT json_object('id', id, 'connectionId', connection_id, 'recipe', setup -> 'recipe') FROM runs
       WHERE setup ->> 'layout' = ? AND id = first_run_id AND setup ->> 'recipe' IS NOT NULL ORDER BY sequence DESC LIMIT 1`,
      hash('sha256', JSON.stringify(columns.toSorted()), 'base64url').slice(0, 12),
    ).map((json) => JSON.parse(json));
    const recipe = run?.recipe ?? {
      ...{ sheet: '', otherSheets: [], hiddenRows: null, hiddenRowCount: 0, dateOrder: null, conditions: [] },
      ...{ headings, mapping, leavingColumn, monthFirst, repeatedRows, table: null, ...tabs },
    };
    const wanted = fileName.replace(/\.\w{2,4}$/, '').slice(0, 90) || 'Job';
    let name = wanted;
    for (let copy = 2; names.has(name.toLowerCase()); copy++) name = `${wanted} (${copy})`;
    names.add(name.toLowerCase());
    const { table } = recipe;
    const settings = {
      name,
      input: table ? { kind: 'table', sourceId: table.sourceId, table: table.name } : { kind: 'dropped' },
      conditions: recipe.conditions,
      connectionId: target?.connectionId ?? run?.connectionId ?? null,
      operation: target?.operation ?? 'upsert',
      ...{
        requestsPerSecond: 8,
        maxErrors: -1,
        maxChanges: 25,
        schedule: null,
        channelIds: [],
        tellsEveryRun: false,
      },
    };
    database
      .prepare('INSERT INTO jobs (id, definition, settled_until, latest_run_id) VALUES (?, ?, ?, ?)')
      .run(
        randomBytes(5).toString('hex'),
        JSON.stringify({ settings, recipe, matches: [], unlisted: [] }),
        usedAt,
        run?.id,
      );
  }
}
