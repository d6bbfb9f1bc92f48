import type { ConnectionSettings, RouteName } from '../contract/connections.ts';
import type { Exchange, Stop } from '../contract/runs.ts';
import { asSentence } from '../contract/words.ts';
import type { LoginKey } from '../store/account-store.ts';
import type { Clock } from '../system/clock.ts';
import type { Pacer, Priority } from '../system/http/pacer.ts';
import { redact } from '../system/http/redaction.ts';
import { backoffMs, MAX_ATTEMPTS } from '../system/http/retry.ts';
import type { HttpRequest, NoAnswer, Transport } from '../system/http/transport.ts';
import type { Knowledge } from './knowledge.ts';
import {
  type Answer,
  type Busy,
  fullMessage,
  NOT_DATA,
  readReply,
  readToken,
  withoutSensitive,
} from './replies.ts';
import { urlOf } from './routes.ts';

const MAX_SIGN_INS = 5;
const MAX_KEPT_REPLY_CHARS = 4000;

export interface Login extends ConnectionSettings {
  /** The password or API token. */
  secret: string;
  loginKey: LoginKey;
  knowledge: Knowledge;
}

/** The request was not applied, and nothing more should be tried. `stop` is null when the caller gave up. */
export interface Halted {
  kind: 'halted';
  stop: Stop | null;
}

export type Attempt = (Answer & { exchange: Exchange }) | Halted;

export interface Request {
  url: URL;
  /** Absent for a source's own requests. */
  route?: RouteName;
  /** By default GET or, with a body, POST. */
  method?: HttpRequest['method'];
  body?: object;
  priority: Priority;
  signal: AbortSignal;
  /** Which try this is, from 1. It sets how long a 429 holds the connection back. */
  attempt?: number;
}

interface Token {
  kind: 'token';
  value: string;
  /** Aborts once OneTouch has refused the token, which sends its queued requests back for a new one. */
  refused: AbortController;
}

const CANCELLED: Halted = { kind: 'halted', stop: null };

export const EXPIRED_TOKEN: Stop = {
  code: 'signIn',
  message: 'OneTouch refused the API token, which has probably expired. Enter a new token.',
};

/** A 403 or a redirect may be how this OneTouch says that a token has expired, or may be about the request alone. */
function possibleExpiry(attempt: Attempt): 'forbidden' | 'redirect' | undefined {
  if (attempt.kind !== 'rejected' || Object.keys(attempt.details).length > 0) return undefined;
  if (attempt.status === 403) return 'forbidden';
  return attempt.status >= 300 && attempt.status < 400 ? 'redirect' : undefined;
}

function isUnauthorised(attempt: Attempt): boolean {
  return attempt.kind === 'rejected' && attempt.status === 401;
}

export function halt(code: Stop['code'], message: string): Halted {
  return { kind: 'halted', stop: { code, message } };
}

function sharedLogin(howOften: string): Halted {
  return halt(
    'sharedLogin',
    `Muster had to sign in five times ${howOften}, so another tool is probably sharing this OneTouch login. ` +
      'Give Muster a OneTouch user of its own.',
  );
}

export function unreachable({ cause }: NoAnswer): Halted {
  return halt('unreachable', `OneTouch could not be reached: ${cause}. Check the network and the address.`);
}

/** One login's requests. They share one token, since each sign-in revokes the one before. */
export class Session {
  readonly #transport: Transport;
  readonly #pacer: Pacer;
  readonly #clock: Clock;
  readonly #secrets = new Set<string>();
  /** The reads that a good token was refused. Another refusal of one says nothing about the token. */
  readonly #forbidden = new Set<string>();
  /** A read that this login is known to be allowed. */
  #allowed: URL | undefined;
  #token: Promise<Token | Halted> | null = null;
  #signInsMs: number[] = [];
  #idle = new AbortController();
  /** Why requests are being held back, while they are. */
  #waiting: { reason: string; untilMs: number } | null = null;

  constructor(transport: Transport, pacer: Pacer, clock: Clock) {
    this.#transport = transport;
    this.#pacer = pacer;
    this.#clock = clock;
  }

  get waitingReason(): string | null {
    return this.#waiting && this.#waiting.untilMs > this.#clock.monotonicMs() ? this.#waiting.reason : null;
  }

  /** Signs in if that is needed, and returns null once there is a token. */
  async signIn(login: Login, signal: AbortSignal): Promise<Halted | null> {
    const token = await this.#currentToken(login, signal);
    return token.kind === 'halted' ? token : null;
  }

