import { isDeepStrictEqual } from 'node:util';
import type { ConnectionSettings } from '../../contract/connections.ts';
import type { AccountLists, ByField, Field } from '../../contract/fields.ts';
import type { DateOrder } from '../../contract/mapping.ts';
import { currentMatches, type Matches } from '../../input/checks/list-values.ts';
import { formsIn } from '../../input/checks/word-forms.ts';
import { CarerList } from '../../plan/carer-list.ts';
import type { PlannedRow } from '../../plan/planner.ts';
import type { Remembered } from '../../register/register.ts';
import type { EarlierReading } from '../../runs/run-plan.ts';
import { EarlierCorrections } from './earlier-corrections.ts';

/** For each row of a failed-rows file: what it was when it failed, and how its run read dates. */
export type EarlierTries = Map<number, Omit<PlannedRow, 'twin'> & { dateOrder: DateOrder | undefined }>;

/** The chosen connection, and what the store has of its account. */
export interface StoredAccount extends Remembered {
  /** Changes whenever any of the rest does. */
  stamp: string;
  /** Changes whenever the connection comes to mean another login. */
  login: string;
  key: ConnectionSettings['key'];
  tries: EarlierTries;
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
  stamp: '',
  login: '',
  key: 'unsure',
  tries: new Map(),
  carers: [],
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
  /** Null until something has said who is there. */
  readonly carerList: CarerList | null;

  constructor(stored: StoredAccount, reading: AccountReading | null) {
    this.stored = stored;
    this.reading = reading?.login === stored.login ? reading : null;
    this.lists = this.reading?.lists ?? {};
    this.matches = currentMatches(stored.matches, this.lists);
    this.corrections = new EarlierCorrections(stored.carers);
    this.forms = formsIn(stored.carers);
    this.carerList = this.reading && CarerList.of(stored.carers, this.reading.carers);
  }

  get wasMonthFirst(): boolean {
    return [...this.stored.tries.values()].some(({ dateOrder }) => dateOrder === 'mdy');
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
      one.carerList?.everyone.map(({ id, believed }) => [id, believed]),
    ];
    return isDeepStrictEqual(basis(this), basis(other));
  }
}
