import { appendFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { withStatus } from '../../tests/support/test-api.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';
import { sheetJs } from '../input/sheets/sheetjs.ts';
import { writeWorkbook } from '../input/sheets/write-workbook.ts';

async function startWaiting() {
  const office = await startOffice();
  async function expectWait(job, why: string) {
    const ending = await office.run(job);
    expect(ending).toMatchObject({ status: 'waiting', runId: null, summary: expect.stringContaining(why) });
    expect(office.oneTouch.takeWrites()).toEqual([]);
    return ending;
  }
  return { ...office, expectWait };
}

const cellsOf = (rows) => [Object.keys(rows[0]), ...rows.map((row) => Object.values(row).map(String))];

function withHiddenRows(rows, hiddenCount: number): Uint8Array {
  const { utils, write } = sheetJs();
  const sheet = utils.aoa_to_sheet(cellsOf(rows));
  sheet['!rows'] = [{}, ...rows.map((_, index) => ({ hidden: index < hiddenCount }))];
  return write(utils.book_new(sheet, 'Staff'), { type: 'buffer', bookType: 'xlsx' });
}

test('when a mapped, filter or leaving column has gone, or a filter’s has a twin', async () => {
  const { call, fileJob, saveFile, expectWait } = await startWaiting();
  const row = { ...madeUpCarer(1), Stage: 'Hired', 'Leaving date': '' };
  const conditions = [{ heading: 'Stage', test: 'isNot', texts: ['Applied'] }];
  const job = await fileJob([row], { conditions }, { leavingColumn: 6 });

  saveFile('staff.csv', [{ STAGE: 'Other', ...row }]);
  await expectWait(job, 'no longer has the column “Stage”');
  const { phone_mobile, ...rest } = madeUpCarer(1);
  saveFile('staff.csv', [{ ...rest, Mobile: phone_mobile }]);
  await expectWait(job, 'no longer has the columns “phone_mobile”, “Leaving date” and “Stage”');
  expect((await call('jobs.open', { id: job.id })).step).toBe('columns');
});

test('when its sheet has gone, though another has the same headings', async () => {
  const { fileJob, saveFile, expectWait } = await startWaiting();
  const leavers = { name: 'Leavers', rows: cellsOf(madeUpCarers(1, 2)) };
  const job = await fileJob(writeWorkbook([{ name: 'Starters', rows: cellsOf(madeUpCarers(1)) }, leavers]));
  saveFile('staff.csv', writeWorkbook([leavers]));
  await expectWait(job, 'no longer has the sheet “Starters”');
});

test('when its source fails, though the last good table is still there', async () => {
  const { source, openTable, saveJob, expectWait } = await startWaiting();
  const { api, sourceId } = await source(madeUpCarers(1));
  const job = await saveJob((await openTable(sourceId)).id);
  api.answer = () => withStatus(403);
  await expectWait(job, 'The source “hr” failed.');
});

test('when its file is growing, or is still empty', async () => {
  const { fileJob, saveFile, expectWait } = await startWaiting();
  const job = await fileJob(madeUpCarers(1));
  const saving = setInterval(() => appendFileSync(job.input.path, '\n'));
  await expectWait(job, 'is still being saved').finally(() => clearInterval(saving));
  saveFile('staff.csv', new Uint8Array());
  await expectWait(job, 'is still being saved');
});

test('when it would change too many carers, until it is told to go ahead', async () => {
  const { oneTouch, fileJob, run, expectWait } = await startWaiting();
  const job = await fileJob(madeUpCarers(3), { maxChanges: 2 });
  expect((await expectWait(job, 'add or change 3 carers')).hasTooManyChanges).toBe(true);
  expect((await run(job, true)).status).toBe('finished');
  expect(oneTouch.takeWrites()).toHaveLength(3);
});

test('when a value could be an ID or a name, or a list that would show it cannot be read', async () => {
  const { oneTouch, fileJob, expectWait } = await startWaiting();
  const job = await fileJob([madeUpCarer(1, { location: 12 })]);
  const locations = [
    { id: 11, name: '12' },
    { id: 12, name: 'Riverside' },
  ];
  oneTouch.on('list', reply(200, locations), { key: 'locations', times: 1 });
  await expectWait(job, 'Choose which is meant');
  oneTouch.on('list', reply(403), { key: 'locations', times: 2 });
  await expectWait(job, 'Location list could not be read');
  oneTouch.on('carers', reply(403));
  await expectWait(job, 'list of carers could not be read');
});

test('but not for a list that the account never gave', async () => {
  const { oneTouch, preview, chosen, saveFile, saveJob, run } = await startOffice();
  oneTouch.on('list', reply(403), { key: 'locations' });
  const input = await chosen('file', saveFile('staff.csv', madeUpCarers(1)));
  expect((await run(await saveJob(await preview(madeUpCarers(1)), { input }))).summary).toBe('1 added.');
});

test('when the dates contradict the order that it was told', async () => {
  const { oneTouch, fileJob, saveFile, run, expectWait } = await startWaiting();
  const born = (...dates) => dates.map((dob, index) => madeUpCarer(index + 1, { dob }));
  const job = await fileJob(born('03/04/1980'), {}, { dateOrder: 'mdy' });
  await run(job);
  expect(oneTouch.valuesOf('T001').dob).toBe('1980-03-04');
  oneTouch.takeWrites();
  saveFile('staff.csv', born('04/03/1980', '25/12/1990'));
  await expectWait(job, '“dob” now has the day first');
});

test('when far more rows are hidden than it was told about, and it always says that some were', async () => {
  const { fileJob, saveFile, run, expectWait } = await startWaiting();
  const job = await fileJob(withHiddenRows(madeUpCarers(2), 1), {}, { hiddenRows: 'skip' });
  saveFile('staff.csv', withHiddenRows(madeUpCarers(4), 3));
  await expectWait(job, '3 rows that are hidden');
  saveFile('staff.csv', withHiddenRows(madeUpCarers(4), 2));
  expect((await run(job)).summary).toBe('2 added. 2 hidden rows were skipped.');
});
