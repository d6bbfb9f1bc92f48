import { valueKey } from '../carers/checks/list-values.ts';
import { layoutOf, type Recipe } from '../carers/mapping/recipe.ts';
import type { Connections } from '../connections/connections.ts';
import type { Connection } from '../contract/connections.ts';
import {
  type AccountLists,
  FIELDS,
  type Field,
  LISTED_FIELDS,
  type ListedField,
} from '../contract/fields.ts';
import type { Import, ImportChoices, ImportSummary, Work } from '../contract/imports.ts';
import type { Decision } from '../contract/plan.ts';
import { refuse } from '../contract/result.ts';
import type { RowChoice } from '../contract/review.ts';
import { readLists, refuseHalted } from '../onetouch/account-lists.ts';
import type { OneTouch } from '../onetouch/onetouch.ts';
import { readRoster } from '../onetouch/roster-reading.ts';
import type { Store } from '../store/store.ts';
import type { Clock } from '../system/clock.ts';
import type { DraftThread } from './draft-thread.ts';

export interface ImportServices {
  store: Store;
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
  wasListRead: boolean;
  lists: AccountLists;
  notes: string[];
}

function loginOf({ id, baseUrl, username, routes }: Connection): string {
  return JSON.stringify([id, baseUrl, username, routes]);
}

/** A plan that updates carers needs the statuses too, to tell who is archived. */
function listsNeeded({ mapping, operation }: ImportChoices, plan: boolean): ListedField[] {
  const needsStatuses = plan && operation !== 'create';
  return LISTED_FIELDS.filter(
    (field) => mapping.some((mapped) => mapped.field === field) || (field === 'status' && needsStatuses),
  );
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

  /** Whether the plan on show was made against the account's carer list. */
  get wasListRead(): boolean {
    return this.#reading?.wasListRead ?? false;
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
    await this.thread.call('choose', choices, this.#services.store.layouts.all());
    // Going on from the Columns step is what completes a mapping.
    if (choices.step === 'values' || choices.step === 'review') await this.rememberLayout();
    return this.view();
  }

  /** Null while the mapping is incomplete, and for rejected rows, whose columns are Muster's own. */
  async recipe(): Promise<Recipe | null> {
    return this.summary.fixes ? null : this.thread.call('recipe');
  }

  async rememberLayout(): Promise<void> {
    const { store, clock } = this.#services;
    const recipe = await this.recipe();
    if (recipe) store.layouts.save(layoutOf(recipe, this.summary.fileName, clock.now().toISOString()));
  }

  /** Brings the draft up to date with its connection, which may have been changed or removed meanwhile. */
  async aim(): Promise<Connection | undefined> {
    const { store, connections } = this.#services;
    const { connectionId } = await this.thread.call('choices');
    const connection = connections.list().find(({ id }) => id === connectionId);
    if (!connection || this.#reading?.login !== loginOf(connection)) this.#reading = null;
    const lists = this.#reading?.lists ?? {};
    const matches = connection ? store.matches.current(connection.id, lists) : {};
    await this.thread.call('aimAt', {
      login: connection ? loginOf(connection) : '',
      key: connection?.key ?? 'unsure',
      lists,
      matches,
    });
    return connection;
  }

  async connection(): Promise<Connection> {
    return (await this.aim()) ?? refuse('invalid', 'Choose the OneTouch account first.');
  }

  /** Reads the lists that the import needs and, to `plan`, the carers too. */
  async readAccount(
    requestsPerSecond: number,
    plan: boolean,
    signal = this.#services.closing,
  ): Promise<void> {
    const { connections, store } = this.#services;
    const connection = await this.connection();
    const choices = await this.thread.call('choices');
    const tried = listsNeeded(choices, plan);

    const read = async (account: OneTouch) => {
      const { lists, notes } = await readLists(account, tried, signal);
      const toFind = plan && choices.operation === 'upsert' ? await this.thread.call('externalIds') : [];
      const carers = plan ? await readRoster(account, signal, toFind) : null;
      if (carers?.kind === 'halted') refuseHalted(carers);
      return { lists, notes: [...notes, ...(carers?.note ? [carers.note] : [])], carers };
    };
    const { carers, ...reading } = await connections.use(connection.id, read, requestsPerSecond);
    this.#reading = { ...reading, login: loginOf(connection), tried, wasListRead: Boolean(carers?.roster) };
    await this.aim();
    const { id, fixes } = this.summary;
    const sinceSequence = fixes ? store.runs.find(fixes)?.setup.sinceSequence : undefined;
    await this.thread.call(
      'know',
      carers && {
        carers: carers.known?.carers ?? null,
        memory: store.memory.of(connection.baseUrl, sinceSequence),
        run: sinceSequence === undefined ? null : { id, sinceSequence },
      },
    );
  }

  /** Reads the account unless all that sending needs has been read already. */
  async ensureAccount(requestsPerSecond: number): Promise<void> {
    await this.aim();
    const choices = await this.thread.call('choices');
    const tried = this.#reading?.tried;
    // Who is to be archived can be worked out only from the carers.
    const plan = Boolean(choices.archive?.externalIds.length);
    if (!tried || listsNeeded(choices, plan).some((field) => !tried.includes(field)))
      await this.readAccount(requestsPerSecond, plan);
  }

  async decide(rows: RowChoice, decision: Decision | null): Promise<void> {
    const { memory } = this.#services.store;
    const { baseUrl } = await this.connection();
    memory.decide(baseUrl, await this.thread.call('holdsOf', rows), decision);
    await this.thread.call('knowDecisions', memory.decisions(baseUrl));
  }

  async match(matches: { field: Field; text: string; to: number | 'empty' | null }[]): Promise<void> {
    const { store } = this.#services;
    const { id } = await this.connection();
    store.together(() => {
      for (const { field, text, to } of matches) {
        const entry = to === 'empty' ? to : this.#reading?.lists[field]?.find((one) => one.id === to);
        if (entry) store.matches.save(id, field, valueKey(text), entry);
        else if (to === null) store.matches.forget(id, field, valueKey(text));
        else refuse('notFound', `That is not in the account’s ${FIELDS[field].label} list.`);
      }
    });
    await this.aim();
  }
}
