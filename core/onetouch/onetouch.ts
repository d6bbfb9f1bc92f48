import { externalIdOf, type ShownCarer } from '../carers/shown-carer.ts';
import type { ConnectionSettings } from '../contract/connections.ts';
import type { CarerValues, ListEntry, ListedField } from '../contract/fields.ts';
import type { Priority } from '../http/pacer.ts';
import type { NoAnswer } from '../http/transport.ts';
import type { LoginKey } from '../store/account-store.ts';
import { readCarer } from './read-shape.ts';
import { type Busy, fullMessage, type ListPage, readEntries, readPage } from './replies.ts';
import { type CarerIds, takesOneTouchId, urlOf } from './routes.ts';
import { type Attempt, type Halted, type Login, type Request, type Session, unreachable } from './session.ts';

const MAX_PAGES = 10_000;
const PAGES_AT_ONCE = 8;

interface Unreadable {
  kind: 'unreadable';
  message: string;
  /** Null when the reply was accepted but made no sense. */
  status: number | null;
}

export type Read<T> = { kind: 'read'; value: T } | Unreadable | Halted;

export type Lookup =
  | { kind: 'found'; carer: ShownCarer }
  | { kind: 'missing' }
  /** The route gave a carer other than the one asked for, or one who cannot be shown to be that one. */
  | { kind: 'stranger' }
  | Unreadable
  | Halted;

export interface ReadOptions {
  signal: AbortSignal;
  priority?: Priority;
  /** Make one try only, and take no answer as unreadable: the caller is counting the attempts. */
  once?: boolean;
}

function unreadable(message: string, status: number | null = null): Unreadable {
  return { kind: 'unreadable', message, status };
}

/** OneTouch's API, through one login and its routes. */
export class OneTouch {
  readonly #session: Session;
  readonly #login: Login;
  #listedCarer: CarerIds | undefined;
  #hasFoundSomeone = false;

  constructor(session: Session, login: Login) {
    this.#session = session;
    this.#login = login;
  }

  get settings(): ConnectionSettings {
    return this.#login;
  }

  get loginKey(): LoginKey {
    return this.#login.loginKey;
  }

  get waitingReason(): string | null {
    return this.#session.waitingReason;
  }

  signIn(signal: AbortSignal): Promise<Halted | null> {
    return this.#session.signIn(this.#login, signal);
  }

  /** One try at a write. The caller decides whether another is safe. */
  write(
    route: 'create' | 'update',
    carer: CarerIds,
    values: CarerValues,
    options: Pick<Request, 'priority' | 'signal' | 'attempt'>,
  ): Promise<Attempt> {
    return this.#session.attempt(this.#login, {
      url: urlOf(this.#login, route, carer),
      body: values,
      ...options,
    });
  }

  /** Reads any URL, with the usual retries. */
  get(url: URL, signal: AbortSignal): Promise<Attempt> {
    return this.#session.persist({ url, signal, priority: 'fresh' }, (request) =>
      this.#session.attempt(this.#login, request),
    );
  }

  backOff(answer: Busy | NoAnswer, attempt: number, signal: AbortSignal): Promise<void> {
    return this.#session.backOff(answer, attempt, signal);
  }

  readList(field: ListedField, options: ReadOptions): Promise<Read<ListEntry[]>> {
    return this.#read(urlOf(this.#login, field), readEntries, options);
  }

  async lookUp(key: CarerIds, options: ReadOptions): Promise<Lookup> {
    if (!key.id && takesOneTouchId(this.#login, 'carer'))
      return unreadable('OneTouch’s own ID is not known.');
    const read = await this.#read(urlOf(this.#login, 'carer', key), readCarer, options);
    if (read.kind === 'unreadable' && read.status === 404) return { kind: 'missing' };
    if (read.kind !== 'read') return read;
    const carer = read.value;
    const isTheOne = externalIdOf(carer) === key.externalId && (!key.id || key.id === carer.id);
    this.#hasFoundSomeone ||= isTheOne;
    return isTheOne ? { kind: 'found', carer } : { kind: 'stranger' };
  }

  /** Names a carer who is there, for `canLookUp` to try. */
  knowOf(carer: CarerIds): void {
    this.#listedCarer = carer;
  }

  /** A wrong route answers "not found" for everyone, so that means nothing until it has found somebody. */
  async canLookUp(options: ReadOptions): Promise<boolean> {
    if (!this.#hasFoundSomeone && this.#listedCarer) await this.lookUp(this.#listedCarer, options);
    return this.#hasFoundSomeone;
  }

  async readCarerPage(
    page: number,
    options: ReadOptions,
  ): Promise<Read<ListPage & { carers: ShownCarer[] }>> {
    // The page is asked for by number: following `next_page_url` could take the token elsewhere.
    const url = urlOf(this.#login, 'carers');
    url.searchParams.set('page', String(page));
    const read = await this.#read(url, readPage, options);
    if (read.kind !== 'read') return read;
    if ((read.value.current_page ?? page) !== page)
      return unreadable(`It sent another page for page ${page}.`);
    const carers = read.value.data.flatMap((record) => readCarer(record) ?? []);
    if (carers.length < read.value.data.length) return unreadable('Some of its carers have no ID.');
    return { kind: 'read', value: { ...read.value, carers } };
  }

  /** Every carer or none: a part of the list would make the others look new. */
  async readCarers(options: ReadOptions): Promise<Read<ShownCarer[]>> {
    const carers = new Map<string, ShownCarer>();
    for (let next = 1, last = 1; next <= last; ) {
      if (last > MAX_PAGES) return unreadable(`It has more than ${MAX_PAGES} pages.`);
      const pages = Array.from({ length: Math.min(last - next + 1, PAGES_AT_ONCE) }, () => next++);
      const before = carers.size;
      for (const read of await Promise.all(pages.map((page) => this.readCarerPage(page, options)))) {
        if (read.kind !== 'read') return read;
        for (const carer of read.value.carers) carers.set(carer.id, carer);
        last = read.value.last_page ?? (read.value.next_page_url ? next : last);
      }
      if (carers.size === before && next <= last) return unreadable('Its pages repeat.');
    }
    return { kind: 'read', value: [...carers.values()] };
  }

  async #read<T>(url: URL, parse: (body: unknown) => T | undefined, options: ReadOptions): Promise<Read<T>> {
    const first: Request = { url, signal: options.signal, priority: options.priority ?? 'fresh' };
    const send = (request: Request) => this.#session.attempt(this.#login, request);
    const answer = await (options.once ? send(first) : this.#session.persist(first, send));
    switch (answer.kind) {
      case 'halted':
        return answer;
      case 'unanswered':
        return options.once ? unreadable(answer.cause) : unreachable(answer);
      case 'busy':
        return unreadable(answer.message, answer.status);
      case 'rejected':
        return unreadable(fullMessage(answer), answer.status);
      case 'accepted': {
        const value = parse(answer.body);
        return value === undefined
          ? unreadable('The answer was not in the expected form.')
          : { kind: 'read', value };
      }
    }
  }
}
