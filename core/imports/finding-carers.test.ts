import { describe, expect, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { reportLines } from '../../tests/support/report-rows.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { afterApplying, drop, reply, startTestOneTouch } from '../../tests/support/test-onetouch.ts';
import { withFinder } from '../contract/mapping.ts';

const ALL = { setAsideProblems: true, maxErrors: -1 };

describe('an update with no names', () => {
  async function start(ways = []) {
    const muster = await startTestEngine({ oneTouch: await startTestOneTouch({ ways }) });
    const { call, open, oneTouch } = muster;
    oneTouch.has([
      madeUpCarer(1, { primary_email: 'bram@example.org', ni_number: 'QQ000001A' }),
      madeUpCarer(2, { primary_email: 'family@example.org' }),
      madeUpCarer(3, { primary_email: 'family@example.org' }),
      { firstname: 'Hand', lastname: 'Typed', primary_email: 'hand@example.org' },
    ]);
    async function previewBy(finder, rows) {
      const { id, mapping } = await open(rows, { operation: 'update' });
      await call('imports.choose', { id, choices: { mapping: withFinder(mapping, finder) } });
      const { caution } = await call('imports.readAccount', { id });
      return {
        id,
        caution,
        rows: (await call('imports.rows', { id, filter: {}, offset: 0, limit: 9 })).rows,
      };
    }
    return { ...muster, previewBy };
  }

  test('still knows an archived carer whom the list has come to hide', async () => {
    const { previewBy, send, oneTouch } = await start(['hides-archived']);
    const sheet = ['bram', 'family'].map((name) => ({
      primary_email: `${name}@example.org`,
      status: 'Left',
    }));
    const sendSheet = async () => (await send((await previewBy('primary_email', sheet)).id, ALL)).counts;
    expect(await sendSheet()).toMatchObject({ updated: 1, failed: 1 });
    oneTouch.edit('T002', { status: 54 });
    expect(await sendSheet()).toMatchObject({ unchanged: 1, failed: 1 });
  });

  test('never rewrites the cell that finds the carer', async () => {
    const { previewBy, send, oneTouch, importRows } = await start();
    await importRows([madeUpCarer(4, { ni_number: 'QQ000004A' })]);
    await send((await previewBy('ni_number', [{ ni_number: 'qq 00 00 04 a', town: 'Ely' }])).id);
    expect(oneTouch.valuesOf('T004')).toMatchObject({ ni_number: 'QQ000004A', town: 'Ely' });
  });

  test('names the email of a row that a comparison cannot place, and misses nobody who shares one', async () => {
    const { previewBy, call } = await start();
    const sheet = ['nobody', 'family'].map((name) => ({ primary_email: `${name}@example.org`, town: 'Ely' }));
    const { findings } = await call('imports.comparison', {
      id: (await previewBy('primary_email', sheet)).id,
    });
    const concerned = findings.filter(({ row, externalId }) => row || ['T002', 'T003'].includes(externalId));
    expect(concerned.map(({ kind, inSheet }) => [kind, inSheet])).toEqual([
      ['missingFromOneTouch', 'nobody@example.org'],
      ['notCompared', 'family@example.org'],
    ]);
  });

  test.each([
    ['external_id', 'T001'],
    ['primary_email', 'Bram@Example.org'],
    ['ni_number', 'qq 00 00 01 a'],
  ])(
    'finds its carer by %s, says that it cannot check, and changes only its column',
    async (finder, text) => {
      const { previewBy, send, oneTouch, rowsOf, undo } = await start();
      oneTouch.edit('T001', { area: 31 });
      const before = oneTouch.valuesOf('T001');
      const { id, caution, rows } = await previewBy(finder, [{ [finder]: text, area: 'West' }]);
      expect(caution).toContain('no names to check');
      expect(rows[0].found).toEqual({ externalId: 'T001', name: 'Bram Madeup' });

      const run = await send(id);
      expect(oneTouch.valuesOf('T001')).toEqual({ ...before, area: 34 });
      expect(await rowsOf(run)).toMatchObject([
        { externalId: 'T001', name: 'Bram Madeup', changes: [{ field: 'area' }] },
      ]);
      expect((await previewBy(finder, [{ [finder]: text, area: 'West' }])).rows[0].plan.kind).toBe(
        'unchanged',
      );
      await undo(run);
      expect(oneTouch.valuesOf('T001')).toEqual(before);
    },
  );

  test('sends nothing unless exactly one carer with a staff ID has it, and the row can then be fixed', async () => {
    const { previewBy, send, fix, oneTouch } = await start();
    const emails = ['family@example.org', 'nobody@example.org', 'hand@example.org', ''];
    const { id, rows } = await previewBy(
      'primary_email',
      emails.map((primary_email) => ({ primary_email, area: 'West' })),
    );
    expect(rows.map(({ errors }) => errors[0].cause)).toEqual([
      'email shared in OneTouch',
      'email not in OneTouch',
      'carer has no staff ID',
      'no email',
    ]);
    const run = await send(id, ALL);
    expect(oneTouch.takeWrites()).toEqual([]);
    await fix(run, [{ row: 3, field: 'primary_email', text: 'bram@example.org' }]);
    expect(oneTouch.takeWrites()).toEqual(['T001']);
  });

  test('goes by who has a number today, and not at all if that cannot be read', async () => {
    const { previewBy, oneTouch } = await start();
    const sheet = [{ ni_number: 'QQ000001A', area: 'West' }];
    await previewBy('ni_number', sheet);
    oneTouch.edit('T001', { ni_number: 'QQ000009A' });
    oneTouch.edit('T002', { ni_number: 'QQ000001A' });
    expect((await previewBy('ni_number', sheet)).rows[0].found.externalId).toBe('T002');
    oneTouch.on('carer', reply(500), { key: 'T003' });
    await expect(previewBy('ni_number', sheet)).rejects.toThrow('cannot tell who has each NI number');
  });

  test.each([
    ['primary_email', 'brma@example.org', 'bram@example.org', null],
    ['primary_email', 'triona.trialrun@example.org', 'bram@example.org', 'email was corrected before'],
    ['external_id', 'T0O1', 'T001', null],
    ['external_id', 'T002', 'T001', 'staff ID was corrected before'],
  ])('corrects the %s %s again, or asks if it is somebody else’s', async (field, wrong, text, cause) => {
    const { previewBy, send, call } = await start();
    const { id } = await previewBy(field, [{ [field]: wrong, town: 'Upton' }]);
    await call('imports.edit', { id, cells: [{ row: 2, field, text }] });
    await send(id);
    const [row] = (await previewBy(field, [{ [field]: wrong, town: 'Downton' }])).rows;
    expect(row).toMatchObject(
      cause
        ? { errors: [{ cause }], plan: null }
        : { found: { externalId: 'T001' }, plan: { kind: 'changed' } },
    );
  });

  test('is not sent to somebody else by a correction that was only to a value', async () => {
    const { previewBy, send, call, undo } = await start();
    const sheet = [{ external_id: 'T001', primary_email: 'bram@example.org' }];
    const { id } = await previewBy('external_id', sheet);
    await call('imports.edit', {
      id,
      cells: [{ row: 2, field: 'primary_email', text: 'triona.trialrun@example.org' }],
    });
    await undo(await send(id));
    expect((await previewBy('primary_email', sheet)).rows[0].found.externalId).toBe('T001');
  });

  test('that found nobody is erased with the carer whose email it has', async () => {
    const { previewBy, send, erase, rowsOf } = await start();
    const { id } = await previewBy(
      'primary_email',
      ['family', 'nobody'].map((name) => ({ primary_email: `${name}@example.org`, town: 'Upton' })),
    );
    const run = await send(id, ALL);
    await erase('T002');
    expect(await rowsOf(run)).toMatchObject([{ row: 3 }]);
  });

  test('holds a row whose names are not those of the carer found', async () => {
    const { previewBy } = await start();
    const row = { primary_email: 'bram@example.org', firstname: 'Sam', lastname: 'Stranger' };
    expect((await previewBy('primary_email', [row])).rows[0].plan.kind).toBe('held');
  });
});

describe('a row that is linked to a hand-typed carer', () => {
  const HATTIE = {
    external_id: 'S7',
    firstname: 'Hattie',
    lastname: 'Handtyped',
    town: 'Upton',
    location: 11,
  };

  async function start(ways) {
    const muster = await startTestEngine({ oneTouch: await startTestOneTouch({ ways }) });
    const { call, preview, oneTouch } = muster;
    const id = await preview([HATTIE]);
    await call('imports.decide', { id, rows: [2], decision: 'link' });
    const { id: ownId } = oneTouch.carers.list().find(({ values }) => values.firstname === 'Hattie');
    return { ...muster, id, ownId, hattie: () => oneTouch.carers.withId(ownId).values };
  }

  test.each([[['own-id-lookup', 'own-id-update']], [['own-id-lookup', 'own-id-update', 'update-in-body']]])(
    'gives them its details and staff ID, once: %j',
    async (ways) => {
      const { id, send, hattie, importRows, oneTouch, rowsOf } = await start(ways);
      const run = await send(id);
      expect(hattie()).toMatchObject({ ...HATTIE, dob: '1966-08-30' });
      expect((await rowsOf(run))[0].changes).toContainEqual({ field: 'external_id', from: '', to: 'S7' });
      expect((await importRows([HATTIE], { operation: 'upsert' })).counts.unchanged).toBe(1);
      expect(oneTouch.carers.count()).toBe(5);
    },
  );

  test('does so where only updates take OneTouch’s ID, once one has been seen to', async () => {
    const { importRows, hattie } = await start(['own-id-update']);
    await importRows([{ external_id: 'P001', town: 'Upton' }], { operation: 'update' });
    expect((await importRows([HATTIE], { operation: 'upsert' })).counts.updated).toBe(1);
    expect(hattie()).toMatchObject(HATTIE);
  });

  test('leaves them as they were where an update empties what it leaves out', async () => {
    const { id, send, hattie } = await start(['own-id-lookup', 'own-id-update', 'blanks-omitted']);
    expect((await send(id)).stop.code).toBe('blanksFields');
    expect(hattie()).toMatchObject({ dob: '1966-08-30', position: 41 });
  });

  test('is settled by looking when its reply is lost', async () => {
    const { id, send, hattie, oneTouch, resume } = await start(['own-id-lookup', 'own-id-update']);
    oneTouch.on('update', afterApplying(drop));
    const run = await send(id);
    oneTouch.mend();
    expect((run.canCarryOn ? await resume(run) : run).counts).toMatchObject({
      updated: 1,
      failed: 0,
      notSent: 0,
    });
    expect([hattie().external_id, oneTouch.carers.count()]).toEqual(['S7', 5]);
  });

  test('waits to be keyed in, and blames no route, when an unanswered try is followed by "not found"', async () => {
    const { id, send, oneTouch, resume } = await start(['own-id-lookup', 'update-in-body']);
    oneTouch.on('update', drop);
    const run = await send(id);
    oneTouch.mend();
    expect(run.counts.held).toBe(0);
    expect(await resume(run)).toMatchObject({ stop: null, counts: { held: 1, notSent: 0 } });
  });

  test.each([[[]], [['own-id-lookup']], [['update-in-body']]])(
    'otherwise waits to be keyed in, whatever is renamed or forced: %j',
    async (ways) => {
      const { id, send, hattie, importRows, oneTouch, call, connectionId, ownId, resume } = await start(ways);
      const run = await send(id);
      const married = await importRows([{ ...HATTIE, lastname: 'Married' }], {
        operation: 'upsert',
        sendHeld: true,
      });
      for (const { counts } of [run, married])
        expect(counts).toMatchObject({ held: 1, unchanged: 0, created: 0 });
      expect(hattie().town).toBeUndefined();
      const { bytes } = await call('carers.toKeyIn', { account: connectionId });
      expect(reportLines(bytes, 'Name', 'Staff ID to give them')).toEqual(['Hattie Handtyped|S7']);

      oneTouch.carers.change(ownId, { external_id: 'S7' });
      expect((await resume(run)).counts.updated).toBe(1);
      expect(hattie()).toMatchObject(HATTIE);
      expect((await call('carers.toKeyIn', { account: connectionId })).rows).toBe(0);
    },
  );

  test('follows them when they are given some other staff ID, and shares a sheet with no other row of theirs', async () => {
    const { call, preview, importRows, oneTouch, ownId } = await start([]);
    const id = await preview([HATTIE, { ...HATTIE, external_id: 'S8' }]);
    await call('imports.decide', { id, rows: [3], decision: 'link' });
    expect((await call('imports.review', { id })).groups).toMatchObject([
      { cause: 'two rows for one carer', rows: 2 },
    ]);

    oneTouch.carers.change(ownId, { external_id: 'Z1' });
    const run = await importRows([{ ...HATTIE, external_id: 'S8', town: 'Newtown' }], {
      operation: 'upsert',
    });
    expect(run.counts.updated).toBe(1);
    expect(oneTouch.carers.withId(ownId).values).toMatchObject({ external_id: 'Z1', town: 'Newtown' });
  });
});

describe('a staff ID that is typed in Review', () => {
  const leaver = madeUpCarer(1, { status: 54 });

  async function typeStaffId(operation, whileOneTouchIsDown = false) {
    const oneTouch = await startTestOneTouch({ ways: ['hides-archived'] });
    const { call, preview, plansOf, importRows } = await startTestEngine({ oneTouch });
    oneTouch.has([madeUpCarer(2)]);
    await importRows([leaver], { sendHeld: true });
    const id = await preview([{ ...madeUpCarer(1), external_id: '', town: 'Ely' }], { operation });
    if (whileOneTouchIsDown) oneTouch.on('any', reply(503));
    const review = await call('imports.edit', {
      id,
      cells: [{ row: 2, field: 'external_id', text: 'T001' }],
    });
    return { review, plan: (await plansOf(id))[0] };
  }

  test.each(['update', 'upsert'])('finds a leaver whom the list hides, in an %s', async (operation) => {
    const { review, plan } = await typeStaffId(operation);
    expect(plan).toMatchObject({ kind: 'changed', holds: [], changes: [{ field: 'town', to: 'Ely' }] });
    expect(review.plan.counts).toMatchObject({ changed: 1, held: 0, new: 0 });
  });

  test('does not find a carer who has been removed from OneTouch', async () => {
    const oneTouch = await startTestOneTouch();
    const { call, preview, plansOf, importRows } = await startTestEngine({ oneTouch });
    oneTouch.has([madeUpCarer(2), madeUpCarer(3)]);
    await importRows([madeUpCarer(1)]);
    oneTouch.carers.remove(oneTouch.carers.find('T001').id);
    const id = await preview([{ ...madeUpCarer(1), external_id: '' }], { operation: 'upsert' });
    await call('imports.edit', { id, cells: [{ row: 2, field: 'external_id', text: 'T001' }] });
    expect((await plansOf(id))[0].holds).toMatchObject([{ kind: 'gone' }]);
  });

  test('is kept when OneTouch cannot be reached, and its carer is not taken for a new one', async () => {
    const { review, plan } = await typeStaffId('upsert', true);
    expect(review.undo).toBe('change 1 cell');
    expect(plan.kind).not.toBe('new');
  });
});
