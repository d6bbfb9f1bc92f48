import { read } from '@e965/xlsx';
import { expect, it } from 'vitest';
import { writeWorkbook } from './write-workbook.ts';

it('writes every cell as Text, in columns wide enough to read', () => {
  const values = ['00042', '=1+1', 'siobhán.placeholder@example.com'];
  const file = writeWorkbook([{ name: 'Carers', rows: [values] }]);
  const sheet = read(file, { dense: true, cellStyles: true }).Sheets.Carers;
  expect(sheet?.['!data']).toMatchObject([values.map((v) => ({ t: 's', v, z: '@' }))]);
  expect(sheet?.['!cols']?.map((column) => Math.round(column.wch ?? 0))).toEqual([10, 10, 33]);
});

it('gives tabs names that Excel accepts', () => {
  const names = ['staff/contacts', 'Staff:Contacts', 'x'.repeat(40), '', 'History'];
  const file = writeWorkbook(names.map((name) => ({ name, rows: [] })));
  expect(read(file).SheetNames).toEqual([
    'staff contacts',
    'Staff Contacts (2)',
    'x'.repeat(31),
    'Sheet',
    'History (2)',
  ]);
});
