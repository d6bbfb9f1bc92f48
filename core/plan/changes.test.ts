import { describe, expect, test } from 'vitest';
import { imported, planning, registered } from '../../tests/support/plain-register.ts';
import { PRACTICE_LISTS } from '../practice/onetouch/contents.ts';
import { asPresent } from '../register/people/carer.ts';
import { recordGiven } from '../register/people/last-given.ts';
import { recordBlanks, recordIntent, recordSeen } from '../register/people/recording.ts';
import { NO_JOBS } from './between-jobs.ts';
import { decideFields } from './changes.ts';

const ADA = { external_id: '1020', firstname: 'Ada', lastname: 'Testa' };
const [OLD, NEW, EDITED] = ['07700 900101', '07700 900102', '07700 900103'];
const NEVER_SHOWN = Symbol('never shown');

/** Ada, with one field as an import last gave it and as OneTouch has it now. */
function adaWith(field, last, inOneTouch) {
  const carer = imported(1, [{ ...ADA, ...(last && { [field]: last }) }], { [field]: String(inOneTouch) });
  if (inOneTouch === NEVER_SHOWN) carer.fields[field].seen = undefined;
  return carer;
}

function verdictOn(field, value, carer, history = {}, context = {}) {
  const settings = { lists: PRACTICE_LISTS, input: {}, jobs: NO_JOBS, ...context };
  return (
    decideFields({ [field]: value }, asPresent(carer), history, settings).changes[0]?.verdict ?? 'nothing'
  );
}

describe('three versions decide a field', () => {
  test.each([
    ['all three agree', OLD, OLD, OLD, 'nothing'],
    ['the sheet has OneTouch’s number in another form', OLD, '+447700900101', OLD, 'nothing'],
    ['the sheet has caught up with an edit in OneTouch', OLD, EDITED, EDITED, 'nothing'],
    ['only OneTouch has changed', OLD, OLD, EDITED, 'kept'],
    ['OneTouch has changed, and the sheet only in form', OLD, '07700900101', EDITED, 'kept'],
    ['OneTouch has been cleared', OLD, OLD, '', 'kept'],
    ['the sheet is as last time, and OneTouch never shows the field', OLD, OLD, NEVER_SHOWN, 'nothing'],
    ['only the sheet has changed', OLD, NEW, OLD, 'change'],
    ['the sheet has changed, and OneTouch only in form', OLD, NEW, '+447700900101', 'change'],
    ['the sheet has changed, and OneTouch never shows the field', OLD, NEW, NEVER_SHOWN, 'change'],
    ['no import has given the field before', undefined, NEW, EDITED, 'change'],
    ['both have changed', OLD, NEW, EDITED, 'conflict'],
    ['the sheet has changed, and OneTouch has been cleared', OLD, NEW, '', 'conflict'],
  ])('when %s', (_, last, now, inOneTouch, verdict) => {
    expect(verdictOn('phone_mobile', now, adaWith('phone_mobile', last, inOneTouch))).toBe(verdict);
  });

  test.each([
    ['the value that the sheet had last time', OLD, 'typed'],
    ['a new value', NEW, 'typed'],
    ['the value that OneTouch has', EDITED, 'nothing'],
  ])('when OneTouch has changed and a person types %s', (_, typed, verdict) => {
    const carer = adaWith('phone_mobile', OLD, EDITED);
    expect(verdictOn('phone_mobile', typed, carer, { typed: ['phone_mobile'] })).toBe(verdict);
  });

  test.each([
    ['a job that still has its own last value', { jobId: 'payroll' }, OLD, 'kept'],
    ['a job that has a new value', { jobId: 'payroll' }, EDITED, 'conflict'],
    ['a job that has never given the field', { jobId: 'tracker' }, EDITED, 'change'],
    ['an import that is no job', {}, EDITED, 'change'],
  ])('after another import has changed it, for %s', (_, input, now, verdict) => {
    const carer = registered(1, { ...ADA, phone_mobile: NEW });
    recordGiven(carer, 'phone_mobile', OLD, { jobId: 'payroll' }, PRACTICE_LISTS);
    recordGiven(carer, 'phone_mobile', NEW, {}, PRACTICE_LISTS);
    expect(verdictOn('phone_mobile', now, carer, {}, { input })).toBe(verdict);
  });

  test.each([
    ['its own', 'tracker', 'change'],
    ['another job’s', 'payroll', 'kept'],
  ])('for a job that repeats itself, after %s write was left in doubt', (_, jobId, verdict) => {
    const carer = registered(1, { ...ADA, phone_mobile: OLD });
    const input = { jobId: 'tracker' };
    recordGiven(carer, 'phone_mobile', OLD, input, PRACTICE_LISTS);
    recordIntent(carer, {
      values: { phone_mobile: NEW },
      replaced: {},
      firstRunId: 'run',
      sequence: 2,
      input: { jobId },
    });
    recordSeen(carer, { phone_mobile: { text: NEW } }, 3);
    expect(verdictOn('phone_mobile', OLD, carer, {}, { input })).toBe(verdict);
  });
});

