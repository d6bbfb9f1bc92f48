import type { Sqlite } from '../../system/sqlite.ts';

const NAMES = `
  ALTER TABLE runs RENAME story_id TO first_run_id;
  ALTER TABLE run_rows RENAME story_id TO first_run_id;
  ALTER TABLE run_rows RENAME story_number TO first_run_number;
  UPDATE runs SET setup = replace(setup, '"reportsStory":', '"reportsFirstRun":');
  UPDATE carers SET fields = replace(fields, '"storyId":', '"firstRunId":');`;

export function toVersion6(database: Sqlite): void {
  database.exec(NAMES);
}