  /** One try, not counting those that met an old token. */
  async attempt(login: Login, request: Request): Promise<Attempt> {
    let { priority } = request;
    let refusals = 0;
    let suspected: ReturnType<typeof possibleExpiry>;
    const subject = request.route ?? request.url.pathname;
    for (;;) {
      const token = await this.#currentToken(login, request.signal);
      if (token.kind === 'halted') return token;
      const signal = AbortSignal.any([request.signal, token.refused.signal]);
      const attempt = await this.#send(login, { ...request, priority, signal }, token.value);
      if (attempt.kind === 'halted' && !request.signal.aborted) continue;
      const sign = possibleExpiry(attempt);
      let hasExpired = isUnauthorised(attempt);
      if (sign) {
        // Every row of a run may be refused, so a write checks its token before asking for a new one.
        const check = request.body || suspected ? this.#isStillGood(login, token, signal) : null;
        // With no answer from a check, a password tries one new token. An API token has no other to try.
        const isPresumedGood = login.signIn === 'token' ? sign === 'forbidden' : Boolean(suspected);
        const isGood = (await check) ?? (this.#forbidden.has(subject) || isPresumedGood);
        if (request.signal.aborted) return CANCELLED;
        hasExpired = !isGood || token.refused.signal.aborted;
      }
      if (!hasExpired) {
        if (sign && !request.body) this.#forbidden.add(subject);
        if (attempt.kind === 'accepted' && !request.body) this.#allowed = request.url;
        if (suspected && attempt.kind === 'accepted') login.knowledge.learn({ expiry: suspected });
        return attempt;
      }
      if (login.signIn === 'token') return { kind: 'halted', stop: EXPIRED_TOKEN };
      if (!token.refused.signal.aborted) this.#token = null;
      token.refused.abort();
      // At a slow pace five sign-ins never fit into a minute, and this would go on for ever.
      if (++refusals >= MAX_SIGN_INS) return sharedLogin('running');
      suspected = sign;
      priority = 'followUp';
    }
  }

  /** Tries again after a 429, a 5xx or no answer. Only for requests that are safe to repeat. */
  async persist(first: Request, send: (request: Request) => Promise<Attempt>): Promise<Attempt> {
    for (let attempt = 1; ; attempt++) {
      const priority = attempt > 1 && first.priority === 'fresh' ? 'followUp' : first.priority;
      const answer = await send({ ...first, priority, attempt });
      if ((answer.kind !== 'busy' && answer.kind !== 'unanswered') || attempt === MAX_ATTEMPTS) return answer;
      await this.backOff(answer, attempt, first.signal);
    }
  }

  async backOff(answer: Busy | NoAnswer, attempt: number, signal: AbortSignal): Promise<void> {
    // A 429 is already holding back the whole connection, and its retry waits at the head of the queue.
    if (answer.kind === 'busy' && answer.status === 429) return;
    const waitMs = backoffMs(attempt, answer.kind === 'busy' ? answer.retryAfterMs : 0);
    this.#wait(answer.kind === 'busy' ? 'OneTouch is having trouble.' : 'OneTouch is not answering.', waitMs);
    await this.#clock.sleep(waitMs, signal);
  }

  /** Drops the token, because the secret has changed or another process has signed in. */
  forgetToken(): void {
    this.#token = null;
  }

  /** Called when nothing is using the login. A sign-in that failed may be tried by whatever comes next. */
  async rest(): Promise<void> {
    const token = this.#token;
    this.#idle.abort();
    this.#idle = new AbortController();
    this.#signInsMs = [];
    this.#forbidden.clear();
    this.#allowed = undefined;
    if ((await token)?.kind === 'halted' && this.#token === token) this.#token = null;
  }

  /** Tries the token on a read that has worked before, or else on the statuses. Null if the answer proves nothing. */
  async #isStillGood(login: Login, token: Token, signal: AbortSignal): Promise<boolean | null> {
    const allowed = this.#allowed;
    const check: Request = { url: allowed ?? urlOf(login, 'status'), priority: 'followUp', signal };
    const answer = await this.persist(check, (request) => this.#send(login, request, token.value));
    if (answer.kind === 'accepted') return true;
    return allowed && answer.kind === 'rejected' ? !possibleExpiry(answer) && !isUnauthorised(answer) : null;
  }

  #wait(reason: string, waitMs: number): void {
    this.#waiting = {
      reason: `${reason} Trying again shortly.`,
      untilMs: this.#clock.monotonicMs() + waitMs,
    };
  }