describe('a change of form alone', () => {
  test.each([
    ['is not sent for an export', 'postcode', 'zz14ad', 'ZZ1 4AD', {}, 'nothing'],
    ['is sent when it was typed', 'postcode', 'zz14ad', 'ZZ1 4AD', { typed: ['postcode'] }, 'form'],
    ['is sent when it was tidied', 'lastname', 'TESTA', 'Testa', { shaped: ['lastname'] }, 'form'],
    ['is sent when OneTouch’s is malformed', 'postcode', 'ZZ1-4AD', 'ZZ1 4AD', {}, 'form'],
    ['is not sent when the sheet’s is malformed', 'postcode', 'ZZ1 4AD', 'ZZ1-4AD', {}, 'nothing'],
  ])('%s', (_, field, inOneTouch, now, history, verdict) => {
    expect(verdictOn(field, now, adaWith(field, inOneTouch, inOneTouch), history)).toBe(verdict);
  });

  test('is not sent for a correction that gives just what it gave last time', () => {
    const carer = adaWith('phone_mobile', OLD, '+447700900101');
    expect(verdictOn('phone_mobile', OLD, carer, { shaped: ['phone_mobile'] })).toBe('nothing');
  });

  test.each([
    ['is sent when a download was edited', 'ZZ1 4AD', 'form'],
    ['is not sent when a download was left as it was', 'zz1 4ad', 'nothing'],
  ])('%s', (_, now, verdict) => {
    const carer = adaWith('postcode', undefined, 'ZZ14AD');
    carer.fields.postcode.downloaded = ['zz1 4ad'];
    expect(verdictOn('postcode', now, carer, {}, { input: { isDownload: true } })).toBe(verdict);
  });
});

test.each([
  ['are sent by default', undefined, undefined, 'change'],
  ['are sent when a person says to', 'send', undefined, 'change'],
  ['can be taken as already in OneTouch', 'assume', undefined, 'nothing'],
  ['are not first ones if an import has given others', 'assume', '10000001', 'change'],
])('a carer’s first bank details %s', (_, firstBankDetails, last, verdict) => {
  const carer = adaWith('bank_account_number', last, NEVER_SHOWN);
  expect(verdictOn('bank_account_number', '10000002', carer, {}, { firstBankDetails })).toBe(verdict);
});

test.each([
  ['both of its old halves', '70000001'],
  ['its old sort code and a third number', '70000003'],
])(
  'a sheet with %s is one question, when the bank account has been changed since',
  (_, bank_account_number) => {
    const old = { ...ADA, bank_sort_code: '99-99-01', bank_account_number: '70000001' };
    const carers = [imported(1, [old], { bank_sort_code: '99-99-02', bank_account_number: '70000002' })];
    const row = { ...old, bank_account_number };
    const { values, holds } = planning(carers).plan(row);
    expect([values, holds.length]).toEqual([{ external_id: '1020' }, 1]);
    const decisions = new Map([['1020', new Map([[holds[0].key, 'send']])]]);
    const answered = planning(carers, { decisions }).plan(row);
    expect(answered.values).toEqual({ external_id: '1020', bank_sort_code: '99-99-01', bank_account_number });
    expect(answered.holds.filter(({ decision }) => !decision)).toMatchObject([{ kind: 'bank' }]);
  },
);

