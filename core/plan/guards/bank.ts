import { FIELDS, type Field } from '../../contract/fields.ts';
import { listed } from '../../contract/words.ts';
import { lettersAndDigits } from '../../input/checks/formats.ts';
import { isWellFormed } from '../../input/checks/read-text.ts';
import { inSentence } from '../../input/checks/wording.ts';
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
import { type Doubt, factsOf, fromDoubts, type Guard, type Proposal, quote } from './guard.ts';
import { holdersOf } from './whole-sheet.ts';

const NUMBERS: Field[] = ['bank_account_number', 'bank_iban', 'bank_sort_code'];
const CONTACTS: Field[] = ['primary_email', 'phone_mobile'];
const TITLES = ['mr', 'mrs', 'miss', 'ms', 'mx', 'dr'];

/** Wage fraud is a new bank account, often in another name, and with a new email or mobile so that the carer never hears. */
export const bank: Guard = {
  kind: 'bank',
  check({ carer, values, changes: all }, { lists }) {
    const changes = all.filter(({ field, from, to }) => !hasValue(from, field, to, lists));
    const ofBank = changes.filter(({ field }) => FIELDS[field].group === 'Bank');
    const known = carer && NUMBERS.map((field) => knownValue(carer, field)).find((one) => one?.text);
    if (!carer || !known || ofBank.length === 0) return [];

    // A first IBAN for the account that is there, or a first sort code for it, moves no money.
    const isSameAccount = (text: string) =>
      [text, known.text ?? '']
        .map(lettersAndDigits)
        .some((one, index, both) => one.endsWith(both[1 - index] ?? ''));
    const number = NUMBERS.flatMap((field) => ofBank.filter((one) => one.field === field)).find(
      ({ field, from, to }) => from?.text || (field !== 'bank_sort_code' && !isSameAccount(String(to))),
    );
    const name = String(values.bank_account_name ?? '');
    const isAnothers = name !== '' && !isOwnName(name, carer, values);
    const isRenamed =
      isAnothers && ofBank.some(({ field, from }) => field === 'bank_account_name' && from?.text);
    if (!number && !isRenamed) return [];

    const contacts = changes.filter(({ field }) => CONTACTS.includes(field));
    const what = number
      ? `${number.field === 'bank_sort_code' ? 'Sort code' : 'Bank account'} ${quote(number.from?.text ? number.from : known, number.field, lists)} → ${quote(asShown(number.to), number.field, lists)}`
      : 'The bank account is renamed';
    const whose = isAnothers ? `, in the name of ${name}, which is not the carer’s` : '';
    const also = listed(contacts.map(({ field }) => inSentence(field)));
    const message = [
      `${what}${whose}.`,
      ...(also ? [`Their ${also} ${contacts.length > 1 ? 'change' : 'changes'} too.`] : []),
      'Check with the carer in person, or on a number that you already had.',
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
  const words = wordsIn(accountName).filter((word) => !TITLES.includes(word));
  const others = words.filter((word) => !surnames.some((surname) => word.endsWith(surname)));
  const isFirstName = (word: string) =>
    firstNames.some((name) => name.startsWith(word.length > 2 ? word : word.charAt(0)));
  return others.length < words.length && (others.length === 0 || others.some(isFirstName));
}

const ONE_EACH: Field[] = ['bank_account_number', 'bank_iban', 'ni_number', 'pps'];
const COMPARED: Field[] = [...DETAIL_FIELDS, 'bank_sort_code'];

/** A new bank account, NI or PPS number that another carer has, or that another row would give them. */
export const taken: Guard = {
  kind: 'taken',
  survey(sheet, { matcher }) {
    const detailsAfter = ({ carer, values }: Proposal) => ({
      ...(carer && detailsOf(carer.record, COMPARED)),
      ...detailsIn(values, COMPARED),
    });
    return ONE_EACH.flatMap((field) => {
      const getting = sheet.filter((row) =>
        row.changes.some((one) => one.field === field && isWellFormed(field, one.to)),
      );
      const holders = getting.length > 0 ? holdersOf(field, matcher.carers) : undefined;
      const byValue = groupBy(getting, ({ values }) => meaningKey(field, String(values[field])));
      return [...byValue].flatMap(([key, rows]) =>
        rows.flatMap((row): [number, Omit<Doubt, 'kind'>][] => {
          const isReplacing = row.changes.some((one) => one.field === field && one.from?.text);
          const isClash = (theirs: Details) => !mayShare(field, detailsAfter(row), theirs, isReplacing);
          const holder = holders
            ?.get(key)
            ?.find((one) => one.id !== row.carer?.id && isClash(detailsOf(one.record, COMPARED)));
          const rival = rows.find((one) => one !== row && isClash(detailsAfter(one)));
          const carer = holder ?? rival?.carer;
          const other = carer ? { key: carer.record.key } : rival && { row: rival.number };
          return other ? [[row.number, { field, other }]] : [];
        }),
      );
    });
  },
  check: fromDoubts('taken', ({ field, other: who }, { matcher }) => {
    const other =
      who && 'key' in who ? matcher.carerOf({ kind: 'carer', key: who.key, by: field }) : undefined;
    const name =
      who && 'row' in who
        ? `the new carer in row ${who.row}`
        : other
          ? describeCarer(other)
          : 'another carer';
    return {
      other,
      message: `This carer would have the same ${inSentence(field)} as ${name}. Check whose it is.`,
    };
  }),
};

/** Two records of one person are for the matcher to ask about. A household may have had a joint account all along. */
function mayShare(field: Field, one: Details, other: Details, isReplacing: boolean): boolean {
  const agrees = (detail: Field) =>
    one[detail] && other[detail] ? meansTheSame(detail, one[detail], other[detail]) : undefined;
  if (field === 'bank_account_number' && agrees('bank_sort_code') === false) return true;
  if (isReplacing) return false;
  const isHousehold = agrees('address') ?? agrees('postcode') ?? agrees('lastname');
  return (
    (FIELDS[field].group === 'Bank' && isHousehold) ||
    isWorthAsking(weigh({ ...one, external_id: '' }, other))
  );
}
