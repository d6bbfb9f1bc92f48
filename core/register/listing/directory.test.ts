import { describe, expect, test } from 'vitest';
import { madeUpCarer, madeUpCarers } from '../../../tests/support/made-up-carers.ts';
import { reportLines, reportRows } from '../../../tests/support/report-rows.ts';
import { startTestEngine } from '../../../tests/support/test-engine.ts';
import { reply, startTestOneTouch } from '../../../tests/support/test-onetouch.ts';
import { RESTRICTED_USER } from '../../practice/onetouch/contents.ts';

async function start(ways = []) {
  const muster = await startTestEngine({ oneTouch: await startTestOneTouch({ ways }) });
  const { call, connectionId } = muster;
  const rows = async (filter = {}, account = connectionId) =>
    (await call('carers.rows', { account, filter, offset: 0, limit: 1000 })).rows;
  return {
    ...muster,
    rows,
    names: async (filter = {}, account = connectionId) =>
      (await rows(filter, account)).map(({ texts }) => texts.firstname),
    refresh: (inFull = []) => call('carers.refresh', { connectionId, inFull }),
    download: async (options = {}) =>
      (await call('carers.download', { account: connectionId, ...options })).bytes,
  };
}

test('everyone is there to search, sort and filter, with OneTouch down and after a restart', async () => {
  const { oneTouch, refresh, names, restart } = await start();
  expect(await names()).toEqual([]);
  await refresh({});
  oneTouch.on('any', reply(503));
  await restart();
  await expect(refresh()).rejects.toThrow();

  expect(await names()).toEqual(['Hattie', 'Noel', 'Prudence', 'Rory', 'Tríona']);
  expect(await names({ search: 'trialrun triona' })).toEqual(['Tríona']);
  expect(await names({ search: '07700900902' })).toEqual(['Rory']);
  expect(await names({ search: 'May 1971' })).toEqual(['Prudence']);
  expect(await names({ where: { position: 'Senior Carer' } })).toEqual(['Rory']);
  expect(await names({ sort: { field: 'dob', descending: true } })).toEqual([
    'Tríona',
    'Rory',
    'Prudence',
    'Hattie',
    'Noel',
  ]);
});

test('a run’s new carers appear at once, and its rejected ones only among those on this computer', async () => {
  const { importRows, names, call, connectionId, restart } = await start();
  await importRows([madeUpCarer(1), madeUpCarer(2, { primary_email: 'wrong' })], { maxErrors: -1 });
  expect([await names({ search: 'T00' }), await names({ show: 'elsewhere' })]).toEqual([['Bram'], ['Cleo']]);

  await call('connections.remove', { id: connectionId });
  await restart();
  const { account } = (await call('carers.accounts', {})).at(-1);
  expect(await names({ search: 'T00' }, account)).toEqual(['Bram']);
});

test('a carer whom the list hides once they are archived is still there', async () => {
  const { oneTouch, refresh, names } = await start(['hides-archived']);
  await refresh();
  oneTouch.edit('P002', { status: 54 });
  await refresh();
  await refresh();
  expect(await names({ show: 'archived' })).toEqual(['Rory']);
});

test('a login that is kept to one location takes nobody else out of the account', async () => {
  const { oneTouch, refresh, names, call, settings, connectionId } = await start();
  oneTouch.has([madeUpCarer(1, { location: 12 }), madeUpCarer(2, { location: undefined })]);
  await refresh();
  const everyone = await names();
  const { username, password: secret } = RESTRICTED_USER;
  const { id } = await call('connections.save', {
    ...settings,
    name: 'Riverside',
    key: 'unsure',
    username,
    secret,
  });
  const refreshRiverside = () => call('carers.refresh', { connectionId: id, inFull: [] });
  expect(await refreshRiverside()).toEqual([expect.stringContaining('lacks 4 carers')]);
  expect(await names()).toEqual(everyone);

  oneTouch.carers.reset();
  await call('carers.refresh', { connectionId: id, acceptsFewer: true });
  expect(await names({ show: 'elsewhere', search: 'T00' })).toEqual(['Bram']);
  expect(await call('carers.refresh', { connectionId, acceptsFewer: true })).toEqual([]);
  expect(await names({ show: 'elsewhere', search: 'T00' })).toEqual(['Bram', 'Cleo']);
});

