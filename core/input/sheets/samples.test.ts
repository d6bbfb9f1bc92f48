import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { readWorkbook } from './read-workbook.ts';

function sample(name: string, headingRow: number): Record<string, string>[] {
  const file = readFileSync(new URL(`../../../resources/samples/${name}`, import.meta.url));
  const [headings, ...rows] =
    readWorkbook(file).sheets[0]?.rows.filter((row) => row.number >= headingRow) ?? [];
  return rows.map(({ cells }) => Object.fromEntries(cells.map((cell, at) => [headings?.cells[at], cell])));
}

it('has 72 sample people, of whom no two could be taken for one', () => {
  const people = [...sample('carers.xlsx', 3), ...sample('new-carers.csv', 1)];
  const isoDate = (date = '') => date.split('/').reverse().join('-');
  const identities = [
    people.map((person) => `${person.Forename} ${person.Surname}`),
    people.map((person) => isoDate(person['Date of Birth'])),
    ...['Employee No', 'Email Address', 'Mobile', 'NI Number'].map((key) =>
      people.map((person) => person[key]),
    ),
  ];
  expect(identities.map((values) => new Set(values).size)).toEqual(identities.map(() => 72));
});

it('changes five mobiles and one job title', () => {
  const before = sample('carers.xlsx', 3);
  const changed = sample('changes.csv', 1).flatMap((person, index) =>
    Object.keys(person).filter((key) => person[key] !== before[index]?.[key]),
  );
  expect(changed.toSorted()).toEqual(['Job Title', ...Array(5).fill('Mobile')]);
});
