import { appendFileSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../../tests/support/made-up-carers.ts';
import { startApi } from '../../../tests/support/test-api.ts';
import { startOffice } from '../../../tests/support/test-jobs.ts';
import { openStore } from '../../store/store.ts';

async function startDelivering() {
  const office = await startOffice();
  async function destination(name: string) {
    const path = join(office.folder, name);
    mkdirSync(path);
    await office.chosen('folder', path);
    return {
      path,
      id: (await office.call('destinations.save', { name, place: { kind: 'folder', path } })).id,
    };
  }
  return { ...office, destination };
}

test('each file goes its own way, and one that fails is tried again without OneTouch', async () => {
  const { oneTouch, call, destination, fileJob, run, restart } = await startDelivering();
  const [hr, payroll] = [await destination('HR'), await destination('Payroll')];
  const job = await fileJob([madeUpCarer(1), madeUpCarer(2, { lastname: '' })], {
    failedFile: { destinationId: hr.id, path: '{run}.csv' },
    writtenFile: { destinationId: payroll.id, path: '{date}/{file} {time}.csv' },
  });
  rmSync(hr.path, { recursive: true });
  const { status, summary, runId: id } = await run(job);
  expect([status, summary]).toEqual([
    'attention',
    expect.stringMatching(
      /^1 added and 1 to fix. The result files were not all saved. Muster could not send the file to “HR”. The folder .* is not there/,
    ),
  ]);

  await restart();
  const { deliveries, startedAt } = await call('runs.get', { id });
  expect(deliveries.map(({ problem }) => problem)).toEqual([expect.stringContaining('is not there'), null]);
  const written = join(payroll.path, DateTime.fromISO(startedAt).toFormat("yyyy-MM-dd'/staff 'HHmmss'.csv'"));
  expect(readFileSync(written, 'utf8')).toContain('T001');

  rmSync(written);
  mkdirSync(hr.path);
  oneTouch.takeWrites();
  expect((await call('runs.deliverAgain', { id })).deliveries).toMatchObject([
    { problem: null },
    { problem: null },
  ]);
  expect(readFileSync(join(hr.path, `${id}.csv`), 'utf8')).toContain('T002');
  expect(() => readFileSync(written)).toThrow('ENOENT');
  expect(oneTouch.requests).toEqual([]);
});

test('a path that could never work is refused before anything is sent', async () => {
  const { oneTouch, call, destination, open } = await startDelivering();
  const { id: destinationId } = await destination('HR');
  const { id } = await open(madeUpCarers(1));
  for (const path of ['{week}.csv', '../out.csv', 'WRITTEN.csv']) {
    const options = {
      failedFile: { destinationId, path },
      writtenFile: { destinationId, path: 'written.csv' },
    };
    await expect(call('imports.send', { id, options })).rejects.toMatchObject({
      problem: { code: 'invalid' },
    });
  }
  expect(oneTouch.requests).toEqual([]);
});

async function startInOneFolder(paths: { failed: string; written?: string }, rows = madeUpCarers(1)) {
  const office = await startOffice();
  const { folder, call, chosen } = office;
  const input = await chosen('folder', folder);
  const { id: destinationId } = await call('destinations.save', {
    name: 'Share',
    place: { kind: 'folder', path: folder },
  });
  const target = (path?: string) => path && { destinationId, path };
  const schedule = { days: [1], times: ['07:00'] };
  const job = await office.fileJob(rows, {
    name: 'Weekly',
    input,
    schedule,
    failedFile: target(paths.failed),
    writtenFile: target(paths.written),
  });
  return {
    ...office,
    job,
    read: (name: string) => readFileSync(join(folder, name), 'utf8'),
    names: () => readdirSync(folder).sort(),
  };
}
const STATUS = 'Muster status - Weekly.txt';
const BAD = madeUpCarer(2, { lastname: '' });

test('a result file goes beside a file that Muster did not write, privately and under a name that Windows allows', async () => {
  const { job, run, read, names, folder } = await startInOneFolder(
    { failed: '{file}.csv', written: 'con.went:in' },
    [madeUpCarer(1), BAD],
  );
  const before = read('staff.csv');
  const { runId } = await run(job);
  expect(names()).toEqual([STATUS, 'con_.went_in.csv', `staff ${runId}.csv`, 'staff.csv']);
  expect([read('staff.csv'), statSync(join(folder, `staff ${runId}.csv`)).mode & 0o077]).toEqual([before, 0]);

  appendFileSync(join(folder, 'con_.went_in.csv'), 'Her own note');
  const next = await run(job);
  expect([next.fileName, read('con_.went_in.csv')]).toEqual([
    'staff.csv',
    expect.stringContaining('Her own note'),
  ]);
  expect(names()).toContain(`con_.went_in ${next.runId}.csv`);
});

test('a failed-rows file has rows or replaces one that had, and the status file says how every attempt went', async () => {
  const { job, run, read, names, saveFile, fix } = await startInOneFolder({ failed: 'failed.csv' });
  await run(job);
  expect(names()).toEqual([STATUS, 'staff.csv']);
  expect(read(STATUS)).toMatch(
    /has finished.*1 added.*again on Monday,? 9 March 2026.*The job read staff\.csv/s,
  );

  saveFile('staff.csv', [madeUpCarer(1), BAD]);
  const { runId: id } = await run(job);
  expect([read('failed.csv').includes('T002'), read(STATUS).includes('T002')]).toEqual([true, false]);
  await fix({ id }, [{ row: 3, field: 'lastname', text: 'Mended' }]);
  expect(read('failed.csv')).not.toContain('T002');

  saveFile('staff.csv', new Uint8Array());
  await run(job);
  expect(read(STATUS)).toMatch(/is held up.*still being saved.*None of the job’s latest rows was sent/s);
});

test('a row that is fixed on a job’s run reaches that run’s own files', async () => {
  const { job, run, read, names, fix } = await startInOneFolder(
    { failed: '{run} f.csv', written: '{run} w.csv' },
    [madeUpCarer(1), BAD],
  );
  const { runId: id } = await run(job);
  await fix({ id }, [{ row: 3, field: 'lastname', text: 'Mended' }]);
  expect([names().length, read(`${id} w.csv`)]).toEqual([4, expect.stringMatching(/T001.*Mended/s)]);
});

test('a file that did not arrive stays in sight, and a later attempt delivers it without replacing a newer one', async () => {
  const { call, destination, fileJob, saveFile, run } = await startDelivering();
  const { id: destinationId, path } = await destination('Payroll');
  const job = await fileJob(madeUpCarers(1), { writtenFile: { destinationId, path: 'written.csv' } });
  rmSync(path, { recursive: true });
  const first = await run(job);
  saveFile('staff.csv', new Uint8Array());
  expect((await run(job)).summary).toContain('The result files of 1 earlier run have still not arrived.');

  mkdirSync(path);
  saveFile('staff.csv', madeUpCarers(2));
  expect((await run(job)).status).toBe('finished');
  const read = (name: string) => readFileSync(join(path, name), 'utf8');
  expect([read('written.csv'), read(`written ${first.runId}.csv`)]).toEqual([
    expect.stringContaining('T002'),
    expect.stringContaining('T001'),
  ]);
  expect((await call('runs.get', { id: first.runId })).deliveries).toMatchObject([{ problem: null }]);
});

test('a job says that it is waiting on a destination that hangs, and can be stopped', async () => {
  const { call, fileJob, run, reported } = await startOffice();
  const { promise: asked, resolve: onAsked } = Promise.withResolvers<void>();
  const store = await startApi(({ path }) => (path.endsWith('.txt') ? '' : new Promise(() => onAsked())));
  const place = {
    kind: 's3',
    bucket: 'results',
    region: 'eu-west-2',
    accessKeyId: 'KEY',
    endpoint: store.origin,
  } as const;
  const { id: destinationId } = await call('destinations.save', { name: 'Bucket', place, secret: 'made-up' });
  const job = await fileJob(madeUpCarers(1), { writtenFile: { destinationId, path: 'written.csv' } });
  const saying = reported(({ summary }) => summary === 'Sending the result files to Bucket.');
  const ending = run(job);
  await Promise.all([saying, asked]);
  await call('jobs.stop', { id: job.id });
  expect(await ending).toMatchObject({
    status: 'attention',
    summary: '1 added. The result files were not all saved. Sending the file to “Bucket” was stopped.',
  });
});

test('one job never clears or replaces another’s file', async () => {
  const { job, run, read, fileJob } = await startInOneFolder({ failed: 'failed.csv' }, [BAD]);
  await run(job);
  await run(await fileJob(madeUpCarers(1), { name: 'Other', failedFile: job.failedFile }));
  expect(read('failed.csv')).toContain('T002');
});

test('a new export is read even if a result once had its name', async () => {
  const { job, run, saveFile } = await startInOneFolder({ failed: 'failed.csv', written: 'latest.csv' });
  await run(job);
  saveFile('latest.csv', madeUpCarers(2));
  expect(await run(job)).toMatchObject({ fileName: 'latest.csv', summary: '1 added.' });
});

test('the status file follows a pause and a new name, and one that cannot be written needs a look', async () => {
  const { job, run, read, call } = await startInOneFolder({ failed: 'failed.csv' });
  await run(job);
  await call('jobs.setPaused', { id: job.id, isPaused: true });
  expect(read(STATUS)).toContain('The job is paused');
  await call('jobs.save', { ...job, name: 'Daily' });
  expect([read(STATUS), read('Muster status - Daily.txt')]).toEqual([
    expect.stringContaining('no longer reports'),
    expect.stringContaining('“Daily” has finished'),
  ]);

  const other = await startDelivering();
  const { id: destinationId, path } = await other.destination('Gone');
  const orphan = await other.fileJob(madeUpCarers(1), { failedFile: { destinationId, path: 'failed.csv' } });
  rmSync(path, { recursive: true });
  expect(await other.run(orphan)).toMatchObject({
    status: 'attention',
    untold: [expect.stringContaining('status file was not written')],
  });
});

test('after an upgrade, a path that once had a result does not cost her the file that is there now', async () => {
  const { job, run, read, saveFile, home } = await startInOneFolder({ failed: 'hers.csv' }, [BAD]);
  await run(job);
  const history = openStore(home);
  history.database.exec('UPDATE delivered_files SET digest = NULL');
  history.close();
  saveFile('hers.csv', [madeUpCarer(3, { lastname: '' })]);
  const before = read('hers.csv');
  await run(job);
  expect(read('hers.csv')).toBe(before);
});

test('a shared folder’s result files can be read by whoever can read any other new file there', async () => {
  const { call, destination, fileJob, run } = await startDelivering();
  const { id, path } = await destination('Team');
  await call('destinations.save', { id, name: 'Team', place: { kind: 'folder', path, isShared: true } });
  await run(await fileJob([madeUpCarer(1)], { writtenFile: { destinationId: id, path: 'written.csv' } }));
  appendFileSync(join(path, 'note.txt'), '');
  expect(statSync(join(path, 'written.csv')).mode).toBe(statSync(join(path, 'note.txt')).mode);
});
