import type { Sqlite } from '../../system/sqlite.ts';

type Values = Record<string, string | number | boolean>;
type Shown = Record<string, { text?: string; id?: number }>;

interface OldRow {
  rowid: number;
  run_id: string;
  number: number;
  external_id: string;
  name: string;
  carer: string;
  texts: string;
  facts: string | null;
  outcome: string;
  message: string | null;
  intent: string | null;
  replaced: string | null;
  sequence: number | null;
  followed_by_erased: number;
  onetouch_id: string | null;
  exchange: string | null;
  sent_again_in: string | null;
  account_id: number;
  story_id: string;
  run_sequence: number;
  since_sequence: number;
}

interface FieldRecord {
  sent?: {
    value: Values[string];
    storyId: string;
    sequence: number;
    sureFrom?: number;
    before?: Shown[string];
  }[];
  agreed?: Values[string][];
  agreedSequence?: number;
}

interface Person {
  key: number;
  oneTouchId: string | null;
  staffId: string;
  name: string;
  claimed: Values;
  fields: Record<string, FieldRecord>;
  wasAdded: boolean;
}

const WHO = [
  'external_id',
  'firstname',
  'lastname',
  'dob',
  'ni_number',
  'pps',
  'primary_email',
  'phone_mobile',
];
const ROW = `SELECT old_rows.rowid, old_rows.*, account_id, story_id, runs.sequence AS run_sequence,
  setup ->> 'sinceSequence' AS since_sequence FROM old_rows JOIN runs ON id = run_id`;

/** Replays the old run log in order. Each row is given its person, and each person what was written to them. */
export function fillRegister(database: Sqlite): void {
  const people = new OldPeople(database);
  const rowWithId = database.prepare<[number], OldRow>(`${ROW} WHERE old_rows.rowid = ?`);
  const copy = database.prepare(
    `INSERT INTO run_rows SELECT run_id, number, @storyId, number, @key, external_id, name, outcome,
       @closedBy, retryable, intent, sequence, @leftAlone,
       absent_from, onetouch_id, message, settled_at, facts, carer, texts, NULL, holds, issues, @replaced, @body, @exchange
     FROM old_rows WHERE rowid = @rowid`,
  );
  const inOrder = database.prepare<[], number>(
    `SELECT old_rows.rowid FROM old_rows JOIN runs ON id = run_id WHERE status <> 'preparing'
     ORDER BY coalesce(old_rows.sequence, runs.sequence), old_rows.rowid`,
  );
  for (const rowid of inOrder.pluck().all()) {
    const row = rowWithId.get(rowid) as OldRow;
    const person = people.of(row);
    const replaced = replay(row, person);
    copy.run({
      rowid,
      storyId: row.story_id,
      key: person.key,
      closedBy: closureOf(row, people.successorOf(row)),
      leftAlone: row.message?.match(/ was left alone: /g)?.length ?? 0,
      replaced: row.replaced && JSON.stringify(replaced),
      ...splitExchange(row),
    });
  }
  people.save();
  database.exec(`
    UPDATE run_rows SET closed_by = 'putRight' WHERE outcome = 'failed' AND closed_by IS NULL AND intent IS NULL
      AND NOT retryable AND facts ->> 'oneTouchId' IS NULL AND EXISTS (
        SELECT 1 FROM run_rows AS later JOIN runs AS its ON its.id = later.run_id
        WHERE later.carer_key = run_rows.carer_key AND later.outcome IN ('created', 'updated')
          AND later.facts ->> 'oneTouchId' IS NULL
          AND its.sequence > (SELECT sequence FROM runs WHERE id = run_rows.run_id)
      )`);
}

/** A row whose later try has been erased keeps its place in the story. */
function closureOf(row: OldRow, successor: OldRow | undefined): string | null {
  if (!row.sent_again_in || row.outcome !== 'failed') return null;
  return successor ? 'resent' : 'putRight';
}