  async #currentToken(login: Login, signal: AbortSignal): Promise<Token | Halted> {
    this.#secrets.add(login.secret);
    while (!signal.aborted) {
      if (login.signIn === 'token')
        return { kind: 'token', value: login.secret, refused: new AbortController() };
      this.#token ??= this.#newToken(login);
      const signingIn = this.#token;
      const token = await unlessAborted(signingIn, signal);
      if (token !== CANCELLED) return token;
      // The sign-in was abandoned by the login's last user, just before this caller joined it.
      if (!signal.aborted && this.#token === signingIn) this.#token = null;
    }
    return CANCELLED;
  }

  async #newToken(login: Login): Promise<Token | Halted> {
    const nowMs = this.#clock.monotonicMs();
    this.#signInsMs = this.#signInsMs.filter((signInMs) => signInMs > nowMs - 60_000);
    if (this.#signInsMs.length >= MAX_SIGN_INS) return sharedLogin('in a minute');
    this.#signInsMs.push(nowMs);

    const body = { username: login.username, password: login.secret };
    const first: Request = {
      route: 'signIn',
      url: urlOf(login, 'signIn'),
      body,
      priority: 'signIn',
      signal: this.#idle.signal,
    };
    const answer = await this.persist(first, (request) => this.#send(login, request, null));
    const value = answer.kind === 'accepted' ? readToken(answer.body) : undefined;
    if (!value) return signInFailure(answer);
    this.#secrets.add(value);
    return { kind: 'token', value, refused: new AbortController() };
  }

  async #send(login: Login, given: Request, token: string | null): Promise<Attempt> {
    const { route, url, body, priority, signal, attempt = 1, method = body ? 'POST' : 'GET' } = given;
    const json = body && JSON.stringify(body);
    const headers = {
      accept: 'application/json',
      ...(body && { 'content-type': 'application/json' }),
      ...(token && { authorization: `Bearer ${token}` }),
    };
    const reply = await this.#pacer.pace(priority, signal, (left) =>
      this.#transport.send({ method, url, headers, body: json }, left),
    );
    if (!reply) return CANCELLED;

    const request = `${method} ${url.pathname}${url.search}`;
    if (reply.kind === 'unanswered') return { ...reply, exchange: { request, reply: null } };
    if (route) login.knowledge.noteReply(route, reply.status, reply.text);
    const carer = token && body;
    const hide = (text: string) => withoutSensitive(redact(text, this.#secrets), carer || {});
    const answer = readReply(reply, Boolean(carer), this.#clock.now(), hide);
    if (answer.kind === 'busy' && answer.status === 429) {
      const waitMs = backoffMs(attempt, answer.retryAfterMs);
      this.#pacer.hold(waitMs);
      this.#wait('OneTouch asked Muster to slow down.', waitMs);
    }
    const kept = hide(reply.text).slice(0, MAX_KEPT_REPLY_CHARS);
    return { ...answer, exchange: { request, reply: `${reply.status}\n${kept}` } };
  }
}

/** A sign-in is shared, so one caller's giving up must not end it. */
function unlessAborted(signingIn: Promise<Token | Halted>, signal: AbortSignal): Promise<Token | Halted> {
  return new Promise((resolve, reject) => {
    const giveUp = () => resolve(CANCELLED);
    signal.addEventListener('abort', giveUp);
    signingIn.then(resolve, reject).finally(() => signal.removeEventListener('abort', giveUp));
  });
}

function signInFailure(answer: Attempt): Halted {
  if (answer.kind === 'halted') return answer;
  if (answer.kind === 'unanswered') return unreachable(answer);
  if (answer.kind === 'busy') {
    return halt(
      'unavailable',
      `OneTouch is not taking sign-ins at the moment. Try again later. ${asSentence(answer.message)}`,
    );
  }
  if (answer.kind === 'rejected' && answer.isPage && answer.status < 404 && answer.status !== 401)
    return halt('unreachable', `Muster could not sign in. ${NOT_DATA} Check the network and the address.`);
  if (answer.kind === 'rejected' && [200, 400, 401, 403, 422].includes(answer.status)) {
    return halt(
      'signIn',
      `OneTouch refused the username or password. It said: ${asSentence(fullMessage(answer))}`,
    );
  }
  const said = answer.kind === 'rejected' ? ` ${asSentence(fullMessage(answer))}` : '';
  return halt('signIn', `Muster could not sign in. Check the address, username and password.${said}`);
}
