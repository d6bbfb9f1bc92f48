import * as fc from 'fast-check';
import { afterEach, expect, it, vi } from 'vitest';
import { type DateSettings, readDate } from './dates.ts';

const read = (text: string, settings: Partial<DateSettings> = {}) =>
  readDate(text, { order: 'dmy', date1904: false, latestYear: 2026, ...settings });
const SEEDED = { seed: 1990, numRuns: 500 };
const days = fc
  .date({ min: new Date('1930-01-01'), max: new Date('2026-12-31'), noInvalidDate: true })
  .map((date) => date.toISOString().slice(0, 10));

afterEach(() => {
  vi.unstubAllEnvs();
});

it.each([
  '01/04/1990',
  '1.4.90',
  '01 / 04 / 1990',
  '01–04–1990.',
  '1-Apr-1990',
  '01APR90',
  '1st April 1990',
  'April 1, 1990',
  'Sunday, 1 April 1990',
  '19900401',
  '01041990',
  '1990/4/1',
  '1990-04-01 00:00:00',
  '1990-04-01T23:30:00-08:00',
  '1/4/1990 12:00 AM',
  '32964',
  '32964.75',
])('reads %s as 1 April 1990', (text) => {
  expect(read(text)).toEqual({ date: '1990-04-01' });
});

it.each([
  ['31/02/1990', 'noSuchDay'],
  ['29/02/1900', 'noSuchDay'],
  ['1990-13-01', 'noSuchDay'],
  ['04/25/1990', 'otherOrder'],
  ['1990', 'yearOnly'],
  ['April 1990', 'unreadable'],
  ['Apr-90', 'unreadable'],
  ['010490', 'unreadable'],
  ['01/04/199', 'unreadable'],
  ['31/12/9999', 'unreadable'],
  ['soon', 'unreadable'],
])('refuses %s as %s', (text, fault) => {
  expect(read(text)).toEqual({ fault });
});

it("counts a serial number from the workbook's own epoch", () => {
  expect(read('31120')).toEqual({ date: '1985-03-14' });
  expect(read('29658', { date1904: true })).toEqual({ date: '1985-03-14' });
});

it.each(['Europe/London', 'Pacific/Auckland', 'America/Los_Angeles', 'Pacific/Apia'])(
  'reads the same day in %s',
  (zone) => {
    vi.stubEnv('TZ', zone);
    expect(read('15/07/1990')).toEqual({ date: '1990-07-15' });
    expect(read('33069')).toEqual({ date: '1990-07-15' });
    expect(read('30/12/2011')).toEqual({ date: '2011-12-30' });
  },
);

it('reads back any day, however it is written', async () => {
  const property = fc.property(days, (date) => {
    const [year = '', month, day] = date.split('-');
    const serial = Date.parse(date) / 86_400_000 + 25_569;
    for (const text of [
      date,
      `${day}/${month}/${year}`,
      `${day}.${month}.${year.slice(2)}`,
      `${year}${month}${day}`,
      `${day}${month}${year}`,
      `${serial}`,
    ]) {
      expect(read(text)).toEqual({ date });
    }
    expect(read(`${month}/${day}/${year}`, { order: 'mdy' })).toEqual({ date });
  });
  await fc.assert(property, SEEDED);
});

it('gives the right day or none while the order is undecided', async () => {
  const property = fc.property(days, fc.boolean(), (date, dayFirst) => {
    const [year, month, day] = date.split('-');
    const text = dayFirst ? `${day}/${month}/${year}` : `${month}/${day}/${year}`;
    const readsBothWays = Number(day) <= 12 && day !== month;
    expect(read(text, { order: null })).toEqual(readsBothWays ? { fault: 'eitherOrder' } : { date });
  });
  await fc.assert(property, SEEDED);
});
