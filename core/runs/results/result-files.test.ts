import { appendFileSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../../tests/support/made-up-carers.ts';
import { scratchFolder } from '../../../tests/support/scratch-folder.ts';
import { startTestEngine } from '../../../tests/support/test-engine.ts';
import { reply } from '../../../tests/support/test-onetouch.ts';

const bothFiles = { failedFile: 'folder', writtenFile: 'folder' } as const;
const refused = reply(422, { message: 'Refused.' });
const recordsIn = (path: string) =>
  Papa.parse<Record<string, string>>(readFileSync(path, 'utf8'), { header: true, skipEmptyLines: true }).data;

test('lists rows in the sheet’s order, whatever order they ended in, also after an early stop', async () => {
  const { oneTouch, importRows } = await startTestEngine();
  oneTouch.on('create', (turn) => turn.wait(3000).then(() => turn.apply()), { key: 'T001' });
  oneTouch.on('create', (turn) => turn.wait(2000).then(() => refused(turn)), { key: 'T002' });
  oneTouch.on('create', refused, { key: 'T004' });
  const run = await importRows(madeUpCarers(9), bothFiles);
  expect(run.stop?.code).toBe('maxErrors');

  const fields = Object.keys(madeUpCarer(1));
  const [written, failed] = [recordsIn(run.files.written), recordsIn(run.files.failed)];
  expect(Object.keys(written[0])).toEqual(['OneTouch Id', ...fields]);
  expect(written.map((row) => [row['OneTouch Id'], row.external_id])).toEqual([
    ['5007', 'T001'],
    ['5006', 'T003'],
  ]);
  expect(Object.keys(failed[0])).toEqual([
    'Error',
    'Request JSON',
    ...fields,
    'Muster Error Codes',
    'Muster Row ID',
  ]);
  expect(failed.map((row) => [row.Error, JSON.parse(row['Request JSON'])])).toEqual([
    ['Refused.', madeUpCarer(2)],
    ['Refused.', madeUpCarer(4)],
  ]);
});

test('writes only the file asked for, and one that cannot be written loses nothing', async () => {
  const { engine, call, importRows } = await startTestEngine();
  const taken = join(scratchFolder(), 'written.csv');
  mkdirSync(taken);
  const run = await importRows(madeUpCarers(1), { writtenFile: { granted: engine().grantFile(taken) } });
  expect(run).toMatchObject({ status: 'finished', notes: [expect.stringContaining('could not be saved')] });
  expect(run.files).toEqual({});
  const { bytes } = await call('runs.resultFile', { id: run.id, kind: 'written' });
  expect(Buffer.from(bytes).toString()).toContain('5006,T001');
});

test('Excel evaluates no cell, and the failed rows import to the same values, even after it has damaged them', async () => {
  const { oneTouch, importRows } = await startTestEngine();
  const carer = madeUpCarer(1, {
    external_id: '00104',
    firstname: 'Síle',
    comment: '=1+1, "quoted"',
    known_as: '@Sheila',
    phone_home: '+44 20 7946 0000',
    phone_work: '447700900123',
    dob: '1980-03-04',
    position: 'Senior Carer',
    bank_sort_code: '01-02-03',
    bank_account_number: '00123456',
  });
  oneTouch.on('create', reply(422, { message: '=SUM(A1)' }));
  const { files } = await importRows([carer], bothFiles);
  const bytes = readFileSync(files.failed);
  const [saved] = recordsIn(files.failed);
  expect(bytes.toString()).toMatch(/^\ufeff.*Síle/s);
  expect(Object.values(saved).filter((cell) => /^[=+\-@]/.test(cell))).toEqual([]);

  await importRows(bytes);
  const damage = {
    external_id: '104',
    phone_work: '4.47701E+11',
    dob: '04/03/1980',
    bank_sort_code: '01/02/2003',
    bank_account_number: '123456',
  };
  await importRows(Buffer.from(Papa.unparse([{ ...saved, ...damage, lastname: 'Corrected' }])));
  const [first, again, corrected] = oneTouch.received('create').map(({ body }) => body);
  expect(first).toMatchObject({ external_id: '00104', comment: carer.comment });
  expect(again).toEqual(first);
  expect(corrected).toEqual({ ...first, lastname: 'Corrected' });
});

test('carrying on replaces a result file, but saves beside one that somebody has edited', async () => {
  const { importRows, resume, engine } = await startTestEngine();
  const path = join(scratchFolder(), 'failed.csv');
  const rows = [madeUpCarer(1, { dob: '33/02/1982' }), madeUpCarer(2)];
  const run = await importRows(rows, { failedFile: { granted: engine().grantFile(path) } });
  expect((await resume(run)).files).toEqual({ failed: path });
  appendFileSync(path, 'corrected');
  for (const _ of [1, 2])
    expect((await resume(run)).files).toEqual({ failed: join(path, '../Newer failed.csv') });
  expect(readFileSync(path, 'utf8')).toMatch(/corrected$/);
});
