import { type AccountLists, type CarerValues, FIELDS, type Field } from '../../contract/fields.ts';
import type { Hold, HoldKind } from '../../contract/plan.ts';
import { readableDate } from '../../contract/shown-text.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import type { Matcher } from '../../register/people/matcher.ts';
import { meaningKey } from '../../register/people/meaning.ts';
import { printOf } from '../../register/people/sealed.ts';
import { asShown, readable, type ShownValue } from '../../register/people/shown-carer.ts';
import type { ChangeContext, FieldChange, RowHistory } from '../changes.ts';
import type { Decisions } from '../decisions.ts';

/** What a guard's survey of the whole sheet found in one cell. It is stored, so a retry of a few rows is held too. */
export interface Doubt {
  kind: HoldKind;
  field: Field;
  /** How many carers the finding is about. */
  carers?: number;
  /** Who else has the value: a carer's key or, for a carer who is yet to be added, their row. */
  other?: { key?: number; row?: number };
}

export type Finding = [row: number, Omit<Doubt, 'kind'>];

/** What a row would do, if no guard objected. For a new carer, every value is a change. */
export interface Proposal extends RowHistory {
  values: CarerValues;
  carer: PresentCarer | null;
  changes: FieldChange[];
  /** The fields that the input has a column for, and the row has no value in. */
  blanks?: Field[];
  /** The input has columns for a sort code and an account number, and the row has a usable value in only one. */
  isHalfAccount?: true;
  /** The sheet's leaving date, if it is past or cannot be read. */
  leftOn?: string;
  /** The sheet's leaving date, if it is today or later. */
  leavesOn?: string;
  doubts?: Doubt[];
  /** The fields in which a person has chosen "Keep as it is". */
  accepted?: Field[];
  /** The row was planned as a new carer, and OneTouch has its staff ID by now. */
  wasNew?: boolean;
  /** The sequence number of the row's last try, if it has had one. */
  triedAt?: number;
}

export type NumberedProposal = Proposal & { number: number };

export interface GuardContext extends ChangeContext {
  matcher: Matcher;
  decisions: Decisions;
  /** The keys of earlier runs' unanswered questions about many rows, such as whether a file is out of date. */
  unanswered: Set<string>;
  resendAll: boolean;
  /** A person chose these changes on a screen, as with Edit, so they come from no sheet. */
  isPicked?: boolean;
  /** The rows' first run, and the sequence number at which it began. Null in a new sheet's preview. */
  firstRun: { id: string; sinceSequence: number } | null;
  /** What a later file has for a carer, where that file's row has not gone through either. */
  laterValues?: (carerKey: number) => CarerValues | undefined;
}

export interface Objection {
  /** The fields that a "skip" leaves unsent. */
  fields: Field[];
  /** What is wrong, and what to do about it. */
  message: string;
  /** What follows the message until a person asks for the value to be sent, such as "OneTouch keeps Testford." */
  unlessSent?: string;
  /** An answer lasts for as long as these stay the same. */
  facts: unknown[];
  /** Another carer whom the message names. */
  other?: PresentCarer;
  jobs?: Hold['jobs'];
}

export interface Guard {
  kind: HoldKind;
  /** For what no row shows alone. Each finding goes to its row's `doubts`. */
  survey?(sheet: NumberedProposal[], context: GuardContext): Finding[];
  check(row: Proposal, context: GuardContext): Objection[];
}

/** An office changes these for many carers at once, on purpose. */
const NOT_PERSONAL: Field[] = ['unique_email', 'location', 'branch', 'area', 'position', 'status'];

export function isPersonal(field: Field): boolean {
  return !NOT_PERSONAL.includes(field);
}

export function changeTo(field: Field, { changes }: Pick<Proposal, 'changes'>): FieldChange | undefined {
  return changes.find((change) => change.field === field);
}

/** A key that is equal for two values that mean the same. It is empty for no value. */
export function keyOf(value: ShownValue | undefined, field: Field, lists: AccountLists): string {
  return value ? meaningKey(field, value.standsFor ?? value.text ?? readable(value, field, lists)) : '';
}

/** An answer about a change lasts while its old and new values stay the same, even after they have been sealed. */
export function factsOf({ field, from = { text: '' }, to }: FieldChange, lists: AccountLists): unknown[] {
  const texts = [asShown(to), from].map((one) => one.text ?? readable(one, field, lists));
  return [field, ...(FIELDS[field].sensitive ? texts.map(printOf) : texts)];
}

export function objectionTo(change: FieldChange, message: string, lists: AccountLists): Objection {
  return { fields: [change.field], facts: factsOf(change, lists), message };
}

/** A value for a message. Of a bank, NI or PPS value, at most the last four characters show. */
export function quote(value: ShownValue | undefined, field: Field, lists: AccountLists): string {
  const text = value ? readable(value, field, lists) : '';
  if (!FIELDS[field].sensitive || text === '' || text !== value?.text) return readableDate(text) || 'nothing';
  if (field === 'bank_account_name') return '••••';
  return /\d/.test(text) ? `••••${text.replace(/[\s-]/g, '').slice(-4)}` : text;
}

/** The check of a guard that has a `survey`: an objection for each of its doubts whose field would still change. */
export function fromDoubts(
  kind: HoldKind,
  describe: (doubt: Doubt, context: GuardContext) => Pick<Objection, 'message' | 'other'>,
): Guard['check'] {
  return ({ doubts = [], changes }, context) =>
    doubts.flatMap((doubt) => {
      const change = doubt.kind === kind && changeTo(doubt.field, { changes });
      if (!change) return [];
      const { message, other } = describe(doubt, context);
      return { ...objectionTo(change, message, context.lists), other };
    });
}
