import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { read, utils } from '@e965/xlsx';
import Database from 'better-sqlite3';
import * as fc from 'fast-check';
import { expect, test } from 'vitest';
import { CURSOR, inTurn, output, startSource, withIds } from '../../tests/support/test-api.ts';

async function extracted(data, endpoint = {}) {
  const source = await startSource(() => (typeof data === 'string' ? `{"data":${data}}` : { data }), {
    endpoint,
  });
  expect(await source.run()).toMatchObject({ status: 'finished', message: null });
  return source;
}

test('long IDs keep every digit, in dependent URLs too', async () => {
  const ids = ['9007199254740992', '9007199254740993', '18446744073709551617'];
  const source = await startSource(
    ({ path }) =>
      path === '/people' ? `{"data":[${ids.map((id) => `{"id":${id}}`)}]}` : [{ course: 'Lifting' }],
    {
      endpoint: { keys: 'id', transformers: [output('person')] },
      others: [{ name: 'training', dependsOn: 'people', path: '/people/{person}' }],
    },
  );
  await source.run();
  expect(await source.column()).toEqual(ids);
  expect((await source.column('person', 'training')).sort()).toEqual(ids.toSorted());
  expect(source.api.targets().slice(1).sort()).toEqual(ids.map((id) => `/people/${id}`).sort());
});

test('each value in a field stays as it came', async () => {
  const values = ['00123', 123, 1.5, '', null, '123'];
  const source = await extracted(
    values.map((id, index) => ({ id, flag: [true, 'unknown', false][index % 3] })),
  );
  expect(await source.column()).toEqual(values);
  expect((await source.column('flag')).slice(0, 3)).toEqual([true, 'unknown', false]);
});

test('names that collide get a column each, and keep it on later runs', async () => {
  const source = await extracted([
    { home: { town: 'Cork' }, home_town: 'Hull', postcode: 'A', postCode: 'B' },
  ]);
  const rows = [{ home_town: 'Cork', home_town_2: 'Hull', postcode: 'A', postCode_2: 'B' }];
  expect(await source.rows()).toEqual(rows);
  source.api.answer = inTurn(
    { data: [{ postCode: 'B' }] },
    { data: [{ postCode: 'B', home_town: 'Hull', postcode: 'A', home: { town: 'Cork' } }] },
  );
  await source.run('full');
  expect(await source.rows()).toEqual([{ postCode_2: 'B' }]);
  await source.run('full');
  expect(await source.rows()).toEqual(rows);
});

test('a field that is always null, and one first seen on the last page, have columns', async () => {
  const source = await startSource(
    inTurn({ data: [{ left: null }], next: 'a' }, { data: [{ left: null, late: 1 }] }),
    { endpoint: { transformers: [CURSOR] } },
  );
  await source.run();
  expect(await source.rows()).toEqual([
    { left: null, late: null },
    { left: null, late: 1 },
  ]);
});

test('lists and pivoted objects become child tables', async () => {
  const source = await extracted(
    [{ id: 1 }, { id: 2, roles: ['a', 'b'], days: { mon: { shifts: { am: 4 } }, tue: 'off' } }],
    { pivotPaths: ['days', 'days.*.shifts'] },
  );
  expect(await source.linkedRows('people_roles')).toEqual([
    { _row_id: 1, _parent_row_id: 2, _position: 0, value: 'a' },
    { _row_id: 2, _parent_row_id: 2, _position: 1, value: 'b' },
  ]);
  expect(await source.rows('people_days')).toEqual([
    { om_pivot_key: 'mon', value: null },
    { om_pivot_key: 'tue', value: 'off' },
  ]);
  expect(await source.rows('people_days_shifts')).toEqual([{ om_pivot_key: 'am', value: 4 }]);
});

test.each(['$', 'data'])('the pivot path %s makes rows of records that are keyed by ID', async (path) => {
  const source = await extracted(
    { 4: { name: 'A' }, 5: { name: 'B' } },
    { pivotPaths: [path], keys: ['om_pivot_key'], include: ['name'] },
  );
  expect(await source.rows()).toEqual([
    { om_pivot_key: '4', name: 'A' },
    { om_pivot_key: '5', name: 'B' },
  ]);
});

