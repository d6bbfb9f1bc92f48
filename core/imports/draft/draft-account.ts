import { isDeepStrictEqual } from 'node:util';
import type { ConnectionSettings } from '../../contract/connections.ts';
import type { AccountLists, ByField, Field } from '../../contract/fields.ts';
import { currentMatches, type Matches } from '../../input/checks/list-values.ts';
import { formsIn } from '../../input/checks/word-forms.ts';
import { likelyValue, valuesOf } from '../../register/people/carer.ts';
import { Matcher } from '../../register/people/matcher.ts';
import type { Remembered } from '../../register/register.ts';
import type { EarlierReading } from '../../runs/run-plan.ts';
import { EarlierCorrections } from './earlier-corrections.ts';
import type { Retry } from './row-source.ts';

/** The chosen connection, and what the store has of its account. */
export interface StoredAccount extends Remembered {
  /** Changes whenever the connection comes to mean another login. */
  login: string;
  key: ConnectionSettings['key'];
  /** For a failed-rows file that came from one of the account's runs. */
  retry: Retry | null;
}

/** What was read from OneTouch, and through which login. */
export interface AccountReading {
  login: string;
  /** The lists that were asked for, whether or not they could be read. */
  tried: Field[];
  /** What finds the rows' carers. Everyone's is known. */
  finder: Field;
  lists: AccountLists;
  notes: string[];
  carers: EarlierReading;
}

export const NO_ACCOUNT: StoredAccount = {
  login: '',
  key: 'unsure',
  retry: null,
  carers: [],
  links: [],
  decisions: new Map(),
  matches: [],
};

/** All that a draft knows of the account that it is for. */
export class DraftAccount {
  readonly stored: StoredAccount;
  readonly reading: AccountReading | null;
  readonly lists: AccountLists;
  readonly matches: Matches;
  readonly corrections: EarlierCorrections;
  readonly forms: ByField<string[]>;
  /** Null until the account has been read. */
  readonly matcher: Matcher | null;

  constructor(stored: StoredAccount, reading: AccountReading | null) {
    this.stored = stored;
    this.reading = reading?.login === stored.login ? reading : null;
    this.lists = this.reading?.lists ?? {};
    this.matches = currentMatches(stored.matches, this.lists);
    this.corrections = new EarlierCorrections(stored.carers, stored.links);
    this.forms = formsIn(stored.carers);
    this.matcher = this.reading && new Matcher(stored.carers, stored.links, this.reading.carers.view);
  }

  get wasMonthFirst(): boolean {
    return this.stored.retry?.firstRun.setup.dateOrder === 'mdy';
  }

  /** Whether rows that were checked under another need only be planned again. */
  checksAlike(other: DraftAccount): boolean {
    const basis = (one: DraftAccount) => [
      one.stored.key,
      one.lists,
      one.matches,
      one.corrections.basis,
      one.forms,
      one.wasMonthFirst,
      [...(one.stored.retry?.resent.keys() ?? [])],
      one.stored.links,
      one.matcher?.people
        .everyone()
        .map((carer) => [carer.key, one.matcher?.whereIs(carer), valuesOf(carer, likelyValue)]),
    ];
    return isDeepStrictEqual(basis(this), basis(other));
  }
}
