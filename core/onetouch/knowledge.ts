import { PRACTICE_ADDRESS, type RouteName } from '../contract/connections.ts';
import type { Field } from '../contract/fields.ts';
import type { AccountStore, LoginKey } from '../store/account-store.ts';
import { shapeOf } from './reply-shape.ts';
import { USUAL_UPDATE } from './routes.ts';

/** What an account's API has been found to do. Whatever is absent has not been seen yet. */
export interface Learnt {
  /** Which ID the usual route for one carer takes. */
  lookupBy?: 'staffId' | 'id';
  /** The method and path of the update that was seen to change the right carer. */
  updateForm?: string;
  /** What an update does to the fields that it leaves out. */
  omitted?: 'kept' | 'emptied';
  /** The fields that an update has changed by leaving them out, so that each update must repeat them. */
  resets?: Field[];
  /** The fields whose new values OneTouch has not accepted, so that every write of one is read back. */
  ignores?: Field[];
  /** OneTouch has put a new carer's details on another carer who has the same email. */
  mergesByEmail?: true;
  refusesLargePages?: true;
  /** A carer whom the list left out has been found by looking them up. */
  listOmitsSome?: true;
  /** How OneTouch answers an expired token, if not with a 401. */
  expiry?: 'forbidden' | 'redirect';
}

const OF_PRACTICE: Learnt = { lookupBy: 'staffId', updateForm: USUAL_UPDATE, omitted: 'kept' };

/** All that is learnt about one account's API. Nothing here is worth failing a request for, so saving may fail. */
export class Knowledge {
  readonly #accounts: AccountStore;
  readonly #login: LoginKey;
  readonly #noted = new Set<string>();
  #unsaved: Learnt = {};

  constructor(accounts: AccountStore, login: LoginKey) {
    this.#accounts = accounts;
    this.#login = login;
  }

  /** Read each time, since a list can show the login to lead to an account that is known already. */
  get learnt(): Learnt {
    const account = this.#accounts.behind(this.#login);
    const saved: Learnt = account ? this.#accounts.learnt(account.id) : {};
    return { ...(this.#login.address === PRACTICE_ADDRESS && OF_PRACTICE), ...saved, ...this.#unsaved };
  }

  /** An undefined value is forgotten. */
  learn(facts: Learnt): void {
    const { learnt } = this;
    if (Object.entries(facts).every(([name, value]) => learnt[name as keyof Learnt] === value)) return;
    const isSaved = this.#save((id) => this.#accounts.saveLearnt(id, { ...learnt, ...facts }));
    this.#unsaved = isSaved ? {} : { ...this.#unsaved, ...facts };
  }

  /** Keeps the names and types in the first reply of each kind, for diagnostics. */
  noteReply(route: RouteName, status: number, text: string): void {
    const kind = `${route} ${status}`;
    if (this.#noted.has(kind)) return;
    this.#noted.add(kind);
    this.#save((id) => this.#accounts.saveShape(id, kind, shapeOf(text)));
  }

  #save(write: (accountId: number) => void): boolean {
    try {
      write(this.#accounts.of(this.#login));
      return true;
    } catch {
      return false;
    }
  }
}
