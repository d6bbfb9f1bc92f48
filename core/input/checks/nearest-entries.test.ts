import { expect, test } from 'vitest';
import { PRACTICE_LISTS } from '../../practice/onetouch/contents.ts';
import { nearestEntries, sameEntries } from './nearest-entries.ts';

const PLACES = ['Northfield', 'Bolton', 'Zone 12', 'Leeds North'].map((name, id) => ({ id, name }));
const LISTS = { ...PRACTICE_LISTS, location: PLACES };
const names = (entries) => entries.map(({ name }) => name);

test.each([
  ['position', 'Snr Carer', 'Senior Carer'],
  ['position', 'Carer', 'Care Assistant'],
  ['position', 'Senior Care Assistant', 'Senior Carer'],
  ['position', 'Care Asst.', 'Care Assistant'],
  ['position', 'Care Assitant', 'Care Assistant'],
  ['position', 'Care Co-ordinator', 'Care Coordinator'],
  ['position', 'Live In Carer', 'Live-in Carer'],
  ['status', 'Leaver', 'Left'],
  ['status', 'Current', 'Active'],
  ['location', 'Northfeild', 'Northfield'],
  ['location', 'Leeds Nth', 'Leeds North'],
])('the %s %s is safely %s, which is offered first', (field, text, name) => {
  expect(names(sameEntries(field, text, LISTS[field]))).toEqual([name]);
  expect(nearestEntries(field, text, LISTS[field])[0].name).toBe(name);
});

test.each([
  ['position', 'Junior Carer'],
  ['position', 'Trainee Care Assistant'],
  ['position', 'Deputy Team Leader'],
  ['position', 'Coordinator'],
  ['status', 'Maternity'],
  ['status', 'Inactive'],
  ['status', 'Dismissed'],
  ['location', 'Southfield'],
  ['location', 'Boston'],
  ['location', 'Northfiend'],
  ['position', 'Care Coordinaton'],
  ['location', 'Zone 13'],
  ['location', 'Leeds'],
])('the %s %s is left for a person', (field, text) => {
  expect(sameEntries(field, text, LISTS[field])).toEqual([]);
});

test('a trainee is offered the plain post before the senior one', () => {
  expect(nearestEntries('position', 'Trainee Carer', LISTS.position)[0].name).toBe('Care Assistant');
});

test.each([
  ['Leaver', ['Left', 'Retired']],
  ['Maternity leave', ['On Leave']],
])('the status %s is offered only its own type: %j', (text, offered) => {
  expect(names(nearestEntries('status', text, LISTS.status))).toEqual(offered);
});
