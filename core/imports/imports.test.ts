import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { csvOf } from '../../tests/support/csv-file.ts';
import { madeUpCarer, madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { reply } from '../../tests/support/test-onetouch.ts';
import { FIELD_NAMES } from '../contract/fields.ts';
import { readWorkbook } from '../input/sheets/read-workbook.ts';
import { writeWorkbook } from '../input/sheets/write-workbook.ts';

const page = { filter: {}, offset: 0, limit: 100 };
const column = (field, index) => ({ field, origin: { kind: 'column', column: index } });

describe('an unfinished import', () => {
  it('is still there after a restart, with its choices and edits', async () => {
    const { call, restart, connectionId } = await startTestEngine();
    const { id } = await call('imports.open', { fileName: 'staff.csv', bytes: csvOf(madeUpCarers(3)) });
    const before = await call('imports.choose', {
      id,
      choices: { connectionId, step: 'review', operation: 'update' },
    });
    await call('imports.edit', { id, cells: [{ row: 2, field: 'lastname', text: 'Edited' }] });
    await call('imports.leaveOut', { id, rows: [3], leftOut: true });
    const rows = await call('imports.rows', { id, ...page });

    await restart();
    expect(await call('imports.list', {})).toMatchObject([{ id, fileName: 'staff.csv' }]);
    expect(await call('imports.get', { id })).toEqual(before);
    expect(await call('imports.rows', { id, ...page })).toEqual(rows);
  });

  it('leaves no file once it is sent, and cannot be sent twice', async () => {
    const { call, connectionId, home, oneTouch } = await startTestEngine();
    const { id } = await call('imports.open', { fileName: 'staff.csv', bytes: csvOf(madeUpCarers(2)) });
    await call('imports.choose', { id, choices: { connectionId } });
    const sends = await Promise.allSettled([1, 2].map(() => call('imports.send', { id, options: {} })));
    await call('runs.wait', { id });
    expect(sends.map(({ status }) => status).sort()).toEqual(['fulfilled', 'rejected']);
    expect(oneTouch.received('create')).toHaveLength(2);
    expect(readdirSync(join(home, 'imports'))).toEqual([]);
  });

  it('can be cancelled while it is read, and leaves nothing', async () => {
    const { call, engine, home } = await startTestEngine();
    engine().subscribe(
      (event) => event.type === 'work' && call('imports.cancel', { id: event.work.importId }),
    );
    const result = await engine().call('imports.open', {
      fileName: 'big.csv',
      bytes: csvOf(madeUpCarers(5000)),
    });
    expect(result).toMatchObject({ ok: false, error: { code: 'cancelled' } });
    expect([await call('imports.list', {}), readdirSync(join(home, 'imports'))]).toEqual([[], []]);
  });

  it('can be read from another sheet and heading row', async () => {
    const { call, open } = await startTestEngine();
    const people = (id) => [
      ['Staff ID', 'Forename', 'Surname'],
      [id, 'Ada', 'Testa'],
    ];
    const { id, sheet } = await open(
      writeWorkbook([
        { name: 'Cover', rows: [['Staff list']] },
        { name: 'Current', rows: people('T1') },
        { name: 'New', rows: [['Starters'], ...people('T2')] },
      ]),
    );
    expect(sheet).toBe('Current');
    expect(await call('imports.choose', { id, choices: { sheet: 'New' } })).toMatchObject({
      headingRow: 2,
      mappingProblems: [expect.stringContaining('ocation')],
    });
    expect((await call('imports.rows', { id, ...page })).rows).toMatchObject([
      { row: 3, values: { external_id: 'T2' } },
    ]);
    expect(await call('imports.choose', { id, choices: { headingRow: 1 } })).toMatchObject({
      mapping: [],
      rowCount: 2,
    });
  });
});

describe('what is remembered', () => {
  it('maps next week’s file, with its columns moved, and matches its values', async () => {
    const { call, open, openAgain, send, restart, oneTouch } = await startTestEngine();
    const first = await open([{ A: 'T1', B: 'Ada', C: 'Testa', D: 'Snr Carer', E: 'Riverside' }]);
    const mapping = ['external_id', 'firstname', 'lastname', 'position', 'location'].map(column);
    await call('imports.choose', { id: first.id, choices: { mapping, step: 'values' } });
    await call('imports.readAccount', { id: first.id });
    expect(await call('imports.values', { id: first.id })).toContainEqual(
      expect.objectContaining({
        text: 'Snr Carer',
        state: 'unknown',
        suggestions: [{ id: 42, name: 'Senior Carer' }],
      }),
    );
    await call('imports.match', {
      id: first.id,
      matches: [{ field: 'position', text: 'Snr Carer', to: 42 }],
    });
    await send(first.id);

    await restart();
    const next = await openAgain([
      { E: 'Riverside', Email: 'b@example.com', D: 'SNR CARER', C: 'Sample', B: 'Bram', A: 'T2' },
    ]);
    await send(next.id);
    expect(oneTouch.carers.find('T2')?.values).toMatchObject({
      firstname: 'Bram',
      position: 42,
      primary_email: 'b@example.com',
    });
  });

  it('keeps a match to its own account, and drops it when the entry is renamed', async () => {
    const { call, open, oneTouch } = await startTestEngine();
    const { id } = await open([madeUpCarer(1, { position: 'Snr Carer' })]);
    const stateOf = async () => {
      await call('imports.readAccount', { id });
      return (await call('imports.values', { id })).find(({ field }) => field === 'position')?.state;
    };
    await stateOf();
    await call('imports.match', { id, matches: [{ field: 'position', text: 'Snr Carer', to: 42 }] });
    expect(await stateOf()).toBe('chosen');
    oneTouch.on('list', reply(200, [{ id: 42, name: 'Driver' }]));
    expect(await stateOf()).toBe('unknown');
    await call('imports.choose', { id, choices: { connectionId: 'practice' } });
    expect(await stateOf()).toBe('unknown');
  });

  it('asks about dates that could go either way when the layout was month first before', async () => {
    const { openAgain, importRows } = await startTestEngine();
    await importRows([madeUpCarer(1, { dob: '04/25/1990' })]);
    expect((await openAgain([madeUpCarer(2, { dob: '01/04/1990' })])).questions).toMatchObject([
      { kind: 'dateOrder' },
    ]);
    expect((await openAgain([madeUpCarer(2, { dob: '25/04/1990' })])).questions).toEqual([]);
  });
});

describe('rejected rows', () => {
  it('keep OneTouch’s message on the cell until it is edited, and are sent as a retry of their run', async () => {
    const { call, importRows, send, oneTouch } = await startTestEngine();
    const run = await importRows([madeUpCarer(1), madeUpCarer(2, { primary_email: 'no-at-sign' })], {
      maxErrors: -1,
    });
    const { id } = await call('imports.openRejected', { runId: run.id });
    expect((await call('imports.rows', { id, ...page })).rows).toMatchObject([
      { row: 3, errors: [{ field: 'primary_email', message: expect.stringContaining('OneTouch said') }] },
    ]);

    await call('imports.edit', { id, cells: [{ row: 3, field: 'primary_email', text: 'c@example.com' }] });
    expect(await send(id)).toMatchObject({ fixes: run.id, counts: { created: 1, failed: 0 } });
    expect(oneTouch.carers.find('T002')?.values.primary_email).toBe('c@example.com');
    expect((await call('runs.get', { id: run.id })).counts).toMatchObject({ created: 2, failed: 0 });
  });
});

it('makes a template whose every heading maps, with the account’s lists on a second sheet', async () => {
  const { call, open, connectionId } = await startTestEngine();
  const { bytes } = await call('imports.template', { connectionId });
  const [, lists] = readWorkbook(bytes).sheets;
  expect(lists.rows[0].cells).toEqual(['Location', 'Area', 'Position', 'Status', 'Recruitment source']);
  expect(lists.rows[2].cells[2]).toBe('Senior Carer');

  const opened = await open(bytes);
  expect(opened.sheet).toBe('Carers');
  expect(opened.mapping.map(({ field }) => field)).toEqual(
    FIELD_NAMES.filter((field) => field !== 'unique_email' && field !== 'pps'),
  );
});
