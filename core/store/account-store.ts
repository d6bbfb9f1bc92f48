import { PRACTICE_ADDRESS } from '../contract/connections.ts';
import type { AccountLists } from '../contract/fields.ts';
import { Queries } from './table.ts';

/** Who signs in where. An API token names no user, so its connection stands in for one. */
export interface LoginKey {
  /** The base URL, or 'practice'. */
  address: string;
  user: string;
  isToken: boolean;
  /** That of the connection. */
  name: string;
}

export interface Account {
  id: number;
  address: string;
  /** That of the connection which last read it. */
  name: string;
  /** When its list of carers was last read. */
  listedAt: string | null;
  /** Changes with anything that a plan depends on. */
  revision: number;
}

const COLUMNS = 'id, accounts.address, name, listed_at AS listedAt, revision';

/** Each agency's OneTouch, and the logins that lead to it. Both outlast their connections. */
export class AccountStore extends Queries {
  get(id: number): Account | undefined {
    return this.sql<[number], Account>(`SELECT ${COLUMNS} FROM accounts WHERE id = ?`).get(id);
  }

  /** Oldest first. */
  at(address: string): Account[] {
    return this.sql<[string], Account>(`SELECT ${COLUMNS} FROM accounts WHERE address = ? ORDER BY id`).all(
      address,
    );
  }

  withCarers(): Account[] {
    const sql = `SELECT ${COLUMNS} FROM accounts WHERE EXISTS (SELECT 1 FROM carers WHERE account_id = id) ORDER BY id`;
    return this.sql<[], Account>(sql).all();
  }

  behind(login: LoginKey): Account | undefined {
    return this.sql<[LoginKey], Account>(
      `SELECT ${COLUMNS} FROM logins JOIN accounts ON id = account_id WHERE logins.address = @address AND user = @user`,
    ).get(login);
  }

  /** A login that has not been met is an account of its own, until its list shows otherwise. */
  of(login: LoginKey): number {
    const known = () => this.behind(login)?.id;
    return known() ?? this.database.transaction(() => known() ?? this.addFor(login)).immediate();
  }

  addFor(login: LoginKey): number {
    const id = this.add(login.address, login.name);
    this.point(login, id);
    return id;
  }

  /** What its API has been found to do. */
  learnt(id: number): object {
    return JSON.parse(this.sql('SELECT learnt FROM accounts WHERE id = ?').pluck().get(id) as string);
  }

  saveLearnt(id: number, learnt: object): void {
    this.sql('UPDATE accounts SET learnt = ? WHERE id = ?').run(JSON.stringify(learnt), id);
  }

  lists(id: number): AccountLists {
    return JSON.parse(this.sql('SELECT lists FROM accounts WHERE id = ?').pluck().get(id) as string);
  }

  /** Those that are not given stay as they were. */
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

  add(address: string, name: string): number {
    return Number(
      this.sql('INSERT INTO accounts (address, name) VALUES (?, ?)').run(address, name).lastInsertRowid,
    );
  }

  point({ address, user }: LoginKey, id: number): void {
    this.sql('INSERT OR REPLACE INTO logins VALUES (?, ?, ?)').run(address, user, id);
  }

  noteListed(id: number, name: string, at: string): void {
    this.sql('UPDATE accounts SET name = ?, listed_at = ? WHERE id = ?').run(name, at, id);
  }

  /** Gives all that one account has to another, which keeps its own choices. Carers in both must be joined first. */
  merge(from: number, into: number): void {
    for (const table of ['logins', 'carers', 'runs', 'links', 'decisions', 'value_matches'])
      this.sql(`UPDATE OR IGNORE ${table} SET account_id = ? WHERE account_id = ?`).run(into, from);
    this.sql(
      `UPDATE accounts SET learnt = json_patch(other.learnt, accounts.learnt), shapes = json_patch(other.shapes, accounts.shapes)
       FROM accounts AS other WHERE other.id = ? AND accounts.id = ?`,
    ).run(from, into);
    this.sql('DELETE FROM accounts WHERE id = ?').run(from);
  }
}
