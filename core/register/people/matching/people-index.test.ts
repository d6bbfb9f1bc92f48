import { describe, expect, it } from 'vitest';
import { PeopleGenerator } from '../../../../tests/support/generated-people.ts';
import { madeUpCarer, madeUpCarers } from '../../../../tests/support/made-up-carers.ts';
import { sealed } from '../sealing.ts';
import { type Details, isWorthAsking, weigh } from './evidence.ts';
import { likelyPairs, PeopleIndex } from './people-index.ts';

const itself = (details: Details) => details;
const carer = (n: number, changes: Details = {}) => madeUpCarer(n, changes) as Details;
const MARY = { firstname: 'Mary', lastname: 'Madeup' };
const DOB = { dob: '1980-03-04' };

function pairedIds(people: Details[]): string[] {
  return likelyPairs(people, itself).map(({ one, other }) => `${one.external_id} ${other.external_id}`);
}

it('offers every lookalike, the likeliest first, including those added later', () => {
  const [nameOnly, withBirthDate] = [MARY, { ...MARY, ...DOB }];
  const index = new PeopleIndex<Details>([nameOnly, { ...MARY, dob: '1958-11-23' }, carer(1)], itself);
  index.add(withBirthDate);
  const found = index.lookalikes({ external_id: '7', ...MARY, ...DOB });
  expect(found.map(({ person }) => person)).toEqual([withBirthDate, nameOnly]);
});

it.each<[string, Details, Details]>([
  ['a short form', { firstname: 'Elizabeth', lastname: 'Madeup' }, { firstname: 'Liz', lastname: 'Madeup' }],
  ['a slip in the surname', MARY, { ...MARY, lastname: 'Madup' }],
  ['half of a double surname', MARY, { ...MARY, lastname: 'Pretend-Madeup' }],
  ['swapped names', MARY, { firstname: 'Madeup', lastname: 'Mary' }],
  ['leading zeros', { external_id: '0042' }, { external_id: '42' }],
  ['two digits swapped', { ...MARY, external_id: '00772' }, { ...MARY, external_id: '00727' }],
  ['a sealed NI number', { ni_number: sealed('ni_number', 'QQ123456C') }, { ni_number: 'QQ123456C' }],
  ['a second email', { primary_email: 'mary@example.com' }, { secondary_email: 'mary@example.com' }],
])('finds a person by %s', (_, one, other) => {
  const row = { external_id: '7', ...other };
  expect(new PeopleIndex([one], itself).lookalikes(row)).toHaveLength(1);
  expect(new PeopleIndex([row], itself).lookalikes(one)).toHaveLength(1);
  expect(likelyPairs([one, row], itself)).toEqual([{ one, other: row, evidence: weigh(one, row) }]);
});

it.each<Details>([
  { primary_email: 'office@example.com' },
  { ni_number: 'QQ123456C' },
  { dob: '1900-01-01' },
])('ignores a value that many people share: %o', (common) => {
  const people = Array.from({ length: 20 }, (_, n) => carer(n + 1, common));
  const namesake = carer(1, { ...common, external_id: 'N9', phone_mobile: '' });
  expect(new PeopleIndex(people, itself).lookalikes(namesake)).toEqual([]);
  expect(pairedIds([...people, namesake])).toEqual([]);
  expect(pairedIds([carer(1, common), namesake])).toEqual(['T001 N9']);
});

describe('worthReading', () => {
  const row = { external_id: '7', ...MARY, ...DOB, ni_number: 'QQ123456C' };

  it.each<[boolean, string, Details]>([
    [true, 'a namesake', MARY],
    [true, 'a short form of the name', { ...MARY, firstname: 'Molly' }],
    [true, 'the same first name and birth date', { ...MARY, lastname: 'Pretend', ...DOB }],
    [true, 'a twin, whom an NI number would tell apart', { ...MARY, firstname: 'Ada', ...DOB }],
    [false, 'a twin whose NI number is known', { ...MARY, firstname: 'Ada', ...DOB, ni_number: 'QQ123457C' }],
    [true, 'a likely namesake with no staff ID', { ...MARY, external_id: '' }],
    [false, 'a namesake whose details are known to be empty', { ...MARY, dob: '', ni_number: '' }],
    [false, 'somebody who is likely whatever the rest says', { ...MARY, ...DOB }],
    [false, 'the same surname', { ...MARY, firstname: 'Maud' }],
    [false, 'the same first name', { ...MARY, lastname: 'Marvel' }],
  ])('is %s for %s', (expected, _, details) => {
    const listed = { external_id: '1001', ...details };
    expect(new PeopleIndex([listed], itself).worthReading(row)).toEqual(expected ? [listed] : []);
  });
});

it('reads a namesake with another birth date, whose address could make them worth asking about', () => {
  const listed = { external_id: '1001', ...MARY, dob: '1958-11-23' };
  const row = { external_id: '7', ...MARY, ...DOB };
  const index = new PeopleIndex([listed], itself);
  expect(index.worthReading(row)).toEqual([]);
  expect(index.worthReading({ ...row, address: '1 Sample Road' })).toEqual([listed]);
});

it.each([800, 2000, 5000])('finds no pair among %i of the made-up carers that other tests use', (count) => {
  expect(pairedIds(madeUpCarers(count) as Details[])).toEqual([]);
});

it('pairs people in a big sheet by any one quick key, but not by a value that a whole office has', () => {
  const people = madeUpCarers(6000).map((one) => ({ ...one, secondary_email: 'office@example.org' }));
  const first = carer(1, { dob: '1971-02-03', primary_email: 'first@example.org' });
  const last = carer(6000, { ni_number: 'QQ123456C' });
  const swapped = { external_id: 'B', firstname: first.lastname, lastname: first.firstname, dob: first.dob };
  const renamed = { external_id: 'C', firstname: last.firstname, lastname: 'Wed', ni_number: last.ni_number };
  expect(pairedIds([first, ...people.slice(1, -1), last, swapped, renamed] as Details[])).toEqual(
    expect.arrayContaining([`${first.external_id} B`, `${last.external_id} C`]),
  );
  expect(pairedIds(people as Details[])).toEqual([]);
});

it('pairs thousands of copies of one person with the first copy only', () => {
  const copies = Array.from({ length: 2000 }, (_, n) => carer(1, { external_id: `C${n}` }));
  const pairs = likelyPairs(copies, itself);
  expect(pairs.filter(({ one }) => one === copies[0])).toHaveLength(copies.length - 1);
  expect(pairs.length).toBeLessThan(copies.length * 6);
});

it('finds nearly every pair that comparing everybody with everybody finds', () => {
  const generator = new PeopleGenerator(2);
  const people = generator
    .people(200)
    .flatMap((person) => [generator.recordOf(person), generator.retyped(person)]);
  const index = new PeopleIndex<Details>([], itself);
  const pairs = likelyPairs(people, itself);
  let [likely, indexed, paired] = [0, 0, 0];
  people.forEach((other, position) => {
    const lookalikes = index.lookalikes(other).map(({ person }) => person);
    index.add(other);
    for (const one of people.slice(0, position)) {
      const evidence = weigh(one, other);
      // Only an index can tell that the office's email is not one person's own.
      if (!isWorthAsking(evidence) || one.primary_email?.startsWith('office')) continue;
      likely++;
      if (lookalikes.includes(one)) indexed++;
      if (pairs.some((pair) => pair.one === one && pair.other === other)) paired++;
    }
  });
  expect(likely).toBeGreaterThan(180);
  expect(Math.min(indexed, paired) / likely).toBeGreaterThan(0.98);
});
