import { expect, test } from 'vitest';
import { reportLines } from '../../tests/support/report-rows.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

const PRUDENCE = { external_id: 'P001', firstname: 'Prudence', lastname: 'Practice' };
const RORY = { external_id: 'P002', firstname: 'Rory', lastname: 'Rehearsal' };

async function start() {
  const muster = await startTestEngine();
  const { call, open } = muster;
  async function compare(rows, showsSensitive = false) {
    const { id } = await open(rows, { operation: 'update' });
    const found = await call('imports.comparison', { id });
    const { bytes } = await call('imports.comparisonFile', { id, showsSensitive });
    return { ...found, lines: reportLines(bytes, 'Finding', 'Name', 'Field', 'In the sheet', 'In OneTouch') };
  }
  return { ...muster, compare };
}

test('it lists who is missing from each side, and each difference in meaning, and writes nothing', async () => {
  const { compare, oneTouch } = await start();
  oneTouch.edit('P003', { status: 54 });
  const { lines, agreeing, findings } = await compare([
    { ...PRUDENCE, phone_mobile: '+447700900901', position: 'team leader' },
    { ...RORY, position: 'Snr Carer', 'Leaving date': '31/01/2020' },
    { external_id: 'S7', firstname: 'Hattie', lastname: 'Handtyped' },
  ]);
  expect(lines).toEqual([
    'Missing from OneTouch|Hattie Handtyped|||',
    'Missing from the sheet|Hattie Handtyped|||',
    'Missing from the sheet|Noel Nonumber|||',
    'Different|Rory Rehearsal|Position|Snr Carer|Senior Carer',
    'Different|Rory Rehearsal|Status|Has left|Active',
    'Empty in the sheet|Rory Rehearsal|Mobile||07700 900902',
  ]);
  expect([agreeing, findings[0].note]).toEqual([1, 'They may be Hattie Handtyped (no staff ID).']);
  expect(oneTouch.takeWrites()).toEqual([]);
});

test('it sees an edit that only a full record shows, and masks it unless asked', async () => {
  const { compare, oneTouch, clock } = await start();
  const sheet = [{ ...PRUDENCE, ni_number: 'QQ000001A' }];
  oneTouch.edit('P001', { ni_number: 'QQ000001A' });
  expect((await compare(sheet)).agreeing).toBe(1);
  oneTouch.edit('P001', { ni_number: 'QQ000002A' });
  await clock.sleep(1000);
  expect((await compare(sheet)).lines).toContain('Different|Prudence Practice|NI number|••••••|••••••');
  expect((await compare(sheet, true)).lines.at(-1)).toMatch(/QQ000001A\|QQ000002A$/);
});

test('a row with no staff ID is compared with the hand-typed carer whom it names', async () => {
  const { compare } = await start();
  const { lines } = await compare([
    PRUDENCE,
    { firstname: 'Hattie', lastname: 'Handtyped', dob: '1966-08-31' },
  ]);
  expect(lines.filter((line) => line.includes('Hattie'))).toEqual([
    'Different|Hattie Handtyped|Date of birth|1966-08-31|1966-08-30',
  ]);
});

test('what could not be compared is never said to agree', async () => {
  const { compare, oneTouch } = await start();
  oneTouch.on('carer', reply(500), { key: 'P002' });
  const { lines, agreeing, failed } = await compare([
    { ...PRUDENCE, dob: 'soon', bank_sort_code: '20-00-00' },
    { ...RORY, dob: '1984-11-23', bank_sort_code: '20-00-00' },
  ]);
  expect([agreeing, failed]).toEqual([0, 2]);
  expect(lines.filter((line) => line.startsWith('Not'))).toEqual([
    'Not compared|Prudence Practice|Date of birth|soon|1971-05-09',
    'Not compared|Rory Rehearsal|||',
    'Not compared||Sort code||',
  ]);

  oneTouch.on('carers', reply(403));
  await expect(compare([PRUDENCE])).rejects.toThrow('cannot say who is missing');
});

test.each([
  ['an archived leaver whom payroll still calls active', 54, 'Active', '31/01/2020', []],
  ['a carer working their notice whom payroll already calls a leaver', 51, 'Left', '31/03/2026', []],
  ['a leaver who is on leave in OneTouch', 52, 'Active', '31/01/2020', ['Left']],
  ['a leaver who is active in OneTouch', 51, 'Left', '31/01/2020', ['Left']],
  ['an archived carer with no leaving date', 54, 'Active', '', ['Active']],
])(
  'the status that it offers to send follows the leaving date, for %s',
  async (_, had, status, date, fixes) => {
    const { compare, oneTouch } = await start();
    oneTouch.edit('P002', { status: had });
    const { findings } = await compare([{ ...RORY, status, 'Leaving date': date }]);
    expect(findings.filter(({ field }) => field === 'status').map(({ fix }) => fix.status)).toEqual(fixes);
  },
);
