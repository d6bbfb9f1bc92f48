import { createHash } from 'node:crypto';
import { crc32 } from 'node:zlib';
import { stringify } from 'lossless-json';
import type { Endpoint } from '../../contract/connector.ts';
import { refuse } from '../../contract/result.ts';
import type { EndpointMode, EndpointProgress } from '../../contract/sources.ts';
import { counted } from '../../contract/words.ts';
import { type Sqlite, statementsOf } from '../../system/sqlite.ts';
import { follower, isPlain, type JsonObject, parseJson } from '../connector/selectors.ts';
import { placeholdersIn } from '../connector/variables.ts';
import { countChanges, rememberAll, rememberSql, startCounting } from './change-counter.ts';
import { asRecord, Flattener, stored, TOO_DEEP, withOwnColumns } from './flattener.ts';
import { pruner, type RuleTest, ruleTests } from './pruner.ts';
import { quoted, type SourceDatabase } from './source-database.ts';

/** The outputs of a parent's record, which one pass of a dependent endpoint is made for. */
export interface Scope {
  text: string;
  values: JsonObject;
}

/** Whether a parent's record gave every output that this endpoint's requests use. */
export function isUsable({ values }: Scope, { path, headers, parameters, body }: Endpoint): boolean {
  return placeholdersIn([path, headers, parameters, body]).every((name) => values[name] !== null);
}

/** For a record with a key, the hash only counts changes, so a quick hash will do. Otherwise it identifies the row. */
function hashOf(record: JsonObject, hasKey: boolean): bigint | string {
  const json = JSON.stringify(record);
  return hasKey ? BigInt(crc32(json)) : createHash('sha1').update(json).digest('base64');
}

const isFilled = (value: unknown) => isPlain(value) && value !== '';

/** The number of rows in each of an endpoint's tables, its own first. */
function sizesOf(sourceDatabase: SourceDatabase, endpoint: string): number[] {
  return sourceDatabase
    .tables(endpoint)
    .map(({ name }) => sourceDatabase.value<number>(`SELECT count(*) FROM ${quoted(name)}`) ?? 0);
}

/** Writes one endpoint's records to its tables, inside the run's transaction. Only one can be open at a time. */
export class EndpointTable {
  /** Rows from this ID on were written by this run. */
  readonly firstRowId: number;
  readonly sizeBefore: number;
  /** The whole reply was one row, so the endpoint's records are the longest list inside that row. */
  readonly #wasOneRow: boolean;
  /** The rules for keeping or leaving out parts of records that have matched nothing so far. */
  readonly #idleRules: Set<RuleTest>;
  readonly #earlierColumns: string[];
  /** The columns that had a value in some row which has been replaced. */
  readonly #wereFilled = new Set<string>();
  readonly #sourceDatabase: SourceDatabase;
  readonly #endpoint: Endpoint;
  readonly #mode: EndpointMode;
  readonly #table: string;
  readonly #flattener: Flattener;
  readonly #prune: ReturnType<typeof pruner>;
  readonly #keys: ReturnType<typeof follower>[];
  readonly #outputs: [name: string, follow: ReturnType<typeof follower>][];
  readonly #prepared: Sqlite['prepare'];
  #keyless = 0;
  #lacksOutput = false;
  #clashes = 0;
  #highestKey = -1n;

  /** In full mode, the old tables go. */
  static async open(sourceDatabase: SourceDatabase, endpoint: Endpoint, mode: EndpointMode) {
    const sizesBefore = sizesOf(sourceDatabase, endpoint.name);
    const exists = sourceDatabase.columns(endpoint.name).length > 0;
    startCounting(sourceDatabase.database);
    if (mode === 'full' && exists) {
      await rememberAll(sourceDatabase.database, quoted(endpoint.name));
      sourceDatabase.dropEndpoint(endpoint.name);
    }
    return new EndpointTable(sourceDatabase, endpoint, mode, sizesBefore);
  }

  private constructor(
    sourceDatabase: SourceDatabase,
    endpoint: Endpoint,
    mode: EndpointMode,
    sizesBefore: number[],
  ) {
    const { name, keys, transformers, dependsOn, pivotPaths } = endpoint;
    this.#sourceDatabase = sourceDatabase;
    this.#prepared = statementsOf(sourceDatabase.database);
    this.#endpoint = endpoint;
    this.#mode = mode;
    this.#table = quoted(name);
    this.#prune = pruner(endpoint);
    this.#idleRules = new Set(mode === 'full' ? ruleTests(endpoint) : []);
    this.#earlierColumns = sourceDatabase.columns(name);
    this.#wasOneRow = sizesBefore[0] === 1;
    this.sizeBefore = this.#sizeFrom(sizesBefore);
    this.#keys = keys.map(follower);
    this.#outputs = transformers.flatMap((one) =>
      one.type === 'output' ? [[one.name, follower(one.selector)]] : [],
    );

