// The built main bundle and the real engine, under Node with a stand-in for Electron.
import { expect, test, vi } from 'vitest';
import { unwrap } from '../../core/contract/result.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { launchDesktop } from './desktop-launch.ts';
import { sendNewCarers } from './send-new-carers.ts';

const PATIENCE = { timeout: 30_000 };

async function launchAndSendSlowly(home = scratchFolder()) {
  const desktop = await launchDesktop(home);
  const { id } = await sendNewCarers(desktop.client, 1);
  await vi.waitUntil(() => desktop.seen.powerBlockers.size > 0, PATIENCE);
  return { ...desktop, id };
}

async function runAtNextStart(home: string, id: string) {
  const { client } = await launchDesktop(home);
  return unwrap(await client.call('runs.get', { id }));
}

test('the computer is kept awake only while a run is going', async () => {
  const { client, seen, id } = await launchAndSendSlowly();
  expect([...seen.powerBlockers.values()]).toEqual(['prevent-app-suspension']);

  await client.call('runs.stop', { id, pause: true });
  await expect.poll(() => seen.powerBlockers.size, PATIENCE).toBe(0);

  await client.call('runs.resume', { id });
  await expect.poll(() => seen.powerBlockers.size, PATIENCE).toBe(1);
});

test('the taskbar shows how far the run has got, until it stops', async () => {
  const { client, window, id } = await launchAndSendSlowly();
  await expect.poll(() => window.progress, PATIENCE).toSatisfy((fraction) => fraction > 0 && fraction < 1);

  await client.call('runs.stop', { id });
  await expect.poll(() => window.progress, PATIENCE).toBe(-1);
});

test('closing the window asks once, and “Keep sending” leaves the run going', async () => {
  const { client, seen, window, id } = await launchAndSendSlowly();
  window.close();
  window.close();
  expect(seen.questions).toMatchObject([{ message: 'Muster is still sending new-carers.csv' }]);

  seen.questions[0]?.press('Keep sending');
  expect(unwrap(await client.call('runs.get', { id })).status).toBe('running');
  expect(window.isDestroyed()).toBe(false);

  window.close();
  expect(seen.questions).toHaveLength(2);
});

test('“Pause and quit” leaves a paused run for the next start', async () => {
  const home = scratchFolder();
  const { main, seen, exited, id } = await launchAndSendSlowly(home);
  main.app.quit();
  seen.questions[0]?.press('Pause and quit');

  expect(await exited).toBe(0);
  expect(await runAtNextStart(home, id)).toMatchObject({ status: 'stopped', stop: { code: 'paused' } });
});

test('a window that is lost without a question still stops the run cleanly', async () => {
  const home = scratchFolder();
  const { window, exited, id } = await launchAndSendSlowly(home);
  window.destroy();

  expect(await exited).toBe(0);
  // Both launches share a process, so an engine left open would still hold the run and be sending it.
  expect(await runAtNextStart(home, id)).toMatchObject({ status: 'stopped', stop: { code: 'interrupted' } });
});

test('when Windows asks whether it may sign out, the run is stopped cleanly first', async () => {
  const home = scratchFolder();
  const { window, exited, id, seen } = await launchAndSendSlowly(home);
  const preventDefault = vi.fn();
  window.emit('query-session-end', { preventDefault });

  expect([await exited, preventDefault.mock.calls.length, seen.questions]).toEqual([0, 1, []]);
  expect(await runAtNextStart(home, id)).toMatchObject({ status: 'stopped', failures: { toRetry: 0 } });
});

test('nothing is asked once the run has ended', async () => {
  const { client, seen, window, exited, id } = await launchAndSendSlowly();
  await client.call('runs.stop', { id });
  window.close();

  expect(await exited).toBe(0);
  expect(seen.questions).toEqual([]);
});
