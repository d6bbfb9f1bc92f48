import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import officeCrypto from 'officecrypto-tool';
import { expect, it } from 'vitest';
import { muster } from '../support/command.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { workbookOf } from '../support/test-draft.ts';

function check(text: string, ...args: string[]) {
  const folder = scratchFolder();
  writeFileSync(join(folder, 'staff.csv'), text);
  return muster(join(folder, 'home'), ['check', join(folder, 'staff.csv'), ...args]);
}

it('prints the columns and rows even when the mapping is incomplete', async () => {
  const { status, json } = await check('Surname,Tax code\nTesta,1257L\n', '--json');
  expect(status).toBe(2);
  expect(json).toMatchObject({
    error: expect.stringContaining('external_id'),
    columns: [
      { heading: 'Surname', field: 'lastname' },
      { heading: 'Tax code', field: null },
    ],
    rows: [
      {
        row: 2,
        cells: ['Testa', '1257L'],
        values: { lastname: 'Testa' },
        errors: [{ field: 'external_id' }, { field: 'firstname' }],
        warnings: [],
      },
    ],
  });
});

it('lays --map and --set over the automatic mapping', async () => {
  const text = 'A=B,Forename,Surname,Mobile,Mobile\n00042,Ada,Testa,07700 900001,07700 900002\n';
  const options = [
    '--map',
    'A=B=external_id',
    '--map',
    '#4=',
    '--map',
    '#5=phone_home',
    '--set',
    'town=Sampleton',
  ];
  const { status, json } = await check(text, ...options, '--json');
  expect(json.rows[0].values).toEqual({
    external_id: '00042',
    firstname: 'Ada',
    lastname: 'Testa',
    phone_home: '07700 900002',
    town: 'Sampleton',
  });
  expect(status).toBe(0);
});

it.each([
  [['--map', 'Forename=nickname'], 'no field “nickname”'],
  [['--map', 'Nothing=town'], 'no column “Nothing”'],
  [['--map', 'Forename=town', '--map', 'Surname=town'], 'Town'],
  [['--set', 'pps=1234567T', '--set', 'ni_number=AB123456C'], 'PPS'],
  [['--sheet', 'Leavers'], 'no sheet “Leavers”'],
])('refuses %j', async (args, message) => {
  const { status, json } = await check('Staff ID,Forename,Surname\nT1,Ada,Testa\n', ...args, '--json');
  expect([status, json.error]).toEqual([2, expect.stringContaining(message)]);
});

it('names the option that settles the order of dates', async () => {
  const text = 'Staff ID,Forename,Surname,DOB\nT1,Ada,Testa,04/25/1990\nT2,Bram,Testa,01/04/1990\n';
  const asked = await check(text, '--json');
  expect([asked.status, asked.json.error]).toEqual([2, expect.stringContaining('--date-order')]);
  const settled = await check(text, '--date-order', 'mdy', '--json');
  expect(settled.json.rows.map(({ values }) => values.dob)).toEqual(['1990-04-25', '1990-01-04']);
});

it('lists a bad row with status 1, and keeps a cell from steering the terminal', async () => {
  const { status, stdout } = await check(
    'Staff ID,Forename,Surname\nT1,Ada,Testa\n',
    '--set',
    'dob=a\u001b[2Jb',
  );
  expect(stdout).toContain('Row 2: Date of birth');
  expect(stdout).not.toContain('\u001b');
  expect(status).toBe(1);
});

it('takes the rule for a carer’s several rows, and a workbook’s password from the environment', async () => {
  const folder = scratchFolder();
  const report =
    'Staff ID,Forename,Surname,Town,From\nT1,Ada,Testa,Newton,02/03/2024\nT1,Ada,Testa,Oldham,25/03/2020';
  const locked = officeCrypto.encrypt(Buffer.from(workbookOf({ Staff: report })), {
    password: 'made up',
    type: 'standard',
  });
  writeFileSync(join(folder, 'posts.xlsx'), locked);
  const args = ['check', join(folder, 'posts.xlsx'), '--repeated-rows', 'latest:From', '--json'];

  const refused = await muster(join(folder, 'home'), args);
  const { status, json } = await muster(join(folder, 'home'), args, { MUSTER_FILE_PASSWORD: 'made up' });

  expect([refused.status, refused.json.error]).toEqual([2, expect.stringContaining('MUSTER_FILE_PASSWORD')]);
  expect([status, json.rows[0].values.town, json.rows[1].mergedInto]).toEqual([0, 'Newton', 2]);
});
