import { hash } from 'node:crypto';
import type { Sqlite } from '../../system/sqlite.ts';

const NAMES = `
  ALTER TABLE runs RENAME story_id TO first_run_id;
  ALTER TABLE runs RENAME roster TO ids_at_start;
  ALTER TABLE run_rows RENAME story_id TO first_run_id;
  ALTER TABLE run_rows RENAME story_number TO first_run_number;
  UPDATE runs SET setup = replace(setup, '"reportsStory":', '"reportsFirstRun":');
  UPDATE carers SET fields = replace(fields, '"storyId":', '"firstRunId":');`;

/** A row's kind, state and match, which used to be worked out from five other columns. */
const ROWS = `
  ALTER TABLE runs ADD ended_by TEXT;                        -- 'undo' or 'restore'
  UPDATE runs SET ended_by = CASE is_ended WHEN 1 THEN 'undo' WHEN 2 THEN 'restore' END;
  ALTER TABLE runs DROP is_ended;
  DROP INDEX run_rows_by_story;
  DROP INDEX run_rows_by_outcome;
  ALTER TABLE run_rows RENAME closed_by TO state;
  ALTER TABLE run_rows ADD kind TEXT NOT NULL DEFAULT 'input';
  ALTER TABLE run_rows ADD match TEXT;                       -- JSON
  UPDATE run_rows SET
      kind = iif(operation = 'undo' AND (facts -> 'undoes' IS NOT NULL OR outcome = 'unchanged'), 'undo', 'archive'),
      match = json_object('kind', 'carer', 'key', carer_key, 'by', 'external_id'),
      facts = json_patch(facts, json_object('oneTouchId', NULL, 'isBeyondSheet', json(iif(number < 0, 'true', 'null'))))
    FROM runs WHERE id = run_id AND facts ->> 'oneTouchId' IS NOT NULL AND (operation = 'undo' OR number < 0);
  UPDATE run_rows SET match = json_object('kind', 'carer', 'key', key, 'by', 'external_id')
    FROM runs, carers WHERE runs.id = run_id AND intent = 'update' AND match IS NULL
      AND carers.account_id = runs.account_id AND carers.onetouch_id = run_rows.onetouch_id;
  UPDATE run_rows SET state = CASE
      WHEN outcome NOT IN ('notSent', 'held', 'failed') THEN 'done'
      WHEN ended_by IS NOT NULL THEN 'ended'
      WHEN outcome = 'notSent' THEN 'toSend'
      WHEN outcome = 'held' THEN 'toDecide'
      WHEN retryable OR intent IS NOT NULL THEN 'toRetry'
      ELSE iif(kind = 'input', 'toFix', 'ended') END
    FROM runs WHERE id = run_id AND state IS NULL;
  ALTER TABLE run_rows DROP retryable;
  CREATE INDEX run_rows_by_outcome ON run_rows (run_id, outcome, number, state);
  CREATE INDEX run_rows_by_first_run ON run_rows (first_run_id, outcome, first_run_number, state);`;

/** Only the login that last listed a carer was kept. Where not even that was, all the account's logins stand for it. */
const SIGHTINGS = `
  ALTER TABLE carers ADD sightings TEXT NOT NULL DEFAULT '{}'; -- JSON: by login, whether it last found the carer
  UPDATE carers SET sightings = (
    SELECT json_group_object(user, CASE
        WHEN carers.listed_at IS NOT NULL THEN 'listed'
        WHEN looked_up_at > coalesce(accounts.listed_at, '') OR was_added AND carers.listed_by IS NULL THEN 'found'
        ELSE 'unlisted' END)
      FROM logins JOIN accounts ON accounts.id = logins.account_id
      WHERE accounts.id = carers.account_id AND user = coalesce(carers.listed_by, accounts.listed_by, user)
  ) WHERE onetouch_id IS NOT NULL OR was_added;
  ALTER TABLE carers DROP listed_at;
  ALTER TABLE carers DROP listed_by;
  ALTER TABLE accounts DROP listed_by;`;

const LINKS = `
  CREATE TABLE links (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    staff_id TEXT NOT NULL,
    carer_key INTEGER NOT NULL REFERENCES carers ON DELETE CASCADE,
    is_unused INTEGER NOT NULL,
    has_come_back INTEGER NOT NULL,
    gives_staff_id INTEGER NOT NULL,
    PRIMARY KEY (account_id, staff_id)
  ) STRICT;
  CREATE INDEX links_by_carer ON links (carer_key);
  CREATE TRIGGER links_insert AFTER INSERT ON links BEGIN
    UPDATE accounts SET revision = revision + 1 WHERE id = new.account_id; END;
  CREATE TRIGGER links_update AFTER UPDATE ON links BEGIN
    UPDATE accounts SET revision = revision + 1 WHERE id = new.account_id; END;
  CREATE TRIGGER links_delete AFTER DELETE ON links BEGIN
    UPDATE accounts SET revision = revision + 1 WHERE id = old.account_id; END;

  -- A link was the answer 'link' to a question whose key was a hash of the carer's OneTouch ID.
  INSERT OR REPLACE INTO links
    WITH questions AS MATERIALIZED (
      SELECT account_id, duplicate_key(onetouch_id) AS key, key AS carer_key, staff_id FROM carers
      WHERE onetouch_id IS NOT NULL AND EXISTS (SELECT 1 FROM decisions WHERE decision = 'link')
    )
    SELECT account_id, external_id, carer_key, staff_id = '', 0, 0
    FROM decisions JOIN questions USING (account_id, key) WHERE decision = 'link';
  -- Given to the question whether a staff ID is somebody else's, the same answer meant "send".
  UPDATE decisions SET decision = 'send' WHERE decision = 'link' AND key IN (
    SELECT value ->> 'key' FROM run_rows, json_each(holds) WHERE holds IS NOT NULL AND value ->> 'kind' = 'identity'
  );
  DELETE FROM decisions WHERE decision = 'link';

  -- A held row names the carer whom it quotes by their key, and a possible duplicate can be linked to them.
  UPDATE run_rows SET holds = (
    SELECT json_group_array(CASE
        WHEN carers.key IS NULL THEN json(value)
        WHEN value ->> 'kind' <> 'duplicate' THEN json_set(value, '$.carer.key', carers.key)
        ELSE json_set(value, '$.carer.key', carers.key, '$.candidate', json_object('carer', carers.key)) END)
      FROM json_each(holds) LEFT JOIN carers ON carers.onetouch_id = value ->> '$.carer.oneTouchId'
        AND account_id = (SELECT account_id FROM runs WHERE runs.id = run_id)
  ) WHERE holds IS NOT NULL;`;

export function toVersion6(database: Sqlite): void {
  database.function('duplicate_key', (oneTouchId: string) =>
    hash('sha256', JSON.stringify(['duplicate', oneTouchId]), 'base64url').slice(0, 22),
  );
  for (const step of [NAMES, ROWS, SIGHTINGS, LINKS]) database.exec(step);
}
