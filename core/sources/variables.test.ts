import { expect, test } from 'vitest';
import { SINCE, startSource } from '../../tests/support/test-api.ts';

async function sourceWith(variable, connector = {}) {
  const parameters = { v: variable.step ? '{v.start} {v.end}' : '{v}' };
  const source = await startSource(() => ({ data: [] }), {
    endpoint: { keys: ['id'], parameters },
    connector: { variables: [{ name: 'v', ...variable }], ...connector },
  });
  return () => source.run().then(() => source.api.asked.map(({ query }) => query.v));
}

const now = (more) => ({ type: 'date', value: 'CurrentTime', ...more });
const days = (from, to, step, format = 'YYYY-MM-DD') => ({ type: 'dateRange', from, to, step, format });

test.each([
  [{ type: 'text', value: 'a&b {c}' }, ['a&b {c}']],
  [{ type: 'text', value: 7 }, ['7']],
  [now({}), ['2026-03-02T09:00:00.000Z']],
  [now({ offset: '-7d', format: 'dd/MM/yyyy' }), ['23/02/2026']],
  [now({ offset: '-P1M', format: '%Y-%m-%dT%H:%M:%SZ' }), ['2026-02-02T09:00:00Z']],
  [now({ offset: '+1 Day', format: 'YYYY-MM-DD[T]HH:mm' }), ['2026-03-03T09:00']],
  [now({ offset: { days: -1 }, format: 'iso' }), ['2026-03-01T09:00:00.000Z']],
  [now({ format: 'unix' }), ['1772442000']],
  [now({ format: 'unixMs' }), ['1772442000000']],
  [now({ timeZone: 'Asia/Tokyo', format: "yyyy-MM-dd'T'HH:mm:ssXXX" }), ['2026-03-02T18:00:00+09:00']],
  [{ type: 'date', value: '2026-07-01', timeZone: 'Europe/London' }, ['2026-07-01T00:00:00.000+01:00']],
  [{ type: 'numberRange', from: 1, to: 25, step: 10 }, ['1 10', '11 20', '21 25']],
  [
    days('2026-01-01', '2026-01-21', 10),
    ['2026-01-01 2026-01-10', '2026-01-11 2026-01-20', '2026-01-21 2026-01-21'],
  ],
  [
    days('2026-01-01', 'CurrentTime', '1M'),
    ['2026-01-01 2026-01-31', '2026-02-01 2026-02-28', '2026-03-01 2026-03-02'],
  ],
  [days('2026-01-01', '2026-01-01', 'PT12H', 'HH:mm:ss'), ['00:00:00 11:59:59', '12:00:00 23:59:59']],
])('%j is sent as %j', async (variable, sent) => {
  expect(await (await sourceWith(variable))()).toEqual(sent);
});

test('a range from Processed To starts at the start date, then goes on from the last run', async () => {
  const run = await sourceWith(days('ProcessedTo', 'CurrentTime', '2 days'), { startDate: '2026-02-27' });
  expect(await run()).toEqual(['2026-02-27 2026-02-28', '2026-03-01 2026-03-02']);
  expect(await run()).toEqual(['2026-03-02 2026-03-02']);
});

test('variables reach headers and bodies, and a first run leaves out whatever uses Processed To', async () => {
  const { run, api } = await startSource(() => ({ data: [] }), {
    endpoint: {
      method: 'POST',
      keys: ['id'],
      headers: { 'X-Site': '{site}', 'X-Since': '{since}' },
      body: { from: '{n.start}', filters: [{ field: 'changed', after: '{since}' }] },
    },
    connector: {
      variables: [
        { ...SINCE, format: 'unix' },
        { name: 'site', type: 'text', value: 'North' },
        { name: 'n', type: 'numberRange', from: 1, to: 1, step: 1 },
      ],
    },
  });
  const sent = () =>
    run().then(() =>
      api.asked.flatMap(({ headers, body }) => [headers['x-site'], headers['x-since'], JSON.parse(body)]),
    );
  expect(await sent()).toEqual(['North', undefined, { from: 1, filters: [] }]);
  expect(await sent()).toEqual([
    'North',
    '1772441700',
    { from: 1, filters: [{ field: 'changed', after: 1772441700 }] },
  ]);
});
