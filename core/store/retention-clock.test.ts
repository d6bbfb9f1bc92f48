import { expect, test } from 'vitest';
import { advance, clockFrom, timeOn } from './retention-clock.ts';

const DAY_MS = 86_400_000;

test.each([
  ['it is opened every day', [1, 2, 3], 3],
  ['it is opened after a month', [31], 31],
  ['it is opened once with the clock a year fast', [1, 366, 2], 2],
  ['it is opened twice on that wrong day, and on the next', [366, 366.1, 367, 3], 3],
  ['three wrong days are not in order', [400, 366, 380, 3], 3],
  ['it has really been closed for a year', [365, 366, 367], 367],
  ['it is opened only once a quarter', [90, 180, 270], 270],
  ['the clock was 20 years slow for a week', [-7300, -7299, -7293, 8, 9, 10], 10],
  ['the clock went back a week, and was put right', [-7, 1], 1],
  ['its first start was a year fast', [-365, -364, -274, -273, -272], 93],
])('when %s', (_, days, passed) => {
  const clock = days.reduce((before, day) => advance(before, day * DAY_MS), clockFrom(0));
  expect(Date.parse(timeOn(clock)) / DAY_MS).toBe(passed);
});
