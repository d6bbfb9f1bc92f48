import { expect, test } from 'vitest';
import { madeUpCarer } from '../../tests/support/made-up-carers.ts';
import { startTestEngine } from '../../tests/support/test-engine.ts';
import { startTestOneTouch } from '../../tests/support/test-onetouch.ts';

const ON_LEAVE = 52;

test('a status that is reset by a change that OneTouch never shows is put back, though the record lags', async () => {
  const oneTouch = await startTestOneTouch({ ways: ['lagging-replica', 'resets-status'] });
  const { importRows, clock } = await startTestEngine({ oneTouch });
  oneTouch.has([madeUpCarer(1, { status: ON_LEAVE })]);
  await clock.sleep(60_000);
  await importRows([madeUpCarer(1, { bank_sort_code: '99-99-01' })], { operation: 'update' });
  expect(oneTouch.valuesOf('T001')).toMatchObject({ status: ON_LEAVE, bank_sort_code: '99-99-01' });
});