test('64 levels and 1,500 columns are allowed', async () => {
  const source = await extracted(
    `[{"wide":${JSON.stringify({ ...Array(1499).fill(1) })},${'"a":{'.repeat(63)}"a":1${'}'.repeat(64)}]`,
  );
  expect(Object.keys((await source.rows())[0])).toHaveLength(1500);
});

test('a new endpoint takes its name from a child table, and both survive', async () => {
  const source = await extracted([{ id: 1, roles: ['a', 'b'], 'roles by parent': [1] }]);
  await source.change({
    others: [{ name: 'people_roles', path: '/roles', records: 'data', include: ['id'] }],
  });
  await source.run();
  expect(await source.counts()).toEqual({
    people: 1,
    people_roles: 1,
    people_roles_2: 2,
    'people_roles by parent': 1,
  });
});

test.each([
  [{ exclude: ['pay', 'jobs[*].pay', 'days.pay', 'a.pay'] }],
  [{ exclude: ['$.pay', 'jobs.pay', 'days.*.pay', '["a.pay"]'] }],
  [{ exclude: ['**.*PAY*'] }],
  [{ include: ['id', 'jobs[].title', 'days.hours'] }],
])('%j keeps pay off the disk', async (endpoint) => {
  const pay = 'SECRET-PAY';
  const source = await extracted(
    [{ id: 1, pay, 'a.pay': pay, jobs: [{ title: 'Carer', pay }], days: { mon: { hours: 4, pay } } }],
    { pivotPaths: ['days'], ...endpoint },
  );
  expect([await source.rows(), await source.rows('people_jobs'), await source.rows('people_days')]).toEqual([
    [{ id: 1 }],
    [{ title: 'Carer' }],
    [{ om_pivot_key: 'mon', hours: 4 }],
  ]);
  const folder = join(source.home, 'sources');
  expect(readdirSync(folder).filter((file) => readFileSync(join(folder, file)).includes(pay))).toEqual([]);
});

test('a table is searched in any case, a page at a time', async () => {
  const { call, id } = await extracted(withIds('GRÁINNE', 'Barney', 'gráinne 2'));
  expect(await call('sources.rows', { id, table: 'people', search: 'grÁ', offset: 1, limit: 5 })).toEqual({
    total: 2,
    rows: [[3, 'gráinne 2']],
  });
});

test('a table is exported as CSV, xlsx and JSON', async () => {
  const { call, id } = await extracted(
    '[{"id":18446744073709551617,"no":"007","note":"=1+1","on":true,"gap":null,"owed":-2.5}]',
  );
  const file = async (format) =>
    Buffer.from((await call('sources.exportTable', { id, table: 'people', format })).bytes);
  expect(JSON.parse(String(await file('json')))).toEqual([
    { _row_id: 1, id: '18446744073709551617', no: '007', note: '=1+1', on: true, gap: null, owed: -2.5 },
  ]);
  expect(String(await file('csv'))).toBe(
    "\ufeff_row_id,id,no,note,on,gap,owed\r\n1,18446744073709551617,007,'=1+1,true,,-2.5\r\n",
  );
  expect(utils.sheet_to_json(read(await file('xlsx')).Sheets.people, { header: 1 })[1]).toEqual([
    1,
    '18446744073709551617',
    '007',
    '=1+1',
    'true',
    '',
    -2.5,
  ]);
  await expect(call('sources.exportTable', { id, table: '_muster_state', format: 'csv' })).rejects.toThrow(
    'It has people',
  );
});

const ODD_NAMES = [
  'a',
  'A',
  'b',
  'a_b',
  'a.b',
  'a_2',
  '',
  ' ',
  '"',
  "'",
  'é',
  'É',
  '\0',
  '\ud800',
  '0',
  'value',
  'rowid',
  'OID',
  '_row_id',
  '_KEY',
  '_position',
  '__proto__',
  'toString',
  'isLosslessNumber',
  'select',
  'true',
];

