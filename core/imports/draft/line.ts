import { type ByField, type Field, fieldEntries } from '../../contract/fields.ts';
import type { CheckedRow } from '../../input/checks/check-row.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import type { Match } from '../../register/people/matcher.ts';
import type { Carried } from './earlier-corrections.ts';

type TextsOf = (row: SheetRow, carried: Carried | undefined) => ByField<string>;

/** A row as it stands, with the person's edits and what earlier imports did to it. */
export class Line {
  /** Rows are read one after another, so remembering the last one's texts spares nearly all the work. */
  static #last: { line: Line; texts: ByField<string> } | undefined;

  readonly row: SheetRow;
  readonly edited: readonly Field[];
  readonly leftOut: boolean;
  /** It is not in the input, and is there to be typed into. */
  readonly isAdded: boolean;
  readonly carried: Carried | undefined;
  /** Null until the account has been read. */
  readonly match: Match | null;
  /** The carer of its match, in an import that may update. */
  readonly carer: PresentCarer | undefined;
  /** What the row shows by itself. */
  readonly checked: CheckedRow;
  readonly #textsOf: TextsOf;

  constructor(
    facts: Pick<Line, 'row' | 'edited' | 'leftOut' | 'isAdded' | 'carried' | 'match' | 'carer' | 'checked'>,
    textsOf: TextsOf,
  ) {
    this.row = facts.row;
    this.edited = facts.edited;
    this.leftOut = facts.leftOut;
    this.isAdded = facts.isAdded;
    this.carried = facts.carried;
    this.match = facts.match;
    this.carer = facts.carer;
    this.checked = facts.checked;
    this.#textsOf = textsOf;
  }

  get number(): number {
    return this.row.number;
  }

  /** The fields that are corrected as in an earlier import. */
  get corrected(): Field[] {
    if (!this.carried) return [];
    const { corrections } = this.carried;
    return fieldEntries(corrections).flatMap(([field, made]) =>
      made && !this.edited.includes(field) ? field : [],
    );
  }

  /** An added row counts as left out, and is not counted at all, until something is typed in it. */
  get isBlank(): boolean {
    return this.isAdded && this.edited.length === 0;
  }

  /** It only repeats what OneTouch has for a carer with no staff ID. */
  get isAsHandTyped(): boolean {
    return this.carer !== undefined && this.checked.values.external_id === undefined;
  }

  get isLeftOutAsBefore(): boolean {
    return this.leftOut && this.carried?.wasLeftOut === true;
  }

  /** Each mapped field's text. Keeping them for every row would be one more copy of the sheet. */
  get texts(): ByField<string> {
    if (Line.#last?.line !== this) Line.#last = { line: this, texts: this.#textsOf(this.row, this.carried) };
    return Line.#last.texts;
  }
}
