import { describe, expect, test } from 'vitest';
import { findCarers } from '../../../tests/support/find-carers.ts';
import { madeUpCarer } from '../../../tests/support/made-up-carers.ts';
import { filesHolding, scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../../tests/support/test-engine.ts';
import { startOffice } from '../../../tests/support/test-jobs.ts';

const lenient = { maxErrors: -1, setAsideProblems: true };
const SECRETS = { ni_number: 'QQ123456C', bank_account_number: '99887766' };
const dora = (external_id: string) =>
  madeUpCarer(1, { external_id, firstname: 'Dora', lastname: 'Dummy', ...SECRETS });

/** The three ways in which a failed row comes to be sent under the right staff ID. */
const MENDING = {
  'on screen': ({ fix }, run) => fix(run, [{ row: 2, field: 'external_id', text: 'E170' }]),
  'in the failed file': async ({ importRows, correctFailedFile }, run) =>
    importRows(await correctFailedFile(run, [{ external_id: 'E170' }])),
  'in next week’s file': ({ importRows }) => importRows([dora('E170')]),
};

describe.each(Object.entries(MENDING))('a staff ID that is put right %s', (_, mend) => {
  test('joins the row that had none to its carer, and erasing her takes every row', async () => {
    const office = await startTestEngine();
    const { home, call, importRows, erase, withRetries } = office;
    await importRows([dora('')], lenient);
    const run = await importRows([dora('')], lenient);
    await mend(office, run);
    expect((await withRetries(run)).failures.toFix).toBe(0);
    await erase('Dora');
    expect(filesHolding(home, [...Object.values(SECRETS), 'Dummy'])).toEqual([]);
    expect(await findCarers(call, 'Dora')).toEqual([]);
  });

  test('never renames the carer whose ID was mistyped, and erasing her leaves him', async () => {
    const office = await startTestEngine();
    const { home, call, importRows, erase, withRetries } = office;
    const his = await importRows([madeUpCarer(7, { external_id: 'E107' })]);
    const run = await importRows([dora('E107')], lenient);
    expect(await findCarers(call, 'E107')).toMatchObject([
      { name: 'Dora Dummy', isInOneTouch: false },
      { name: 'Hugo Madeup', writes: 1 },
    ]);
    await mend(office, run);
    expect(await findCarers(call, 'E107')).toMatchObject([{ name: 'Hugo Madeup' }]);
    await erase('Dora');
    expect(filesHolding(home, Object.values(SECRETS))).toEqual([]);
    expect((await withRetries(his)).counts.created).toBe(1);
  });
});

test.each([
  ['three people', [1, 2, 3].map((n) => madeUpCarer(n, { external_id: '' }))],
  ['three namesakes', [1, 2, 3].map((n) => madeUpCarer(1, { external_id: '', dob: `1980-01-0${n}` }))],
])('of %s with no staff ID, only the one is erased, in runs and in unfinished imports', async (_, sheet) => {
  const { call, open, importRows, rowsOf } = await startTestEngine();
  const run = await importRows(sheet, lenient);
  const { id } = await open(sheet, {}, true);
  // Namesakes here share a mobile too, so only their birth dates tell them apart.
  await call('history.eraseCarer', (await rowsOf(run))[1]);
  expect((await rowsOf(run)).map(({ row }) => row)).toEqual([2, 4]);
  const { rows } = await call('imports.rows', { id, filter: {}, offset: 0, limit: 10 });
  expect(rows.map(({ row }) => row)).toEqual([2, 4]);
});

test('erasing a carer lists the delivered file that names them, and not the one that does not', async () => {
  const { call, fileJob, run, erase } = await startOffice();
  const path = await call('places.choose', { kind: 'folder', typed: scratchFolder() });
  const { id: destinationId } = await call('destinations.save', {
    name: 'Shared',
    place: { kind: 'folder', path },
  });
  const [failedFile, writtenFile] = ['failed.csv', 'written.csv'].map((path) => ({ destinationId, path }));
  await run(await fileJob([dora('E170')], { failedFile, writtenFile }));
  expect((await erase('Dora')).elsewhere).toEqual([
    'The result file written.csv in “Shared” may still hold these details, so delete it yourself.',
  ]);
});

test('a trial that has lost a carer to erasure still sends all the rest', async () => {
  const { importRows, erase, resume } = await startTestEngine();
  const trial = await importRows(
    [1, 2, 3, 4].map((n) => madeUpCarer(n)),
    { limit: 2 },
  );
  await erase('T001');
  expect(await resume(trial)).toMatchObject({ status: 'finished', counts: { created: 3 } });
});

test('erasing a run says who is still remembered, and takes its fixes and undos with it', async () => {
  const { call, importRows, fix, undo } = await startTestEngine();
  const run = await importRows([dora(''), madeUpCarer(2, { lastname: '' })], lenient);
  await fix(run, [{ row: 2, field: 'external_id', text: 'E170' }]);
  await undo(run, 54);
  expect((await call('history.eraseRun', run)).elsewhere).toEqual([
    expect.stringContaining('still remembers 1 carer'),
  ]);
  expect((await call('runs.list', { offset: 0, limit: 10 })).total).toBe(0);
  expect(await findCarers(call, 'T002')).toEqual([]);
});
