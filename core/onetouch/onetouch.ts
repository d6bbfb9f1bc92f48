import type { ConnectionSettings, RouteName } from '../contract/connections.ts';
import type { CarerValues, Field, ListEntry, ListedField } from '../contract/fields.ts';
import type { Stop } from '../contract/runs.ts';
import { isStoredFormOf } from '../register/people/meaning.ts';
import { externalIdOf, type ShownCarer } from '../register/people/shown-carer.ts';
import type { LoginKey } from '../store/account-store.ts';
import type { NoAnswer } from '../system/http/transport.ts';
import type { Learnt } from './knowledge.ts';
import { readPages } from './pages.ts';
import { readCarer } from './read-shape.ts';
import { type Read, type ReadOptions, type Unreadable, unreadable } from './reads.ts';
import {
  type Busy,
  fullMessage,
  NOT_DATA,
  type Rejected,
  readEntry,
  readPage,
  unwrapped,
} from './replies.ts';
import {
  type CarerIds,
  type Form,
  idsToTry,
  lookupForms,
  routeAdvice,
  updateForms,
  urlOf,
} from './routes.ts';
import {
  type Attempt,
  EXPIRED_TOKEN,
  type Halted,
  halt,
  type Login,
  type Request,
  type Session,
  unreachable,
} from './session.ts';

/** A list that moves between pages is read again with pages that end elsewhere. */
const PAGE_SIZES = [500, 470, 440];
/** Any other refusal would meet every row alike. */
const ABOUT_THE_ROW = [400, 409, 413, 422];

export type Lookup =
  | { kind: 'found'; carer: ShownCarer }
  | { kind: 'missing' }
  /** The route gave a carer other than the one asked for, or one who cannot be shown to be that one. */
  | { kind: 'stranger' }
  /** The route works, but the staff ID and OneTouch's own ID no longer belong to one carer. */
  | { kind: 'renumbered' }
  | Unreadable
  | Halted;

export interface ListedCarers {
  carers: ShownCarer[];
  /** False when its own pages showed that it has more carers than it gave. */
  isWhole: boolean;
}

export type WriteOptions = Pick<Request, 'priority' | 'signal' | 'attempt'>;

function findsNobody(attempt: Attempt): attempt is Attempt & Rejected & { status: 404 | 405 } {
  return attempt.kind === 'rejected' && (attempt.status === 404 || attempt.status === 405);
}

/** OneTouch's API, through one login. It finds out how this account's API behaves, and remembers. */
export class OneTouch {
  readonly #session: Session;
  readonly #login: Login;
  #listedCarer: CarerIds | undefined;
  #hasFoundSomeone = false;
  /** The form of the last update to be accepted. */
  #acceptedForm: Form | undefined;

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

  get learnt(): Learnt {
    return this.#login.knowledge.learnt;
  }

  get waitingReason(): string | null {
    return this.#session.waitingReason;
  }

