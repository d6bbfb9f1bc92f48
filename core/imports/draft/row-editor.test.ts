import { describe, expect, it } from 'vitest';
import { openDraft } from '../../../tests/support/test-draft.ts';
import { withStep } from '../../contract/mapping.ts';
import { rowFilterSchema } from '../../contract/review.ts';
import { readWorkbook } from '../../input/sheets/read-workbook.ts';
import { PRACTICE_LISTS } from '../../practice/onetouch/contents.ts';
import { Draft } from './draft.ts';
import { NO_ACCOUNT } from './draft-account.ts';

const STAFF = `Staff ID,Forename,Surname,Mobile,Job title,Contract
T1,Ada,Testa,07700900001 / 01632960001,Snr Carer,Permanent
T2,Bram,Sample,07700900002 / 01632960002,snr  carer,Bank
T3,Cleo,Madeup,07700 900003,Care Assistant,bank
T4,Dara,,,Team Leader,`;

function open(file: string | Uint8Array = STAFF, matches = []) {
  const draft = Draft.read(() => {}, Buffer.from(file), null, { choices: {} });
  const carers = { listed: [], found: [], showsExternalIds: true };
  draft.useAccount({ ...NO_ACCOUNT, matches }, { login: '', lists: PRACTICE_LISTS, notes: [], carers });
  const editor = draft.editor();
  const rows = (filter = {}) => editor.page(rowFilterSchema.parse(filter), 0, 100).rows;
  return {
    draft,
    editor,
    rows,
    numbers: (filter) => rows(filter).map(({ row }) => row),
    column: (field) => rows().map(({ texts }) => texts[field]),
    group: (pattern) => editor.review().groups.find(({ cause }) => pattern.test(cause)),
  };
}

const everyRow = rowFilterSchema.parse({});

describe('problems', () => {
  it('are grouped by cause, errors first, with one group for a value however it is spaced', () => {
    const { counts, groups } = open().editor.review();
    expect(counts).toMatchObject({ rows: 4, ready: 1, problems: 3, repeats: 0, leftOut: 0, warnings: 2 });
    expect(groups).toMatchObject([
      { severity: 'error', cause: "unknown position 'Snr Carer'", rows: 2, fixable: 0 },
      { severity: 'error', field: 'lastname', rows: 1 },
      { severity: 'warning', field: 'phone_mobile', rows: 2, fixable: 2 },
    ]);
  });

  it('are fixed for a whole group, by its own corrections or by one text', () => {
    const { editor, column, group } = open();
    editor.fixGroup(group(/two numbers/).key, { kind: 'suggested' });
    editor.fixGroup(group(/Snr/).key, { kind: 'text', text: 'Senior Carer' });
    expect(column('phone_mobile')).toEqual(['07700900001', '07700900002', '07700 900003', '']);
    expect(column('position')).toEqual(['Senior Carer', 'Senior Carer', 'Care Assistant', 'Team Leader']);
  });

  it('between two rows go when one is left out', () => {
    const { editor } = open('Staff ID,Forename,Surname\nT1,Ada,Testa\nT1,Bram,Sample');
    expect(editor.review().counts.problems).toBe(2);
    expect(editor.leaveOut([3], true).counts).toMatchObject({ ready: 1, problems: 0, leftOut: 1 });
  });

  it('in a shifted row stay through edits, until it is accepted', () => {
    const { editor } = open('Staff ID,Forename,Surname\nT1,Ada,Testa\nT2,Bram,Junior,Sample\nT3,Cleo,Madeup');
    expect(editor.edit([{ row: 3, field: 'lastname', text: 'Sample' }]).groups).toMatchObject([
      { acceptable: true },
    ]);
    expect(editor.accept([3]).counts.ready).toBe(3);
  });
});

describe('filters', () => {
  const contract = (test, ...texts) => ({ where: [{ subject: { column: 5 }, test, texts }] });

  it('work on a column that is not mapped, whatever its case', () => {
    const { numbers, editor } = open();
    expect(numbers(contract('is', 'BANK'))).toEqual([3, 4]);
    expect(numbers(contract('isNot', 'bank', ''))).toEqual([2]);
    expect(numbers(contract('contains', 'perm'))).toEqual([2]);
    expect(editor.distinct({ column: 5 }).rows[0]).toEqual({ text: 'Bank', rows: 2 });
  });

  it('combine', () => {
    expect(open().numbers({ ...contract('is', 'bank'), show: 'problems', search: 'SAMP' })).toEqual([3]);
  });

  it('leave rows out of the run', () => {
    const { editor } = open();
    editor.leaveOut(rowFilterSchema.parse(contract('is', 'bank')), true);
    expect(editor.outgoingRows(0, 100).flatMap(({ number, isLeftOut }) => (isLeftOut ? [] : number))).toEqual(
      [2, 5],
    );
  });
});

