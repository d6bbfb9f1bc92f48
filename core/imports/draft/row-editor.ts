import type { Field } from '../../contract/fields.ts';
import type { MappedField } from '../../contract/mapping.ts';
import { refuse } from '../../contract/result.ts';
import type {
  CellEdit,
  GroupFix,
  Replaced,
  Replacement,
  Review,
  RowChoice,
  RowFilter,
  Subject,
} from '../../contract/review.ts';
import { isWellFormed } from '../../input/checks/read-text.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import { tidied } from '../../input/mapping/tidy.ts';
import { cleanCell } from '../../input/sheets/cell-text.ts';
import { type CarerIds, idsToTry } from '../../onetouch/routes.ts';
import { type ToLookUp, whoToLookUp } from '../../plan/who-to-look-up.ts';
import type { AskedRow } from '../../register/answers.ts';
import { externalIdOf } from '../../register/people/shown-carer.ts';
import { groupEdits, pasteEdits, replacementEdits } from './bulk-edits.ts';
import type { CheckedRows } from './checked-rows.ts';
import { comparisonCalls } from './comparison.ts';
import { correctedSheet } from './corrected-sheet.ts';
import { leaversIn, leavingNews } from './leavers.ts';
import type { Line } from './line.ts';
import { ACCEPTED, BROUGHT_BACK, editKey, keepKey, LEFT_OUT, type Mark, type Marks } from './marks.ts';
import { archivingRows, outgoingRows } from './outgoing-rows.ts';
import { reviewRow, summarise } from './review.ts';
import { commonestValues } from './row-filter.ts';
import { sheetValues } from './sheet-values.ts';
import type { ShownRows } from './shown-rows.ts';

const REPLACEMENTS_SHOWN = 4;
/** The person who made the edit is waiting. The carers of a larger edit are looked up when the rows are sent. */
const MOST_ROWS_LOOKED_UP = 16;

export type RowEditor = ReturnType<typeof rowEditor>;

/** A staff ID that is typed gets the prefix that the sheet's own get, unless it was typed with that. */
function withPrefix(staffId: string, { field, tidy = [] }: MappedField): string {
  const lacks = tidy.some((step) => step.kind === 'prefix' && !staffId.startsWith(step.text));
  return lacks ? tidied(staffId, tidy, field) : staffId;
}

