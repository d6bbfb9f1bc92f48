import { crc32 } from 'node:zlib';
import type { Statement } from 'better-sqlite3';
import { stringify } from 'lossless-json';
import type { Endpoint } from '../../contract/connector.ts';
import type { EndpointMode, EndpointProgress } from '../../contract/sources.ts';
import { counted } from '../../contract/words.ts';
import { follower, isObject, isPlain, type JsonObject } from '../connector/selectors.ts';
import { parseJson } from '../fetching/json.ts';
import { type Catalogue, quoted } from './catalogue.ts';
import { Flattener, stored, withOwnColumns } from './flattener.ts';
import { pruner } from './pruner.ts';

/** The outputs of a parent's record, which one pass of a dependent endpoint is made for. */
export interface Scope {
  text: string;
  values: JsonObject;
}

/** One endpoint's part in a run. It is used inside the run's transaction, one endpoint at a time. */
export class EndpointTable {
  /** Rows from this ID on were written by this run. */
  readonly firstRowId: number;
  readonly #catalogue: Catalogue;
  readonly #endpoint: Endpoint;
  readonly #mode: EndpointMode;
  readonly #table: string;
  readonly #flattener: Flattener;
  readonly #prune: ReturnType<typeof pruner>;
  readonly #keys: ReturnType<typeof follower>[];
  readonly #outputs: [name: string, follow: ReturnType<typeof follower>][];
  readonly #statements = new Map<string, Statement>();
  #keyless = 0;
  #withoutOutput = 0;
  #repeats = 0;

  constructor(catalogue: Catalogue, endpoint: Endpoint, mode: EndpointMode) {
    const { name, keys, transformers, dependsOn, pivotPaths } = endpoint;
    this.#catalogue = catalogue;
    this.#endpoint = endpoint;
    this.#mode = mode;
    this.#table = quoted(name);
    this.#prune = pruner(endpoint);
    this.#keys = keys.map(follower);
    this.#outputs = transformers.flatMap((one) =>
      one.type === 'output' ? [[one.name, follower(one.selector)]] : [],
    );

    // What the rows that leave were, so that they can be compared with those that arrive.
    catalogue.database.exec('DROP TABLE IF EXISTS temp._gone; CREATE TEMP TABLE _gone (identity, hash)');
    if (mode === 'full' && catalogue.columns(name).length > 0) {
      catalogue.database.exec(`INSERT INTO _gone SELECT coalesce(_key, _hash), _hash FROM ${this.#table}`);
      catalogue.dropEndpoint(name);
    }
    catalogue.ensureRootTable(name, dependsOn !== undefined, keys.length > 0);
    this.#flattener = new Flattener(catalogue, name, pivotPaths);
    this.firstRowId = this.#flattener.nextRowId;
  }

  /** The scopes that this run's rows offer to dependent endpoints, without holding them all in memory. */
  scopes(): { count: number; each: Generator<Scope, undefined> } {
    const { database } = this.#catalogue;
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

  beginScope(scope: Scope): void {
    if (this.#mode === 'byParent') this.#remove('_scope = ?', scope.text);
  }

  /** Returns how many of the records had not been written already since row `passStart`. */
  write(records: unknown[], scope: Scope | null, passStart: number): number {
    let fresh = 0;
    for (const raw of records) {
      const whole = isObject(raw) ? raw : { value: raw };
      const record = scope ? withOwnColumns(this.#prune(whole), scope.values) : this.#prune(whole);
      const key = this.#keyOf(whole, scope);
      // The hash only counts changes. Rows are replaced whatever it says, so a collision loses nothing.
      const bookkeeping = [
        key,
        BigInt(crc32(JSON.stringify(record))),
        scope?.text ?? null,
        this.#offersOf(whole, scope),
      ];
      if (!this.#flattener.write(record, bookkeeping)) {
        const heldBy = this.#prepared(`SELECT _row_id FROM ${this.#table} WHERE _key = ?`)
          .pluck()
          .get(key) as number;
        this.#remove('_row_id = ?', heldBy);
        this.#flattener.write(record, bookkeeping);
        if (heldBy >= passStart) {
          this.#repeats++;
          continue;
        }
      }
      fresh++;
    }
    return fresh;
  }

  get nextRowId(): number {
    return this.#flattener.nextRowId;
  }

  finish(): { changes: EndpointProgress['changes']; notes: string[] } {
    const { name, dependsOn, keys } = this.#endpoint;
    const arrived = `SELECT coalesce(_key, _hash) AS identity, _hash AS hash FROM ${this.#table} WHERE _row_id >= ${this.firstRowId}`;
    if (dependsOn && this.#mode !== 'full') {
      this.#remove(`_scope NOT IN (SELECT _offers FROM ${quoted(dependsOn)} WHERE _offers IS NOT NULL)`);
    }
    if (this.#keyless > 0 && this.#mode === 'merge') {
      // These cannot be merged, but one that has merely been fetched again must not be kept twice.
      this.#remove(
        `_key IS NULL AND _row_id < ${this.firstRowId} AND _hash IN (SELECT hash FROM (${arrived}))`,
      );
    }

    this.#catalogue.database.exec('CREATE INDEX temp._gone_by_identity ON _gone (identity, hash)');
    const count = (sql: string) =>
      this.#catalogue.database.prepare(`SELECT count(*) FROM ${sql}`).pluck().get() as number;
    const were = (test = 'true') =>
      count(
        `(${arrived}) AS new WHERE EXISTS (SELECT 1 FROM _gone WHERE identity = new.identity AND ${test})`,
      );
    const gone = count('_gone');
    const kept = gone === 0 ? 0 : were();
    const changes = {
      added: count(`(${arrived})`) - kept,
      changed: kept === 0 ? 0 : kept - were('hash = new.hash'),
      removed: Math.max(0, gone - kept),
    };

    const tell = (records: number, what: string) =>
      records > 0 ? `“${name}”: ${counted(records, 'record')} ${what}` : [];
    const notes = [
      tell(this.#keyless, `had no key (${keys.join(', ')}), and so could not be merged with any other.`),
      tell(
        this.#repeats,
        'came with a key that had come already, and replaced the earlier. Check that the key is unique.',
      ),
      tell(this.#withoutOutput, 'lacked an output, so nothing that depends on it was fetched for them.'),
    ].flat();
    return { changes, notes };
  }

  /** A dependent's key need only be unique under its parent. */
  #keyOf(record: JsonObject, scope: Scope | null): unknown {
    if (this.#keys.length === 0) return null;
    const parts = this.#keys.map((follow) => follow(record));
    if (!parts.every((part) => isPlain(part) && part !== '')) {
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
    const offers = this.#outputs.map(([name, follow]) => [name, follow(record)] as const);
    if (offers.every(([, value]) => isPlain(value) && value !== ''))
      return stringify({ ...scope?.values, ...Object.fromEntries(offers) }) ?? null;
    this.#withoutOutput++;
    return null;
  }

  /** A row's children go with it, by trigger. */
  #remove(where: string, ...parameters: unknown[]): void {
    const from = `FROM ${this.#table} WHERE ${where}`;
    this.#prepared(
      `INSERT INTO _gone SELECT coalesce(_key, _hash), _hash ${from} AND _row_id < ${this.firstRowId}`,
    ).run(parameters);
    this.#prepared(`DELETE ${from}`).run(parameters);
  }

  #prepared(sql: string): Statement {
    const statement = this.#statements.get(sql) ?? this.#catalogue.database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }
}
