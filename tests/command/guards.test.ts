import { readFileSync } from 'node:fs';
import { userInfo } from 'node:os';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../support/made-up-carers.ts';
import { reportRows } from '../support/report-rows.ts';
import { startOffice } from './office.ts';

test('--allow sends only the rows that its guard held, and the report of changes says who allowed them', async () => {
  const { folder, oneTouch, into, csv, muster } = await startOffice();
  const upsert = (rows, ...more: string[]) =>
    muster(['import', csv(rows), ...into, '--operation', 'upsert', ...more]);
  const banked = (bank_account_number: string) => madeUpCarer(11, { bank_account_number });
  for (const carer of madeUpCarers(10)) oneTouch.carers.add(carer);
  await upsert([banked('73001001')]);
  const rows = [
    ...madeUpCarers(10).map((carer, n) => ({ ...carer, phone_mobile: `07700 90080${n}` })),
    banked('73001002'),
    // This may be a carer who was typed into OneTouch by hand, which no allowance covers.
    madeUpCarer(12, { firstname: 'Hattie', lastname: 'Handtyped' }),
  ];
  const both = ['--allow', 'bank-changes', '--allow', 'many-changes'];
  expect((await upsert(rows, '--dry-run', ...both)).json.counts).toMatchObject({ updated: 11, held: 1 });

  const first = await upsert(rows, '--allow', 'bank-changes');
  expect(first).toMatchObject({ status: 1, json: { counts: { updated: 1, held: 11 } } });
  expect(first.stderr).toContain(`muster resume ${first.json.run} --allow many-changes`);
  expect(oneTouch.carers.find('T011').values.bank_account_number).toBe('73001002');
  expect(await muster(['resume', first.json.run, '--allow', 'many-changes'])).toMatchObject({
    status: 1,
    json: { counts: { updated: 11, held: 1 } },
  });

  const report = join(folder, 'changes.csv');
  await muster(['changes', '--out', report]);
  const answers = reportRows(readFileSync(report)).filter(({ Action }) => Action === 'Answered');
  expect(answers).toHaveLength(11);
  expect(answers[0]).toMatchObject({
    'Staff ID': 'T011',
    Answer: expect.stringMatching(/bank.*: send/i),
    'Computer user': userInfo().username,
    When: expect.stringMatching(/^\d{4}-\d\d-\d\d \d\d:\d\d/),
  });
});

test('notes say what was left alone, and only a field that OneTouch did not accept makes the status 1', async () => {
  const { oneTouch, into, csv, muster } = await startOffice(0, ['ignores-email']);
  const upsert = (row, ...more: string[]) =>
    muster(['import', csv([row]), ...into, '--operation', 'upsert', ...more]);
  const values = () => oneTouch.carers.find('T001').values;
  const before = madeUpCarer(1, {
    primary_email: 'bram@example.org',
    phone_home: '01632 960001',
    address: '1 Old Road',
    county: 'Oldshire',
    town: 'Oldtown',
    comment: 'Drives',
  });
  await upsert(before);
  oneTouch.carers.change(oneTouch.carers.find('T001').id, { phone_mobile: '07700 900777' });

  const row = { ...before, phone_home: '0', address: '2 New Road', county: '', comment: '' };
  const said = [
    'changed to 07700 900777',
    '“0”, does not look right',
    'old county',
    'no longer has their comment',
  ];
  for (const more of [['--dry-run'], []]) {
    const { status, stderr, json } = await upsert(row, ...more);
    expect([status, json.counts.updated]).toEqual([0, 1]);
    expect(json.notes).toEqual(said.map((words) => expect.stringContaining(words)));
    for (const note of json.notes) expect(stderr).toContain(note);
  }
  expect(values()).toMatchObject({ ...before, address: '2 New Road', phone_mobile: '07700 900777' });

  const notAccepted = expect.stringContaining('did not accept the new email');
  expect(await upsert({ ...row, primary_email: 'new@example.org' }, '--keep', 'phone_home')).toMatchObject({
    status: 1,
    stderr: notAccepted,
    json: { counts: { updated: 1 }, notes: expect.arrayContaining([notAccepted]) },
  });
  expect(values().phone_home).toBe('0');

  await upsert({ ...row, phone_mobile: '07700 900777', phone_home: '' }, '--resend-all');
  expect(oneTouch.arrivalsAt('carer/update').at(-1).body).toMatchObject({
    town: 'Oldtown',
    address: '2 New Road',
  });
});