/** Returns what the row replaced, which now includes what Muster had written to fields that are never shown. */
function replay(row: OldRow, person: Person): Shown {
  const values: Values = JSON.parse(row.carer);
  const replaced: Shown = JSON.parse(row.replaced ?? '{}');
  const isWritten = row.outcome === 'created' || row.outcome === 'updated';
  const isAgreed = row.outcome === 'unchanged' && row.message === null;
  const { newOnly = [], undoes } = JSON.parse(row.facts ?? '{}');
  if (!isWritten && !isAgreed && !row.intent) return replaced;

  person.wasAdded ||= row.outcome === 'created';
  for (const [field, value] of Object.entries(values)) {
    if (isAgreed && newOnly.includes(field)) continue;
    person.fields[field] ??= {};
    const record = person.fields[field];
    const others = (record.agreed ?? []).filter((old) => old !== (undoes ? undoes.wrote[field] : value));
    if (isWritten || isAgreed) record.agreed = undoes ? others : [...others, value];
    if (isAgreed) {
      record.agreedSequence = Math.max(record.agreedSequence ?? 0, row.since_sequence);
      continue;
    }
    const last = record.sent?.at(-1);
    if (last?.sureFrom !== undefined)
      replaced[field] ??= typeof last.value === 'number' ? { id: last.value } : { text: String(last.value) };
    const write = { value, storyId: row.story_id, sequence: row.sequence ?? 0 };
    // A later write has been erased, so what the field was left holding is not known.
    if (row.followed_by_erased) record.sent = [write];
    else if (isWritten) record.sent = [{ ...write, sureFrom: write.sequence, before: replaced[field] }];
    else record.sent = [...(record.sent ?? []), { ...write, before: replaced[field] }];
  }
  return replaced;
}

/** The request's body was stored a second time, after its first line. */
function splitExchange({ exchange, carer }: OldRow): { exchange: string | null; body: string | null } {
  if (!exchange) return { exchange, body: null };
  const { request, reply } = JSON.parse(exchange);
  const [line, json = '{}'] = request.split('\n');
  const values: Values = JSON.parse(carer);
  const supplied = Object.entries(JSON.parse(json)).filter(([field]) => !(field in values));
  return {
    exchange: JSON.stringify({ request: line, reply }),
    body: JSON.stringify({ omitted: [], supplied: Object.fromEntries(supplied) }),
  };
}

/** Rows are one person by OneTouch's ID or, without one, by staff ID and name together. */
class OldPeople {
  readonly #database: Sqlite;
  readonly #people = new Map<string, Person>();
  readonly #resentAs;
  readonly #idFor;
  readonly #add;

  constructor(database: Sqlite) {
    this.#database = database;
    this.#add = database.prepare('INSERT INTO carers (account_id) VALUES (?)');
    this.#resentAs = database.prepare<[string, number], OldRow>(`${ROW} WHERE run_id = ? AND number = ?`);
    database.exec(`
      CREATE TEMP TABLE known_ids AS SELECT account_id, external_id, name, onetouch_id, max(old_rows.sequence)
        FROM old_rows JOIN runs ON id = run_id WHERE onetouch_id IS NOT NULL GROUP BY 1, 2, 3;
      CREATE INDEX known_ids_by_name ON known_ids (account_id, external_id, name)`);
    this.#idFor = database
      .prepare<[OldRow], string>(
        'SELECT onetouch_id FROM known_ids WHERE (account_id, external_id, name) = (@account_id, @external_id, @name)',
      )
      .pluck();
  }

  successorOf({ sent_again_in, number }: OldRow): OldRow | undefined {
    return this.#resentAs.get(sent_again_in ?? '', number);
  }

  of(row: OldRow): Person {
    const successor = this.successorOf(row);
    if (successor && !row.onetouch_id) return this.of(successor);

    const oneTouchId: string | null =
      row.onetouch_id ?? JSON.parse(row.facts ?? '{}').oneTouchId ?? this.#idFor.get(row) ?? null;
    // With no staff ID, only the same details again are the same person.
    const description = row.external_id && row.name ? [row.external_id, row.name] : [row.name, row.carer];
    const label = JSON.stringify([row.account_id, oneTouchId ?? description]);
    const person = this.#people.get(label) ?? {
      key: Number(this.#add.run(row.account_id).lastInsertRowid),
      oneTouchId,
      staffId: '',
      name: '',
      claimed: {},
      fields: {},
      wasAdded: false,
    };
    this.#people.set(label, person);
    if (!person.name || row.outcome === 'created' || row.outcome === 'updated') {
      const details = Object.entries({ ...JSON.parse(row.texts), ...JSON.parse(row.carer) });
      Object.assign(person, { staffId: row.external_id, name: row.name });
      Object.assign(person.claimed, Object.fromEntries(details.filter(([field]) => WHO.includes(field))));
    }
    return person;
  }

  save(): void {
    const update = this.#database.prepare(
      'UPDATE carers SET onetouch_id = ?, staff_id = ?, name = ?, claimed = ?, fields = ?, was_added = ? WHERE key = ?',
    );
    for (const { oneTouchId, staffId, name, claimed, fields, wasAdded, key } of this.#people.values())
      update.run(
        oneTouchId,
        staffId,
        name,
        JSON.stringify(claimed),
        JSON.stringify(fields),
        Number(wasAdded),
        key,
      );
    this.#database.exec('DROP TABLE known_ids');
  }
}
