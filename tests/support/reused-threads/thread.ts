// A thread that runs a worker's file again for each loan. The modules which that file imports are loaded only once.
import { once } from 'node:events';
import { syncBuiltinESMExports } from 'node:module';
import { pathToFileURL } from 'node:url';
import threads from 'node:worker_threads';
import Database from 'better-sqlite3';

/** Asks the thread to act as a new worker until `port`, which takes the place of `parentPort`, is closed. */
export interface Loan {
  file: string;
  workerData: unknown;
  port: threads.MessagePort;
}

const lender = threads.parentPort;
let loanCount = 0;

// The end of a real thread closes its databases. Muster sets a pragma on every database that it opens.
const databases = new Set<Database.Database>();
const { pragma } = Database.prototype;
Database.prototype.pragma = function (...args) {
  databases.add(this);
  return pragma.apply(this, args);
};

async function serve({ file, workerData, port }: Loan): Promise<void> {
  Object.assign(threads, { parentPort: port, workerData });
  syncBuiltinESMExports();

  const closed = once(port, 'close');
  await import(`${pathToFileURL(file)}?loan=${loanCount++}`);
  await closed;
  for (const database of databases) database.close();
  databases.clear();
  lender.postMessage('idle');
}

lender.on('message', serve);
