import { describe, expect, test } from 'vitest';
import { madeUpCarer } from '../../../tests/support/made-up-carers.ts';
import { imported, planning, registered } from '../../../tests/support/plain-register.ts';
import { isWaiting } from '../../contract/plan.ts';

const [ACTIVE, ON_LEAVE, LEFT] = [51, 52, 54];
const TOWNS = ['Mockton', 'Shamford', 'Fableby'];

/** The nth carer's row, from 0. */
function staffRow(n: number) {
  return madeUpCarer(n, {
    title: n % 2 === 0 ? 'Miss' : 'Mrs',
    dob: new Date(Date.UTC(1950, 0, 1 + ((n * 7919) % 20_000))).toISOString().slice(0, 10),
    ni_number: `QQ${100_000 + n}C`,
    primary_email: `carer${n}@example.org`,
    phone_mobile: `07700 9${String(n).padStart(5, '0')}`,
    address: `${n + 1} Madeup Lane`,
    town: TOWNS[n % 3],
    postcode: `ZZ${n % 90} 1ZZ`,
    status: n % 4 === 3 ? ON_LEAVE : ACTIVE,
    bank_sort_code: '99-99-01',
    bank_account_number: String(70_000_000 + n),
  });
}

const staffOf = (count: number) => Array.from({ length: count }, (_, n) => staffRow(n));
const STAFF = staffOf(12);
const [ADA, BRAM, CLEO] = STAFF;
const registerOf = (staff) => staff.map((row, n) => imported(n + 1, [row]));

/** A sheet with changes to some rows, by their place. A place past the end is a starter's. */
function changed(changes, staff = STAFF) {
  const sheet = [...staff];
  for (const [n, values] of Object.entries(changes))
    sheet[n] = { ...staffRow(Number(n)), ...staff[n], ...values };
  return sheet;
}

function withColumn(field, rearrange, staff = STAFF) {
  const cells = rearrange(staff.map((row) => row[field]));
  return staff.map((row, n) => ({ ...row, [field]: cells[n] ?? '' }));
}

const slippedDown =
  (from, by = 1) =>
  (cells) =>
    cells.toSpliced(from, 0, ...Array(by).fill(''));
const slippedUp =
  (from, by = 1) =>
  (cells) =>
    cells.toSpliced(from, by);
const filledDown = (cells) => cells.map(() => cells[0]);

/** The places of the rows that wait for an answer, by the kind of question. */
function questionsOn(sheet, carers = registerOf(STAFF), settings = {}) {
  const questions = {};
  for (const [n, { holds }] of planning(carers, settings).planSheet(sheet).entries())
    for (const kind of new Set(holds.filter(isWaiting).map((hold) => hold.kind)))
      questions[kind] = [...(questions[kind] ?? []), n];
  return questions;
}

describe('a malformed value', () => {
  const plan = (changes, facts = {}, had = {}) =>
    planning([imported(1, [{ ...ADA, sex: 'Female', ...had }])]).plan(
      { ...ADA, town: 'Newtown', ...changes },
      facts,
    );

  test.each([
    ['primary_email', 'tbc'],
    ['primary_email', 'ada at example.org'],
    ['phone_mobile', '0'],
    ['phone_mobile', '07700 900'],
    ['postcode', 'ZZ1'],
    ['ni_number', 'to follow'],
    ['lastname', 'xxx'],
    ['firstname', '?'],
    ['address', 'Not known'],
    ['title', 'N/A'],
    ['sex', '0'],
    ['sex', 'n/a'],
  ])('in %s, “%s”, is listed and not sent, and the rest of the row goes', (field, text) => {
    const { kind, values, holds } = plan({ [field]: text });
    expect([kind, values]).toEqual(['changed', { external_id: ADA.external_id, town: 'Newtown' }]);
    expect(holds).toMatchObject([{ kind: 'malformed', fields: [field] }]);
  });

  test.each([
    ['a foreign mobile', 'phone_mobile', '+48 512 345 678', {}, {}],
    ['a short surname', 'lastname', 'Xu', {}, {}],
    ['a pet name', 'known_as', 'Nan', {}, { known_as: 'Addie' }],
    ['an address with a number sign', 'address', '#12 Sample Road', {}, {}],
    ['a code for a sex', 'sex', 'X', {}, {}],
    ['a value that a person has chosen to keep', 'phone_mobile', '0', { accepted: ['phone_mobile'] }, {}],
    ['a value that replaces one no better', 'phone_mobile', '0', {}, { phone_mobile: 'tbc' }],
  ])('is not seen in %s', (_, field, text, facts, had) => {
    expect(plan({ [field]: text }, facts, had)).toMatchObject({ values: { [field]: text }, holds: [] });
  });
});

