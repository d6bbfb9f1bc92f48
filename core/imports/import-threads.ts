import { setFlagsFromString } from 'node:v8';
import { Worker } from 'node:worker_threads';
import { IMPORT_WORKER_FILE } from '../system/installation.ts';

const MOST_HEAP_MB = 4096;
/** A larger nursery makes a big sheet quicker to check. The command, which may run beside other work, saves the memory. */
const NURSERY_MB = { app: 48, command: 12 };
/** Starting a spare thread waits this long, so as not to slow the import that took the last one. */
const REPLACE_AFTER_MS = 2000;

let spare: Worker | undefined;
let keepsSpare = false;

function start(hasTimeToSpare = false): Worker {
  const resourceLimits = {
    maxOldGenerationSizeMb: MOST_HEAP_MB,
    maxYoungGenerationSizeMb: keepsSpare ? NURSERY_MB.app : NURSERY_MB.command,
  };
  return new Worker(IMPORT_WORKER_FILE, { resourceLimits, workerData: { hasTimeToSpare } });
}

/** Starts an import's thread ahead of time, since that takes a third of a second. The app keeps one ready `always`. */
export function prepareImportThread({ always = false } = {}): void {
  keepsSpare ||= always;
  // V8's room for short-lived objects starts small. At its usual rate it would still be growing halfway through a plan.
  if (always) setFlagsFromString('--semi-space-growth-factor=16');
  // A thread that cannot start is left for the next import to try again, and to report.
  spare ??= start(keepsSpare).once('error', () => (spare = undefined));
  spare.unref();
}

export function takeImportThread(): Worker {
  const worker = spare?.removeAllListeners('error') ?? start();
  if (spare) worker.ref();
  spare = undefined;
  if (keepsSpare) setTimeout(prepareImportThread, REPLACE_AFTER_MS).unref();
  return worker;
}
