import type { Sqlite } from '../../system/sqlite.ts';

/** What is needed to send only what is new, to read it back, and to keep no values of unchanged rows. */
const SCHEMA = `
  ALTER TABLE carers ADD inputs TEXT NOT NULL DEFAULT '[]';       -- JSON
  ALTER TABLE carers ADD added_at TEXT;
  ALTER TABLE accounts ADD sent_files TEXT NOT NULL DEFAULT '[]'; -- JSON: a fingerprint of each, oldest first
  ALTER TABLE run_rows ADD notes TEXT;                            -- JSON
  ALTER TABLE run_rows ADD read_back TEXT;                        -- 'confirmed' or 'notAccepted'
  CREATE INDEX run_rows_remarkable ON run_rows (run_id) WHERE notes IS NOT NULL OR read_back IS NOT NULL;

  CREATE TABLE unchanged_rows (
    run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
    first_number INTEGER NOT NULL,
    length INTEGER NOT NULL,                                      -- how many rows there are, from that one on
    carer_keys BLOB NOT NULL                                      -- their carers, as unchanged-store.ts packs them
  ) STRICT;
  CREATE INDEX unchanged_rows_by_run ON unchanged_rows (run_id);

  CREATE TABLE answers (
    account_id INTEGER NOT NULL REFERENCES accounts ON DELETE CASCADE,
    staff_id TEXT NOT NULL,
    kind TEXT NOT NULL,
    fields TEXT NOT NULL,                                         -- JSON
    decision TEXT,                                                -- NULL takes an earlier answer back
    computer_user TEXT NOT NULL,
    at TEXT NOT NULL
  ) STRICT;

  UPDATE carers SET added_at = (
    SELECT max(settled_at) FROM run_rows WHERE carer_key = key AND outcome = 'created'
  ) WHERE was_added;
  UPDATE run_rows SET holds = replace(holds, '"kind":"stale"', '"kind":"conflict"') WHERE holds IS NOT NULL;`;

const NUMBERS = ['ni_number', 'pps', 'bank_sort_code', 'bank_account_number', 'bank_iban'];

export function toVersion7(database: Sqlite): void {
  database.exec(SCHEMA);
  // A masked number, such as **-**-84, used to be taken for the number itself.
  for (const field of NUMBERS) {
    const seen = `upper(fields ->> '$.${field}.seen.text')`;
    database.exec(
      `UPDATE carers SET fields = json_remove(fields, '$.${field}.seen')
       WHERE ${seen} GLOB '*[*•●#]*' OR replace(${seen}, '-', '') GLOB '*XXX*'`,
    );
  }
}
