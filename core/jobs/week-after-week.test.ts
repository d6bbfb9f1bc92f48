import { rmSync, utimesSync } from 'node:fs';
import { expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { connectorFor, SINCE, withStatus } from '../../tests/support/test-api.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

const withPhone = (phone_mobile: string) => [madeUpCarer(1, { phone_mobile })];
const PAGE = { offset: 0, limit: 50 };

/** A job on an HR system that gives only its changes, unless it is asked for everything. */
async function startIncremental(people) {
  const office = await startOffice();
  const { api, sourceId } = await office.source(people);
  const hr = { everyone: people, changes: [] };
  api.answer = ({ query }) => ({ data: query.since ? hr.changes : hr.everyone });
  const endpoint = { keys: ['external_id'], parameters: { since: '{since}' } };
  await office.call('sources.save', {
    id: sourceId,
    connector: connectorFor(api.origin, { endpoint, connector: { variables: [SINCE] } }),
  });
  return { ...office, api, hr, sourceId, job: await office.saveJob((await office.openTable(sourceId)).id) };
}

test('a job waits when its incremental source renames a field, and then suggests the successor', async () => {
  const { hr, job, run, call } = await startIncremental(madeUpCarers(3));
  await run(job);
  hr.everyone = hr.everyone.map(({ phone_mobile, ...rest }) => ({ ...rest, mobile_phone: phone_mobile }));
  hr.changes = [{ ...hr.everyone[0], mobile_phone: '07700 900999' }];
  expect(await run(job)).toMatchObject({
    status: 'waiting',
    cause: 'The rows from the source “hr” no longer have the column “phone_mobile”.',
  });

  const { id, job: departures } = await call('jobs.open', { id: job.id });
  expect(departures.gone).toEqual([{ heading: 'phone_mobile', successor: 'mobile_phone' }]);
  await call('imports.choose', { id, choices: departures.mended });
  const mended = await call('jobs.save', { ...job, from: { importId: id } });
  expect([mended.lastRun.status, mended.mapped]).toEqual([
    'untried',
    expect.arrayContaining([{ field: 'phone_mobile', from: 'mobile_phone' }]),
  ]);
});

test('a job does not add a hire whom HR has deleted since their row failed', async () => {
  const { hr, job, run, oneTouch } = await startIncremental(madeUpCarers(1));
  await run(job);
  oneTouch.on('create', reply(422, { message: 'Not yet.' }), { times: 1 });
  hr.changes = [madeUpCarer(2)];
  hr.everyone = madeUpCarers(2);
  expect((await run(job)).summary).toBe('1 to fix.');
  Object.assign(hr, { changes: [], everyone: madeUpCarers(1) });
  oneTouch.takeWrites();
  expect([(await run(job)).summary, oneTouch.takeWrites()]).toEqual(['Nothing had changed.', []]);
});

test('a job shows its source’s notes, and stops waiting for a source that has since worked', async () => {
  const { api, hr, job, run, call, sourceId } = await startIncremental(madeUpCarers(1));
  hr.everyone = [...hr.everyone, { firstname: 'Keyless' }];
  expect((await run(job)).summary).toContain('had no key');
  const { answer } = api;
  api.answer = () => withStatus(403);
  expect(await run(job)).toMatchObject({ status: 'waiting', causes: ['sourceSignIn'] });
  api.answer = answer;
  await call('extractions.wait', { id: (await call('extractions.start', { sourceId, mode: 'full' })).id });
  expect(await call('jobs.list', {})).toMatchObject([{ lastRun: { status: 'untried' } }]);
});

test('a job that only adds leaves alone whoever is there, but not somebody else’s staff ID', async () => {
  const { fileJob, saveFile, run, oneTouch, importRows } = await startOffice();
  const job = await fileJob(madeUpCarers(3), { operation: 'create' });
  await run(job);
  oneTouch.takeWrites();
  const other = { firstname: 'Somebody', lastname: 'Else' };
  const [changed] = withPhone('07700 900999');
  saveFile('staff.csv', [changed, madeUpCarer(2, { dob: 'never' }), madeUpCarer(3, other), madeUpCarer(4)]);
  expect((await run(job)).summary).toMatch(/^1 added and 1 to fix\. The new column/);
  expect(oneTouch.takeWrites()).toEqual(['T004']);
  expect((await importRows([changed], { operation: 'upsert' })).counts.updated).toBe(1);
});

test('a folder’s job asks about a file with an older time, or an old one saved again, and keeps to the answer', async () => {
  const { open, chosen, folder, saveFile, saveJob, run, call, oneTouch } = await startOffice();
  saveFile('week 1.csv', withPhone('07700 900101'));
  const job = await saveJob((await open(madeUpCarers(1))).id, { input: await chosen('folder', folder) });
  const answer = (name: string) => call('jobs.chooseFile', { id: job.id, name });
  await run(job);
  saveFile('week 2.csv', withPhone('07700 900102'));
  expect(await run(job)).toMatchObject({ summary: '1 changed.', fileName: 'week 2.csv' });

  const third = saveFile('week 3.csv', withPhone('07700 900103'));
  utimesSync(third, 1_600_000_000, 1_600_000_000);
  expect(await run(job)).toMatchObject({ status: 'waiting', fileChoices: ['week 3.csv', 'week 2.csv'] });
  await answer('week 3.csv');
  expect(await run(job)).toMatchObject({ summary: '1 changed.', fileName: 'week 3.csv' });
  expect(await run(job)).toMatchObject({ summary: 'Nothing had changed.', fileName: 'week 3.csv' });

  saveFile('week 1.csv', withPhone('07700 900101'));
  await call('jobs.save', { ...job, maxChanges: 30 });
  expect((await run(job)).summary).toContain('week 1.csv is an earlier file that has been saved again');
  await answer('week 3.csv');
  expect((await run(job)).fileName).toBe('week 3.csv');
  rmSync(third);
  expect((await run(job)).status).toBe('waiting');
  saveFile('week 4.csv', withPhone('07700 900104'));
  await run(job);
  expect(oneTouch.valuesOf('T001').phone_mobile).toBe('07700 900104');
});

test('the card follows a fixed row and an undo, while Runs keeps every attempt as it ended', async () => {
  const { fileJob, saveFile, run, call, fix, undo } = await startOffice();
  const job = await fileJob(madeUpCarers(2));
  const standing = async () => (await call('jobs.list', {}))[0].lastRun;
  await run(job);
  await run(job);
  saveFile('staff.csv', new Uint8Array());
  await run(job);
  saveFile('staff.csv', [...withPhone('07700 900999'), madeUpCarer(2, { lastname: '' })]);
  const { runId: id } = await run(job);
  await fix({ id }, [{ row: 3, field: 'lastname', text: 'Mended' }]);
  expect(await standing()).toMatchObject({ status: 'finished', summary: '2 changed.', cause: null });
  await undo({ id });
  expect((await standing()).summary).toBe('2 changed. The run has since been undone.');

  await call('jobs.remove', { id: job.id });
  expect((await call('jobs.attempts', PAGE)).rows).toMatchObject([
    { status: 'attention', summary: '1 changed and 1 to fix.', fileName: 'staff.csv', jobName: job.name },
    { status: 'waiting', runId: null },
    { status: 'finished', summary: 'Nothing had changed.' },
    { status: 'finished', summary: '2 added.' },
  ]);
});

test('a paused job has no next time, refuses another scheduler, and misses nothing', async () => {
  const { fileJob, call, clock, run } = await startOffice();
  const job = await fileJob(madeUpCarers(1), { schedule: { days: [1, 2, 3, 4, 5, 6, 7], times: ['07:00'] } });
  await call('jobs.setPaused', { id: job.id, isPaused: true });
  expect(await call('jobs.save', job)).toMatchObject({ isPaused: true, nextRunAt: null });
  await expect(call('jobs.run', { id: job.id, isUnattended: true })).rejects.toThrow('paused');
  expect((await run(job)).summary).toBe('1 added.');
  clock.setTime(new Date('2026-04-01T12:00:00Z'));
  await call('jobs.setPaused', { id: job.id, isPaused: false });
  expect((await call('jobs.list', {}))[0].nextRunAt).toMatch(/^2026-04-0[12]/);
});

test('the file that was last sent cannot outrank a newer one by being saved again', async () => {
  const { open, chosen, folder, saveFile, saveJob, run } = await startOffice();
  saveFile('week 1.csv', withPhone('07700 900101'));
  const job = await saveJob((await open(madeUpCarers(1))).id, { input: await chosen('folder', folder) });
  await run(job);
  saveFile('week 1.csv', withPhone('07700 900111'));
  expect((await run(job)).summary).toBe('1 changed.');
  saveFile('week 2.csv', withPhone('07700 900102'));
  saveFile('week 1.csv', withPhone('07700 900111'));
  expect((await run(job)).fileChoices).toEqual(['week 1.csv', 'week 2.csv']);
});

test('a run that an outage cut short does not add a hire whom HR has deleted since', async () => {
  const { hr, job, run, oneTouch } = await startIncremental(madeUpCarers(12));
  oneTouch.on('create', reply(503));
  expect((await run(job)).status).toBe('stopped');
  oneTouch.mend();
  hr.everyone = madeUpCarers(10, 2);
  expect((await run(job)).status).toBe('finished');
  expect(['T001', 'T002', 'T012'].map((id) => oneTouch.valuesOf(id) !== undefined)).toEqual([
    false,
    true,
    false,
  ]);
});

test('a job goes on waiting after a change that cannot help, and an erased run brings back no older state', async () => {
  const { fileJob, saveFile, run, call } = await startOffice();
  const job = await fileJob(madeUpCarers(1));
  saveFile('staff.csv', new Uint8Array());
  await run(job);
  expect((await call('jobs.save', { ...job, maxChanges: 99 })).lastRun.status).toBe('waiting');
  saveFile('staff.csv', madeUpCarers(1));
  await call('history.eraseRun', { id: (await run(job)).runId, forgetCarers: false });
  expect(await call('jobs.list', {})).toMatchObject([
    { lastRun: { summary: 'The job’s run has been erased.', runId: null } },
  ]);
});