describe('a change of bank details', () => {
  const ada = { ...ADA, bank_account_name: 'A MADEUP', bank_account_number: '70003587' };
  const account = { bank_account_number: '80002398' };
  const plan = (changes, settings = {}, had = ada) =>
    planning([imported(1, [had])], settings).plan({ ...had, ...changes });

  test.each([
    ['a new account', account, 'Bank account ••••3587 → ••••2398. Check with the carer'],
    ['a new sort code', { bank_sort_code: '99-99-02' }, 'Sort code ••••9901 → ••••9902. '],
    [
      'an IBAN for another account',
      { bank_iban: 'GB82WEST12345698765432' },
      'Bank account ••••3587 → ••••5432. ',
    ],
    [
      'a new account in another name',
      { ...account, bank_account_name: 'MR K DOYLE' },
      '••••2398, in the name of MR K DOYLE',
    ],
    ['a relative’s name alone', { bank_account_name: 'K MADEUP' }, 'is renamed, in the name of K MADEUP'],
    [
      'a new account and email',
      { ...account, primary_email: 'other@example.org' },
      'Their email changes too.',
    ],
    [
      'a new account, email and mobile',
      { ...account, primary_email: 'other@example.org', phone_mobile: '07700 900999' },
      'email change too.',
    ],
  ])('is held for %s', (_, changes, words) => {
    const { kind, holds } = plan(changes);
    expect([kind, holds]).toMatchObject([
      'held',
      [{ kind: 'bank', message: expect.stringContaining(words) }],
    ]);
    expect(holds[0].message).not.toMatch(/\d{5}/);
  });

  test.each([
    ['the sort code in another form', { bank_sort_code: '999901' }, {}, ada],
    ['her married name', { lastname: 'Wedded', bank_account_name: 'MRS A WEDDED' }, {}, ada],
    ['a joint name', { bank_account_name: 'Mr K & Mrs A Madeup' }, {}, ada],
    [
      'an IBAN for the same account',
      { bank_iban: 'GB82WEST12345698765432' },
      {},
      { ...ada, bank_account_number: '98765432' },
    ],
    ['a first account number', account, {}, { ...madeUpCarer(0), bank_sort_code: '99-99-01' }],
    ['a job that trusts its bank details', account, { allow: ['bank-changes'] }, ada],
  ])('is not asked about for %s', (_, changes, settings, had) => {
    expect(plan(changes, settings, had).holds.filter(isWaiting)).toEqual([]);
  });

  test('that is declined keeps back the new contact details too, and sends the rest', () => {
    const changes = { ...account, primary_email: 'other@example.org', town: 'Newtown' };
    const decisions = new Map([[ada.external_id, new Map([[plan(changes).holds[0].key, 'skip']])]]);
    expect(plan(changes, { decisions }).values).toEqual({ external_id: ada.external_id, town: 'Newtown' });
  });
});

describe('another carer’s number', () => {
  const { bank_account_number, ni_number, address } = ADA;
  const trusting = { allow: ['bank-changes'] };

  test.each([
    ['a starter’s bank account', { 12: { bank_account_number } }, 12, 'Ada Madeup (staff ID T000)'],
    ['a carer’s new NI number', { 10: { ni_number: 'qq 10 00 01 c' } }, 10, 'Bram Madeup (staff ID T001)'],
    ['a relative’s change of account', { 1: { bank_account_number, address } }, 1, 'Ada Madeup'],
    [
      'two starters’ PPS numbers',
      { 12: { pps: '1234567T' }, 23: { pps: '1234567T' } },
      12,
      'the new carer in row 15',
    ],
  ])('is held, naming them, in %s', (_, changes, n, name) => {
    const plan = planning(registerOf(STAFF), trusting).planSheet(changed(changes).flat())[n];
    expect(plan.holds.filter(isWaiting)).toContainEqual(
      expect.objectContaining({ kind: 'taken', message: expect.stringContaining(name) }),
    );
  });

  test.each([
    ['a joint account at one address', { bank_account_number, address }],
    ['a joint account under one surname', { bank_account_number, firstname: 'Kit', lastname: ADA.lastname }],
    ['the same account number at another bank', { bank_account_number, bank_sort_code: '99-99-02' }],
    ['an NI number one digit away', { ni_number: ni_number.replace('100', '900') }],
  ])('is not seen in a starter with %s', (_, values) => {
    expect(questionsOn(changed({ 12: values }))).toEqual({});
  });
});

