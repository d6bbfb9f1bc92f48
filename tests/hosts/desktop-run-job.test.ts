// The built main bundle and the real engine, under Node with a stand-in for Electron.
import { rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import { unwrap } from '../../core/contract/result.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { saveJob } from './desktop-job.ts';
import { launchDesktop, launchMain } from './desktop-launch.ts';

test('--run-job runs a job beside an open Muster, with no window, lock or shared profile', async () => {
  const home = scratchFolder();
  const open = await launchDesktop(home);
  await saveJob(open);

  const { seen, exited } = await launchMain(home, { args: ['--run-job', 'starters'], alreadyRunning: true });

  expect(await exited).toBe(0);
  expect(seen).toMatchObject({ windows: [], askedForLock: false });
  expect(seen.paths.get('userData')).toContain(home);
  expect(seen.paths.get('userData')).not.toBe(open.seen.paths.get('userData'));
  expect(unwrap(await open.client.call('jobs.list', {}))).toMatchObject([
    { lastRun: { summary: '2 added.' } },
  ]);
});

test('it exits with 2 when the job waits for a person', async () => {
  const home = scratchFolder();
  rmSync((await saveJob(await launchDesktop(home))).path);
  const { exited } = await launchMain(home, { args: ['--no-sandbox', '--run-job=Starters'] });
  expect(await exited).toBe(2);
});

test.each([[['--run-job', 'Absent']], [['--run-job']]])(
  '%j exits with 2, and shows nothing',
  async (args) => {
    const { seen, exited } = await launchMain(scratchFolder(), { args });
    expect(await exited).toBe(2);
    expect(seen).toMatchObject({ windows: [], errorBoxes: [] });
  },
);