    sourceDatabase.ensureRootTable(name, dependsOn !== undefined, keys.length > 0);
    this.#flattener = new Flattener(sourceDatabase, name, pivotPaths);
    this.firstRowId = this.#flattener.nextRowId;
  }

  /** The scopes that this run's rows offer to dependent endpoints, without holding them all in memory. */
  scopes(): { count: number; each: Generator<Scope, undefined> } {
    const { database } = this.#sourceDatabase;
    database.exec(`DROP TABLE IF EXISTS temp._scopes; CREATE TEMP TABLE _scopes AS SELECT _offers FROM ${this.#table}
      WHERE _row_id >= ${this.firstRowId} AND _offers IS NOT NULL GROUP BY _offers ORDER BY min(_row_id)`);
    const count = database.prepare('SELECT count(*) FROM _scopes').pluck().get() as number;
    const at = database.prepare<[number], string>('SELECT _offers FROM _scopes WHERE rowid = ?').pluck();
    function* each(): Generator<Scope, undefined> {
      for (let place = 1; place <= count; place++) {
        const text = at.get(place) ?? '{}';
        yield { text, values: parseJson(text) as JsonObject };
      }
    }
    return { count, each: each() };
  }

  /** Returns false if the parent's record lacks an output that this endpoint's requests need. */
  beginScope(scope: Scope): boolean {
    if (this.#mode === 'byParent') this.#remove('_scope = ?', scope.text);
    if (isUsable(scope, this.#endpoint)) return true;
    this.#lacksOutput = true;
    return false;
  }

  hasRows(scope: Scope): boolean {
    return this.#prepared(`SELECT 1 FROM ${this.#table} WHERE _scope = ?`).get(scope.text) !== undefined;
  }

  /** Returns how many of the records had not been written by an earlier page, since row `passStart`. */
  write(records: unknown[], scope: Scope | null, passStart: number): number {
    try {
      return this.#write(records, scope, passStart);
    } catch (error) {
      // Thousands of levels overflow the stack before the flattener has counted them.
      if (error instanceof RangeError && /call stack/.test(error.message)) refuse('source', TOO_DEEP);
      throw error;
    }
  }

  #write(records: unknown[], scope: Scope | null, passStart: number): number {
    const pageStart = this.nextRowId;
    let fresh = 0;
    for (const raw of records) {
      const whole = asRecord(raw);
      for (const test of this.#idleRules) if (test.isMetBy(whole)) this.#idleRules.delete(test);
      const record = scope ? withOwnColumns(this.#prune(whole), scope.values) : this.#prune(whole);
      const key = this.#keyOf(whole, scope);
      const hash = hashOf(record, key !== null);
      const links = [scope?.text ?? null, this.#offersOf(whole, scope)];
      if (!this.#flattener.write(record, [key, hash, ...links], this.#mayBeTaken(key))) {
        const holder = this.#prepared(`SELECT _row_id, _hash = ? FROM ${this.#table} WHERE _key = ?`);
        const [heldBy, isSameRecord] = holder.raw().get(hash, key) as [number, 0 | 1];
        if (heldBy < this.firstRowId) {
          const old = this.#prepared(`SELECT * FROM ${this.#table} WHERE _row_id = ?`).get(heldBy) as object;
          for (const [column, value] of Object.entries(old)) if (value !== null) this.#wereFilled.add(column);
          this.#remove('_row_id = ?', heldBy);
          this.#flattener.write(record, [key, hash, ...links]);
        } else if (!isSameRecord) {
          this.#flattener.write(record, [null, hashOf(record, false), ...links]);
          this.#clashes++;
        } else if (heldBy >= passStart && heldBy < pageStart) continue;
      }
      fresh++;
    }
    this.#flattener.flush();
    return fresh;
  }

  get size(): number {
    return this.#sizeFrom(sizesOf(this.#sourceDatabase, this.#endpoint.name));
  }

  #sizeFrom([own = 0, ...inner]: number[]): number {
    return this.#wasOneRow ? Math.max(own, ...inner) : own;
  }

  get nextRowId(): number {
    return this.#flattener.nextRowId;
  }

  /** A later run can merge into the table only if the key tells every record apart. */
  get canMerge(): boolean {
    return this.#clashes === 0;
  }

  /** Whether the merged records have a new column, or lack a column that was filled in their old rows or in most rows. */
  hasChangedShape(): boolean {
    if (this.#mode !== 'merge' || this.sizeBefore === 0 || this.nextRowId === this.firstRowId) return false;
    const seen = this.#flattener.columnsSeen;
    if (seen.some((column) => !this.#earlierColumns.includes(column))) return true;
    const earlierRows = `FROM ${this.#table} WHERE _row_id < ${this.firstRowId}`;
    const isUsual = (column: string) =>
      this.#sourceDatabase.value(`SELECT count(${quoted(column)}) * 2 >= count(*) ${earlierRows}`) === 1;
    return this.#earlierColumns.some(
      (column) => !seen.includes(column) && (this.#wereFilled.has(column) || isUsual(column)),
    );
  }

  /** Notes on the rules that matched nothing. In `kinds`, true is the rules that keep and false those that leave out. */
  idleRuleNotes(kinds = [true, false]): string[] {
    return (this.nextRowId > this.firstRowId ? kinds : []).flatMap((keeps) => {
      const rules = [...this.#idleRules].flatMap((test) => (test.keeps === keeps ? `“${test.rule}”` : []));
      const what = keeps
        ? 'The API never sent these parts to keep'
        : 'No record has these parts to leave out';
      return rules.length > 0 ? `“${this.#endpoint.name}”: ${what}: ${rules.join(', ')}.` : [];
    });
  }

  async finish(): Promise<{ changes: EndpointProgress['changes']; notes: string[] }> {
    const { name, dependsOn, keys } = this.#endpoint;
    if (dependsOn && this.#mode !== 'full') {
      this.#remove(`_scope NOT IN (SELECT _offers FROM ${quoted(dependsOn)} WHERE _offers IS NOT NULL)`);
    }
    if (this.#keyless > 0 && this.#mode === 'merge') {
      // Records with no key cannot be merged, but a record that was only fetched again must not be kept twice.
      this.#remove(
        `_key IS NULL AND _row_id < ${this.firstRowId} AND _hash IN (SELECT _hash FROM ${this.#table} WHERE _key IS NULL AND _row_id >= ${this.firstRowId})`,
      );
    }

    const changes = await countChanges(this.#sourceDatabase.database, this.#table, this.firstRowId);
    const tell = (records: number, what: string) =>
      records > 0 ? `“${name}”: ${counted(records, 'record')} ${what}` : [];
    const notes = [
      tell(this.#keyless, `had no key (${keys.join(', ')}), and so could not be merged with any other.`),
      tell(
        this.#clashes,
        'had the key of a different one. All were kept. Until the key is unique, every run is a full one.',
      ),
      this.idleRuleNotes(),
      this.sizeBefore > 0 && this.#mode === 'full' && this.nextRowId === this.firstRowId
        ? `“${name}” had records before, and the API now lists none.`
        : [],
      this.#lacksOutput
        ? `“${name}” was not fetched for the records of “${dependsOn}” that lack an output it needs.`
        : [],
    ].flat();
    return { changes, notes };
  }

  /** Most APIs list their records by rising ID, and in a new table such a key needs no looking for. */
  #mayBeTaken(key: unknown): boolean {
    if (this.#mode !== 'full' || typeof key !== 'bigint' || key <= this.#highestKey) return key !== null;
    this.#highestKey = key;
    return false;
  }

  /** A dependent's key need only be unique under its parent. */
  #keyOf(record: JsonObject, scope: Scope | null): unknown {
    if (this.#keys.length === 0) return null;
    const parts = this.#keys.map((follow) => follow(record));
    if (!parts.every(isFilled)) {
      this.#keyless++;
      return null;
    }
    const [only] = parts;
    return parts.length === 1 && !scope && typeof only === 'number'
      ? stored(only)
      : `${scope?.text ?? ''}${stringify(parts)}`;
  }

  #offersOf(record: JsonObject, scope: Scope | null): string | null {
    if (this.#outputs.length === 0) return null;
    // An output that is missing holds up only the endpoints that use it.
    const offers = this.#outputs.map(([name, follow]) => [
      name,
      isFilled(follow(record)) ? follow(record) : null,
    ]);
    return stringify({ ...scope?.values, ...Object.fromEntries(offers) }) ?? null;
  }

  /** A row's children go with it, by trigger. */
  #remove(where: string, ...parameters: unknown[]): void {
    this.#prepared(rememberSql(this.#table, `${where} AND _row_id < ${this.firstRowId}`)).run(parameters);
    this.#prepared(`DELETE FROM ${this.#table} WHERE ${where}`).run(parameters);
  }
}
