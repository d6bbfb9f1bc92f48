import { expect, test } from 'vitest';
import { openDraft } from '../../../tests/support/test-draft.ts';
import { ROW_DOUBTS } from '../../input/checks/check-row.ts';
import { FAILED_HEADINGS, restoreFailedFile, TRAILING_HEADINGS } from './failed-file.ts';

const headings = [...FAILED_HEADINGS, 'external_id', ...TRAILING_HEADINGS];

function restore(sent: string, cell: string, codes: string, error = '') {
  const cells = [error, JSON.stringify({ external_id: sent }), cell, codes];
  const { table, doubts } = restoreFailedFile({ headings, rows: [{ number: 2, cells }], date1904: false });
  return { text: table.rows[0].cells[2], doubts: doubts.get(2)?.map(({ code }) => code) ?? [] };
}

test.each([
  ['0042', '42', 'external_id', '42'],
  ['0042', '42', 'dob', '0042'],
  ['0042', '42', '', '0042'],
  ['447700900123', '4.47701E+11', 'external_id', '447700900123'],
])('%s that has become %s, with errors in “%s”, is read as %s', (sent, cell, codes, text) => {
  expect(restore(sent, cell, codes).text).toBe(text);
});

test('a doubt about a whole row stands until the row is corrected', () => {
  expect(restore('T1', 'T1', 'shifted dob').doubts).toEqual(['shifted']);
  expect(restore('T1', 'T1', '', ROW_DOUBTS[0].message).doubts).toEqual(['shifted']);
  expect(restore('T1', 'T2', 'shifted').doubts).toEqual([]);
});

test('a job that was saved for a file with no IDs or codes reads one that has them', () => {
  const old = 'Error,Request JSON,external_id,firstname,lastname\nRefused.,{},T1,Ada,Testa';
  const file = `${old.replace('\n', `,${TRAILING_HEADINGS}\n`)},external_id,run-0123456789-row-2`;
  const { draft, lines } = openDraft(file, { recipe: openDraft(old).draft.recipe() });
  expect([lines(), openDraft(file).lines()]).toEqual([['T1|Ada|Testa'], ['T1|Ada|Testa']]);
  expect(draft.view().job).toMatchObject({ gone: [], doubt: null });
  expect(draft.view()).toMatchObject({ questions: [], mappingProblems: [], notes: [] });
});
