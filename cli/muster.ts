#!/usr/bin/env node
import { setFlagsFromString } from 'node:v8';
import { CommanderError } from 'commander';
import { NOT_STARTED } from '../core/contract/exit-status.ts';
import { prepareImportThread } from '../core/imports/import-threads.ts';
import { createProgram } from './program.ts';
import { reportFailure } from './report.ts';

// Left alone, V8 spends 60 MB on room for short-lived objects, and 10 MB on optimising the HTTP parser.
setFlagsFromString('--semi-space-growth-factor=1 --liftoff-only');
// It also lets garbage grow to several times what is in use. These commands mostly wait for OneTouch, so they can
// spare the time to collect it sooner.
if (['import', 'compare', 'resume', 'job'].includes(process.argv[2] ?? ''))
  setFlagsFromString('--heap-growing-percent=30');
// The thread that reads the file starts while the rest of Muster loads.
if (['check', 'import', 'compare'].includes(process.argv[2] ?? '')) prepareImportThread();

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