describe('find and replace', () => {
  const replacing = (changes) => ({
    field: null,
    wholeCell: false,
    matchCase: false,
    filter: everyRow,
    ...changes,
  });

  it('takes both texts literally', () => {
    const { editor, column } = open();
    expect(editor.previewReplace(replacing({ find: '.', replaceWith: 'x' })).total).toBe(0);
    editor.replace(replacing({ find: 'TEST', replaceWith: '$&' }));
    expect(column('lastname')[0]).toBe('$&a');
  });

  it('keeps to the field, the case and the rows asked for', () => {
    const { editor, column } = open();
    editor.replace(
      replacing({
        find: 'a',
        replaceWith: 'o',
        field: 'firstname',
        matchCase: true,
        filter: { ...everyRow, show: 'warnings' },
      }),
    );
    expect(column('firstname')).toEqual(['Ado', 'Brom', 'Cleo', 'Dara']);
    expect(column('lastname')[0]).toBe('Testa');
  });

  it('shows what it would do, the biggest change first', () => {
    const { editor } = open('Staff ID,Forename,Surname\n10,Ada,Testa\n1010,Bram,Sample');
    expect(editor.previewReplace(replacing({ find: '10', replaceWith: 'S10' }))).toMatchObject({
      total: 2,
      rows: [{ before: '1010', text: 'S10S10' }, { text: 'S10' }],
    });
  });

  it('fills empty cells of one field', () => {
    const { editor, column } = open();
    editor.replace(replacing({ find: '', replaceWith: 'Unknown', field: 'lastname', wholeCell: true }));
    expect(column('lastname')).toEqual(['Testa', 'Sample', 'Madeup', 'Unknown']);
  });
});

describe('what the grid shows', () => {
  const sheet =
    'Staff ID,Name,DOB,Job title\nT10,"Byrne, Mary",04/03/1975,Snr Carer\nT9,Ada Testa,13/01/1990,Team Leader';
  const matches = [{ field: 'position', valueKey: 'snr carer', entryId: 42, entryName: 'Senior Carer' }];

  it.each(['Senior Carer', '4 Mar 1975', 'mary byrne', '04/03/1975'])('is searched for %s', (search) => {
    expect(open(sheet, matches).numbers({ search })).toEqual([2]);
  });

  it('is filtered, replaced in and sorted', () => {
    const { editor, numbers, rows } = open(sheet, matches);
    expect(
      numbers({ where: [{ subject: { field: 'position' }, test: 'is', texts: ['Senior Carer'] }] }),
    ).toEqual([2]);
    expect(numbers({ sort: { field: 'external_id', descending: false } })).toEqual([3, 2]);
    expect(numbers({ sort: { field: 'dob', descending: true } })).toEqual([3, 2]);
    editor.replace({ find: 'Mar 1975', replaceWith: 'Mar 1976', field: null, filter: everyRow });
    expect(rows()[0].values.dob).toBe('1976-03-04');
  });

  it('keeps a row that has been put right until another view is opened', () => {
    const { editor, numbers } = open();
    expect(numbers({ show: 'problems', view: 'one' })).toEqual([2, 3, 5]);
    editor.edit([{ row: 2, field: 'position', text: 'Senior Carer' }]);
    expect(numbers({ show: 'held' })).toEqual([]);
    expect(numbers({ show: 'problems', view: 'one' })).toEqual([2, 3, 5]);
    expect(numbers({ show: 'problems', view: 'two' })).toEqual([3, 5]);
  });
});

