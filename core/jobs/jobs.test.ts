import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { findCarers } from '../../tests/support/find-carers.ts';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { reportLines } from '../../tests/support/report-rows.ts';
import { connectorFor } from '../../tests/support/test-api.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

test('a job saved from a run follows its columns when they move, and never sends one that was added', async () => {
  const { oneTouch, call, importRows, chosen, saveFile, run } = await startOffice();
  const from = { runId: (await importRows(madeUpCarers(2))).id };
  const suggested = await call('jobs.suggest', { from });
  expect(suggested).toMatchObject({
    name: 'Carers',
    operation: 'upsert',
    input: { kind: 'dropped' },
  });
  oneTouch.takeWrites();

  const rows = [madeUpCarer(1), withNewMobile(madeUpCarer(2)), madeUpCarer(3)].map((carer) =>
    Object.fromEntries([['town', 'Addedtown'], ...Object.entries(carer).reverse()]),
  );
  const job = await call('jobs.save', {
    ...suggested,
    from,
    input: await chosen('file', saveFile('staff.csv', rows)),
  });
  const summary = expect.stringMatching(/^1 added and 1 changed\. The new column “town” is not being sent\./);
  expect(await run(job)).toMatchObject({ status: 'finished', summary });
  expect(JSON.stringify(oneTouch.requests)).not.toContain('Addedtown');
  expect(oneTouch.takeWrites().sort()).toEqual(['T002', 'T003']);
  expect(oneTouch.valuesOf('T002').phone_mobile).toBe(NEW_MOBILE);
  expect(await call('imports.list', {})).toEqual([]);

  // A person who looks at the job's rows is offered the new column.
  expect(await call('jobs.open', { id: job.id })).toMatchObject({
    step: 'columns',
    job: { newColumns: ['town'] },
  });
});

test('a job can find its carers by email, and is named in Runs and in the report of changes', async () => {
  const { oneTouch, call, fileJob, run } = await startOffice();
  const mapping = ['primary_email', 'town'].map((field, column) => ({
    field,
    origin: { kind: 'column', column },
    finds: column === 0,
  }));
  const rows = [{ Email: 'triona.trialrun@example.org', Town: 'Upton' }];
  await run(await fileJob(rows, { name: 'Towns' }, { operation: 'update', mapping }));
  expect(oneTouch.valuesOf('P003').town).toBe('Upton');
  expect((await call('runs.list', { offset: 0, limit: 1 })).rows).toMatchObject([{ jobName: 'Towns' }]);
  expect(reportLines((await call('history.changes', {})).bytes, 'Job', 'To')).toEqual(['Towns|Upton']);
});

test('a folder’s newest spreadsheet is read, but no lock file, download, result file or older file', async () => {
  const { oneTouch, call, open, chosen, folder, saveFile, saveJob, run } = await startOffice();
  const input = await chosen('folder', folder);
  const place = { kind: 'folder', path: input.path };
  const { id: destinationId } = await call('destinations.save', { name: 'Shared', place });
  const writtenFile = { destinationId, path: 'staff done.csv' };
  const job = await saveJob((await open(madeUpCarers(1))).id, {
    input: { ...input, nameContains: 'STAFF' },
    writtenFile,
  });
  expect((await run(job)).summary).toContain('There is no spreadsheet');

  saveFile('staff week 1.csv', madeUpCarers(1));
  const newest = saveFile('staff week 2.csv', [withNewMobile(madeUpCarer(1))]);
  const others = [
    '~$staff.xlsx',
    '.~lock.staff.csv#',
    'staff.csv.crdownload',
    'staff 2026-03-02 0123456789 failed.csv',
    'rota.csv',
  ];
  for (const name of others) saveFile(name, madeUpCarers(1, 9));
  expect((await run(job)).summary).toBe('1 added.');

  // Its own result file is now the newest of all.
  rmSync(newest);
  expect(await run(job)).toMatchObject({
    status: 'waiting',
    summary: expect.stringContaining('week 1.csv is older'),
  });
  expect(oneTouch.takeWrites()).toEqual(['T001']);
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe(NEW_MOBILE);
});

test('two jobs on one source and account take turns, and write each change once', async () => {
  const { oneTouch, call, source, openTable, saveJob, run } = await startOffice();
  const people = madeUpCarers(2);
  const { sourceId } = await source(people);
  const job = await saveJob((await openTable(sourceId)).id);
  const twin = await saveJob((await openTable(sourceId)).id, { name: 'Twin' });
  await run(job);
  oneTouch.takeWrites();

  people.splice(1, 1, withNewMobile(madeUpCarer(2)), madeUpCarer(3));
  const endings = await Promise.all([run(job), run(twin)]);
  expect(endings.map(({ summary }) => summary).sort()).toEqual([
    '1 added and 1 changed.',
    'Nothing had changed.',
  ]);
  expect(oneTouch.takeWrites().sort()).toEqual(['T002', 'T003']);

  const [{ carer }] = await findCarers(call, 'T003');
  expect((await call('history.eraseCarer', { carer })).elsewhere).toEqual([
    expect.stringContaining('the source “hr”'),
  ]);
});