describe('a column in disorder', () => {
  const swapped = (field) => ({ 0: { [field]: BRAM[field] }, 1: { [field]: ADA[field] } });

  test.each([
    ['two mobiles are swapped', changed(swapped('phone_mobile')), [0, 1]],
    ['two birth dates are swapped', changed(swapped('dob')), [0, 1]],
    ['two towns are swapped', changed(swapped('town')), [0, 1]],
    [
      'the towns are sorted alone',
      withColumn('town', (cells) => cells.toSorted()),
      [0, 1, 3, 4, 5, 7, 8, 9, 11],
    ],
    ['the emails slip down', withColumn('primary_email', slippedDown(8)), [9, 10, 11]],
    ['the last email slips down', withColumn('primary_email', slippedDown(10)), [11]],
    ['the titles slip up by three', withColumn('title', slippedUp(7, 3)), [7, 8]],
    ['two starters’ mobiles slip up', withColumn('phone_mobile', slippedUp(10, 2), staffOf(14)), [10, 11]],
    ['the statuses are sorted alone', withColumn('status', (cells) => cells.toSorted()), [3, 7, 9, 10]],
    ['the statuses slip up', withColumn('status', slippedUp(1)), [2, 3, 6, 7, 10]],
    ['the statuses slip down', withColumn('status', slippedDown(6)), [7, 8, 11]],
    [
      'the mobiles slip onto two starters',
      withColumn('phone_mobile', slippedDown(11), staffOf(14)),
      [12, 13],
    ],
    [
      'a mobile is filled down',
      changed({ 1: { phone_mobile: ADA.phone_mobile }, 2: { phone_mobile: ADA.phone_mobile } }),
      [1, 2],
    ],
  ])('is one question when %s', (_, sheet, rows) => {
    expect(questionsOn(sheet)).toEqual({ shuffled: rows });
  });

  test('holds the towns of a swapped address too, so that declining sends no half of it', () => {
    const homeOf = ({ address, town, postcode }) => ({ address, town, postcode });
    const [{ holds }] = planning(registerOf(STAFF)).planSheet(changed({ 0: homeOf(BRAM), 1: homeOf(ADA) }));
    expect(holds.flatMap(({ fields }) => fields).sort()).toEqual(['address', 'postcode', 'town']);
  });

  const { address, town, postcode } = CLEO;
  test.each([
    [
      'two carers each move to the other’s town',
      { 0: { address: '1 New Road', town: BRAM.town }, 1: { address: '2 New Road', town: ADA.town } },
    ],
    [
      'one marries as another divorces',
      { 0: { title: 'Mrs', lastname: 'Wedded' }, 1: { title: 'Miss', lastname: 'Single' } },
    ],
    ['two carers move in with a third', { 0: { address, town, postcode }, 1: { address, town, postcode } }],
    [
      'two starters live in the town that a carer leaves',
      { 0: { town: 'Newtown' }, 12: { town: ADA.town }, 13: { town: ADA.town } },
    ],
    [
      'a starter lives where a relative is moving out',
      { 2: { address: '1 New Road', postcode: 'ZZ9 9ZZ' }, 12: { address, postcode } },
    ],
    [
      'a starter has the mobile that a relative at the same address is giving up',
      {
        0: { phone_mobile: '07700 900999' },
        12: { phone_mobile: ADA.phone_mobile, lastname: ADA.lastname, address: ADA.address },
      },
    ],
    ['one goes on leave as her neighbour comes back', { 2: { status: ON_LEAVE }, 3: { status: ACTIVE } }],
    [
      'two go on leave as two come back',
      { 0: { status: ON_LEAVE }, 3: { status: ACTIVE }, 5: { status: ON_LEAVE }, 7: { status: ACTIVE } },
    ],
    ['two neighbours are transferred', { 0: { location: 12 }, 1: { location: 13 } }],
  ])('is not seen when %s', (_, changes) => {
    expect(questionsOn(changed(changes))).toEqual({});
  });

  test('is not seen in a stranger’s row that has the staff ID of a carer who has been renumbered', () => {
    const stranger = { ...staffRow(40), external_id: ADA.external_id, lastname: 'Stranger' };
    const sheet = changed({
      0: stranger,
      1: { phone_mobile: '07700 900999' },
      12: { ...ADA, external_id: 'N9' },
    });
    expect(questionsOn(sheet).shuffled).toBeUndefined();
  });

  test('is not seen when transfers go one way, in a sheet that is in order of location', () => {
    const before = STAFF.map((row, n) => ({ ...row, location: 11 + (n % 2) }));
    const sheet = before.map((row, n) => (n < 8 ? { ...row, location: 11 } : { ...row, location: 13 }));
    expect(questionsOn(sheet, registerOf(before))).toEqual({});
  });

  test('is not seen when a carer gets the town that everybody has, and a starter has none', () => {
    const sheet = STAFF.map((row) => ({ ...row, town: 'Testford' }));
    const before = sheet.map(({ town, ...rest }, n) => (n === 10 ? rest : { ...rest, town }));
    expect(questionsOn(changed({ 12: { town: '' } }, sheet), registerOf(before))).toEqual({});
  });

  test('is not seen when five neighbours join the five above them', () => {
    const staffAt = (first) => staffOf(30).map((row, n) => ({ ...row, location: n < first ? 12 : 11 }));
    expect(questionsOn(staffAt(10), registerOf(staffAt(5)))).toEqual({});
  });

  test('takes more than a few common values in a large office, but only two rare ones', () => {
    const staff = staffOf(400);
    const carers = registerOf(staff);
    expect(questionsOn(changed(swapped('title'), staff), carers)).toEqual({});
    expect(questionsOn(changed(swapped('dob'), staff), carers)).toEqual({ shuffled: [0, 1] });
    expect(questionsOn(withColumn('title', slippedDown(397), staff), carers)).toEqual({
      shuffled: [398, 399],
    });
  });
});

