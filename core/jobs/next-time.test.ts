import { expect, it } from 'vitest';
import { describeSchedule } from '../contract/schedule.ts';
import { nextTime } from './scheduler.ts';

const EVERY_DAY = [1, 2, 3, 4, 5, 6, 7];

function nextTimes(schedule, from, count) {
  const times = [new Date(from)];
  while (times.length <= count) times.push(nextTime(schedule, times.at(-1), 'Europe/London'));
  return times.slice(1).map((time) => time.toISOString().slice(5, 16));
}

it('keeps to 07:00 on weekdays across the start of summer time', () => {
  expect(nextTimes({ days: [1, 2, 3, 4, 5], times: ['07:00'] }, '2027-03-25T12:00Z', 3)).toEqual([
    '03-26T07:00',
    '03-29T06:00',
    '03-30T06:00',
  ]);
});

it('runs once at a time that the clocks skip', () => {
  expect(nextTimes({ days: EVERY_DAY, times: ['01:30'] }, '2027-03-27T12:00Z', 2)).toEqual([
    '03-28T01:30',
    '03-29T00:30',
  ]);
});

it('runs once at a time that the clocks repeat', () => {
  expect(nextTimes({ days: EVERY_DAY, times: ['01:30'] }, '2027-10-30T12:00Z', 2)).toEqual([
    '10-31T00:30',
    '11-01T01:30',
  ]);
});

it('goes on to the same day next week', () => {
  expect(nextTimes({ days: [1], times: ['13:00', '07:00'] }, '2027-01-04T07:00Z', 2)).toEqual([
    '01-04T13:00',
    '01-11T07:00',
  ]);
});

it.each([
  [[5, 4, 3, 2, 1], ['07:00'], 'Weekdays at 07:00'],
  [[4, 1], ['13:00', '07:00'], 'Mondays and Thursdays at 07:00 and 13:00'],
])('puts %j at %j in plain words', (days, times, words) => {
  expect(describeSchedule({ days, times })).toBe(words);
});
