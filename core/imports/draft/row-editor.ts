import type { Page } from '../../contract/call.ts';
import type { ByField, Field } from '../../contract/fields.ts';
import type { SheetValue } from '../../contract/imports.ts';
import type { Leaver } from '../../contract/plan.ts';
import type { Comparison, Report, ReportOptions } from '../../contract/reports.ts';
import { refuse } from '../../contract/result.ts';
import type {
  CellEdit,
  GroupFix,
  Replaced,
  Replacement,
  Review,
  ReviewRow,
  RowChoice,
  RowFilter,
  Subject,
} from '../../contract/review.ts';
import { counted } from '../../contract/words.ts';
import type { CheckContext } from '../../input/checks/check-context.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import { cleanCell } from '../../input/sheets/cell-text.ts';
import type { Table } from '../../input/sheets/table.ts';
import { writeReport } from '../../input/sheets/write-report.ts';
import type { CarerIds } from '../../onetouch/routes.ts';
import { summarisePlans } from '../../plan/plan-summary.ts';
import type { AskedRow } from '../../register/answers.ts';
import { detailsIn } from '../../register/people/carer.ts';
import { externalIdOf } from '../../register/people/shown-carer.ts';
import type { OutgoingRow } from '../../register/row-linker.ts';
import { groupEdits, pasteEdits, replacementEdits } from './bulk-edits.ts';
import type { CheckedRows } from './checked-rows.ts';
import { compareSides, comparisonRows } from './comparison.ts';
import { correctedSheet } from './corrected-sheet.ts';
import type { Line } from './line.ts';
import { ACCEPTED, BROUGHT_BACK, editKey, keepKey, LEFT_OUT, type Mark, type Marks } from './marks.ts';
import { archivingRows, outgoingRow } from './outgoing-rows.ts';
import type { Preview } from './preview.ts';
import { reviewRow, summarise } from './review.ts';
import { commonestValues } from './row-filter.ts';
import { sheetValues } from './sheet-values.ts';
import type { ShownRows } from './shown-rows.ts';

const REPLACEMENTS_SHOWN = 4;
const FINDINGS_SHOWN = 300;

/** Shows and changes an import's rows, under one mapping and one account. */
export class RowEditor {
  readonly #table: Table;
  readonly #rows: CheckedRows;
  readonly #marks: Marks;
  readonly #shown: ShownRows;

  /** `table` has every row that is about a carer, whether or not it is among `rows`. */
  constructor(table: Table, rows: CheckedRows, marks: Marks, shown: ShownRows) {
    this.#shown = shown;
    this.#table = table;
    this.#rows = rows;
    this.#marks = marks;
  }

