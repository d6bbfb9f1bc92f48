import { expect, it } from 'vitest';
import type { CarerValues } from '../contract/fields.ts';
import { checkAcrossRows, type NumberedRow, twinWarning } from './across-rows.ts';

const ANN = { external_id: '1', firstname: 'Ann', lastname: 'Testa' };

function rowsOf(...carers: CarerValues[]): NumberedRow[] {
  return carers.map((values, index) => ({
    number: index + 2,
    texts: {},
    checked: { values, errors: [], warnings: [] },
  }));
}

it('counts an exact repeat as a repeat of the first, and nothing more', () => {
  const { errors, twins, repeats } = checkAcrossRows(rowsOf(ANN, ANN, ANN));
  expect([...repeats]).toEqual([
    [3, 2],
    [4, 2],
  ]);
  expect(errors.size + twins.size).toBe(0);
});

it('fails every row of an ID whose details differ, naming the others', () => {
  const { errors, repeats } = checkAcrossRows(rowsOf(ANN, ANN, { ...ANN, town: 'Testford' }));
  expect([...errors.keys()]).toEqual([2, 3, 4]);
  expect(errors.get(3)?.message).toContain('rows 2 and 4');
  expect(repeats.size).toBe(0);
});

it('does not take a row whose field failed for a repeat of one where it is empty', () => {
  const failed = {
    values: ANN,
    errors: [{ field: 'dob' as const, cause: 'unreadable', message: '' }],
    warnings: [],
  };
  expect(
    checkAcrossRows([...rowsOf(ANN), { number: 3, texts: { dob: 'soon' }, checked: failed }]).errors.size,
  ).toBe(2);
});

it('stays brief when every row has the same ID', () => {
  const carers = Array.from({ length: 20_000 }, (_, index) => ({ ...ANN, town: `Town ${index}` }));
  expect(checkAcrossRows(rowsOf(...carers)).errors.get(2)?.message).toContain('rows 3, 4, 5 and 19996 more');
});

it('does not group rows that have no ID', () => {
  const { errors, repeats } = checkAcrossRows(
    rowsOf({ firstname: 'Ann' }, { firstname: 'Ann' }, { firstname: 'Bo' }),
  );
  expect(errors.size + repeats.size).toBe(0);
});

it('warns both rows of one person under two IDs', () => {
  const ann = { ...ANN, dob: '1990-04-01' };
  const { twins } = checkAcrossRows(rowsOf(ann, { ...ann, external_id: '2' }, { ...ANN, external_id: '3' }));
  expect([...twins.keys()].sort()).toEqual([2, 3]);
  expect(twinWarning(twins.get(2)[0]).message).toContain('Row 3 has the same name and date of birth');
});
