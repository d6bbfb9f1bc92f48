import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { reportLines } from '../support/report-rows.ts';
import { startOffice } from './office.ts';

it('downloads, updates by email, compares and reports, in files that Excel does not evaluate', async () => {
  const { muster, into, folder, csv, oneTouch } = await startOffice();
  const [carers, report, changes] = ['carers.xlsx', 'report.csv', 'changes.csv'].map((name) =>
    join(folder, name),
  );
  expect(await muster(['carers', ...into, '--out', carers])).toMatchObject({ status: 0, json: { rows: 5 } });
  expect(reportLines(readFileSync(carers), 'Staff ID', 'Position')).toContain('P002|Senior Carer');
  const again = await muster(['import', carers, ...into, '--operation', 'update']);
  expect(again).toMatchObject({ status: 0, json: { counts: { unchanged: 5 } } });

  const sheet = csv([{ 'Staff ID': 'P001', Email: 'triona.trialrun@example.org', Town: '=1+1' }]);
  const update = await muster([
    'import',
    sheet,
    ...into,
    '--operation',
    'update',
    '--match-on',
    'primary_email',
  ]);
  expect(update.stderr.match(/no names to check each email against/g)).toHaveLength(1);
  expect(['P001', 'P003'].map((id) => oneTouch.carers.find(id).values.town)).toEqual([undefined, '=1+1']);

  const comparison = await muster(['compare', carers, ...into, '--out', report]);
  expect(comparison).toMatchObject({
    status: 0,
    json: { agreeing: 5, counts: { emptyInSheet: 1, missingFromSheet: 0 } },
  });
  expect(await muster(['changes', '--from', '01/01/2020', '--out', changes], {})).toMatchObject({
    status: 0,
    json: { rows: 1 },
  });
  for (const file of [report, changes]) expect(readFileSync(file, 'utf8')).toContain(",'=1+1");
  expect(oneTouch.arrivalsAt('carer/update')).toHaveLength(1);
});

it('refuses what cannot work, before it asks OneTouch anything', async () => {
  const { muster, into, csv, oneTouch, folder } = await startOffice();
  const sheet = csv([{ 'Staff ID': 'P001', Town: 'Upton' }]);
  for (const [args, error] of [
    [['carers', '--out', join(folder, 'carers.txt')], '.csv or .xlsx'],
    [['compare', sheet, '--out', sheet], 'different paths'],
    [['import', sheet, '--match-on', 'pps'], 'needs --operation update'],
    [['import', sheet, '--operation', 'update', '--match-on', 'pps'], 'not mapped'],
  ])
    expect(await muster([...args, ...into])).toMatchObject({
      status: 2,
      json: { error: expect.stringContaining(error) },
    });
  expect(oneTouch.arrivals).toEqual([]);
});