test('held, bad and rejected rows do not block the others, and rejected ones are tried again', async () => {
  const { oneTouch, fileJob, run } = await startOffice();
  const job = await fileJob([
    madeUpCarer(1, { firstname: 'Hattie', lastname: 'Handtyped' }),
    madeUpCarer(2, { lastname: '' }),
    ...madeUpCarers(2, 3),
  ]);
  oneTouch.on('create', reply(422), { key: 'T003', times: 1 });
  expect(await run(job)).toMatchObject({ status: 'attention', summary: '1 added, 2 to fix and 1 held.' });
  expect(oneTouch.takeWrites()).toEqual(['T003', 'T004']);
  expect((await run(job)).summary).toBe('1 added, 1 to fix and 1 held.');
  expect(oneTouch.takeWrites()).toEqual(['T003']);
});

test('a job goes to another office with its matches by name, and nothing of this one', async () => {
  const ours = await startOffice();
  const rows = [madeUpCarer(1, { position: 'HCA' }), madeUpCarer(2, { position: 'Bank staff' })];
  const importId = await ours.preview(rows);
  const match = (text, to) => ({ field: 'position', text, to });
  await ours.call('imports.match', {
    id: importId,
    matches: [match('HCA', 41), match('Bank staff', 'empty')],
  });
  const input = await ours.chosen('file', ours.saveFile('staff.csv', rows));
  const place = { kind: 'folder', path: (await ours.chosen('folder', ours.folder)).path };
  const { id: destinationId } = await ours.call('destinations.save', { name: 'Shared', place });
  const job = await ours.saveJob(importId, {
    input,
    schedule: { days: [1], times: ['07:00'] },
    failedFile: { destinationId, path: 'failed.csv' },
  });
  await ours.run(job);
  expect(ours.oneTouch.received('create').map(({ body }) => body.position)).toEqual([41, undefined]);

  const { bytes } = await ours.call('jobs.exportFile', { id: job.id });
  const { name, baseUrl } = ours.settings;
  for (const text of [
    ours.secret,
    ours.folder,
    ours.connectionId,
    name,
    baseUrl,
    destinationId,
    '07:00',
    'T001',
  ])
    expect(Buffer.from(bytes).toString()).not.toContain(text);

  const theirs = await startOffice();
  const positions = [
    { id: 41, name: 'Cook' },
    { id: 44, name: 'Care Assistant' },
  ];
  theirs.oneTouch.on('list', reply(200, positions), { key: 'get-positions' });
  const arrived = await theirs.call('jobs.importFile', { bytes });
  expect(arrived).toMatchObject({
    schedule: null,
    nextRunAt: null,
    connectionId: null,
    input: { path: null },
  });
  expect((await theirs.run(arrived)).summary).toContain(
    'Choose the job’s file. Choose the job’s OneTouch account.',
  );
  const theirInput = await theirs.chosen('file', theirs.saveFile('staff.csv', rows));
  await theirs.run(
    await theirs.call('jobs.save', { ...arrived, input: theirInput, connectionId: theirs.connectionId }),
  );
  expect(theirs.oneTouch.received('create').map(({ body }) => body.position)).toEqual([44, undefined]);
  expect((await theirs.call('jobs.importFile', { bytes })).name).toBe('Carers (2)');
});

test.each([
  ['token', () => ({ type: 'bearer' })],
  ['OneTouch account', (connection) => ({ type: 'oneTouch', connection })],
])('a source travels with its job, without its %s', async (_, authFor) => {
  const { call, settings } = await startOffice();
  const connector = connectorFor('https://hr.invalid', { connector: { auth: authFor(settings.name) } });
  const { id: sourceId } = await call('sources.save', { connector, secrets: { token: 'hr-secret' } });
  const { id } = await call('jobs.save', { name: 'Refresh', input: { kind: 'source', sourceId } });
  const { bytes } = await call('jobs.exportFile', { id });
  expect(Buffer.from(bytes).toString()).not.toMatch(/hr-secret|Test office/);

  const theirs = await startOffice();
  const { input } = await theirs.call('jobs.importFile', { bytes });
  expect(await theirs.call('sources.list', {})).toMatchObject([
    { id: input.sourceId, connector: { name: 'hr' } },
  ]);
  await expect(theirs.call('jobs.importFile', { bytes: bytes.subarray(0, 40) })).rejects.toThrow(
    'not a job file',
  );
});

test('a path that was not chosen is refused, and a saved one may stay', async () => {
  const { call, fileJob, saveFile, folder, restart } = await startOffice();
  const job = await fileJob(madeUpCarers(1));
  await restart();
  for (const input of [
    { kind: 'file', path: saveFile('other.csv', []) },
    { kind: 'folder', path: folder },
  ])
    await expect(call('jobs.save', { ...job, input })).rejects.toThrow('Choose the file or folder again.');
  expect(await call('jobs.save', { ...job, name: 'Renamed' })).toMatchObject({
    input: job.input,
    mapped: job.mapped,
  });
});
