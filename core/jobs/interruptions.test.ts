import { expect, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { afterApplying, drop } from '../../tests/support/test-onetouch.ts';

test('a run that lost OneTouch is finished first, and then the newer rows are sent', async () => {
  const { oneTouch, call, fileJob, saveFile, run } = await startOffice();
  const job = await fileJob(madeUpCarers(1));
  oneTouch.on('create', (turn) => {
    oneTouch.on('any', drop);
    return afterApplying(drop)(turn);
  });
  const first = await run(job);
  expect(first.status).toBe('stopped');
  oneTouch.mend();
  oneTouch.takeWrites();

  saveFile('staff.csv', madeUpCarers(2));
  expect((await run(job)).summary).toBe(
    '1 added, finishing the run that was cut short. After that: 1 added.',
  );
  expect((await call('runs.get', { id: first.runId })).status).toBe('finished');
  expect(oneTouch.takeWrites()).toEqual(['T002']);
});

test('closing or stopping at any stage ends the job there, and every carer is still added once', async () => {
  const { oneTouch, call, source, openTable, saveJob, run, reported, restart } = await startOffice();
  const { sourceId } = await source(madeUpCarers(3));
  const job = await saveJob((await openTable(sourceId)).id);
  const stop = () => call('jobs.stop', { id: job.id });

  for (const stage of ['Reading “hr”', 'Reading the rows', 'Working out']) {
    for (const [end, said] of [
      [restart, 'Muster closed'],
      [stop, 'Somebody stopped the job'],
    ]) {
      const [ending] = await Promise.all([
        run(job),
        reported(({ summary }) => summary.startsWith(stage)).then(end),
      ]);
      expect(ending).toMatchObject({ status: 'waiting', summary: expect.stringContaining(said) });
      expect((await call('jobs.list', {}))[0].lastRun).toEqual(ending);
    }
  }
  expect(oneTouch.takeWrites()).toEqual([]);

  for (const [stage, end, code] of [
    ['Sending', restart, 'interrupted'],
    ['Finishing', stop, 'asked'],
  ]) {
    const isAt = ({ summary, runId }) => runId && summary.startsWith(stage);
    const [{ status, runId }] = await Promise.all([run(job), reported(isAt).then(end)]);
    expect([status, (await call('runs.get', { id: runId })).stop.code]).toEqual(['stopped', code]);
  }
  expect((await run(job)).status).toBe('finished');
  expect(oneTouch.takeWrites().sort()).toEqual(['T001', 'T002', 'T003']);
  expect((await call('runs.list', { offset: 0, limit: 9, unfinished: true })).total).toBe(0);
});

test('closing does not wait for a source that never answers', async () => {
  const { call, source, run, restart } = await startOffice();
  const { api, sourceId } = await source([]);
  const job = await call('jobs.save', { name: 'Refresh', input: { kind: 'source', sourceId } });
  const asked = new Promise((resolve) => {
    api.answer = () => new Promise(resolve);
  });
  const [ending] = await Promise.all([run(job), asked.then(restart)]);
  expect(ending.summary).toContain('Muster closed');
});

test('a job leaves alone a run that a person has paused', async () => {
  const { oneTouch, call, fileJob, run, reported } = await startOffice();
  const job = await fileJob(madeUpCarers(12));
  const pause = ({ runId }) => call('runs.stop', { id: runId, pause: true });
  await Promise.all([run(job), reported(({ runId }) => runId !== null).then(pause)]);
  expect(oneTouch.takeWrites().length).toBeLessThan(12);
  expect(await run(job)).toMatchObject({ status: 'waiting', summary: expect.stringContaining('is paused') });
  expect(oneTouch.takeWrites()).toEqual([]);
});