/** A value as JSON text, with each of its leaves as a path and what the tables should hold there. */
const leaf = (text: string, held: unknown) => ({ text, leaves: [[[], held]] });
const within = (entries, text) => ({
  text,
  leaves: entries.flatMap(([step, inner]) => inner.leaves.map(([path, held]) => [[step, ...path], held])),
});
const { record } = fc.letrec((tie) => ({
  plain: fc.oneof(
    fc.string({ unit: 'binary', maxLength: 6 }).map((text) => leaf(JSON.stringify(text), text)),
    fc
      .oneof(fc.maxSafeInteger(), fc.double({ min: -1e15, max: 1e15, noNaN: true }))
      .map((number) => leaf(JSON.stringify(number), number + 0)),
    fc
      .bigInt(2n ** 53n, 2n ** 90n)
      .chain((big) => fc.constantFrom(`${big}`, `-${big}`, `0.1${big}1`, '1e999'))
      .map((digits) => leaf(digits, digits)),
    fc.boolean().map((flag) => leaf(String(flag), Number(flag))),
    fc.constant({ text: 'null', leaves: [] }),
  ),
  value: fc.oneof({ maxDepth: 3 }, tie('plain'), tie('list'), tie('record')),
  list: fc.array(tie('value'), { maxLength: 3 }).map((items) =>
    within(
      items.map((item, index) => [index, item.text.startsWith('{') ? item : within([['value', item]], '')]),
      `[${items.map(({ text }) => text)}]`,
    ),
  ),
  record: fc
    .uniqueArray(fc.tuple(fc.constantFrom(...ODD_NAMES), tie('value')), {
      maxLength: 5,
      selector: ([name]) => name,
    })
    .map((entries) =>
      within(entries, `{${entries.map(([name, { text }]) => `${JSON.stringify(name)}:${text}`)}}`),
    ),
}));

/** Every value in the tables, with the path from the list of records that led to it. */
function leavesIn(file: string) {
  const database = new Database(file, { readonly: true });
  const all = (sql, ...parameters) => database.prepare(sql).raw().all(parameters);
  const quoted = (name) => `"${name.replaceAll('"', '""')}"`;
  const [rowPaths, leaves] = [new Map(), []];
  for (const [table, parent, tablePath] of all(
    'SELECT name, parent, path FROM _muster_tables WHERE name IN (SELECT name FROM sqlite_schema) ORDER BY rowid',
  )) {
    const columns = all(
      'SELECT name, path FROM _muster_columns WHERE table_name = ? AND name IN (SELECT name FROM pragma_table_info(?))',
      table,
      table,
    );
    const selected = [
      '_row_id',
      parent ? '_parent_row_id, _position' : '0, 0',
      ...columns.map(([name]) => quoted(name)),
    ];
    for (const [id, parentId, position, ...values] of all(`SELECT ${selected} FROM ${quoted(table)}`)) {
      const path = parent
        ? [...rowPaths.get(`${parentId} ${parent}`), ...JSON.parse(tablePath).slice(1), position]
        : [id - 1];
      rowPaths.set(`${id} ${table}`, path);
      leaves.push(
        ...values.flatMap((value, index) =>
          value === null ? [] : [[[...path, ...JSON.parse(columns[index][1])], value]],
        ),
      );
    }
  }
  database.close();
  return leaves;
}

test('flattening loses no value, and moves none', async () => {
  const source = await startSource(() => []);
  const sorted = (leaves) => leaves.map((one) => JSON.stringify(one)).sort();
  await fc.assert(
    fc.asyncProperty(fc.array(record, { minLength: 1, maxLength: 4 }), async (records) => {
      source.api.answer = () => `{"data":[${records.map(({ text }) => text)}]}`;
      expect((await source.run('full')).message).toBeNull();
      const { database } = await source.call('sources.tables', { id: source.id });
      expect(sorted(leavesIn(database))).toEqual(sorted(within([...records.entries()], '').leaves));
    }),
    { seed: 20260302, numRuns: 100 },
  );
});