describe('a change for many carers', () => {
  const forFirst = (count, values, staff) =>
    staff.map((row, n) => (n < count ? { ...row, ...values(n) } : row));
  const newEmail = (n) => ({ primary_email: `carer${n}@example.com` });

  test.each([
    ['ten of twelve emails', 10, 12, newEmail, {}, 10],
    ['twelve of sixty addresses', 12, 60, (n) => ({ address: `Flat ${n}` }), {}, 12],
    ['nine of twelve emails', 9, 12, newEmail, {}, 0],
    ['eleven of sixty emails', 11, 60, newEmail, {}, 0],
    ['every location', 12, 12, () => ({ location: 12 }), {}, 0],
    ['every status', 12, 12, () => ({ status: LEFT }), {}, 0],
    ['every county, which was empty', 12, 12, () => ({ county: 'Shamshire' }), {}, 0],
    ['every email, when many changes are allowed', 12, 12, newEmail, { allow: ['many-changes'] }, 0],
  ])('to %s', (_, count, size, values, settings, held) => {
    const staff = staffOf(size);
    const { sweeping = [], ...others } = questionsOn(
      forFirst(count, values, staff),
      registerOf(staff),
      settings,
    );
    expect([sweeping.length, others]).toEqual([held, {}]);
  });

  test('that is allowed does not let a sorted column through', () => {
    const sheet = withColumn('phone_mobile', (cells) => cells.toReversed());
    expect(questionsOn(sheet, registerOf(STAFF), { allow: ['many-changes'] }).shuffled).toHaveLength(12);
  });
});

