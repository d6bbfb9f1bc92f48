import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import Database from 'better-sqlite3';
import { expect, onTestFinished, test } from 'vitest';
import { startMuster } from '../support/command.ts';
import { NO_KEYCHAIN_ENV } from '../support/keyring.ts';
import { scratchFolder } from '../support/scratch-folder.ts';
import { CURSOR, connectorFor, output, SINCE, startApi, withIds, withStatus } from '../support/test-api.ts';

async function startWith(answer, setupAt, env = {}) {
  const api = await startApi(answer);
  const folder = scratchFolder();
  const file = join(folder, 'hr.json');
  writeFileSync(file, JSON.stringify(connectorFor(api.origin, setupAt(api.origin))));
  const start = (args: string[], secrets = env) => {
    const started = startMuster(join(folder, 'home'), [...args, '--json'], {
      ...NO_KEYCHAIN_ENV,
      ...secrets,
    });
    onTestFinished(() => void started.child.kill('SIGKILL'));
    return started;
  };
  return { api, folder, file, start, muster: (args: string[], secrets?) => start(args, secrets).ended };
}

test('it extracts a file, then the saved source, exports a table, and says what went wrong', async () => {
  const { api, folder, file, muster } = await startWith(
    ({ query }) => ({ data: query.since ? withIds(2, 3) : withIds(1, 2) }),
    () => ({
      endpoint: { keys: ['id'], parameters: { since: '{since}' } },
      connector: { auth: { type: 'bearer' }, variables: [SINCE] },
    }),
    { MUSTER_TOKEN: 'made-up-token' },
  );
  expect(await muster(['extract', file], {})).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('token') },
  });
  expect(await muster(['extract', file])).toMatchObject({
    status: 0,
    json: { run: expect.any(String), status: 'finished', tables: { people: 2 } },
  });
  expect((await muster(['extract', 'hr'])).json.tables).toEqual({ people: 3 });

  api.answer = ({ headers }) => withStatus(400, { error: headers.authorization });
  const failed = await muster(['extract', 'hr', '--mode', 'full']);
  expect(failed).toMatchObject({
    status: 1,
    json: { status: 'stopped', error: expect.stringContaining('Bearer [hidden]') },
  });
  expect(failed.stdout + failed.stderr).not.toContain('made-up-token');

  const out = join(folder, 'out', 'people.json');
  expect(await muster(['export', 'hr', 'people', '--out', out])).toMatchObject({
    status: 0,
    json: { rows: 3 },
  });
  expect(JSON.parse(readFileSync(out, 'utf8'))).toMatchObject(withIds(1, 2, 3));
  expect(await muster(['export', 'hr', 'staff', '--out', out])).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('It has people') },
  });
  expect(await muster(['export', 'hr', 'people', '--out', join(out, 'people.csv')])).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('people.csv cannot be written') },
  });
});

test('a refresh token that is replaced with no keychain to keep it is reported', async () => {
  const { file, muster } = await startWith(
    () => ({ access_token: 'access', refresh_token: 'refresh-1', data: [] }),
    (origin) => ({
      connector: { auth: { type: 'oauthRefreshToken', tokenUrl: `${origin}/token`, clientId: 'muster' } },
    }),
    { MUSTER_REFRESH_TOKEN: 'refresh-0' },
  );
  const { status, stderr, stdout } = await muster(['extract', file]);
  expect([status, stderr]).toEqual([0, expect.stringContaining('no keychain')]);
  expect(stdout + stderr).not.toContain('refresh-1');
});

test('killed at any point, it leaves the tables and Processed To of one good run', async () => {
  let version = 0;
  let onRequest = (_target: string): unknown => undefined;
  const { file, start, muster } = await startWith(
    async ({ target, path, query }) => {
      await onRequest(target);
      if (path !== '/people') return { data: [{ version }] };
      // More than SQLite's cache holds, so that an unfinished run has reached the disk.
      const data = Array.from({ length: 20 }, (_, index) => ({
        id: `${query.cursor}${index}`,
        site: 1,
        version,
        roles: [version],
        note: 'x'.repeat(query.cursor ? 1 : 1e6),
      }));
      return { data, next: query.cursor ? null : 'a' };
    },
    () => ({
      endpoint: { keys: ['id'], transformers: [CURSOR, output('site', 'site')] },
      others: [{ name: 'sites', dependsOn: 'people', path: '/sites/{site}', records: 'data' }],
    }),
  );
  const { database: path } = (await muster(['extract', file])).json;
  function stored() {
    const database = new Database(path);
    const all = (sql: string) => database.prepare(sql).pluck().all();
    const versions = all(
      'SELECT version FROM people UNION ALL SELECT value FROM people_roles UNION ALL SELECT version FROM sites',
    );
    const [processedTo] = all(`SELECT value FROM _muster_state WHERE name = 'processedTo'`);
    database.close();
    return { versions, processedTo };
  }

  let good = stored();
  for (const [moment, signal, delayMs] of [
    ['/people', 'SIGKILL'],
    ['/people?cursor=a', 'SIGKILL'],
    ['/sites/1', 'SIGKILL'],
    ['/sites/1', 'SIGINT'],
    ['/sites/1', 'SIGKILL', 5],
    ['/sites/1', 'SIGKILL', 40],
  ]) {
    version++;
    const { child, ended } = start(['extract', 'hr', '--mode', 'full']);
    // With a delay the last reply is sent, so the kill lands somewhere about the commit.
    onRequest = (target) => {
      if (target !== moment) return;
      void sleep(delayMs ?? 0).then(() => child.kill(signal));
      return delayMs ? undefined : ended;
    };
    const { status } = await ended;
    if (!delayMs) expect(status).toBe(signal === 'SIGINT' ? 1 : null);
    const now = stored();
    const hasCommitted = delayMs && now.processedTo !== good.processedTo;
    expect(now).toEqual(hasCommitted ? { ...now, versions: Array(81).fill(version) } : good);
    good = now;
  }

  onRequest = () => undefined;
  expect((await muster(['extract', 'hr'])).json).toMatchObject({
    status: 'finished',
    tables: { people: 40, people_roles: 40, sites: 1 },
  });
}, 120_000);

test('a table that has collapsed is kept, until fewer records are allowed', async () => {
  const people = withIds(...Array(24).keys());
  const { file, muster } = await startWith(
    () => ({ data: people }),
    () => ({}),
  );
  await muster(['extract', file]);
  people.length = 4;
  expect(await muster(['extract', file])).toMatchObject({
    status: 1,
    json: { tables: { people: 24 }, error: expect.stringContaining('--allow fewer-records') },
  });
  expect(await muster(['extract', file, '--allow', 'fewer-records'])).toMatchObject({
    status: 0,
    json: { tables: { people: 4 } },
  });
});
