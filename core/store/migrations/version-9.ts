/** What is needed for retention to outlast a wrong clock, and for an erasure or a restore to be finished and told of. */
export const VERSION_9 = `
  ALTER TABLE runs ADD kept_from TEXT;       -- by the retention clock
  ALTER TABLE imports ADD kept_from TEXT;
  ALTER TABLE imports ADD warned_at TEXT;
  ALTER TABLE imports ADD is_aged INTEGER NOT NULL DEFAULT 0;
  ALTER TABLE carers ADD is_stale INTEGER NOT NULL DEFAULT 0;
  CREATE TABLE erasures (
    id INTEGER PRIMARY KEY,
    at TEXT NOT NULL,
    computer_user TEXT NOT NULL,
    account_id INTEGER NOT NULL,
    what TEXT NOT NULL,                      -- 'carer' or 'run'
    unfinished TEXT                          -- JSON
  ) STRICT;

  UPDATE runs SET kept_from = started_at;
  UPDATE imports SET kept_from = opened_at;
  UPDATE runs SET is_aged = 0 WHERE id IN (SELECT run_id FROM run_rows WHERE state = 'leftOut')`;
