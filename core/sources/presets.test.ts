import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { startApi, startSource, withStatus } from '../../tests/support/test-api.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { bambooHr } from '../../tests/support/vendors/bamboohr.ts';
import { breathe } from '../../tests/support/vendors/breathe.ts';
import { bobId, hiBob } from '../../tests/support/vendors/hibob.ts';
import { IDS, KEY, PAY } from '../../tests/support/vendors/made-up.ts';
import { personio } from '../../tests/support/vendors/personio.ts';
import { workable } from '../../tests/support/vendors/workable.ts';
import { PRACTICE_HR_TOKEN } from '../contract/connector.ts';
import { checkConnector } from './connector/connector-problems.ts';

const CLEAN = { status: 'finished', message: null, notes: [] };
const textOf = (file) =>
  readFileSync(new URL(`../../resources/connectors/${file}.json`, import.meta.url), 'utf8');

const VENDORS = {
  bamboohr: { answer: () => bambooHr, secrets: (username) => ({ username }), idOf: String, pages: 3 },
  breathe: { answer: () => breathe, secrets: (token) => ({ token }), idOf: Number, pages: 6 },
  hibob: {
    answer: () => hiBob,
    secrets: (password) => ({ username: 'SERVICE-1', password }),
    idOf: bobId,
    pages: 1,
  },
  personio: {
    answer: () => personio({ pagesChanges: true }),
    secrets: (clientSecret) => ({ clientSecret }),
    idOf: Number,
    pages: 7,
  },
  workable: { answer: workable, secrets: (token) => ({ token }), idOf: (id) => id.toString(16), pages: 6 },
};

