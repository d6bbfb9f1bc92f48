import { expect, test } from 'vitest';
import { readEntry, readPage, readReply, readWrite, withoutSensitive } from './replies.ts';
import { shapeOf } from './reply-shape.ts';

const kindOf = (status: number, body: unknown) =>
  readReply({ status, headers: new Headers(), text: JSON.stringify(body) }, true, new Date(), String).kind;

test.each([{ success: false }, { success: 'false' }, { success: 0 }, { status: false }, { error: 'No' }])(
  'a 200 that says %j is a refusal',
  (body) => expect(kindOf(200, body)).toBe('rejected'),
);

test('a query error is about the row, and a database that is down is not', () => {
  expect(kindOf(500, { message: 'Query error: SQLSTATE[23000]' })).toBe('rejected');
  expect(kindOf(500, { message: 'SQLSTATE[HY000] Connection refused' })).toBe('busy');
});

test.each([
  [{ success: true, id: 7 }, { id: '7' }],
  [{ status: true, carer_id: '7' }, { id: '7' }],
  [{ data: { id: 7 } }, { id: '7' }],
  [{ success: 'true' }, { id: null }],
  [{ message: 'Received' }, null],
])('the write %j is read as %j', (body, written) => expect(readWrite(body)).toEqual(written));

test('paging is read wherever it is put', () => {
  const page = { records: [1], page: 1, lastPage: 3, total: 9, hasNext: true };
  const counts = { current_page: 1, last_page: '3', total: 9 };
  expect(readPage({ data: [1], ...counts, next_page_url: 'more' })).toEqual(page);
  expect(readPage({ data: [1], meta: counts, links: { next: 'more' } })).toEqual(page);
  expect(readPage({ data: { data: [1], ...counts, next_page_url: 'more' } })).toEqual(page);
});

test.each([
  [{ statuses: [1] }, { records: [1] }],
  [{ success: true, carers: [] }, { records: [] }],
  [
    { carers: [1], last_page: 3 },
    { records: [1], lastPage: 3 },
  ],
  [
    { carers: [1], meta: { total: 9 } },
    { records: [1], total: 9 },
  ],
  [{ carers: { data: [1], last_page: 3, links: [] } }, { records: [1], lastPage: 3 }],
  [{ data: { carers: [1] } }, { records: [1] }],
  [{ data: [1], tags: [2] }, { records: [1] }],
  [{ data: null, tags: [] }, undefined],
  [{ carers: [1], clients: [2] }, undefined],
  [{ carers: { data: [1] }, clients: [2] }, undefined],
  [{ success: false, carers: [] }, undefined],
  [{ error: 'Not allowed', details: [] }, undefined],
  [{ message: 'Not allowed', errors: [] }, undefined],
  [{ message: 'Not allowed' }, undefined],
])('the list %j is read as %j', (body, page) => expect(readPage(body)).toEqual(page));

test.each([
  ['St John&#039;s &amp; Bow', "St John's & Bow"],
  ['R&D', 'R&D'],
])('the list entry %s is read as %s', (name, read) => expect(readEntry({ id: 1, name })?.name).toBe(read));

test('a sensitive value is hidden however OneTouch has spaced it', () => {
  const values = { ni_number: 'qq 12 34 56 c', bank_sort_code: '000011', town: 'Upton' };
  expect(withoutSensitive('values (QQ123456C, 00-00-11, Upton)', values)).toBe(
    'values ([hidden], [hidden], Upton)',
  );
});

test('a reply’s shape has names and types, but no value, even one used as a name', () => {
  const data = [
    { id: 7, firstname: 'Ada', dob: '01/06/1990', by: { 'Ada Testa': true, E101: 1 } },
    { id: '8', firstname: null },
  ];
  expect(shapeOf(JSON.stringify({ data }))).toBe(
    '{data: [{id: number | digits, firstname: text | null, dob: date with the year last, by: {(other): boolean | number}}]}',
  );
  expect(shapeOf('<html>Ada</html>')).toBe('not JSON');
});
