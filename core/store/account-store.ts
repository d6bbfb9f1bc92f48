import { type Sqlite, statementsOf } from '../system/sqlite.ts';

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
export class AccountStore {
  readonly #sql: Sqlite['prepare'];

  constructor(database: Sqlite) {
    this.#sql = statementsOf(database);
  }

  get(id: number): Account | undefined {
    return this.#sql<[number], Account>(`SELECT ${COLUMNS} FROM accounts WHERE id = ?`).get(id);
  }

  /** Oldest first. */
  at(address: string): Account[] {
    return this.#sql<[string], Account>(`SELECT ${COLUMNS} FROM accounts WHERE address = ? ORDER BY id`).all(
      address,
    );
  }

  behind(login: LoginKey): Account | undefined {
    return this.#sql<[LoginKey], Account>(
      `SELECT ${COLUMNS} FROM logins JOIN accounts ON id = account_id WHERE logins.address = @address AND user = @user`,
    ).get(login);
  }

  add(address: string, name: string): number {
    return Number(
      this.#sql('INSERT INTO accounts (address, name) VALUES (?, ?)').run(address, name).lastInsertRowid,
    );
  }

  point({ address, user }: LoginKey, id: number): void {
    this.#sql('INSERT OR REPLACE INTO logins VALUES (?, ?, ?)').run(address, user, id);
  }

  noteListed(id: number, name: string, at: string): void {
    this.#sql('UPDATE accounts SET name = ?, listed_at = ? WHERE id = ?').run(name, at, id);
  }

  /** Gives all that one account has to another, which keeps its own choices. Carers in both must be joined first. */
  merge(from: number, into: number): void {
    for (const table of ['logins', 'carers', 'runs', 'decisions', 'value_matches'])
      this.#sql(`UPDATE OR IGNORE ${table} SET account_id = ? WHERE account_id = ?`).run(into, from);
    this.#sql('DELETE FROM accounts WHERE id = ?').run(from);
  }
}
