import {
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  isBankField,
} from '../../contract/fields.ts';
import { listed } from '../../contract/words.ts';
import { lettersAndDigits } from '../../input/checks/formats.ts';
import { isWellFormed } from '../../input/checks/read-text.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { PLAIN_TITLES } from '../../input/mapping/full-name.ts';
import {
  describeCarer,
  detailsIn,
  detailsOf,
  knownValue,
  type PresentCarer,
} from '../../register/people/carer.ts';
import {
  DETAIL_FIELDS,
  type Details,
  isWorthAsking,
  weigh,
} from '../../register/people/matching/evidence.ts';
import { meaningKey, meansTheSame } from '../../register/people/meaning.ts';
import { asShown, hasValue } from '../../register/people/shown-carer.ts';
import { groupBy } from '../../system/collections.ts';
import type { FieldChange } from '../changes.ts';
import {
  changeTo,
  type Finding,
  factsOf,
  fromDoubts,
  type Guard,
  type GuardContext,
  keyOf,
  type NumberedProposal,
  type Objection,
  type Proposal,
  quote,
} from './guard.ts';

const ACCOUNTS: Field[] = ['bank_account_number', 'bank_iban'];
const NUMBERS: Field[] = [...ACCOUNTS, 'bank_sort_code'];
export const ACCOUNT_HALVES: Field[] = ['bank_sort_code', 'bank_account_number'];
const CONTACTS: Field[] = ['primary_email', 'phone_mobile'];

/** Wage fraud is a new bank account, often in another name, and with a new email or mobile so that the carer never hears. */
export const bank: Guard = {
  kind: 'bank',
  check({ carer, values, changes: all }, { lists }) {
    const changes = all.filter(({ field, from, to }) => !hasValue(from, field, to, lists));
    const ofBank = changes.filter(({ field }) => isBankField(field));
    if (!carer || ofBank.length === 0) return [];

    const account = ACCOUNTS.map((field) => knownValue(carer, field)).find((one) => one?.text);
    const number = NUMBERS.flatMap((field) => changeTo(field, { changes }) ?? []).find(
      ({ field, from, to }) => from?.text || (ACCOUNTS.includes(field) && isOtherAccount(account?.text, to)),
    );
    const name = String(values.bank_account_name ?? '');
    const isAnothers = name !== '' && !isOwnName(name, carer, values);
    const isRenamed = isAnothers && changeTo('bank_account_name', { changes })?.from?.text;
    if (!number && !isRenamed) return [];

    const contacts = changes.filter(({ field }) => CONTACTS.includes(field));
    const what = number
      ? `${number.field === 'bank_sort_code' ? 'Sort code' : 'Bank account'} ${quote(number.from?.text ? number.from : account, number.field, lists)} → ${quote(asShown(number.to), number.field, lists)}`
      : 'The bank account is renamed';
    const whose = isAnothers ? `, in the name of ${name}, which is not the carer’s` : '';
    const also = listed(contacts.map(({ field }) => inSentence(field)));
    const message = [
      `${what}${whose}.`,
      ...(also ? [`Their ${also} ${contacts.length > 1 ? 'change' : 'changes'} too.`] : []),
      'Check with the carer in person, or ring a number that you already had for them.',
    ].join(' ');
    const doubted = [...ofBank, ...contacts];
    return [
      {
        fields: doubted.map(({ field }) => field),
        message,
        facts: doubted.map((one) => factsOf(one, lists)),
      },
    ];
  },
};

/** A first IBAN for the account that is there moves no money. An IBAN ends with its account number. */
function isOtherAccount(known: string | undefined, given: FieldValue): boolean {
  const [one, other] = [lettersAndDigits(known ?? ''), lettersAndDigits(String(given))];
  return !one.endsWith(other) && !other.endsWith(one);
}

/** "J VOSS", "Voss" and "Mr K & Mrs J Voss" are Janet Voss's, and so is the name that she had before she married. */
function isOwnName(accountName: string, { record }: PresentCarer, values: Proposal['values']): boolean {
  const wordsIn = (text: unknown) =>
    String(text ?? '')
      .split(/[\s,.&/-]+/)
      .map(lettersAndDigits)
      .filter(Boolean);
  const versionsOf = (field: Field) =>
    [values[field], detailsOf(record, [field])[field], ...(record.fields[field]?.agreed ?? [])].flatMap(
      wordsIn,
    );
  const [surnames, firstNames] = [
    versionsOf('lastname'),
    [...versionsOf('firstname'), ...versionsOf('known_as')],
  ];
  const words = wordsIn(accountName).filter((word) => !PLAIN_TITLES.includes(word));
  const others = words.filter((word) => !surnames.some((surname) => word.endsWith(surname)));
  const isFirstName = (word: string) =>
    firstNames.some((name) => name.startsWith(word.length > 2 ? word : word.charAt(0)));
  return others.length < words.length && (others.length === 0 || others.some(isFirstName));
}