describe('a sheet that may be out of date', () => {
  const mobiles = { 0: { phone_mobile: '07700 900801' }, 1: { phone_mobile: '07700 900802' } };
  const transfers = { 0: { location: 12 }, 1: { location: 12 } };
  const leave = { 0: { status: ON_LEAVE }, 1: { status: ON_LEAVE } };
  const resent = { input: { wasSentBefore: true } };

  // `since` are changes that were sent after the staff list. The sheet is that list again, with any `news`.
  test.each([
    ['two old mobiles', mobiles, {}, {}, [0, 1]],
    [
      'two old mobiles among new changes',
      mobiles,
      { 4: { location: 12 }, 5: { location: 13 }, 6: { town: 'Newtown' } },
      {},
      [0, 1],
    ],
    [
      'a maiden name and a leaver’s old status',
      { 0: { lastname: 'Wedded' }, 1: { status: LEFT } },
      {},
      {},
      [0, 1],
    ],
    ['two old locations and nothing new', transfers, {}, {}, [0, 1]],
    [
      'two old locations and one carer’s new address',
      transfers,
      { 4: { address: '1 New Road', town: 'Newtown', postcode: 'ZZ9 9ZZ' } },
      {},
      [0, 1],
    ],
    ['one old status, in a file that was sent before a later one', { 0: leave[0] }, {}, resent, [0]],
    ['nothing old, in a file that was sent before a later one', {}, {}, resent, undefined],
    ['one old mobile', { 0: mobiles[0] }, {}, {}, undefined],
    ['two carers back from leave', leave, {}, {}, undefined],
    [
      'two transfers back among new changes',
      transfers,
      { 4: { location: 12 }, 6: { town: 'Newtown' } },
      {},
      undefined,
    ],
    [
      'two old towns with new addresses',
      { 0: { town: 'Newtown' }, 1: { town: 'Newtown' } },
      { 0: { address: '1 New Road' }, 1: { address: '2 New Road' } },
      {},
      undefined,
    ],
  ])('with %s', (_, since, news, settings, outOfDate) => {
    const carers = STAFF.map((row, n) => imported(n + 1, [row, since[n] ?? {}]));
    expect(questionsOn(changed(news), carers, settings)).toEqual({ outOfDate });
  });

  test('is held for one carer whose value was replaced by hand in OneTouch', () => {
    const ada = imported(1, [ADA, mobiles[0]]);
    ada.fields.phone_mobile.adopted = mobiles[0].phone_mobile;
    expect(questionsOn([ADA], [ada])).toEqual({ outOfDate: [0] });
  });
});

describe('a row that is sent some time after it was planned', () => {
  const [planned, meanwhile] = ['07700 900801', '07700 900802'];
  const fromOld = { planned: { phone_mobile: { text: ADA.phone_mobile } } };

  test.each([
    ['the field has another value by now', fromOld, meanwhile, 'held'],
    ['the field has been cleared', fromOld, '', 'held'],
    ['its new carer is there by now, with another value', { wasNew: true }, meanwhile, 'held'],
    ['the field has the new value by now', fromOld, planned, 'unchanged'],
    ['its new carer is there by now, with the same values', { wasNew: true }, planned, 'unchanged'],
    ['the field has only changed in form', fromOld, '+447700900000', 'changed'],
  ])('when %s', (_, facts, inOneTouch, kind) => {
    const { plan } = planning([registered(1, { ...ADA, phone_mobile: inOneTouch })]);
    const { holds, ...action } = plan({ ...ADA, phone_mobile: planned }, facts);
    expect([action.kind, holds.map((hold) => hold.kind)]).toEqual([
      kind,
      kind === 'held' ? ['overtaken'] : [],
    ]);
  });
});

test.each([
  ['mobiles are sorted alone', 'phone_mobile', (cells) => cells.toReversed()],
  ['account numbers are filled down', 'bank_account_number', filledDown],
])('the work grows only in step with the rows when %s', (_, field, rearrange) => {
  const workFor = (size: number) => {
    const staff = staffOf(size).map((row, n) => ({ ...row, bank_sort_code: String(100_000 + n) }));
    const [{ planSheet }, sheet] = [planning(registerOf(staff)), withColumn(field, rearrange, staff)];
    const before = process.cpuUsage();
    planSheet(sheet);
    return process.cpuUsage(before).user;
  };
  // Comparing every row with every other would take a hundred times as long.
  expect(workFor(4000) / workFor(400)).toBeLessThan(40);
});
