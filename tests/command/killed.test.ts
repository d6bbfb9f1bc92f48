import { setTimeout as sleep } from 'node:timers/promises';
import { expect, onTestFinished, test } from 'vitest';
import { madeUpCarers } from '../support/made-up-carers.ts';
import { startOffice } from './office.ts';

const CARERS = 28;
const LATENCY_MS = 150;
/** After how many requests to a path, and how long after. With no delay, the last has been applied but not answered. */
const MOMENTS: [path: string, count: number, delayMs: number][] = [
  ['carer/create', 1, 0],
  ['auth', 1, 0],
  ['carer/get', 1, 0],
  ['carer/create', 3, 0],
  ['carers/all', 1, 0],
  ['carer/create', 1, LATENCY_MS],
  ['carers/all', 1, LATENCY_MS + 5],
  ['carer/create', 2, LATENCY_MS / 2],
  ['carer/get', 3, LATENCY_MS],
  ['carer/create', 4, 0],
];

test('killed ten times in one run, it creates every carer once and reports each as created', async () => {
  const { oneTouch, into, csv, start, muster } = await startOffice(LATENCY_MS);
  const carers = madeUpCarers(CARERS);
  const countBefore = oneTouch.carers.count();

  for (const [index, [path, count, delayMs]] of MOMENTS.entries()) {
    const { child, ended } = start(index === 0 ? ['import', csv(carers), ...into] : ['resume']);
    onTestFinished(() => void child.kill('SIGKILL'));
    await Promise.race([oneTouch.untilHandled(path, count), ended]);
    if (delayMs > 0) await sleep(delayMs);
    child.kill('SIGKILL');
    const { status, stderr } = await ended;
    expect(status, stderr).not.toBe(0);
    expect(child.signalCode, stderr).toBe('SIGKILL');
  }

  const { status, json } = await muster(['resume']);
  expect(json).toMatchObject({ status: 'finished', counts: { created: CARERS, failed: 0, notSent: 0 } });
  expect(status).toBe(0);
  expect(oneTouch.carers.list({ offset: countBefore })).toHaveLength(CARERS);
  expect(carers.map(({ external_id }) => oneTouch.carers.find(external_id)?.values)).toMatchObject(carers);
  // OneTouch would refuse a second try, so there must have been none to refuse.
  expect(oneTouch.arrivalsAt('carer/create').filter(({ status }) => status === 422)).toEqual([]);
}, 180_000);
