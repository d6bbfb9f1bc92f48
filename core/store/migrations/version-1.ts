export const VERSION_1 = `CREATE TABLE connections (
     id TEXT PRIMARY KEY,
     settings TEXT NOT NULL,            -- JSON; never a secret
     in_keychain INTEGER NOT NULL,
     update_route_proved INTEGER NOT NULL
   ) STRICT;

   -- Which of an account's entries a spreadsheet's value means.
   CREATE TABLE value_matches (
     connection_id TEXT NOT NULL,
     field TEXT NOT NULL,
     value_key TEXT NOT NULL,
     entry_id INTEGER,                  -- NULL: send nothing
     entry_name TEXT,
     PRIMARY KEY (connection_id, field, value_key)
   ) STRICT;

   -- Completed mappings, for the next file with the same headings.
   CREATE TABLE layouts (headings TEXT PRIMARY KEY, layout TEXT NOT NULL) STRICT;

   -- Unfinished imports. Each keeps its rows in a file of its own.
   CREATE TABLE imports (
     id TEXT PRIMARY KEY,
     file_name TEXT NOT NULL,
     opened_at TEXT NOT NULL,
     fixes TEXT UNIQUE
   ) STRICT;

   CREATE TABLE runs (
     id TEXT PRIMARY KEY,               -- that of its import, which therefore cannot be sent twice
     operation TEXT NOT NULL,
     file_name TEXT NOT NULL,
     connection_id TEXT NOT NULL,
     connection_name TEXT NOT NULL,
     address TEXT NOT NULL,             -- the base URL, or 'practice'
     username TEXT NOT NULL,
     computer_user TEXT NOT NULL,
     fixes TEXT,
     undoes TEXT,
     setup TEXT NOT NULL,               -- JSON: fields, options and the account's lists
     status TEXT NOT NULL,              -- 'preparing' until all of its rows are stored
     stop TEXT,                         -- JSON
     started_at TEXT NOT NULL,
     ended_at TEXT,
     roster TEXT,                       -- JSON: OneTouch's IDs of the carers who were already there
     notes TEXT NOT NULL DEFAULT '[]',
     files TEXT NOT NULL DEFAULT '{}',
     deliveries TEXT NOT NULL DEFAULT '[]'
   ) STRICT;
   CREATE INDEX runs_by_start ON runs (started_at);

   CREATE TABLE run_rows (
     run_id TEXT NOT NULL REFERENCES runs ON DELETE CASCADE,
     number INTEGER NOT NULL,           -- as Excel shows it
     external_id TEXT NOT NULL,
     name TEXT NOT NULL,
     carer TEXT NOT NULL,               -- JSON: the values to send, and then those that were sent
     texts TEXT NOT NULL,               -- JSON: cells that the values do not spell out
     facts TEXT,                        -- JSON: what else its plan depends on
     outcome TEXT NOT NULL,
     holds TEXT,                        -- JSON
     message TEXT,
     issues TEXT,                       -- JSON: errors that checking the row again would not find
     retryable INTEGER NOT NULL DEFAULT 0,
     intent TEXT,                       -- 'create' or 'update', from before a request leaves until its effect is known
     absent_from TEXT,                  -- 'list' or 'lookup': what showed, before a create, that the carer was not there
     replaced TEXT,                     -- JSON: what OneTouch showed before an update
     sequence INTEGER,                  -- orders writes, whatever the computer's clock does
     followed_by_erased INTEGER NOT NULL DEFAULT 0,  -- a later write to the carer has been erased
     onetouch_id TEXT,
     exchange TEXT,                     -- JSON
     settled_at TEXT,
     sent_again_in TEXT,
     PRIMARY KEY (run_id, number)
   ) STRICT;
   CREATE INDEX run_rows_by_outcome ON run_rows (run_id, outcome, number);
   CREATE INDEX run_rows_by_sequence ON run_rows (sequence) WHERE sequence IS NOT NULL;
   CREATE INDEX run_rows_by_onetouch_id ON run_rows (onetouch_id) WHERE onetouch_id IS NOT NULL;
   CREATE INDEX run_rows_by_carer ON run_rows (external_id, name);

   -- The last number given to a write. It is kept apart so that erasing rows never has one given twice.
   CREATE TABLE write_order (latest INTEGER NOT NULL) STRICT;
   INSERT INTO write_order VALUES (0);

   CREATE TABLE sources (
     id TEXT PRIMARY KEY,
     connector TEXT NOT NULL,           -- JSON; never a secret
     in_keychain INTEGER NOT NULL
   ) STRICT;

   CREATE TABLE extractions (
     id TEXT PRIMARY KEY,
     source_id TEXT NOT NULL REFERENCES sources ON DELETE CASCADE,
     status TEXT NOT NULL,
     started_at TEXT NOT NULL,
     details TEXT NOT NULL,             -- JSON
     requests TEXT NOT NULL             -- JSON
   ) STRICT;
   CREATE INDEX extractions_by_status ON extractions (status);

   CREATE TABLE destinations (
     id TEXT PRIMARY KEY,
     name TEXT NOT NULL,
     place TEXT NOT NULL,               -- JSON; never a secret
     in_keychain INTEGER NOT NULL,
     host_key TEXT
   ) STRICT;

   CREATE TABLE jobs (
     id TEXT PRIMARY KEY,
     definition TEXT NOT NULL,          -- JSON
     settled_until TEXT NOT NULL,       -- scheduled times up to this one have been dealt with
     last_run TEXT,                     -- JSON
     latest_run_id TEXT,
     file_saved_ms REAL                 -- when the file that it last sent was saved
   ) STRICT;

   -- What a person chose for a held row.
   CREATE TABLE decisions (
     address TEXT NOT NULL,
     external_id TEXT NOT NULL,
     key TEXT NOT NULL,
     decision TEXT NOT NULL,
     PRIMARY KEY (address, external_id, key)
   ) STRICT;`;
