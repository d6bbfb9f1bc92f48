import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { RESTRICTED_USER } from '../../core/practice/onetouch/contents.ts';
import { madeUpCarer, madeUpCarers, NEW_MOBILE, withNewMobile } from '../support/made-up-carers.ts';
import { startOffice } from './office.ts';

const COUNTS = { created: 1, updated: 1, unchanged: 1, held: 1, failed: 0, notSent: 0 };

test('a dry run, the upsert that it foretold, the held row sent, and the undo', async () => {
  const { folder, oneTouch, into, csv, muster } = await startOffice();
  for (const carer of madeUpCarers(2)) oneTouch.carers.add(carer);
  const before = oneTouch.carers.list();
  const writes = () => [...oneTouch.arrivalsAt('carer/create'), ...oneTouch.arrivalsAt('carer/update')];
  const file = csv([
    madeUpCarer(1),
    withNewMobile(madeUpCarer(2)),
    madeUpCarer(3),
    madeUpCarer(1, { external_id: 'X1' }),
  ]);
  const upsert = ['import', file, ...into, '--operation', 'upsert'];

  const written = join(folder, 'written.csv');
  const dry = await muster([...upsert, '--dry-run', '--written-csv', written]);
  expect(dry).toMatchObject({ status: 1, json: { counts: COUNTS } });
  expect(dry.json.rows[1].changes).toEqual([{ field: 'phone_mobile', from: '07700 900002', to: NEW_MOBILE }]);
  expect((await muster([...upsert, '--dry-run', '--limit', '1'])).json.notes).toEqual([
    'A real run would stop after 1 row, because of --limit.',
  ]);
  expect(writes()).toEqual([]);
  expect(existsSync(written)).toBe(false);
  expect((await muster(['runs'])).stdout).not.toContain('carers.csv');

  const real = await muster(upsert);
  expect(real).toMatchObject({ status: 1, json: { status: 'finished', counts: COUNTS } });
  expect(writes()).toHaveLength(2);

  expect(await muster([...upsert, '--send-held'])).toMatchObject({
    status: 0,
    json: { counts: { created: 1, unchanged: 3, held: 0 } },
  });

  const undo = ['undo', real.json.run, '--archive-created', 'left'];
  expect((await muster([...undo, '--dry-run'])).json.counts.updated).toBe(2);
  expect(writes()).toHaveLength(3);
  expect(await muster(undo)).toMatchObject({ status: 0, json: { counts: { updated: 2 } } });
  expect(oneTouch.carers.list({ limit: before.length })).toEqual(before);
  expect(oneTouch.carers.find('T003').values.status).toBe(54);
});

test('another login to the account undoes a run, and names whom it would archive', async () => {
  const { oneTouch, into, csv, muster } = await startOffice();
  const { username, password } = RESTRICTED_USER;
  const file = csv([madeUpCarer(1, { location: 12 })]);
  const { json } = await muster(['import', file, ...into], {
    MUSTER_USERNAME: username,
    MUSTER_PASSWORD: password,
  });
  await muster(['import', csv([madeUpCarer(1)]), ...into, '--operation', 'update']);
  expect(await muster(['undo', json.run, '--archive-created', 'Left'])).toMatchObject({
    status: 0,
    stderr: expect.stringContaining('To archive: Bram Madeup (T001).'),
  });
  expect(oneTouch.carers.find('T001').values.status).toBe(54);
});

test('a run whose failed row a later import has mended is all done', async () => {
  const { into, csv, muster } = await startOffice();
  const failed = await muster([
    'import',
    csv([madeUpCarer(1, { dob: 'soon' })]),
    ...into,
    '--max-errors',
    '-1',
  ]);
  expect(failed.status).toBe(1);
  await muster(['import', csv([madeUpCarer(1, { dob: '1980-03-04' })]), ...into]);
  expect(await muster(['resume', failed.json.run])).toMatchObject({
    status: 0,
    stderr: expect.not.stringContaining('failed:'),
  });
});

test('a list that has lost most of its carers is believed only when that is allowed', async () => {
  const { folder, oneTouch, into, csv, muster } = await startOffice();
  await muster(['import', csv([madeUpCarer(1)]), ...into]);
  for (const { id } of oneTouch.carers.list()) oneTouch.carers.remove(id);
  const next = ['import', csv([madeUpCarer(2)]), ...into];
  expect(await muster(next)).toMatchObject({
    status: 2,
    json: { error: expect.stringContaining('--allow fewer-carers') },
  });
  await muster([
    'carers',
    ...into,
    '--list-only',
    '--allow',
    'fewer-carers',
    '--out',
    join(folder, 'all.csv'),
  ]);
  expect(await muster(next)).toMatchObject({ status: 0, json: { counts: { created: 1 } } });
});
