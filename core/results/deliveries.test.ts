import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';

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
  expect([status, summary]).toEqual(['attention', '1 added and 1 to fix. The failed rows did not reach HR.']);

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
