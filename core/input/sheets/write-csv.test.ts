import * as fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { readWorkbook } from './read-workbook.ts';
import { writeCsv } from './write-csv.ts';

const AWKWARD = [...'\'"=+-@,;|\t\r\n 07aé’<', 'sep=', '="', '<html', '%PDF-', '😀'];
const value = fc
  .oneof(fc.string({ unit: fc.constantFrom(...AWKWARD), maxLength: 6 }), fc.string())
  .map((text) => text.trim());
const row = fc.array(value, { minLength: 1, maxLength: 5 }).filter((cells) => cells.at(-1) !== '');
const grid = fc.array(row, { minLength: 1, maxLength: 5 });

it('writes a byte order mark and CRLF, guards formulas and leaves digits alone', () => {
  const file = writeCsv([
    ['00042', 'Siobhán', 'a,b'],
    ['=1+1', '+447700900123', '@name', "'t Hart"],
  ]);
  expect(Buffer.from(file).toString()).toBe(
    "\ufeff00042,Siobhán,\"a,b\"\r\n'=1+1,'+447700900123,'@name,'t Hart\r\n",
  );
});

it('writes files that read back to the same values', async () => {
  await fc.assert(
    fc.property(grid, (rows) => {
      const [sheet] = readWorkbook(writeCsv(rows)).sheets;
      expect(sheet?.rows).toMatchObject(rows.map((cells, index) => ({ number: index + 1, cells })));
    }),
    { seed: 20_260_101, numRuns: 3_000 },
  );
});

it('starts no cell with a character that Excel would evaluate', async () => {
  const untrimmed = fc.array(fc.string({ unit: fc.constantFrom(...AWKWARD) }));
  await fc.assert(
    fc.property(untrimmed, (cells) => {
      const text = new TextDecoder().decode(writeCsv([cells]));
      const { data } = Papa.parse<string[]>(text, { delimiter: ',', newline: '\r\n' });
      expect(data.flat().filter((cell) => /^\s*[=+\-@]/.test(cell))).toEqual([]);
    }),
    { seed: 20_260_101, numRuns: 500 },
  );
});
