import { valueKey } from '../carers/checks/list-values.ts';
import type { Connections } from '../connections/connections.ts';
import type { Connection } from '../contract/connections.ts';
import { type AccountLists, FIELDS, type Field, LISTED_FIELDS } from '../contract/fields.ts';
import type { Import, ImportChoices, ImportSummary, Work } from '../contract/imports.ts';
import { refuse } from '../contract/result.ts';
import type { History } from '../history/history.ts';
import { readLists } from '../onetouch/account-lists.ts';
import type { Clock } from '../system/clock.ts';
import type { DraftThread } from './draft-thread.ts';

export interface ImportServices {
  history: History;
  connections: Connections;
  clock: Clock;
  announce(work: Work): void;
  /** Aborts when the engine closes. */
  closing: AbortSignal;
}

/** What was read of an account, and through which login. */
interface AccountReading {
  login: string;
  /** The lists that were asked for, whether or not they could be read. */
  tried: Field[];
  lists: AccountLists;
  notes: string[];
}

function loginOf({ id, baseUrl, username, routes }: Connection): string {
  return JSON.stringify([id, baseUrl, username, routes]);
}

/** An import that is in use: its draft's thread, joined to the account that it is for. */
export class OpenImport {
  readonly summary: ImportSummary;
  readonly thread: DraftThread;
  readonly #services: ImportServices;
  #reading: AccountReading | null = null;

  constructor(summary: ImportSummary, thread: DraftThread, services: ImportServices) {
    this.summary = summary;
    this.thread = thread;
    this.#services = services;
  }

  async view(): Promise<Import> {
    const connection = await this.aim();
    const account = this.#reading && { lists: this.#reading.lists, notes: this.#reading.notes };
    return {
      ...(await this.thread.call('view')),
      ...this.summary,
      connectionId: connection?.id ?? null,
      account,
    };
  }

  async choose(choices: Partial<ImportChoices>): Promise<Import> {
    await this.thread.call('choose', choices, this.#services.history.layouts.all());
    // Going on from the Columns step is what completes a mapping.
    if (choices.step === 'values' || choices.step === 'review') await this.rememberLayout();
    return this.view();
  }

  async rememberLayout(): Promise<void> {
    const { history, clock } = this.#services;
    const layout = this.summary.fixes ? null : await this.thread.call('layout');
    if (layout)
      history.layouts.save({ ...layout, fileName: this.summary.fileName, usedAt: clock.now().toISOString() });
  }

  /** Brings the draft up to date with its connection, which may have been changed or removed meanwhile. */
  async aim(): Promise<Connection | undefined> {
    const { history, connections } = this.#services;
    const { connectionId } = await this.thread.call('choices');
    const connection = connections.list().find(({ id }) => id === connectionId);
    if (!connection || this.#reading?.login !== loginOf(connection)) this.#reading = null;
    const lists = this.#reading?.lists ?? {};
    const matches = connection ? history.matches.current(connection.id, lists) : {};
    await this.thread.call('aimAt', { key: connection?.key ?? 'unsure', lists, matches });
    return connection;
  }

  async connection(): Promise<Connection> {
    return (await this.aim()) ?? refuse('invalid', 'Choose the OneTouch account first.');
  }

  /** Reads the lists of the mapped fields. `unlessRead` skips that when they have all been read before. */
  async readAccount(requestsPerSecond: number, { unlessRead = false } = {}): Promise<void> {
    const { connections, closing } = this.#services;
    const connection = await this.connection();
    const { mapping } = await this.thread.call('choices');
    const fields = LISTED_FIELDS.filter((field) => mapping.some((mapped) => mapped.field === field));
    const tried = this.#reading?.tried;
    if (unlessRead && tried && fields.every((field) => tried.includes(field))) return;

    const read = await connections.use(
      connection.id,
      (account) => readLists(account, fields, closing),
      requestsPerSecond,
    );
    this.#reading = { ...read, login: loginOf(connection), tried: fields };
    await this.aim();
  }

  async match(matches: { field: Field; text: string; to: number | 'empty' | null }[]): Promise<void> {
    const { history } = this.#services;
    const { id } = await this.connection();
    history.together(() => {
      for (const { field, text, to } of matches) {
        const entry = to === 'empty' ? to : this.#reading?.lists[field]?.find((one) => one.id === to);
        if (entry) history.matches.save(id, field, valueKey(text), entry);
        else if (to === null) history.matches.forget(id, field, valueKey(text));
        else refuse('notFound', `That is not in the account’s ${FIELDS[field].label} list.`);
      }
    });
    await this.aim();
  }
}