/** The calls that show and change an import's rows, under one mapping and one account. */
export function rowEditor(rows: CheckedRows, marks: Marks, shown: ShownRows) {
  const { mapping } = rows.context;
  const review = (): Review => ({ ...summarise(rows), ...marks.labels });
  const replacing = (replacement: Replacement) =>
    replacementEdits(mapping, shown.of(rows, replacement.filter), replacement);

  function chosen(choice: RowChoice): Line[] {
    return Array.isArray(choice) ? rows.numbered(choice) : shown.of(rows, choice);
  }

  function recheck(numbers: number[]): Review {
    rows.recheck(numbers);
    shown.forget();
    return review();
  }

  function markOf({ row, field, text }: CellEdit): Mark {
    const mapped = mapping.find((one) => one.field === field);
    const line = rows.line(row);
    if (!mapped || !line)
      refuse('notFound', 'That field is not being imported. Choose its column on the Columns step.');
    const value = field === 'external_id' ? withPrefix(cleanCell(text), mapped) : cleanCell(text);
    const unedited = line.carried?.corrections[field]?.to ?? fieldText(mapped, line.row.cells);
    return { row, key: editKey(mapped), value: value === unedited ? null : value };
  }

  function edit(cells: CellEdit[]): Review {
    return recheck(marks.change(cells.map(markOf), 'change', 'cell'));
  }

  function markRows(
    choice: RowChoice,
    markFor: (line: Line) => Omit<Mark, 'row'> | null,
    verb: string,
  ): Review {
    const changes = chosen(choice).flatMap((line) => {
      const mark = !line.isBlank && markFor(line);
      return mark ? { row: line.number, ...mark } : [];
    });
    return recheck(marks.change(changes, verb, 'row'));
  }

  return {
    ...comparisonCalls(rows),
    review,
    edit,
    undo: () => recheck(marks.undo()),
    redo: () => recheck(marks.redo()),
    fixGroup: (group: string, fix: GroupFix) => edit(groupEdits(rows, group, fix)),
    replace: (replacement: Replacement) => edit(replacing(replacement)),
    values: () => sheetValues(rows),
    distinct: (subject: Subject) => commonestValues(rows, subject),
    leavers: () => leaversIn(rows),
    leavingNews: () => leavingNews(rows),
    leftOutRows: () => new Set(rows.lines.flatMap(({ leftOut, number }) => (leftOut ? number : []))),
    correctedSheet: () => correctedSheet(rows),
    outgoingRows: (offset: number, limit: number) => outgoingRows(rows, offset, limit),
    archivingRows: () => archivingRows(rows),

    page(filter: RowFilter, offset: number, limit: number) {
      const lines = shown.of(rows, filter);
      return {
        total: lines.length,
        rows: lines.slice(offset, offset + limit).map((line) => reviewRow(rows, line)),
      };
    },

    /** The carers whom the plan knows only in part. */
    toCompare(): CarerIds[] {
      return rows.lines.flatMap((line) => {
        const action = rows.actionOf(line);
        if (!action?.needsLookup) return [];
        const { carer, values } = action;
        return { externalId: (carer && externalIdOf(carer)) || String(values.external_id), id: carer?.id };
      });
    },

    /**
     * The carers to look up in OneTouch because an edit changed who a row is about, as when a typed staff ID belongs to
     * a leaver whom the list hides. `present` is a listed carer, whose lookup shows that the lookup route works.
     */
    toLookUp(): { wanted: ToLookUp; present: CarerIds[] } | null {
      const { choices, account } = rows.state;
      const { matcher, reading } = account;
      if (!matcher || !reading || rows.reidentified.length > MOST_ROWS_LOOKED_UP) return null;
      const wanted = whoToLookUp(
        { operation: choices.operation, rows: rows.reidentified.flatMap(({ identity }) => identity ?? []) },
        matcher.people,
        ({ sightings }) => sightings[reading.carers.view.user ?? ''] === 'listed',
      );
      if (wanted.unlisted.length + wanted.worthReading.length + wanted.unknown.length === 0) return null;
      return { wanted, present: reading.carers.wasListed ? idsToTry(matcher.carers).slice(-1) : [] };
    },

    askedRows(choice: RowChoice): AskedRow[] {
      return chosen(choice).map((line) => ({
        values: line.checked.values,
        holds: rows.actionOf(line)?.holds ?? [],
      }));
    },

    paste(text: string, filter: RowFilter, firstRow: number, fields: Field[]): Review {
      const lines = shown.of(rows, filter);
      const first = lines.findIndex(({ number }) => number === firstRow);
      return edit(pasteEdits(text, first < 0 ? [] : lines.slice(first), fields));
    },

    previewReplace(replacement: Replacement) {
      // The edit that changes most is the likeliest not to be what was meant.
      const growth = ({ before, text }: Replaced) => Math.abs(text.length - before.length);
      const edits = replacing(replacement).sort((a, b) => growth(b) - growth(a));
      return { total: edits.length, rows: edits.slice(0, REPLACEMENTS_SHOWN) };
    },

    leaveOut(choice: RowChoice, leftOut: boolean): Review {
      const value = leftOut ? '' : BROUGHT_BACK;
      // No mark is needed when the choice is the same as in earlier imports.
      const markFor = ({ carried }: Line) => ({
        key: LEFT_OUT,
        value: leftOut === (carried?.wasLeftOut ?? false) ? null : value,
      });
      return markRows(choice, markFor, leftOut ? 'leave out' : 'bring back');
    },

    dropCorrections(choice: RowChoice, only: Field | undefined): Review {
      const changes = chosen(choice).flatMap(({ number, row, corrected }) =>
        mapping
          .filter(({ field }) => corrected.includes(field) && (only ?? field) === field)
          .map((mapped) => ({ row: number, key: editKey(mapped), value: fieldText(mapped, row.cells) })),
      );
      return recheck(marks.change(changes, 'drop', 'correction'));
    },

    accept(choice: RowChoice, field?: Field | null): Review {
      const markFor = (line: Line) => {
        const errors = rows.errorsOf(line).filter((error) => error.field === field);
        const value = field ? line.checked.values[field] : undefined;
        const isMalformed =
          field &&
          (value === undefined ? line.checked.placeholders?.includes(field) : !isWellFormed(field, value));
        if (
          field &&
          (isMalformed || errors.some(({ keepable }) => keepable)) &&
          !errors.some((error) => line.rejections.includes(error) && !error.keepable)
        )
          return { key: keepKey(field), value: line.texts[field] ?? '' };
        const isRejected = errors.some((error) => line.rejections.includes(error));
        return !field || isRejected ? { key: ACCEPTED, value: '' } : null;
      };
      return markRows(choice, markFor, 'accept');
    },
  };
}
