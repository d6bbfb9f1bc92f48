import { expect, onTestFinished, test } from 'vitest';
import { madeUpCarer, madeUpCarers, withNewMobile } from '../../tests/support/made-up-carers.ts';
import { startOffice } from '../../tests/support/test-jobs.ts';
import { createEngine } from '../engine.ts';

const schedule = { days: [1, 2, 3, 4, 5], times: ['07:00'] };
/** The 2nd is a Monday. */
const march = (day: number, hour: number, minute = 0) => new Date(2026, 2, day, hour, minute);

/** A source that is scheduled alone, at noon on Monday. Each of its runs is one request. */
async function startScheduled() {
  const office = await startOffice();
  const { call, clock, source } = office;
  const { api, sourceId } = await source(madeUpCarers(1));
  clock.setTime(march(2, 12));
  const job = await call('jobs.save', { name: 'Refresh', input: { kind: 'source', sourceId }, schedule });
  return {
    ...office,
    api,
    job,
    afterMoreLooks: () => clock.sleep(11_000),
    nextRunAt: async () => new Date((await call('jobs.list', {}))[0].nextRunAt),
  };
}

test('after a new hire and a new phone number, the next scheduled run makes exactly those writes', async () => {
  const { oneTouch, clock, engine, source, openTable, saveJob, run, reported } = await startOffice();
  const people = madeUpCarers(2);
  const { id } = await openTable((await source(people)).sourceId);
  clock.setTime(march(2, 12));
  await run(await saveJob(id, { schedule }));
  oneTouch.takeWrites();

  people.splice(1, 1, withNewMobile(madeUpCarer(2)), madeUpCarer(3));
  engine().keepSchedules();
  clock.setTime(march(3, 7));
  expect(await reported()).toMatchObject({ trigger: 'schedule', status: 'finished' });
  expect(oneTouch.takeWrites().sort()).toEqual(['T002', 'T003']);
});

test('nothing runs early, and times that were missed run once at the next start', async () => {
  const { api, clock, engine, restart, reported, afterMoreLooks, nextRunAt } = await startScheduled();
  clock.setTime(march(3, 6, 30));
  engine().keepSchedules();
  await afterMoreLooks();
  expect(api.asked).toHaveLength(0);

  await restart();
  clock.setTime(march(6, 15));
  engine().keepSchedules();
  expect((await reported()).summary).toBe('0 rows added, 0 changed and 0 removed.');
  await afterMoreLooks();
  expect(api.asked).toHaveLength(1);
  expect(await nextRunAt()).toEqual(march(9, 7));
});

test('a time that was cut short by closing runs at the next start', async () => {
  const { clock, engine, restart, reported, nextRunAt } = await startScheduled();
  clock.setTime(march(3, 7));
  const started = reported(() => true);
  engine().keepSchedules();
  await started.then(restart);
  expect(await nextRunAt()).toEqual(march(3, 7));
  engine().keepSchedules();
  expect((await reported()).status).toBe('finished');
});

test('a job never overlaps itself, and a time that comes meanwhile is not lost', async () => {
  const { api, job, clock, engine, run, reported, afterMoreLooks } = await startScheduled();
  const { answer } = api;
  let askedMeanwhile = 0;
  api.answer = async (asked) => {
    api.answer = answer;
    clock.setTime(march(3, 7));
    await clock.park(11_000);
    askedMeanwhile = api.asked.length - 1;
    return answer(asked);
  };
  engine().keepSchedules();
  const scheduled = reported(({ trigger, endedAt }) => trigger === 'schedule' && endedAt !== null);
  await Promise.all([run(job), expect(run(job)).rejects.toThrow('already running'), scheduled]);
  await afterMoreLooks();
  expect([askedMeanwhile, api.asked.length]).toEqual([0, 2]);
});

test('two engines on one data folder run it once', async () => {
  const { api, home, clock, keychain, engine, reported, afterMoreLooks } = await startScheduled();
  const other = createEngine({
    home,
    clock,
    secrets: keychain,
    resultsFolder: home,
    proxyFor: async () => null,
  });
  onTestFinished(() => other.close());
  clock.setTime(march(3, 7));
  engine().keepSchedules();
  other.keepSchedules();
  await reported();
  await afterMoreLooks();
  expect(api.asked).toHaveLength(1);
});

test('a clock that was far ahead does not put the schedule off once it is corrected', async () => {
  const { clock, engine, reported, afterMoreLooks, nextRunAt } = await startScheduled();
  clock.setTime(new Date(2031, 0, 1));
  engine().keepSchedules();
  await reported();
  clock.setTime(march(3, 12));
  await afterMoreLooks();
  expect(await nextRunAt()).toEqual(march(4, 7));
});

test('a schedule needs a password, saved in the keychain', async () => {
  const { call, settings, fileJob } = await startOffice();
  const job = await fileJob(madeUpCarers(1));
  for (const [login, why] of [
    [{ name: 'Token', signIn: 'token' }, 'A schedule needs a password.'],
    [{ name: 'Typed', remember: false }, 'to be saved in the keychain'],
  ]) {
    const { id: connectionId } = await call('connections.save', { ...settings, secret: 'made-up', ...login });
    await expect(call('jobs.save', { ...job, connectionId, schedule })).rejects.toThrow(why);
  }
  expect((await call('jobs.save', { ...job, schedule })).nextRunAt).not.toBeNull();
});
