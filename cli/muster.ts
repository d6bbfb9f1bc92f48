#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { NOT_STARTED } from '../core/contract/exit-status.ts';
import { prepareImportThread } from '../core/imports/import-threads.ts';
import { createProgram } from './program.ts';
import { reportFailure } from './report.ts';

const isOneOf = (...commands: string[]) => commands.includes(process.argv[2] ?? '');

// Left alone, V8 spends 60 MB on room for short-lived objects, and 10 MB on optimising the HTTP parser. That is
// worth it only for the app, and for the commands that wait for no server.
if (!isOneOf('check', 'changes', 'serve')) setFlagsFromString('--semi-space-growth-factor=1 --liftoff-only');
// The workbook of changes is built from millions of short-lived objects, so the room for them must grow quickly.
if (isOneOf('changes')) setFlagsFromString('--semi-space-growth-factor=16');
// V8 also lets garbage grow to several times what is in use. These commands mostly wait for OneTouch, so they can
// spare the time to collect garbage sooner.
if (isOneOf('import', 'compare', 'resume', 'job')) setFlagsFromString('--heap-growing-percent=30');
// The thread that reads the file starts while the rest of Muster loads.
if (isOneOf('check', 'import', 'compare')) prepareImportThread();

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed the help, the version or its complaint already.
    process.exitCode = error.exitCode === 0 ? 0 : NOT_STARTED;
    if (error.exitCode !== 0 && process.argv.includes('--json'))
      console.log(JSON.stringify({ error: error.message }));
  } else {
    reportFailure(error);
  }
}
