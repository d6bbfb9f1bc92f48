#!/usr/bin/env node
import { CommanderError } from 'commander';
import { NOT_STARTED } from '../core/contract/exit-status.ts';
import { createProgram } from './program.ts';
import { reportFailure } from './report.ts';

try {
  await createProgram().parseAsync();
} catch (error) {
  if (error instanceof CommanderError) {
    // Commander has printed the help, the version or its complaint already.
    process.exitCode = error.exitCode === 0 ? 0 : NOT_STARTED;
    if (error.exitCode !== 0 && process.argv.includes('--json'))
      console.log(JSON.stringify({ error: error.message }));
  } else {
    reportFailure(error, process.argv.includes('--json'));
  }
}
