import { expect, it } from 'vitest';
import { decideDateOrders } from './date-order.ts';

it('reads a column that goes either way day first', () => {
  expect(decideDateOrders({ dob: ['01/04/1990', '', 'soon'] }, null)).toEqual({
    orders: { dob: 'dmy' },
    question: null,
  });
});

it('stays day first when one date must be, despite a stray month-first one', () => {
  expect(decideDateOrders({ dob: ['25/04/1990', '04/25/1990', '01/04/1990'] }, null).orders).toEqual({
    dob: 'dmy',
  });
});

it('asks when a date must be month first and another goes either way', () => {
  const { orders, question } = decideDateOrders({ dob: ['04/25/1990', '01/04/1990'] }, null);
  expect(orders).toEqual({ dob: null });
  expect(question).toContain("'01/04/1990' in Date of birth");
});

it('asks when month-first dates outnumber day-first ones', () => {
  const dob = ['04/25/1990', '04/26/1990', '25/04/1990', '01/04/1990'];
  expect(decideDateOrders({ dob }, null).orders).toEqual({ dob: null });
});

it('asks about an either-way column when another is plainly month first', () => {
  const { orders, question } = decideDateOrders({ dob: ['04/25/1990'], date_start: ['01/04/2020'] }, null);
  expect(orders).toEqual({ dob: 'mdy', date_start: null });
  expect(question).toContain("'04/25/1990' in Date of birth");
});

it('does not ask when the answer would change no date', () => {
  expect(
    decideDateOrders({ dob: ['04/25/1990', '05/05/1990'], date_start: ['2020-04-01'] }, null).question,
  ).toBeNull();
});

it("follows the person's choice in every column", () => {
  expect(decideDateOrders({ dob: ['25/04/1990'], date_start: [] }, 'mdy')).toEqual({
    orders: { dob: 'mdy', date_start: 'mdy' },
    question: null,
  });
});