  values(): SheetValue[] {
    return sheetValues(this.#rows);
  }

  review(): Review {
    const { lines, preview } = this.#rows;
    const actions = () => lines.flatMap((line) => this.#rows.actionOf(line) ?? []);
    const plan = preview?.isKnown ? summarisePlans(actions(), this.#archiving().length) : null;
    return { ...summarise(this.#rows), ...this.#marks.labels, plan };
  }

  leavers(): Leaver[] {
    return this.#rows.preview?.leavers(this.#rows.lines, this.#table.rows) ?? [];
  }

  toCompare(): CarerIds[] {
    return this.#rows.lines.flatMap((line) => {
      const action = this.#rows.actionOf(line);
      return action?.needsLookup
        ? {
            externalId: (action.carer && externalIdOf(action.carer)) || String(action.values.external_id),
            id: action.carer?.id,
          }
        : [];
    });
  }

  /** The carers whose full records a comparison still needs. */
  unread(): CarerIds[] {
    const { lines, preview } = this.#rows;
    const carers = new Set(lines.flatMap((line) => (!line.leftOut && preview?.carerOf(line)) || []));
    return [...carers].flatMap((carer) =>
      preview?.isUnread(carer) ? { externalId: externalIdOf(carer) ?? '', id: carer.id } : [],
    );
  }

  comparison(): Comparison {
    const comparison = this.#compared();
    return { ...comparison, findings: comparison.findings.slice(0, FINDINGS_SHOWN) };
  }

  comparisonFile(name: string, options: ReportOptions): Report {
    return writeReport(name, comparisonRows(this.#compared(), options), options.format);
  }

  leftOutRows(): Set<number> {
    return new Set(this.#rows.lines.flatMap(({ leftOut, number }) => (leftOut ? number : [])));
  }

  askedRows(rows: RowChoice): AskedRow[] {
    return this.#chosen(rows).map((line) => ({
      values: line.checked.values,
      holds: this.#rows.actionOf(line)?.holds ?? [],
    }));
  }

  /** Who the rows with no errors of their own say that they are about. */
  identities(): ByField<string>[] {
    const sound = this.#rows.lines.filter(({ leftOut, checked }) => !leftOut && checked.errors.length === 0);
    return sound.map(({ checked }) => detailsIn(checked.values));
  }

  usePreview(make: (context: CheckContext) => Preview): void {
    this.#rows.preview = make(this.#rows.context);
    this.#shown.forget();
  }

  page(filter: RowFilter, offset: number, limit: number): Page<ReviewRow> {
    const lines = this.#matching(filter);
    return {
      total: lines.length,
      rows: lines.slice(offset, offset + limit).map((line) => reviewRow(this.#rows, line)),
    };
  }

  distinct(subject: Subject): Page<{ text: string; rows: number }> {
    return commonestValues(this.#rows, subject);
  }

  edit(cells: CellEdit[]): Review {
    const marks = cells.map((cell) => this.#markOf(cell));
    return this.#recheck(this.#marks.change(marks, (count) => `change ${counted(count, 'cell')}`));
  }

  paste(text: string, filter: RowFilter, firstRow: number, fields: Field[]): Review {
    const lines = this.#matching(filter);
    const first = lines.findIndex(({ number }) => number === firstRow);
    return this.edit(pasteEdits(text, first < 0 ? [] : lines.slice(first), fields));
  }

  fixGroup(group: string, fix: GroupFix): Review {
    return this.edit(groupEdits(this.#rows, group, fix));
  }

  previewReplace(replacement: Replacement): Page<Replaced> {
    const edits = replacementEdits(this.#rows, this.#matching(replacement.filter), replacement);
    // The one that changes most is the likeliest not to be what was meant.
    const growth = ({ before, text }: Replaced) => Math.abs(text.length - before.length);
    return {
      total: edits.length,
      rows: edits.sort((a, b) => growth(b) - growth(a)).slice(0, REPLACEMENTS_SHOWN),
    };
  }

  replace(replacement: Replacement): Review {
    return this.edit(replacementEdits(this.#rows, this.#matching(replacement.filter), replacement));
  }

  leaveOut(rows: RowChoice, leftOut: boolean): Review {
    const choice = ({ carried }: Line) => ({
      key: LEFT_OUT,
      value: leftOut === (carried?.wasLeftOut ?? false) ? null : leftOut ? '' : BROUGHT_BACK,
    });
    return this.#markRows(rows, choice, leftOut ? 'leave out' : 'bring back');
  }

  dropCorrections(rows: RowChoice, only: Field | undefined): Review {
    const { mapping } = this.#rows.context;
    const marks = this.#chosen(rows).flatMap(({ number, row, corrected }) =>
      mapping
        .filter(({ field }) => corrected.includes(field) && (only ?? field) === field)
        .map((mapped) => ({
          row: number,
          key: editKey(mapped),
          value: fieldText(mapped, row.cells),
        })),
    );
    return this.#recheck(this.#marks.change(marks, (count) => `drop ${counted(count, 'correction')}`));
  }

  accept(rows: RowChoice, field?: Field | null): Review {
    const markFor = (line: Line) => {
      const errors = this.#rows.errorsOf(line).filter((error) => error.field === field);
      if (field && errors.some(({ keepable }) => keepable))
        return { key: keepKey(field), value: line.texts[field] ?? '' };
      const isRejected = errors.some((error) => this.#rows.rejectionsOf(line).includes(error));
      return !field || isRejected ? { key: ACCEPTED, value: '' } : null;
    };
    return this.#markRows(rows, markFor, 'accept');
  }

  undo(): Review {
    return this.#recheck(this.#marks.undo());
  }

  redo(): Review {
    return this.#recheck(this.#marks.redo());
  }

  correctedSheet(): Uint8Array {
    return correctedSheet(this.#table, this.#rows);
  }

  /** Null is the end. A rejected row that nobody has mended or touched stays with its run as it is. */
  outgoingRows(offset: number, limit: number): OutgoingRow[] | null {
    const rows = this.#rows;
    if (offset >= rows.lines.length) return null;
    const stays = (line: Line) =>
      line.leftOut || (rows.stateOf(line) === 'problem' && line.edited.length === 0);
    return rows.lines
      .slice(offset, offset + limit)
      .flatMap((line) => (line.isBlank || (rows.areRejected && stays(line)) ? [] : outgoingRow(rows, line)));
  }

  archivingRows(): OutgoingRow[] {
    const lastRow = Math.max(this.#table.rows.at(-1)?.number ?? 0, this.#rows.lines.at(-1)?.number ?? 0);
    return archivingRows(this.#archiving(), this.#rows.preview?.archiveStatusId, lastRow);
  }

  #compared(): Comparison {
    const { preview } = this.#rows;
    if (!preview?.wholeList)
      refuse(
        'account',
        'OneTouch did not list all of its carers with their staff IDs, so Muster cannot say who is missing.',
      );
    return compareSides({
      rows: this.#rows,
      sheetRows: this.#table.rows,
      preview,
      matcher: preview.wholeList,
    });
  }

  #archiving(): Leaver[] {
    return this.#rows.preview?.archiving(this.#rows.lines, this.#table.rows) ?? [];
  }

  #markOf({ row, field, text }: CellEdit): Mark {
    const mapped = this.#rows.context.mapping.find((one) => one.field === field);
    const line = this.#rows.line(row);
    if (!mapped || !line)
      refuse('notFound', 'That cell is not part of this import. Map its field in the Columns step.');
    const value = cleanCell(text);
    const unedited = line.carried?.corrections[field]?.to ?? fieldText(mapped, line.row.cells);
    return { row, key: editKey(mapped), value: value === unedited ? null : value };
  }

  #markRows(rows: RowChoice, markFor: (line: Line) => Omit<Mark, 'row'> | null, verb: string): Review {
    const marks = this.#chosen(rows).flatMap((line) => {
      const mark = !line.isBlank && markFor(line);
      return mark ? { row: line.number, ...mark } : [];
    });
    return this.#recheck(this.#marks.change(marks, (count) => `${verb} ${counted(count, 'row')}`));
  }

  #chosen(rows: RowChoice): Line[] {
    return Array.isArray(rows)
      ? rows.flatMap((number) => this.#rows.line(number) ?? [])
      : this.#matching(rows);
  }

  #recheck(rows: number[]): Review {
    this.#rows.recheck(rows);
    this.#shown.forget();
    return this.review();
  }

  #matching(filter: RowFilter): Line[] {
    return this.#shown.of(this.#rows, filter);
  }
}