/**
 * When a row changes both the sort code and the account number, a question about either becomes one question about
 * both. Otherwise a yes to only one would send a new sort code with the old account number.
 */
export function withHalvesJoined(
  objections: Objection[],
  { changes }: Proposal,
  { lists }: GuardContext,
): Objection[] {
  const halves = changes.filter(({ field }) => ACCOUNT_HALVES.includes(field));
  const about = objections.filter(({ fields }) => fields.every((field) => ACCOUNT_HALVES.includes(field)));
  const [first] = about;
  if (!first || halves.length < 2) return objections;
  const message = [...about.map((one) => one.message), 'The sort code and account number go together.'].join(
    ' ',
  );
  const joined = {
    ...first,
    message,
    fields: ACCOUNT_HALVES,
    facts: halves.map((one) => factsOf(one, lists)),
  };
  return [...objections.filter((one) => !about.includes(one)), joined];
}

/**
 * The row's sort code when only its account number changes, or the other way round. OneTouch may hide that somebody has
 * typed in another account since, so the two are sent together.
 */
export function otherHalf(changes: FieldChange[], agreed: CarerValues): CarerValues {
  if (!changes.some(({ field }) => ACCOUNT_HALVES.includes(field))) return {};
  return Object.fromEntries(fieldEntries(agreed).filter(([field]) => ACCOUNT_HALVES.includes(field)));
}

const ONE_EACH: Field[] = ['bank_account_number', 'bank_iban', 'ni_number', 'pps'];
const COMPARED: Field[] = [...DETAIL_FIELDS, 'bank_sort_code'];
/** However many share a number, comparing a row with a few of them shows whether it may share it too. */
const MOST_COMPARED = 5;

/** A new bank account, NI or PPS number that another carer has, or that another row would give them. */
export const taken: Guard = {
  kind: 'taken',
  survey: (sheet, context) => ONE_EACH.flatMap((field) => findTaken(field, sheet, context)),
  check: fromDoubts('taken', ({ field, other: who }, { matcher }) => {
    const other = who?.key ? matcher.carerOf({ kind: 'carer', key: who.key, by: field }) : undefined;
    const newCarer = who?.row ? `the new carer in row ${who.row}` : 'another carer';
    const name = other ? describeCarer(other) : newCarer;
    return {
      other,
      message: `This carer would have the same ${inSentence(field)} as ${name}. Check whose number it is.`,
    };
  }),
};

function findTaken(field: Field, sheet: NumberedProposal[], { matcher, lists }: GuardContext): Finding[] {
  const getting = sheet.filter((row) => changeTo(field, row) && isWellFormed(field, row.values[field] ?? ''));
  if (getting.length === 0) return [];
  const holders = groupBy(matcher.carers, (carer) => keyOf(knownValue(carer, field), field, lists));
  const byNumber = groupBy(getting, ({ values }) => meaningKey(field, String(values[field])));
  return [...byNumber].flatMap(([key, rows]) => {
    const present = holders.get(key)?.map((carer) => ({ carer, values: {}, number: undefined })) ?? [];
    const sharers = [...present, ...rows].slice(0, MOST_COMPARED);
    return rows.flatMap((row): Finding[] => {
      const isReplacing = Boolean(changeTo(field, row)?.from?.text);
      // A carer's own number is sent again after a write that got no reply, and that is no clash.
      const isRowsOwn = (one: (typeof sharers)[number]) =>
        one === row || (row.carer && one.carer === row.carer);
      const other = sharers.find(
        (one) => !isRowsOwn(one) && !mayShare(field, detailsAfter(row), detailsAfter(one), isReplacing),
      );
      return other
        ? [[row.number, { field, other: { key: other.carer?.record.key, row: other.number } }]]
        : [];
    });
  });
}

function detailsAfter({ carer, values }: Pick<Proposal, 'carer' | 'values'>): Details {
  return { ...(carer && detailsOf(carer.record, COMPARED)), ...detailsIn(values, COMPARED) };
}

/** A household may have had a joint account all along. Two records of one person get a question of their own. */
function mayShare(field: Field, one: Details, other: Details, isReplacing: boolean): boolean {
  const agrees = (detail: Field) =>
    one[detail] && other[detail] ? meansTheSame(detail, one[detail], other[detail]) : undefined;
  if (field === 'bank_account_number' && agrees('bank_sort_code') === false) return true;
  if (isReplacing) return false;
  const isHousehold = agrees('lastname') || (agrees('address') ?? agrees('postcode'));
  return (isBankField(field) && isHousehold) || isWorthAsking(weigh({ ...one, external_id: '' }, other));
}