describe('pasting', () => {
  it('writes nothing into a row that is left out, and moves nothing onto another carer', () => {
    const { editor, column } = open();
    editor.leaveOut([3], true);
    editor.paste('A\nB\nC', everyRow, 2, ['firstname']);
    expect(column('firstname')).toEqual(['A', 'Bram', 'C', 'Dara']);
  });

  it('fills the rows in view, passing over those that are filtered out', () => {
    const { editor, rows } = open();
    editor.paste('Bea\t"One\nTwo"\r\nDot\tFour\r\n', { ...everyRow, show: 'problems' }, 3, [
      'firstname',
      'lastname',
    ]);
    expect(rows().map(({ texts }) => `${texts.firstname} ${texts.lastname}`)).toEqual([
      'Ada Testa',
      'Bea One\nTwo',
      'Cleo Madeup',
      'Dot Four',
    ]);
  });

  it.each([
    ['A\nB\nC', '3 rows, but there is room for only 2'],
    ['A\tB', '2 columns, but there is room for only 1'],
  ])('refuses %j, which does not fit, and changes nothing', (text, message) => {
    const { editor } = open();
    expect(() => editor.paste(text, everyRow, 4, ['lastname'])).toThrow(message);
    expect(editor.review().undo).toBeNull();
  });
});

describe('undo and redo', () => {
  it('go step by step, a whole group at a time', () => {
    const { editor, rows, group } = open();
    const before = structuredClone(rows());
    editor.fixGroup(group(/two numbers/).key, { kind: 'suggested' });
    expect(editor.leaveOut([2], true).undo).toBe('leave out 1 row');
    const after = structuredClone(rows());

    expect(editor.undo()).toMatchObject({ undo: 'change 2 cells', redo: 'leave out 1 row' });
    expect(editor.undo().undo).toBeNull();
    expect(rows()).toEqual(before);
    editor.redo();
    editor.redo();
    expect(rows()).toEqual(after);
  });

  it('has nothing to redo after a new change', () => {
    const { editor } = open();
    editor.leaveOut([2], true);
    editor.undo();
    expect(editor.leaveOut([3], true).redo).toBeNull();
  });
});

it('moves an edit onto another column’s values only when told to, and has it again when the mapping is put back', () => {
  const { draft, editor } = open();
  editor.edit([{ row: 2, field: 'firstname', text: 'Adaline' }]);
  const { mapping } = draft.view();
  const firstName = () => draft.editor().page(everyRow, 0, 1).rows[0].texts.firstname;
  const other = mapping.map((one) =>
    one.field === 'firstname' ? { ...one, origin: { kind: 'column', column: 5 } } : one,
  );
  draft.choose({ mapping: other }, []);
  expect([firstName(), draft.view().questions]).toMatchObject(['Permanent', [{ kind: 'edits' }]]);
  draft.choose({ mapping }, []);
  expect([firstName(), draft.view().questions]).toEqual(['Adaline', []]);
  draft.choose({ mapping: other }, []);
  draft.settleEdits(true);
  expect([firstName(), draft.view().questions]).toEqual(['Adaline', []]);
});

describe('the corrected sheet', () => {
  it('has the edits, the matches and the unused columns, and keeps left-out rows apart', () => {
    const { editor } = open(STAFF, [
      { field: 'position', valueKey: 'snr carer', entryId: 42, entryName: 'Senior Carer' },
    ]);
    editor.edit([{ row: 2, field: 'phone_mobile', text: '07700900001' }]);
    editor.leaveOut([5], true);
    const [carers, leftOut] = readWorkbook(editor.correctedSheet()).sheets;
    expect(carers.rows[1].cells).toEqual(['T1', 'Ada', 'Testa', '07700900001', 'Senior Carer', 'Permanent']);
    expect([carers.rows.length, leftOut.name, leftOut.rows[1].cells[0]]).toEqual([4, 'Left out', 'T4']);
  });

  it('is not tidied a second time', () => {
    const { draft } = open();
    draft.choose(
      { mapping: withStep(draft.view().mapping, 'external_id', { kind: 'prefix', text: '9' }) },
      [],
    );
    const corrected = openDraft(draft.editor().correctedSheet());
    corrected.draft.borrowMapping(draft.recipe());
    expect(corrected.values()[0].external_id).toBe('9T1');
  });

  it('opens to the same values, even with split names, joined lines and month-first dates', () => {
    const { draft } = open(
      'Staff ID,Full name,Address 1,Address 2,DOB\n007,Ada Testa,Flat 1,2 Sample Road,01/04/1990',
    );
    draft.choose({ dateOrder: 'mdy' }, []);
    const [{ values }] = draft.editor().page(everyRow, 0, 1).rows;
    expect(values).toMatchObject({ external_id: '007', address: 'Flat 1, 2 Sample Road', dob: '1990-01-04' });
    expect(open(draft.editor().correctedSheet()).rows()[0].values).toEqual(values);
  });
});
