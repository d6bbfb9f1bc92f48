import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { madeUpCarer } from '../support/made-up-carers.ts';
import { startOffice } from './office.ts';

test('a corrected failed file joins its run, lasts into next week, and can be listed and dropped', async () => {
  const { folder, oneTouch, into, csv, muster } = await startOffice();
  const file = csv([
    madeUpCarer(1, { town: 'Oldtown' }),
    madeUpCarer(2, { primary_email: 'cleo.example.org' }),
  ]);
  const failed = join(folder, 'failed.csv');
  const upsert = ['import', file, ...into, '--operation', 'upsert'];
  const first = await muster([...upsert, '--failed-csv', failed]);
  expect(first).toMatchObject({ status: 1, json: { status: 'finished', counts: { created: 1, failed: 1 } } });

  writeFileSync(failed, readFileSync(failed, 'utf8').replace(/,cleo\.example/, ',cleo@example'));
  const fix = await muster(['import', failed, ...into]);
  expect(fix).toMatchObject({
    status: 0,
    json: { fixes: first.json.run, counts: { created: 1, failed: 0 } },
  });
  expect((await muster(['runs'])).json.runs).toMatchObject([
    { run: fix.json.run, counts: { created: 1 }, fixes: first.json.run },
    { run: first.json.run, counts: { created: 1, failed: 1 }, toFix: 0, fixes: null, undo: null },
  ]);

  const notes = ['1 cell was corrected as in an earlier import.'];
  expect(await muster([...upsert, '--dry-run'])).toMatchObject({
    status: 0,
    json: { counts: { unchanged: 2 }, notes },
  });
  const [kept] = (await muster(['corrections'])).json.corrections;
  expect(kept).toMatchObject({ externalId: 'T002', field: 'primary_email', to: 'cleo@example.org' });
  expect((await muster(['corrections', '--drop'])).status).toBe(2);
  await muster(['corrections', '--connection', kept.account, '--staff-id', 'T002', '--drop']);
  expect((await muster([...upsert, '--dry-run'])).json.notes).toEqual([
    expect.stringContaining('“cleo.example.org”, does not look right'),
  ]);
  expect(oneTouch.arrivalsAt('carer/update')).toEqual([]);
});

test('a dry run on a new computer looks carers up, so that it is exact', async () => {
  const { oneTouch, into, csv, muster } = await startOffice();
  for (const n of [1, 2]) oneTouch.carers.add(madeUpCarer(n, { town: 'Oldtown' }));
  const file = csv([madeUpCarer(1, { town: 'Oldtown' }), madeUpCarer(2, { town: 'Newtown' })]);
  const { json } = await muster(['import', file, ...into, '--operation', 'update', '--dry-run']);
  expect(json.rows).toMatchObject([
    { outcome: 'unchanged' },
    { changes: [{ from: 'Oldtown', to: 'Newtown' }] },
  ]);
});