/** A preset, filled in, whose host is its vendor's stand-in. `elsewhere` is a second host for links to name. */
async function startPreset(file, { key = KEY, edit = (text) => text } = {}) {
  const elsewhere = await startApi(() => withStatus(401));
  const text = edit(textOf(file).replaceAll('YOUR_CLIENT_ID', 'made-up-client'));
  const source = await startSource(VENDORS[file].answer(elsewhere.origin), (origin) => ({
    connector: JSON.parse(text.replace(/https:\/\/[^/"]+/g, origin)),
    secrets: VENDORS[file].secrets(key),
  }));
  const [{ name, keys, include }] = JSON.parse(text).endpoints;
  const columnOf = (path) => path.replaceAll('.', '_');
  return {
    ...source,
    elsewhere,
    kept: include.map(columnOf),
    people: () => source.rows(name),
    ids: () => source.column(columnOf(keys[0]), name),
    isOnDisk: (value) =>
      readdirSync(source.home, { recursive: true, withFileTypes: true }).some(
        (entry) => entry.isFile() && readFileSync(join(entry.parentPath, entry.name)).includes(value),
      ),
  };
}

test.each([
  ['breathe', 1],
  ['bamboohr', 5],
  ['hibob', 50 / 60],
  ['personio', 5],
  ['workable', 1],
  ['onetouch', 8],
])('%s is sound once filled in, says that it is unproved, and keeps to its limit', (file, limit) => {
  const { connector, problems } = checkConnector(
    JSON.parse(textOf(file).replace('"value": ""', '"value": "acme"')),
  );
  expect(problems).toEqual([]);
  expect(connector.description).toContain('not been run against the live service');
  expect(connector.requestsPerSecond).toSatisfy((rate) => rate > 0 && rate <= limit);
});

describe.each(Object.keys(VENDORS))('%s', (file) => {
  test('reads everyone, with every field that it keeps and no pay or bank details', async () => {
    const { run, ids, people, kept, isOnDisk, elsewhere } = await startPreset(file);
    expect(await run()).toMatchObject({ ...CLEAN, endpoints: [{ requests: VENDORS[file].pages }] });
    expect(await ids()).toEqual(IDS.map(VENDORS[file].idOf));
    const filled = Object.entries((await people()).at(-1)).filter(([, value]) => value !== null);
    expect(filled.map(([column]) => column).sort()).toEqual(kept.sort());
    expect([isOnDisk('Made-up'), isOnDisk(PAY)]).toEqual([true, false]);
    expect(elsewhere.asked).toEqual([]);
  });

  test('fails with the wrong credentials', async () => {
    const { run, counts } = await startPreset(file, { key: 'wrong-key' });
    expect(await run()).toMatchObject({ status: 'failed', message: expect.stringContaining('401') });
    expect(await counts()).toEqual({});
  });
});

test.each([
  ['bamboohr', '"fields": "', 'payRate,'],
  ['hibob', '"fields": [', '"payroll.salary",'],
])('%s does not keep pay that is only added to the request', async (file, fields, pay) => {
  const { run, api, isOnDisk } = await startPreset(file, {
    edit: (text) => text.replace(fields, fields + pay),
  });
  expect(await run()).toMatchObject(CLEAN);
  expect(JSON.stringify(api.answer(api.asked[0]))).toContain(PAY);
  expect(isOnDisk(PAY)).toBe(false);
});

test('a name that BambooHR ignores gets a note', async () => {
  const { run } = await startPreset('bamboohr', {
    edit: (text) => text.replaceAll('birthDate', 'dateOfBirth'),
  });
  expect((await run()).notes).toEqual([expect.stringContaining('“dateOfBirth”')]);
});

test('HiBob gives the names of job titles and departments, not their IDs', async () => {
  const { run, people } = await startPreset('hibob');
  await run();
  expect((await people())[0]).toMatchObject({
    work_title: 'Made-up work.title 1',
    work_department: 'Made-up work.department 1',
  });
});

test.each([
  ['personio', 'in pages', undefined],
  ['personio', 'all at once', personio({ pagesChanges: false })],
  ['workable', 'in pages', undefined],
])('%s merges the changes that a second run gets %s', async (file, _, answer) => {
  const { run, api, ids, elsewhere } = await startPreset(file);
  await run();
  api.answer = answer ?? api.answer;
  const second = await run();
  expect(second).toMatchObject({ ...CLEAN, endpoints: [{ mode: 'merge', records: IDS.length / 4 }] });
  expect((await ids()).sort()).toEqual(IDS.map(VENDORS[file].idOf).sort());
  expect(elsewhere.asked).toEqual([]);
});

async function runOn({ call }, connector, id?, secrets?) {
  const source = await call('sources.save', { id, connector, secrets });
  const run = await call('extractions.wait', {
    id: (await call('extractions.start', { sourceId: source.id, mode: 'incremental' })).id,
  });
  // The practice OneTouch lists only some of a carer's fields.
  const notes = connector.name === 'OneTouch' ? [expect.stringMatching(/never sent.*“postcode”/)] : [];
  expect(run).toMatchObject({ status: 'finished', message: null, notes });
  const { tables } = await call('sources.tables', { id: source.id });
  return { id: source.id, run, counts: Object.fromEntries(tables.map(({ name, rows }) => [name, rows])) };
}

test('OneTouch reads carers and lists, and the rest once switched on, with its connection’s token', async () => {
  const engine = await startTestEngine();
  const preset = (await engine.call('sources.presets', {})).find(({ name }) => name === 'OneTouch');
  const connector = { ...preset, auth: { type: 'oneTouch', connection: engine.settings.name } };
  const { id, counts } = await runOn(engine, connector);
  expect(counts).toEqual({
    carers: 5,
    locations: 3,
    areas: 5,
    positions: 5,
    statuses: 5,
    recruitment_sources: 4,
  });
  const endpoints = connector.endpoints.map((endpoint) => ({ ...endpoint, enabled: true }));
  expect((await runOn(engine, { ...connector, endpoints }, id)).counts).toEqual({
    ...counts,
    clients: 1,
    tags: 1,
    timesheets: 5,
  });
  expect(engine.oneTouch.received('signIn')).toHaveLength(1);
});

test('the practice HR API gives only its changes to a second run', async () => {
  const engine = await startTestEngine();
  const connector = JSON.parse(textOf('practice-hr'));
  const { id, counts } = await runOn(engine, connector, undefined, { token: PRACTICE_HR_TOKEN });
  expect(counts).toEqual({ employees: 24, employees_skills: 24, employees_absences: 6, training: 48 });
  for (const change of ['hire', 'phone']) await engine.call('practice.changeHr', { change });
  expect((await runOn(engine, connector, id)).run.endpoints).toMatchObject([
    { mode: 'merge', records: 2, changes: { added: 1, changed: 1, removed: 0 } },
    { mode: 'byParent', requests: 2, changes: { added: 2, changed: 0, removed: 0 } },
  ]);
});