describe('a row for a carer whose mobile was changed in OneTouch', () => {
  const row = { ...ADA, phone_mobile: OLD, town: 'Oldtown', county: 'Shamshire' };
  const carers = [imported(1, [row], { phone_mobile: EDITED })];

  test('sends its other changes alone, and says why not the mobile', () => {
    const { kind, values, holds } = planning(carers).plan({ ...row, town: 'Newtown' });
    expect([kind, values]).toEqual(['changed', { external_id: '1020', town: 'Newtown' }]);
    expect(holds.map(({ message }) => message)).toEqual([
      `Their mobile was changed to ${EDITED} in OneTouch, but the sheet still has ${OLD}. Muster keeps the one in OneTouch.`,
    ]);
  });

  test('sends the sheet’s mobile once a person has chosen it', () => {
    const [{ key }] = planning(carers).plan(row).holds;
    const decisions = new Map([['1020', new Map([[key, 'send']])]]);
    const { values, holds } = planning(carers, { decisions }).plan(row);
    expect(values).toEqual({ external_id: '1020', phone_mobile: OLD });
    expect(holds[0].message).not.toContain('keeps');
  });

  test('is held, showing both, when the sheet’s mobile is new too', () => {
    expect(planning(carers).plan({ ...row, phone_mobile: NEW })).toMatchObject({
      kind: 'held',
      holds: [{ kind: 'conflict', message: expect.stringMatching(`${EDITED}.*${NEW}`) }],
    });
  });

  test('is held when whole rows are to be sent, and sent whole once its mobile agrees', () => {
    const { plan } = planning(carers, { resendAll: true });
    expect(plan(row)).toMatchObject({ kind: 'held', holds: [{ kind: 'conflict' }] });
    expect(plan({ ...row, phone_mobile: EDITED })).toMatchObject({
      kind: 'changed',
      values: { ...row, phone_mobile: EDITED },
    });
  });
});

describe('what Muster cannot clear', () => {
  const home = { address: '1 Madeup Lane', town: 'Oldtown', county: 'Shamshire', postcode: 'ZZ1 1ZZ' };
  const row = { ...ADA, ...home, phone_home: '01632 960001', phone_mobile: OLD };
  const notesFor = (changes, carer = imported(1, [row])) =>
    planning([carer]).planSheet([{ ...row, ...changes }])[0].notes;

  test.each([
    [
      'a blank phone',
      { phone_home: '' },
      'The sheet no longer has their home phone. Muster cannot empty a field, so clear it in OneTouch.',
    ],
    [
      'two blank phones',
      { phone_home: '', phone_mobile: '' },
      'home phone and mobile. Muster cannot empty a field, so clear them',
    ],
    [
      'a new street and no county',
      { address: '2 Sample Road', county: '' },
      'keeps the old county (Shamshire)',
    ],
    [
      'a new postcode and no town or county',
      { postcode: 'ZZ2 2ZZ', town: '', county: '' },
      'keeps the old town (Oldtown) and county (Shamshire)',
    ],
  ])('is said for %s', (_, changes, note) => {
    expect(notesFor(changes)).toEqual([expect.stringContaining(note)]);
  });

  test.each([
    ['a whole new address', { address: '2 Sample Road', postcode: 'ZZ2 2ZZ' }, imported(1, [row])],
    ['a blank that OneTouch has too', { phone_home: '' }, imported(1, [row], { phone_home: '' })],
    [
      'a blank that no import ever filled',
      { phone_work: '' },
      imported(1, [row], { phone_work: '01632 960002' }),
    ],
  ])('is not said for %s', (_, changes, carer) => {
    expect(notesFor(changes, carer)).toEqual([]);
  });

  test('is said again for a file with other columns', () => {
    const carer = imported(1, [row]);
    recordBlanks(carer, ADA, ['phone_home'], 'tracker');
    expect(notesFor({ phone_home: '' }, carer)).toHaveLength(1);
    recordBlanks(carer, ADA, ['phone_home'], 'payroll');
    expect(notesFor({ phone_home: '' }, carer)).toEqual([]);
  });
});