  /** The forms that an update may take, the likeliest first. Once one has been proved, it is the only one. */
  get updateForms(): [Form, ...Form[]] {
    const { updateForm, lookupBy } = this.learnt;
    const forms = updateForms(this.#login, lookupBy);
    const known = forms.find(({ name }) => name === updateForm) ?? this.#acceptedForm;
    return known ? [known] : forms;
  }

  get isUpdateProved(): boolean {
    return this.updateForms[0].name === this.learnt.updateForm;
  }

  /** Until an update has been proved, only a carer who can be looked up by OneTouch's own ID is worth trying. */
  get mayUpdateById(): boolean {
    return this.isUpdateProved ? this.updateForms[0].by !== 'staffId' : this.learnt.lookupBy !== 'staffId';
  }

  learn(facts: Learnt): void {
    this.#login.knowledge.learn(facts);
  }

  /** Adds to the fields that this API has been found to reset or ignore. */
  learnOf(habit: 'resets' | 'ignores', fields: Field[]): void {
    const known = this.learnt[habit] ?? [];
    if (fields.some((field) => !known.includes(field)))
      this.learn({ [habit]: [...new Set([...known, ...fields])] });
  }

  /** Says whether the last update was seen to change the right carer, or to fail to. */
  judgeUpdates(work: boolean): void {
    this.learn({ updateForm: work ? this.updateForms[0].name : undefined });
    if (!work) this.#acceptedForm = undefined;
  }

  signIn(signal: AbortSignal): Promise<Halted | null> {
    return this.#session.signIn(this.#login, signal);
  }

  /** One try. The caller decides whether another is safe. */
  async create(values: CarerValues, options: WriteOptions): Promise<Attempt> {
    const url = urlOf(this.#login, 'create');
    const attempt = await this.#send({ route: 'create', url, body: values, ...options });
    if (!findsNobody(attempt) || Object.keys(attempt.details).length > 0) return this.#unlessRefused(attempt);
    return halt(
      'wrongRoute',
      `OneTouch did not recognise the request to add a carer. ${routeAdvice('create')}`,
    );
  }

  /** One try. A form that finds nobody has changed nothing, so each other form that `isSafe` is then tried. */
  async update(
    carer: CarerIds,
    values: CarerValues,
    options: WriteOptions,
    isSafe: (form: Form) => boolean,
  ): Promise<Attempt> {
    const [likeliest, ...others] = this.updateForms;
    for (let form = likeliest; ; ) {
      const body = form.by === 'body' ? { ...values, id: carer.id } : values;
      const url = urlOf(this.#login, form, carer);
      const attempt = await this.#send({ route: 'update', method: form.method, url, body, ...options });
      if (attempt.kind === 'accepted') this.#acceptedForm = form;
      if (!findsNobody(attempt)) return this.#unlessRefused(attempt);
      const next = others.slice(others.indexOf(form) + 1).find(isSafe);
      if (!next) return attempt;
      form = next;
    }
  }

  /** Why a run must stop when its login is not allowed to do what it needs. */
  stopForRefusal(said: string): Stop {
    if (this.#login.signIn === 'token') return EXPIRED_TOKEN;
    const advice = 'Check the login’s address, and that its OneTouch user may add and change carers.';
    const message = `OneTouch refused Muster’s request, and the fault is not in your rows. ${advice} OneTouch said: ${said}`;
    return { code: 'refused', message };
  }

  /** Reads any URL, with the usual retries. */
  get(url: URL, signal: AbortSignal): Promise<Attempt> {
    return this.#session.persist({ url, signal, priority: 'fresh' }, (request) => this.#send(request));
  }

  backOff(answer: Busy | NoAnswer, attempt: number, signal: AbortSignal): Promise<void> {
    return this.#session.backOff(answer, attempt, signal);
  }

  async readList(field: ListedField, options: ReadOptions): Promise<Read<ListEntry[]>> {
    const first = await this.#read(field, urlOf(this.#login, field), readPage, options);
    if (first.kind !== 'read') return first;
    const read = (page: number) => this.#readPage(field, page, undefined, options);
    const pass = await readPages({ first: first.value, read, itemOf: readEntry, probes: false });
    return pass.kind === 'read' ? { kind: 'read', value: pass.value.items } : pass;
  }

  async lookUp(key: CarerIds, options: ReadOptions): Promise<Lookup> {
    const usable = () => lookupForms(this.#login, this.learnt.lookupBy, key);
    let first: Lookup | undefined;
    for (const form of usable()) {
      const lookup = await this.#lookUpBy(form, key, options);
      const areIdsAlike =
        lookup.kind === 'found' && isStoredFormOf('external_id', lookup.carer.id, key.externalId);
      if (lookup.kind === 'found' && !areIdsAlike && !this.#login.routes.carer)
        this.learn({ lookupBy: form.by === 'id' ? 'id' : 'staffId' });
      const isFinal =
        lookup.kind === 'unreadable' ? lookup.cause === 'down' : ['found', 'halted'].includes(lookup.kind);
      if (isFinal) return lookup;
      first ??= lookup;
    }
    // Finding nobody by staff ID means nothing if the route takes the other ID, which a listed carer will show.
    if (first && !key.id && !this.learnt.lookupBy) await this.canLookUp(options);
    return first && usable().length > 0 ? first : unreadable('refused', 'The OneTouch ID is not known.');
  }

  /** Gives the carers who are known to be there, for `canLookUp` to try one. */
  knowOf(carers: CarerIds[]): void {
    this.#listedCarer = carers.at(-1) ?? this.#listedCarer;
  }

  /** A wrong route answers "not found" for everyone, so that means nothing until it has found somebody. */
  async canLookUp(options: ReadOptions): Promise<boolean> {
    if (!this.#hasFoundSomeone && this.#listedCarer) await this.lookUp(this.#listedCarer, options);
    return this.#hasFoundSomeone;
  }

  async readCarers(options: ReadOptions): Promise<Read<ListedCarers>> {
    const carers = new Map<string, ShownCarer>();
    let isWhole = false;
    for (const size of PAGE_SIZES) {
      const before = carers.size;
      const pass = await this.#passThroughCarers(size, options);
      if (pass.kind !== 'read') return pass;
      for (const carer of pass.value.items) carers.set(carer.id, carer);
      isWhole = carers.size >= pass.value.expected;
      if (isWhole || carers.size === before) break;
    }
    this.knowOf(idsToTry([...carers.values()]));
    return { kind: 'read', value: { carers: [...carers.values()], isWhole } };
  }

  async #passThroughCarers(wanted: number, options: ReadOptions) {
    let size = this.learnt.refusesLargePages ? undefined : wanted;
    let first = await this.#readPage('carers', 1, size, options);
    if (size && first.kind === 'unreadable' && [200, 400, 413, 422, 500].includes(first.status ?? 0)) {
      const wasRefused = first.cause === 'refused';
      size = undefined;
      first = await this.#readPage('carers', 1, size, options);
      if (wasRefused && first.kind === 'read') this.learn({ refusesLargePages: true });
    }
    if (first.kind !== 'read') return (await this.#hasTokenExpired(first, options)) ?? first;
    const read = (page: number) => this.#readPage('carers', page, size, options);
    const pass = await readPages({ first: first.value, read, itemOf: readCarer, probes: true });
    // A login that was given the first page has not been refused the list.
    return pass.kind === 'unreadable' && pass.cause === 'refused'
      ? { ...pass, cause: 'down' as const }
      : pass;
  }

  /** An API token cannot be renewed to find out, but one that has expired is refused everything. */
  async #hasTokenExpired(refusal: Unreadable | Halted, options: ReadOptions): Promise<Halted | null> {
    const isForbidden = (read: Read<unknown>) => read.kind === 'unreadable' && read.status === 403;
    if (this.#login.signIn !== 'token' || !isForbidden(refusal)) return null;
    return isForbidden(await this.readList('status', options))
      ? { kind: 'halted', stop: EXPIRED_TOKEN }
      : null;
  }

  #readPage(route: RouteName, page: number, size: number | undefined, options: ReadOptions) {
    const url = urlOf(this.#login, route);
    url.searchParams.set('page', String(page));
    if (size && !url.searchParams.has('per_page')) url.searchParams.set('per_page', String(size));
    return this.#read(route, url, readPage, options);
  }

  async #lookUpBy(form: Form, key: CarerIds, options: ReadOptions): Promise<Lookup> {
    const parse = (body: unknown) =>
      (body as { data?: unknown }).data === null ? null : unwrapped(body, readCarer);
    const read = await this.#read('carer', urlOf(this.#login, form, key), parse, options);
    if (read.kind === 'unreadable' && read.status === 404) return { kind: 'missing' };
    if (read.kind !== 'read') return read;
    const carer = read.value;
    if (!carer) return { kind: 'missing' };
    const hasStaffId = isStoredFormOf('external_id', externalIdOf(carer) ?? '', key.externalId.trim());
    if (!hasStaffId)
      return { kind: key.id === carer.id && externalIdOf(carer) !== undefined ? 'renumbered' : 'stranger' };
    if (key.id && key.id !== carer.id) return { kind: 'renumbered' };
    this.#hasFoundSomeone = true;
    return { kind: 'found', carer };
  }

  #unlessRefused(attempt: Attempt): Attempt {
    if (attempt.kind !== 'rejected' || Object.keys(attempt.details).length > 0) return attempt;
    const { status, isPage } = attempt;
    // The session has checked that the token is still good, so this redirect is how Laravel rejects a form.
    if (status === 302 || status === 303) {
      const advice = 'Check its values, such as the email and location.';
      return { ...attempt, message: `OneTouch turned this row away without saying why. ${advice}` };
    }
    // The only 5xx that counts as a refusal is a query error.
    const isAboutRow = status < 300 || status >= 500 || (ABOUT_THE_ROW.includes(status) && !isPage);
    return isAboutRow ? attempt : { kind: 'halted', stop: this.stopForRefusal(attempt.message) };
  }

  #send(request: Request): Promise<Attempt> {
    return this.#session.attempt(this.#login, request);
  }

  async #read<T>(
    route: RouteName,
    url: URL,
    parse: (body: unknown) => T | undefined,
    options: ReadOptions,
  ): Promise<Read<T>> {
    const first: Request = { route, url, signal: options.signal, priority: options.priority ?? 'fresh' };
    const answer = await (options.once
      ? this.#send(first)
      : this.#session.persist(first, (request) => this.#send(request)));
    switch (answer.kind) {
      case 'halted':
        return answer;
      case 'unanswered':
        return options.once ? unreadable('down', answer.cause) : unreachable(answer);
      case 'busy':
        return unreadable('down', answer.message, answer.status);
      case 'rejected':
        // OneTouch's own page for a route that it lacks is a 404. Any other page is somebody else's.
        return answer.isPage && !findsNobody(answer)
          ? unreadable('down', NOT_DATA, answer.status)
          : unreadable('refused', fullMessage(answer), answer.status);
      case 'accepted': {
        const value = parse(answer.body);
        return value === undefined
          ? unreadable('shape', 'The answer was not in the expected form.')
          : { kind: 'read', value };
      }
    }
  }
}