test('likely duplicates, carers with no staff ID and malformed details are pointed out, unless archived', async () => {
  const { oneTouch, refresh, names, rows } = await start();
  const twin = { firstname: 'Rory', lastname: 'Rehearsal', dob: '1984-11-23', location: 11 };
  oneTouch.has([
    { ...twin, external_id: 'X1' },
    madeUpCarer(1, { phone_mobile: '7700900001', ni_number: 'QQ1' }),
    madeUpCarer(2, { phone_mobile: 'none', status: 54 }),
  ]);
  await refresh({});
  expect(await names({ show: 'duplicate' })).toEqual(['Rory', 'Rory']);
  expect(await names({ show: 'noStaffId' })).toEqual(['Hattie', 'Noel']);
  const [{ concerns }, another] = await rows({ show: 'malformed' });
  expect([concerns.map(({ field }) => field), another]).toEqual([['ni_number', 'phone_mobile'], undefined]);
  expect(JSON.stringify(concerns)).not.toContain('QQ1');
});

describe('a download', () => {
  const ODD = [
    madeUpCarer(1, {
      external_id: '007',
      firstname: 'Zo?',
      phone_mobile: '7700900001',
      sex: 'F',
      title: 'MRS',
    }),
    madeUpCarer(2, {
      town: 'LS1 1AA',
      comment: '=1+1',
      address: '1 High St, Leeds, LS1 1AA',
      sex: 'Female',
      branch: 21,
    }),
    madeUpCarer(3, {
      phone_home: '+44 1632 960003',
      ni_number: 'QQ123456C',
      dob: '1900-01-01',
      transport_type: 71,
      status: 54,
    }),
    madeUpCarer(4, { sex: 'Female', dob: '1990-06-01' }),
  ];

  test.each([
    ['xlsx', []],
    ['csv', ['own-id-lookup', 'hides-archived', 'uk-dates', 'tidies-values']],
    ['csv', ['hides-location', 'utc-dates', 'blanks-omitted']],
  ])('as %s changes nothing when it is imported untouched: %j', async (format, ways) => {
    const { oneTouch, refresh, download, importRows } = await start(ways);
    oneTouch.has(ODD);
    await refresh({});
    const file = await download({ format, showsSensitive: true });
    const { counts } = await importRows(file, { operation: 'upsert' });
    expect(counts).toMatchObject({ unchanged: reportRows(file).length, failed: 0, held: 0 });
    expect(counts.unchanged).toBeGreaterThan(7);
    expect(oneTouch.takeWrites()).toEqual([]);
  });

  test('has lists by name, no formula, and no bank, NI or PPS column unless asked', async () => {
    const { oneTouch, refresh, download } = await start();
    oneTouch.has(ODD);
    await refresh({});
    const file = await download({ format: 'csv', filter: { search: 'T002' } });
    expect(reportLines(file, 'Location', 'Branch', 'Status')).toEqual(['Northfield|Main Office|Active']);
    expect(Buffer.from(file).toString()).toContain(",'=1+1");
    expect(Buffer.from(await download({ format: 'csv' })).toString()).not.toMatch(
      /NI number|PPS|Bank|Sort|IBAN|QQ12/,
    );
  });

  test('does not put back what has been changed since', async () => {
    const { oneTouch, refresh, download, importRows } = await start();
    await refresh({});
    const file = await download();
    oneTouch.edit('P001', { phone_mobile: '07700 900555' });
    oneTouch.edit('P002', { status: 54 });
    await importRows([{ external_id: 'P003', position: 'Team Leader' }], { operation: 'update' });
    expect(await importRows(file, { operation: 'update' })).toMatchObject({
      counts: { held: 0, updated: 0 },
      noted: 3,
    });
  });

  test('that Excel has saved as CSV, without its zeros and with other dates, sends only the edited cell', async () => {
    const { oneTouch, call, refresh, download, importRows } = await start();
    const bank = (n) => ({ bank_sort_code: '01-02-03', bank_account_number: `0123456${n}` });
    await importRows(
      [1, 2].map((n) => madeUpCarer(n, { external_id: `0100${n}`, town: 'Oldton', ...bank(n) })),
    );
    await refresh({});
    const text = Buffer.from(await download({ format: 'csv', showsSensitive: true })).toString();
    const bytes = Buffer.from(
      text
        .replace(/(?<=^|,)0+(?=\d+(,|$))/gm, '')
        .replace(/(\d{4})-(\d\d)-(\d\d)/g, '$3/$2/$1')
        .replaceAll('01-02-03', '01/02/2003')
        .replace('Oldton', 'Newton'),
    );
    oneTouch.edit('01002', { phone_mobile: '07700 900555' });
    oneTouch.takeWrites();

    const opened = await call('imports.open', { fileName: 'Carers.csv', bytes, findsJob: true });
    const { counts } = await importRows(bytes, { operation: 'upsert' });

    expect(opened.newJob.isWanted).toBe(false);
    expect(counts).toMatchObject({ created: 0, updated: 1, failed: 0, held: 0 });
    expect(oneTouch.valuesOf('01001')).toMatchObject({ town: 'Newton', ...bank(1) });
    expect(oneTouch.valuesOf('01002').phone_mobile).toBe('07700 900555');
  });

  test('does not lend its carer to a stranger whose staff ID only lacks the zeros', async () => {
    const { refresh, download, importRows, rowsOf } = await start();
    await importRows([madeUpCarer(1, { external_id: '042' })]);
    await refresh({});
    await download();
    const stranger = Buffer.from('Staff ID,First name,Surname,Location\n42,Zed,Otherman,Northfield');
    const run = await importRows(stranger, { operation: 'upsert' });
    expect((await rowsOf(run)).map(({ held }) => held.holds[0].kind)).toEqual(['duplicate']);
  });

  test('does not make an edit in OneTouch pass for Muster’s own', async () => {
    const { oneTouch, refresh, download, importRows } = await start();
    await importRows(madeUpCarers(1));
    oneTouch.edit('T001', { phone_mobile: '07700 900555' });
    await refresh({});
    await importRows(await download(), { operation: 'update' });
    expect((await importRows(madeUpCarers(1), { operation: 'update' })).counts.held).toBe(1);
  });
});

test('selected carers are changed by a run that can be undone, and that teaches no layout', async () => {
  const { oneTouch, refresh, call, connectionId, send, undo, rowsOf } = await start();
  await refresh();
  oneTouch.edit('P002', { lastname: 'Renamed' });
  const carers = await call('carers.keys', {
    account: connectionId,
    filter: { where: { location: 'Riverside' } },
  });
  const { id, caution, step } = await call('carers.change', { connectionId, carers, field: 'area', to: 34 });
  expect([step, caution]).toEqual(['review', expect.stringMatching(/^Noel Nonumber has no staff ID/)]);

  const run = await send(id);
  expect(await rowsOf(run)).toMatchObject([
    { name: 'Rory Renamed', changes: [{ from: 'South', to: 'West' }] },
  ]);
  expect(oneTouch.valuesOf('P002')).toMatchObject({ area: 34, lastname: 'Renamed' });
  await undo(run);
  expect(oneTouch.valuesOf('P002').area).toBe(32);
  const pasted = await call('imports.open', {
    fileName: 'Pasted',
    bytes: Buffer.from('1,2,3,4'),
    isPasted: true,
  });
  expect(await call('imports.borrowMapping', { id: pasted.id })).toBeNull();
});
