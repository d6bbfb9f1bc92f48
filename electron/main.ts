import { parseArgs } from 'node:util';
import { app, dialog } from 'electron';
import { Refusal } from '../core/contract/result.ts';
import { lockDown } from './lockdown.ts';
import { openApp } from './open-app.ts';
import { runJobAndExit } from './run-job.ts';

function giveUp(error: unknown): void {
  const reason = error instanceof Refusal ? error.message : `Something unexpected went wrong.\n\n${error}`;
  dialog.showErrorBox('Muster cannot start', reason);
  app.exit(1);
}

// Not strict, because Chromium's own switches are among them.
const { 'run-job': jobName } = parseArgs({
  args: process.argv.slice(1),
  options: { 'run-job': { type: 'string' } },
  strict: false,
}).values;

lockDown();
// Not awaited: Electron becomes ready only once this module has finished loading.
if (jobName === undefined) openApp().catch(giveUp);
else void runJobAndExit(typeof jobName === 'string' ? jobName : '');
