import type { CheckedRow } from '../../carers/checks/check-row.ts';
import type { ByField, Field } from '../../contract/fields.ts';
import type { SheetRow } from '../../sheets/table.ts';

/** A row as it stands, with the person's edits. */
export class Line {
  /** Rows are read one after another, so remembering the last one's texts spares nearly all the work. */
  static #last: { line: Line; texts: ByField<string> } | undefined;

  readonly row: SheetRow;
  readonly edited: readonly Field[];
  readonly leftOut: boolean;
  /** What the row shows by itself. */
  readonly checked: CheckedRow;
  readonly #textsOf: (row: SheetRow) => ByField<string>;

  constructor(
    facts: Pick<Line, 'row' | 'edited' | 'leftOut' | 'checked'>,
    textsOf: (row: SheetRow) => ByField<string>,
  ) {
    this.row = facts.row;
    this.edited = facts.edited;
    this.leftOut = facts.leftOut;
    this.checked = facts.checked;
    this.#textsOf = textsOf;
  }

  get number(): number {
    return this.row.number;
  }

  /** Each mapped field's text. Keeping them for every row would be one more copy of the sheet. */
  get texts(): ByField<string> {
    if (Line.#last?.line !== this) Line.#last = { line: this, texts: this.#textsOf(this.row) };
    return Line.#last.texts;
  }
}
