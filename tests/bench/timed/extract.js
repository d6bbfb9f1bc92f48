// One extraction: by hand, by Muster, or by Muster over the tables of an earlier run.
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { reportCost, withEngine } from './cost.js';

const [extractor, baseUrl, count] = process.argv.slice(2);

/** The same two tables in one transaction, with no key, index, check or count of changes. */
async function byHand(database) {
  database.exec(`BEGIN;
    CREATE TABLE employees (_row_id INTEGER PRIMARY KEY, id, employee_no, first_name, last_name, email, mobile,
      hours, active, manager_id, start_date, updated_at, home_town, home_postcode);
    CREATE TABLE employees_roles (_row_id INTEGER PRIMARY KEY, _parent_row_id, _position, value)`);
  const employee = database.prepare(`INSERT INTO employees VALUES (NULL${', ?'.repeat(13)})`);
  const role = database.prepare('INSERT INTO employees_roles VALUES (NULL, ?, ?, ?)');
  for (let cursor = 0; cursor !== null; ) {
    const reply = await fetch(`${baseUrl}/employees?count=${count}&cursor=${cursor}`);
    const { data, next } = JSON.parse(await reply.text());
    for (const one of data) {
      const { lastInsertRowid } = employee.run(
        one.id,
        one.employee_no,
        one.first_name,
        one.last_name,
        one.email,
        one.mobile,
        one.hours,
        Number(one.active),
        one.manager_id,
        one.start_date,
        one.updated_at,
        one.home.town,
        one.home.postcode,
      );
      for (const [position, name] of one.roles.entries()) role.run(lastInsertRowid, position, name);
    }
    cursor = next;
  }
  database.exec('COMMIT');
}

async function byMuster(call) {
  const endpoint = {
    name: 'employees',
    path: '/employees',
    parameters: { count },
    records: 'data',
    keys: ['id'],
    transformers: [{ type: 'translating', selector: 'next', parameter: 'cursor' }],
    total: 'total',
  };
  const { id: sourceId } = await call('sources.save', {
    connector: {
      name: 'Bench',
      baseUrl,
      auth: { type: 'bearer' },
      requestsPerSecond: 0,
      endpoints: [endpoint],
    },
  });
  const run = async () => {
    const secrets = { token: 'a-made-up-token-of-the-usual-length' };
    const { id } = await call('extractions.start', { sourceId, mode: 'full', secrets });
    const { status, message } = await call('extractions.wait', { id });
    if (status !== 'finished') throw new Error(message);
  };
  if (extractor === 'again') await run();
  await reportCost(run);
  const { tables } = await call('sources.tables', { id: sourceId });
  if (String(tables.map(({ rows }) => rows)) !== String([count, 2 * count]))
    throw new Error('Rows are missing');
}

if (extractor === 'hand') {
  const { default: Database } = await import('better-sqlite3');
  const folder = mkdtempSync(join(tmpdir(), 'muster-bench-'));
  const database = new Database(join(folder, 'by-hand.sqlite'));
  await reportCost(() => byHand(database));
  database.close();
  rmSync(folder, { recursive: true });
} else {
  await withEngine(byMuster);
}
