// The built main bundle and the real engine, under Node with a stand-in for Electron.
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test, vi } from 'vitest';
import { PRACTICE_HR_TOKEN, PRACTICE_HR_URL } from '../../core/contract/connector.ts';
import type { EngineEvent } from '../../core/contract/index.ts';
import { unwrap } from '../../core/contract/result.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { missSchedules, SCHEDULE, saveJob } from './desktop-job.ts';
import { launchDesktop, startMain } from './desktop-launch.ts';
import { sendNewCarers } from './send-new-carers.ts';
import { choose } from './stand-in-desktop.ts';

const PATIENCE = { timeout: 30_000 };

async function launchWithSchedule() {
  const home = scratchFolder();
  const desktop = await launchDesktop(home);
  const saved = await saveJob(desktop, { schedule: SCHEDULE });
  const [tray] = desktop.seen.trays;
  return { ...desktop, ...saved, home, tray };
}

async function relaunchAfterMissedTime({ loseFile = false } = {}) {
  const { home, job, path, main, exited } = await launchWithSchedule();
  if (loseFile) rmSync(path);
  main.app.quit();
  await exited;
  missSchedules(home);
  return { ...(await launchDesktop(home)), job };
}

test('a path is picked in a dialog, and a typed one is ignored', async () => {
  const { client, seen } = await launchDesktop();
  const [picked, typed] = [scratchFolder(), scratchFolder()];
  seen.picks.push(picked);

  expect(unwrap(await client.call('places.areTyped', {}))).toBe(false);
  expect(unwrap(await client.call('places.choose', { kind: 'folder', typed }))).toBe(picked);
  expect(unwrap(await client.call('places.choose', { kind: 'folder', typed }))).toBeNull();
});

test('with a schedule, closing the window leaves Muster in the tray until Quit', async () => {
  const { tray, window, seen, client, exited } = await launchWithSchedule();
  expect(tray?.items.flatMap(({ label }) => label ?? [])).toEqual([
    'Open Muster',
    expect.stringMatching(/^Starters: \w{3},? \d+ \w+, 03:17$/),
    'Start with the computer',
    'Quit',
  ]);

  window.close();
  expect(seen.windows).toEqual([]);
  await choose(tray?.items, 'Open Muster');
  expect(seen.windows).toMatchObject([{ visible: true }]);
  expect(await client.call('runs.list', { offset: 0, limit: 1 })).toMatchObject({ ok: true });

  await choose(tray?.items, 'Quit');
  expect(await exited).toBe(0);
});

test('once no job has a schedule, the tray goes and closing the window quits', async () => {
  const { job, window, seen, client, exited } = await launchWithSchedule();
  unwrap(await client.call('jobs.save', { ...job, schedule: null }));
  expect(seen.trays.size).toBe(0);

  window.close();
  expect(await exited).toBe(0);
});

test('a run goes on in the tray, and only Quit asks about it', async () => {
  const { tray, window, seen, client, exited } = await launchWithSchedule();
  await sendNewCarers(client, 1);
  await vi.waitUntil(() => seen.powerBlockers.size > 0, PATIENCE);
  window.close();
  expect(seen).toMatchObject({ windows: [], questions: [] });

  await choose(tray?.items, 'Quit');
  seen.questions[0]?.press('Pause and quit');
  expect(await exited).toBe(0);
});

test.runIf(process.platform === 'linux')('started with the computer, it opens no window', async () => {
  const { home, tray, documentsFolder, exited } = await launchWithSchedule();
  const autostart = join(documentsFolder, 'autostart');
  await choose(tray?.items, 'Start with the computer');
  const entry = readFileSync(join(autostart, 'muster-desktop.desktop'), 'utf8');
  await choose(tray?.items, 'Quit');
  await exited;

  const args = /^Exec=".+" (.+)$/m.exec(entry)?.slice(1);
  const { seen, main } = startMain(home, { args, documentsFolder });
  await vi.waitUntil(() => seen.trays.size > 0, PATIENCE);
  expect(seen.windows).toEqual([]);
  main.app.emit('second-instance');
  expect(seen.windows).toHaveLength(1);

  await choose([...seen.trays][0]?.items, 'Start with the computer');
  expect(readdirSync(autostart)).toEqual([]);
});

test('a scheduled job ends with a notification of counts, whose click opens a window at its run', async () => {
  const { job, window, seen, client } = await relaunchAfterMissedTime();
  const shown: EngineEvent[] = [];
  client.subscribe((event) => event.type === 'show' && shown.push(event));
  window.close();
  expect(seen.powerBlockers.size).toBe(1);

  const notification = await vi.waitUntil(() => seen.notifications[0], PATIENCE);
  expect(notification.options).toEqual({ title: 'Starters has finished', body: '2 added.' });
  expect(seen.powerBlockers.size).toBe(0);

  notification.emit('click');
  expect(seen.windows).toHaveLength(1);
  // The new page is not listening until it has made a call.
  expect(shown).toEqual([]);
  const runId = unwrap(await client.call('jobs.list', {}))[0]?.lastRun?.runId;
  expect(shown).toEqual([{ type: 'show', jobId: job.id, runId }]);

  notification.emit('click');
  expect(shown).toHaveLength(2);

  await client.call('jobs.run', { id: job.id });
  expect(seen.notifications).toHaveLength(1);
});

test('a job that waits for a person says why, in the fixed words of its cause', async () => {
  const { seen } = await relaunchAfterMissedTime({ loseFile: true });
  expect((await vi.waitUntil(() => seen.notifications[0], PATIENCE)).options).toEqual({
    title: 'Starters is waiting for you',
    body: expect.stringMatching(/^There is nothing for the job to read at .* Nothing was sent to OneTouch.$/),
  });
});

test('the computer is kept awake while a source is read', async () => {
  const { client, seen, window } = await launchDesktop();
  const connector = unwrap(await client.call('sources.presets', {})).find(
    ({ baseUrl }) => baseUrl === PRACTICE_HR_URL,
  );
  const secrets = { token: PRACTICE_HR_TOKEN };
  const source = unwrap(await client.call('sources.save', { connector, secrets }));
  const { id } = unwrap(await client.call('extractions.start', { sourceId: source.id, mode: 'full' }));
  await expect.poll(() => seen.powerBlockers.size, PATIENCE).toBe(1);
  expect(window.progress).toBeGreaterThan(1);

  await client.call('extractions.cancel', { id });
  await expect.poll(() => seen.powerBlockers.size, PATIENCE).toBe(0);
});
