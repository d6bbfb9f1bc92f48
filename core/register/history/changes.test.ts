import { DateTime } from 'luxon';
import { expect, test } from 'vitest';
import { reportLines } from '../../../tests/support/report-rows.ts';
import { startTestEngine } from '../../../tests/support/test-engine.ts';
import { afterApplying, reply } from '../../../tests/support/test-onetouch.ts';
import { PRACTICE_CONNECTION_ID } from '../../contract/connections.ts';

async function start() {
  const muster = await startTestEngine();
  const lines = async (input = {}) =>
    reportLines((await muster.call('history.changes', input)).bytes, 'Name', 'Action', 'Field', 'From', 'To');
  return {
    ...muster,
    lines,
    update: (row) => muster.importRows([{ external_id: 'P001', ...row }], { operation: 'update' }),
  };
}

test('archivings are named, statuses are names, and sensitive values are masked', async () => {
  const { update, undo, lines } = await start();
  await undo(await update({ status: 54 }));
  await update({ ni_number: 'QQ000001A' });
  expect(await lines()).toEqual([
    'Prudence Practice|Archived|Status|Active|Left',
    'Prudence Practice|Undone|Status|Left|Active',
    'Prudence Practice|Changed|NI number||••••••',
  ]);
  expect((await lines({ showsSensitive: true })).at(-1)).toContain('QQ000001A');
});

test('it keeps to its days, both included, and to its account', async () => {
  const { update, lines, clock, connectionId } = await start();
  await update({ town: 'Upton' });
  const day = (days: number) => DateTime.fromJSDate(clock.now()).plus({ days }).toISODate();
  expect(await lines({ from: day(0), to: day(0), account: connectionId })).toHaveLength(1);
  for (const input of [{ from: day(1) }, { to: day(-1) }, { account: PRACTICE_CONNECTION_ID }])
    expect(await lines(input)).toEqual([]);
  await expect(lines({ from: day(1), to: day(0) })).rejects.toThrow('first day is after the last');
});

test('a write that is in doubt is there, and says so', async () => {
  const { update, lines, oneTouch } = await start();
  oneTouch.on('update', (turn) => {
    oneTouch.on('carer', reply(503));
    return afterApplying(reply(503))(turn);
  });
  await update({ town: 'Upton' });
  expect(await lines()).toEqual(['Prudence Practice|Perhaps changed|Town||Upton']);
});
