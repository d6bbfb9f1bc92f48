import { isDeepStrictEqual } from 'node:util';
import type { ConnectionSettings } from '../../contract/connections.ts';
import type { AccountLists, Field } from '../../contract/fields.ts';
import { currentMatches } from '../../input/checks/list-values.ts';
import { formsIn } from '../../input/checks/word-forms.ts';
import { NO_JOBS } from '../../plan/between-jobs.ts';
import { likelyValue, valuesOf } from '../../register/people/carer.ts';
import { dayOf } from '../../register/people/leavings.ts';
import { type Match, Matcher } from '../../register/people/matcher.ts';
import type { Remembered } from '../../register/register.ts';
import type { EarlierReading } from '../../runs/run-plan.ts';
import { type PackedCarer, unpackCarer } from '../../store/register-store.ts';
import { EarlierCorrections } from './earlier-corrections.ts';
import type { Retry } from './rejected-rows.ts';

/** The chosen connection, and what the store has of its account. */
export interface StoredAccount extends Remembered<PackedCarer> {
  /** Changes whenever the connection comes to mean another login. */
  login: string;
  key: ConnectionSettings['key'];
  /** For a failed-rows file that came from one of the account's runs. */
  retry: Retry | null;
  /** As `yyyy-mm-dd`, by the engine's clock. Without an account, the thread's own clock serves. */
  today?: string;
}

/** What was read from OneTouch, and through which login. */
export interface AccountReading {
  login: string;
  /** The lists that were asked for, whether or not they could be read. */
  tried: Field[];
  /** The field that finds the rows' carers. It has been read for every carer. */
  finder: Field;
  lists: AccountLists;
  notes: string[];
  carers: EarlierReading;
}

type UnpackedAccount = Omit<StoredAccount, 'carers'> & Remembered;

export function unpackAccount(stored: StoredAccount): UnpackedAccount {
  return { ...stored, carers: stored.carers.map((carer) => unpackCarer(carer)) };
}

export const NO_ACCOUNT: StoredAccount & UnpackedAccount = {
  login: '',
  key: 'unsure',
  retry: null,
  carers: [],
  links: [],
  decisions: new Map(),
  unanswered: new Set(),
  matches: [],
  sentFiles: [],
  jobs: NO_JOBS,
};

/** All that a draft knows of the account that it is for. A reading that was made through another login is dropped. */
export function draftAccount(
  stored: UnpackedAccount,
  lastReading: AccountReading | null,
  shownMatches = new Map<string, Match>(),
) {
  const reading = lastReading?.login === stored.login ? lastReading : null;
  const lists = reading?.lists ?? {};
  return {
    ...stored,
    stored,
    reading,
    lists,
    matches: currentMatches(stored.matches, lists),
    corrections: new EarlierCorrections(stored.carers, stored.links),
    forms: formsIn(stored.carers),
    /** Null until the account has been read. */
    matcher: reading && new Matcher(stored.carers, stored.links, reading.carers.view),
    /** The carers whom rows have been matched to since the account was read, or since a person last changed a link. */
    shownMatches,
    today: stored.today ?? dayOf(new Date()),
    wasMonthFirst: stored.retry?.firstRun.setup.dateOrder === 'mdy',
  };
}
export type DraftAccount = ReturnType<typeof draftAccount>;

/** Whether rows that were checked under one account need only be planned again under the other. */
export function checksAlike(one: DraftAccount, other: DraftAccount): boolean {
  const basis = ({ corrections, retry, matcher, ...account }: DraftAccount) => [
    [account.key, account.lists, account.matches, account.forms, account.wasMonthFirst, account.links],
    corrections.basis,
    [...(retry?.resent.keys() ?? [])],
    matcher?.people.everyone().map((one) => [one.key, matcher.whereIs(one), valuesOf(one, likelyValue)]),
  ];
  return isDeepStrictEqual(basis(one), basis(other));
}
