import * as fc from 'fast-check';
import { DateTime } from 'luxon';
import Papa from 'papaparse';
import { expect, test } from 'vitest';
import { openDraft } from '../../tests/support/test-draft.ts';
import { writeWorkbook } from './sheets/write-workbook.ts';

const HEADINGS = ['Staff ID', 'First name', 'Surname', 'Date of birth', 'Mobile', 'Town', 'Sort code'];
const [ID, DOB, MOBILE, TOWN, SORT_CODE] = [0, 3, 4, 5, 6];
const DAY_FIRST = /^(\d\d)\/(\d\d)\/(\d{4})$/;

const carer = fc.tuple(
  fc.constantFrom('Ada', 'Nan', 'Na', 'Siobhán', 'Mary Jo'),
  fc.constantFrom('Testa', 'Sample', 'O’Mock', 'Null', 'Ditto', 'Left'),
  fc.integer({ min: 0, max: 14_000 }).map((days) => DateTime.utc(1960).plus({ days }).toFormat('dd/MM/yyyy')),
  fc.option(
    fc.integer({ min: 100, max: 999 }).map((n) => `07700900${n}`),
    { nil: '' },
  ),
  fc.constantFrom('Leeds', 'Leeds', 'Nantwich', ''),
  fc.constantFrom('990011', '090128', ''),
);
const staffList = fc
  .tuple(fc.constantFrom(1, 101, 995), fc.array(carer, { minLength: 2, maxLength: 12 }))
  .map(([first, rows]) => rows.map((cells, n) => [String(first + n), ...cells]));

const inColumns = (columns, change) => (rows) =>
  rows.map((cells, n) =>
    cells.map((cell, column) => (columns.includes(column) ? change(cell, rows[n - 1]?.[column]) : cell)),
  );
const asNumber = (format) => (cell) => (/^\d+$/.test(cell) ? format(Number(cell)) : cell);
const datesAs = (format) =>
  inColumns([DOB], (cell) =>
    DAY_FIRST.test(cell) ? DateTime.fromFormat(cell, 'dd/MM/yyyy', { locale: 'en' }).toFormat(format) : cell,
  );

/** What is done to the cells. Each gives the rows back, without their headings. */
const CHANGES = {
  'pandas makes floats': inColumns(
    [ID, MOBILE, SORT_CODE],
    asNumber((n) => `${n}.0`),
  ),
  'pandas writes nan': inColumns([MOBILE, TOWN, SORT_CODE], (cell) => cell || 'nan'),
  'a database writes NULL': inColumns([MOBILE, TOWN], (cell) => cell || 'NULL'),
  'Excel drops zeros': inColumns([MOBILE, SORT_CODE], asNumber(String)),
  'Excel shortens numbers': inColumns(
    [MOBILE],
    asNumber((n) => n.toExponential(2).toUpperCase()),
  ),
  'a report groups thousands': inColumns(
    [ID],
    asNumber((n) => n.toLocaleString('en-GB')),
  ),
  'a typist uses dittos': inColumns([TOWN], (cell, above) =>
    /^[LN][ea][en]/.test(cell) && cell === above ? '"' : cell,
  ),
  'dates are ISO': datesAs('yyyy-MM-dd'),
  'dates are named': datesAs('d-MMM-yyyy'),
  'pandas adds midnight': datesAs('yyyy-MM-dd 00:00:00'),
};
/** What is added around them. */
const FRAMES = {
  none: (rows) => [HEADINGS, ...rows],
  'a title and a total': (rows) => [
    ['Staff report'],
    [],
    HEADINGS,
    ...rows,
    [],
    [`Total employees: ${rows.length}`],
  ],
  'blank rows': (rows) => [HEADINGS, ...rows.flatMap((row) => [row, []])],
  'headings in capitals': (rows) => [HEADINGS.map((one) => one.toUpperCase()), ...rows],
  'an index': (rows) => [['', ...HEADINGS], ...rows.map((row, n) => [String(n), ...row])],
  'an example': (rows) => [HEADINGS, ['EXAMPLE', 'Jane', 'Smith', '01/01/1990', '', '', ''], ...rows],
  'a row for each course': (rows) => [HEADINGS, ...rows.flatMap((row) => [row, row.with(MOBILE, '')])],
};
const text = (delimiter, newline) => (rows) => Papa.unparse(rows, { delimiter, newline }) + newline;
const FORMATS = {
  csv: text(',', '\r\n'),
  semicolons: text(';', '\n'),
  tabs: text('\t', '\n'),
  xlsx: (rows) => writeWorkbook([{ name: 'Staff', rows }]),
};

function read(file) {
  const { draft, rows } = openDraft(file);
  const { questions, mappingProblems } = draft.view();
  const byId = new Map(rows().flatMap((row) => (row.mergedInto ? [] : [[row.values.external_id, row]])));
  return { isAsked: questions.length + mappingProblems.length > 0, rows: [...byId.values()] };
}

test('a clean list that has been through other programs is read as that list, or says what is wrong', async () => {
  const pick = (options) => fc.constantFrom(...Object.keys(options));
  const changes = fc.uniqueArray(pick(CHANGES), { maxLength: 3 });
  await fc.assert(
    fc.property(staffList, changes, pick(FRAMES), pick(FORMATS), (list, names, frame, format) => {
      const clean = read(FORMATS.csv(FRAMES.none(list))).rows;
      const { isAsked, rows } = read(
        FORMATS[format](FRAMES[frame](names.reduce((sofar, name) => CHANGES[name](sofar), list))),
      );
      expect([isAsked, rows.length]).toEqual([false, clean.length]);
      rows.forEach(({ values, errors }, n) => {
        if (errors.length === 0) expect(values).toEqual(clean[n].values);
        for (const { cause } of errors)
          expect(cause).toMatch(/lost its leading zero|shortened by Excel|same staff ID/);
      });
    }),
    { seed: 1, numRuns: 150 },
  );
});

test('a list that has been through American Excel is read as that list, once its question is answered', async () => {
  const swap = inColumns([DOB], (cell) =>
    Number(cell.slice(0, 2)) <= 12 ? cell.replace(DAY_FIRST, '$3-$1-$2') : cell,
  );
  // With no date left as text, nothing in the file shows what has happened.
  const withText = staffList.filter((list) => list.some((row) => Number(row[DOB].slice(0, 2)) > 12));
  await fc.assert(
    fc.property(withText, (list) => {
      const { draft, choose, values } = openDraft(FORMATS.xlsx(FRAMES.none(swap(list))));
      if (draft.view().questions.length > 0) choose({ swappedDates: 'swap' });
      expect(values()).toEqual(openDraft(FORMATS.csv(FRAMES.none(list))).values());
    }),
    { seed: 1, numRuns: 40 },
  );
});

test('a list that is cut short before its last cell never gives a carer a wrong value', async () => {
  await fc.assert(
    fc.property(staffList, fc.nat(), (list, place) => {
      const whole = FORMATS.csv(FRAMES.none(list));
      const lastRow = whole.lastIndexOf('\n', whole.length - 3) + 1;
      const { rows } = read(whole.slice(0, lastRow + 1 + (place % (whole.lastIndexOf(',') - lastRow))));
      expect(rows.flatMap(({ errors }) => errors.map(({ cause }) => cause))).toContain(
        'the file stops in the middle of a row',
      );
    }),
    { seed: 1, numRuns: 60 },
  );
});
