import { createHash } from 'node:crypto';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { refuse } from '../contract/result.ts';
import { MAX_REQUESTS_PER_SECOND } from '../contract/runs.ts';
import type { AccountStore } from '../store/account-store.ts';
import type { Clock } from '../system/clock.ts';
import { Pacer } from '../system/http/pacer.ts';
import type { Transport } from '../system/http/transport.ts';
import { newId } from '../system/ids.ts';
import { type ProcessLock, tryLock } from '../system/process-lock.ts';
import { Knowledge } from './knowledge.ts';
import { OneTouch } from './onetouch.ts';
import { type Login, Session } from './session.ts';

/** The lock outlasts its last user by this long, so that the steps of one import are not interleaved. */
const LINGER_MS = 3000;
/** The last holder's requests are unknown here, so the first of ours leaves them a little room. */
const HANDOVER_MS = 200;

export interface Lease {
  oneTouch: OneTouch;
  release(): Promise<void>;
}

/** All use of one login in this process: one token, one pace, and a lock against other processes. */
class SharedLogin {
  readonly #path: string;
  readonly #holderId = newId();
  readonly #pacer: Pacer;
  readonly #session: Session;
  readonly #users = new Set<{ requestsPerSecond: number }>();
  #lock: ProcessLock | null = null;
  #linger: NodeJS.Timeout | undefined;
  #secret: string | undefined;

  constructor(path: string, transport: Transport, clock: Clock) {
    this.#path = path;
    this.#pacer = new Pacer(clock, () =>
      Math.min(MAX_REQUESTS_PER_SECOND, ...[...this.#users].map((user) => user.requestsPerSecond)),
    );
    this.#session = new Session(transport, this.#pacer, clock);
  }

  lease(login: Login, requestsPerSecond: number): Lease {
    if (!this.#lock && !this.#takeLock()) {
      const [processId = 'unknown'] = this.#lastHolder();
      const message = `Another Muster on this computer (process ${processId}) is using the login for “${login.name}”.`;
      refuse('inUse', message);
    }
    clearTimeout(this.#linger);
    if (this.#secret !== login.secret) this.#session.forgetToken();
    this.#secret = login.secret;

    const user = { requestsPerSecond };
    this.#users.add(user);
    const release = async () => {
      this.#users.delete(user);
      if (this.#users.size > 0) return;
      this.#linger = setTimeout(() => this.#dropLock(), LINGER_MS).unref();
      await this.#session.rest();
    };
    return { oneTouch: new OneTouch(this.#session, login), release };
  }

  close(): void {
    clearTimeout(this.#linger);
    this.#pacer.close();
    this.#dropLock();
  }

  #takeLock(): boolean {
    this.#lock = tryLock(`${this.#path}.lock`);
    if (!this.#lock) return false;
    const [, holderId] = this.#lastHolder();
    if (holderId === this.#holderId) return true;
    this.#session.forgetToken();
    if (holderId) this.#pacer.hold(HANDOVER_MS);
    writeFileSync(`${this.#path}.holder`, `${process.pid} ${this.#holderId}`, { mode: 0o600 });
    return true;
  }

  #dropLock(): void {
    this.#lock?.release();
    this.#lock = null;
  }

  #lastHolder(): string[] {
    const file = `${this.#path}.holder`;
    return existsSync(file) ? readFileSync(file, 'utf8').split(' ') : [];
  }
}

export type Logins = ReturnType<typeof loginPool>;

/** Hands out the use of logins. Two connections with the same address and user are one login to OneTouch. */
export function loginPool(locksFolder: string, accounts: AccountStore, transport: Transport, clock: Clock) {
  const byPath = new Map<string, SharedLogin>();
  return {
    /** Refuses while another process has the login. */
    lease(given: Omit<Login, 'knowledge'>, requestsPerSecond = MAX_REQUESTS_PER_SECOND): Lease {
      const login = { ...given, knowledge: new Knowledge(accounts, given.loginKey) };
      const { address } = login.loginKey;
      const name = createHash('sha256').update(`${address}\n${login.username.toLowerCase()}`).digest('hex');
      const path = join(locksFolder, `login-${name.slice(0, 16)}`);
      const shared = byPath.get(path) ?? new SharedLogin(path, transport, clock);
      byPath.set(path, shared);
      return shared.lease(login, requestsPerSecond);
    },

    close(): void {
      for (const shared of byPath.values()) shared.close();
    },
  };
}
