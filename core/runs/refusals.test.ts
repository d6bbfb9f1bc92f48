import { expect, test } from 'vitest';
import { madeUpCarers } from '../../tests/support/made-up-carers.ts';
import { startTestWriter } from '../../tests/support/test-engine.ts';
import { reply } from '../../tests/support/test-onetouch.ts';

const FORBIDDEN = reply(403, { message: 'This action is unauthorized.' });

test.each([0, 11])('a bare 403 for row %i alone fails that row, and the others go', async (index) => {
  const { write, oneTouch } = await startTestWriter();
  const carers = madeUpCarers(12);
  oneTouch.on('create', FORBIDDEN, { key: carers[index].external_id });
  expect(await write(carers, { maxErrors: -1 })).toMatchObject({
    stop: null,
    counts: { created: 11, failed: 1 },
  });
});

test.each([1, 12])('a bare 403 for all %i rows stops the run, which fails none', async (rows) => {
  const { write, resume, oneTouch } = await startTestWriter();
  oneTouch.on('create', FORBIDDEN);
  const run = await write(madeUpCarers(rows), { maxErrors: -1 });
  expect(run).toMatchObject({ stop: { code: 'refused' }, counts: { notSent: rows, failed: 0 } });
  oneTouch.mend();
  expect((await resume(run)).counts.created).toBe(rows);
});
