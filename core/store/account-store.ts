import { PRACTICE_ADDRESS } from '../contract/connections.ts';
import type { AccountLists, ByField, Field } from '../contract/fields.ts';
import { Queries, Table } from './table.ts';

/** Who signs in where. An API token names no user, so its connection stands in for one. */
export interface LoginKey {
  /** The base URL, or 'practice'. */
  address: string;
  user: string;
  isToken: boolean;
  /** The connection's name. */
  name: string;
}

export interface Account {
  id: number;
  address: string;
  /** The name of the connection that last read the account. */
  name: string;
  /** When its list of carers was last read. */
  listedAt: string | null;
  /** Changes with anything that a plan depends on. */
  revision: number;
}

/** `learnt` is what the account's API has been found to do, and `shapes` the names and types in its replies. */
type Observed = {
  learnt: object;
  lists: AccountLists;
  shapes: Record<string, string>;
  /** Each is a file's fingerprint and, after a space, the ID of any job that it was sent under. */
  sentFiles: string[];
  deciders: ByField<string>;
};

const MAX_SENT_FILES = 400;

/** Each agency's OneTouch, and the logins that lead to it. Both outlast their connections. */
export class AccountStore extends Queries {
  readonly #accounts = new Table<Account, Observed>(this.database, 'accounts', {
    json: ['learnt', 'sentFiles'],
    unread: ['learnt', 'lists', 'shapes', 'sentFiles', 'deciders'],
  });

  get(id: number): Account | undefined {
    return this.#accounts.all({ id })[0];
  }

  /** Oldest first. */
  at(address: string): Account[] {
    return this.#accounts.all({ address });
  }

  withCarers(): Account[] {
    return this.#accounts.select('EXISTS (SELECT 1 FROM carers WHERE account_id = id) ORDER BY id');
  }

  /** The account that a login leads to, if the login has been met. */
  behind(login: LoginKey): Account | undefined {
    const where = 'id = (SELECT account_id FROM logins WHERE logins.address = @address AND user = @user)';
    return this.#accounts.select(where, login)[0];
  }

  /** A login that has not been met is an account of its own, until its list shows otherwise. */
  of(login: LoginKey): number {
    const known = () => this.behind(login)?.id;
    return known() ?? this.database.transaction(() => known() ?? this.addFor(login)).immediate();
  }

  addFor(login: LoginKey): number {
    const id = this.#accounts.insert({ address: login.address, name: login.name });
    this.point(login, id);
    return id;
  }

  learnt(id: number): object {
    return this.#accounts.cell('learnt', id);
  }

  saveLearnt(id: number, learnt: object): void {
    this.#accounts.update({ id }, { learnt });
  }

  /** A fingerprint of each file that has been sent, in the order in which they were first sent. */
  sentFiles(id: number): string[] {
    return this.#accounts.cell('sentFiles', id);
  }

  noteSentFile(id: number, fingerprint: string): void {
    this.#accounts.update(
      { id },
      { sentFiles: [...new Set([...this.sentFiles(id), fingerprint])].slice(-MAX_SENT_FILES) },
    );
  }

  /** The job that always decides each field, where a person has said so. */
  deciders(id: number): ByField<string> {
    return this.#accounts.cell('deciders', id);
  }

  setDecider(id: number, fields: Field[], jobId: string | null): void {
    const patch = JSON.stringify(Object.fromEntries(fields.map((field) => [field, jobId])));
    this.sql(
      'UPDATE accounts SET deciders = json_patch(deciders, ?), revision = revision + 1 WHERE id = ?',
    ).run(patch, id);
  }

  lists(id: number): AccountLists {
    return this.#accounts.cell('lists', id);
  }

  /** Lists that are not given stay as they were. */
  saveLists(id: number, lists: AccountLists): void {
    this.sql('UPDATE accounts SET lists = json_patch(lists, ?) WHERE id = ?').run(JSON.stringify(lists), id);
  }

  saveShape(id: number, kind: string, shape: string): void {
    this.sql(
      `UPDATE accounts SET shapes = json_patch(shapes, json_object(@kind, @shape))
       WHERE id = @id AND shapes ->> ('$."' || @kind || '"') IS NOT @shape`,
    ).run({ id, kind, shape });
  }

  /** For each live account that has answered: what was learnt, and the names and types in each kind of reply. */
  observations(): { learnt: string; shapes: Record<string, string> }[] {
    return this.sql<[string], { learnt: string; shapes: string }>(
      `SELECT learnt, shapes FROM accounts WHERE address <> ? AND shapes <> '{}' ORDER BY id`,
    )
      .all(PRACTICE_ADDRESS)
      .map(({ learnt, shapes }) => ({ learnt, shapes: JSON.parse(shapes) }));
  }

  point({ address, user }: LoginKey, id: number): void {
    this.sql('INSERT OR REPLACE INTO logins VALUES (?, ?, ?)').run(address, user, id);
  }

  noteListed(id: number, name: string, listedAt: string): void {
    this.#accounts.update({ id }, { name, listedAt });
  }

  /** Gives all that one account has to another, which keeps its own choices. Carers in both must be joined first. */
  merge(from: number, into: number): void {
    const tables = ['logins', 'carers', 'runs', 'links', 'decisions', 'answers', 'value_matches', 'erasures'];
    for (const table of tables)
      this.sql(`UPDATE OR IGNORE ${table} SET account_id = ? WHERE account_id = ?`).run(into, from);
    this.sql(
      `UPDATE accounts SET learnt = json_patch(other.learnt, accounts.learnt), shapes = json_patch(other.shapes, accounts.shapes),
         deciders = json_patch(other.deciders, accounts.deciders)
       FROM accounts AS other WHERE other.id = ? AND accounts.id = ?`,
    ).run(from, into);
    for (const fingerprint of this.sentFiles(from)) this.noteSentFile(into, fingerprint);
    this.#accounts.delete({ id: from });
  }
}
