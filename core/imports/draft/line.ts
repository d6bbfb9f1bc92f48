import { type ByField, FIELDS, type Field, fieldEntries } from '../../contract/fields.ts';
import { columnsOf, finderOf, type RowIssue } from '../../contract/mapping.ts';
import { shownText } from '../../contract/shown-text.ts';
import { saysNone } from '../../input/checks/cell-kinds.ts';
import { type CheckedRow, createRowChecker } from '../../input/checks/check-row.ts';
import { isWellFormed } from '../../input/checks/read-text.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import { tidied } from '../../input/mapping/tidy.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import type { JoinedRow } from '../../input/tables/join.ts';
import { detailsIn, knownValue, type PresentCarer } from '../../register/people/carer.ts';
import type { Match } from '../../register/people/matcher.ts';
import type { Details } from '../../register/people/matching/evidence.ts';
import { isSealed } from '../../register/people/sealed.ts';
import type { OutgoingRow } from '../../register/row-linker.ts';
import { checkContextOf, type DraftState } from './draft-state.ts';
import { type Carried, correctedBefore } from './earlier-corrections.ts';
import { KnownCarers } from './known-carers.ts';
import { ACCEPTED, AS_BEFORE, BROUGHT_BACK, editKey, keepKey, LEFT_OUT } from './marks.ts';
import { resavedRowMender } from './resaved-cells.ts';

const NOTHING_EDITED: readonly Field[] = [];

/** What all the lines of a draft share. It is worked out once, so that no row has to. */
export function lineRules(state: DraftState) {
  const { matcher } = state.account;
  const context = checkContextOf(state);
  const mapping = context.mapping.map((mapped) => ({ ...mapped, key: editKey(mapped) }));
  const finder = finderOf(mapping);
  return {
    ...state,
    context,
    mapping,
    /** An empty text for each mapped field. Each row's texts start as a copy, which is quicker than adding fields one by one. */
    emptyTexts: Object.fromEntries(mapping.map(({ field }) => [field, ''])) as ByField<string>,
    finder,
    finderKey: mapping.find(({ field }) => field === finder)?.key ?? '',
    isFoundByOneCell: finder !== 'external_id' || !mapping.some(({ field }) => field === 'lastname'),
    mayUpdate: state.choices.operation !== 'create',
    check: createRowChecker(context),
    mend: resavedRowMender(state),
    known: matcher ? new KnownCarers(matcher, state.account, mapping) : undefined,
  };
}
export type LineRules = ReturnType<typeof lineRules>;

/** Each mapped field's text: as typed in this import, or else as corrected in an earlier one, or else the input's. */
export function textsOf(row: SheetRow, rules: LineRules, carried?: Carried): ByField<string> {
  const marks = rules.marks.of(row.number);
  const texts = { ...rules.emptyTexts };
  for (const mapped of rules.mapping) {
    const { field, key } = mapped;
    texts[field] = marks?.get(key) ?? carried?.corrections[field]?.to ?? fieldText(mapped, row.cells);
  }
  const staffId = rules.known?.staffIdFor(texts);
  if (staffId) texts.external_id = staffId;
  return texts;
}

function carriedTo(row: SheetRow, rules: LineRules): Carried | undefined {
  const { account, mapping, known, marks, retry, check } = rules;
  // A row that is being sent again had its corrections made before it was first sent.
  if (retry?.resent.has(row.number)) return undefined;
  const read = (texts: ByField<string>) => detailsIn(check(row, texts).values);
  const typed = marks.of(row.number)?.get(rules.finderKey);
  return known && rules.mayUpdate && rules.isFoundByOneCell
    ? account.corrections.ofFound(mapping, row.cells, typed, known, read)
    : account.corrections.of(mapping, row.cells, typed, read);
}

/** A row whose staff ID has been corrected takes its joined columns from the row that has the corrected ID. */
function joinedAgain(row: SheetRow, rules: LineRules): JoinedRow | undefined {
  const joined = rules.sheet?.found.joined;
  const mapped = joined && rules.mapping.find(({ field }) => field === 'external_id');
  if (!mapped || !columnsOf(mapped.origin).includes(joined.column)) return undefined;
  const staffId = textsOf(row, rules, carriedTo(row, rules)).external_id ?? '';
  if (staffId === fieldText(mapped, row.cells)) return undefined;
  const untidied = joined.staffIds.find((one) => tidied(one, mapped.tidy ?? [], mapped.field) === staffId);
  return joined.joinRow(row, untidied ?? staffId);
}

/** A row as it stands, checked, with the person's edits and what earlier imports did to it. An edit makes a new line. */
export class Line {
  /** Rows are read one after another, so remembering the last one's texts spares nearly all the work. */
  static #last: { line: Line; texts: ByField<string> } | undefined;

  readonly row: SheetRow;
  readonly edited: readonly Field[];
  readonly leftOut: boolean;
  /** The row is not in the input, and is there to be typed into. */
  readonly isAdded: boolean;
  readonly carried: Carried | undefined;
  /** Null until the account has been read. */
  readonly match: Match | null;
  /** The carer of its match, in an import that may update. */
  readonly carer: PresentCarer | undefined;
  /** The values and issues of this row by itself, before it is compared with other rows or planned. */
  readonly checked: CheckedRow;
  readonly #rules: LineRules;

  constructor(given: SheetRow, rules: LineRules) {
    const { input, mapping, known } = rules;
    const rejoined = joinedAgain(given, rules);
    const row = rules.mend(rejoined?.row ?? given);
    const marks = rules.marks.of(row.number);
    this.#rules = rules;
    this.row = row;
    this.isAdded = row.number > (input.lastRow ?? Infinity);
    this.edited = marks
      ? mapping.filter(({ key }) => marks.has(key)).map(({ field }) => field)
      : NOTHING_EDITED;
    this.carried = this.isAdded ? undefined : carriedTo(row, rules);

    const choice = marks?.get(LEFT_OUT);
    const isUnticked = choice === undefined ? this.carried?.wasLeftOut === true : choice !== BROUGHT_BACK;
    this.leftOut = isUnticked || this.isBlank;

    const texts = textsOf(row, rules, this.carried);
    this.checked = rules.check(row, texts);
    this.match = known?.match(this.checked, texts) ?? null;
    this.carer = this.match && rules.mayUpdate ? known?.amend(this.checked, texts, this.match) : undefined;
    for (const field of this.checked.placeholders ?? []) this.#weighPlaceholder(field, texts[field] ?? '');
    this.#applyPast(texts, marks, rejoined);
  }

  get number(): number {
    return this.row.number;
  }

  /** Who the row says that it is about. Null while it is left out or has errors of its own. */
  get identity(): Details | null {
    return this.leftOut || this.checked.errors.length > 0 ? null : detailsIn(this.checked.values);
  }

  /** The fields that are corrected as in an earlier import. */
  get corrected(): Field[] {
    if (!this.carried) return [];
    const { corrections } = this.carried;
    return fieldEntries(corrections).flatMap(([field, made]) =>
      made && !this.edited.includes(field) ? field : [],
    );
  }

  /** The input's own text in each of the `corrected` cells. */
  correctedFrom(): ByField<string> {
    const { corrected } = this;
    const mapping = this.#rules.mapping.filter(({ field }) => corrected.includes(field));
    return Object.fromEntries(mapping.map((mapped) => [mapped.field, fieldText(mapped, this.row.cells)]));
  }

  /** A merged row that somebody has edited is no longer merged. */
  get mergedInto(): number | undefined {
    return this.edited.length === 0 ? this.row.mergedInto : undefined;
  }

  /** An added row counts as left out, and is not counted at all, until something is typed in it. */
  get isBlank(): boolean {
    return this.isAdded && this.edited.length === 0;
  }

  /** The row only repeats what OneTouch has for a carer with no staff ID. */
  get isAsHandTyped(): boolean {
    return this.carer !== undefined && this.checked.values.external_id === undefined;
  }

  get isLeftOutAsBefore(): boolean {
    const isByJob = this.#rules.marks.of(this.number)?.get(LEFT_OUT) === AS_BEFORE;
    return isByJob || (this.leftOut && this.carried?.wasLeftOut === true);
  }

  /** Why the row failed, if it is one of a run's rejected rows. */
  get rejections(): RowIssue[] {
    return this.#rules.input.rejections?.get(this.number) ?? [];
  }

  /** Each mapped field's text. Keeping them for every row would be one more copy of the sheet. */
  get texts(): ByField<string> {
    if (Line.#last?.line !== this)
      Line.#last = { line: this, texts: textsOf(this.row, this.#rules, this.carried) };
    return Line.#last.texts;
  }

  /** Whether a person has chosen "Keep as it is" for a cell. */
  isKeptAsItIs(field: Field): boolean {
    const kept = this.#rules.marks.of(this.number)?.get(keepKey(field));
    return kept !== undefined && kept === this.texts[field];
  }

  /** What the grid shows in a cell. */
  shownText(field: Field): string {
    return shownText(field, { texts: this.texts, values: this.checked.values }, this.#rules.context.lists);
  }

  /** A cell as Muster has understood it: a date as `yyyy-mm-dd`, a matched value by its name in the account. */
  resolvedText(field: Field): string {
    const text = this.texts[field] ?? '';
    const value = this.checked.values[field];
    if (value === undefined) return this.checked.errors.some((error) => error.field === field) ? text : '';
    const isMatched = typeof value === 'number' && text !== String(value);
    return (
      (isMatched && this.#rules.context.lists[field]?.find(({ id }) => id === value)?.name) || String(value)
    );
  }

  resolvedTexts(): ByField<string> {
    return Object.fromEntries(this.#rules.mapping.map(({ field }) => [field, this.resolvedText(field)]));
  }

  /** What a person has done to the row's cells in this import, for the register to remember or forget. */
  changesToKeep(): Required<Pick<OutgoingRow, 'typed' | 'dropped'>> {
    const changes: ReturnType<Line['changesToKeep']> = { typed: [], dropped: [] };
    // What is typed into an added row corrects nothing.
    if (this.isAdded) return changes;
    for (const mapped of this.#rules.mapping.filter(({ field }) => this.edited.includes(field))) {
      const { field } = mapped;
      const earlier = this.carried?.corrections[field];
      const isAsInput = this.texts[field] === fieldText(mapped, this.row.cells);
      if (this.texts[field] === earlier?.to) continue;
      if (!isAsInput) changes.typed.push(field);
      // Another staff ID makes it another person's row, so the earlier correction is not simply replaced.
      if (earlier && (isAsInput || field === 'external_id'))
        changes.dropped.push({ carerKey: earlier.carerKey, field });
    }
    return changes;
  }

  /** `TBC` is sent if a person keeps it. Over a carer's good value it is a change, for the guards to refuse and list. */
  #weighPlaceholder(field: Field, text: string): void {
    const { checked, carer } = this;
    const isName = field in checked.values;
    if (!isName && (saysNone(text) || FIELDS[field].kind !== 'text' || field === 'external_id')) return;
    const own = carer && knownValue(carer, field)?.text;
    const replacesGood = own && (isSealed(own) || isWellFormed(field, own));
    if (replacesGood) checked.errors = checked.errors.filter((error) => error.field !== field);
    if (replacesGood || this.isKeptAsItIs(field)) checked.values[field] = text;
  }

  /** Adds the issues that the row's cells cannot show, and takes away those that a person has accepted. */
  #applyPast(
    texts: ByField<string>,
    marks: ReadonlyMap<string, string> | undefined,
    rejoined?: JoinedRow,
  ): void {
    const { checked, edited, number } = this;
    const { input, finder } = this.#rules;
    const isAccepted = marks?.has(ACCEPTED) === true;
    if (this.carried?.isInDoubt) checked.errors.push(correctedBefore(finder));
    const doubts = rejoined?.doubts ?? input.doubts?.get(number);
    if (doubts) checked.errors.unshift(...doubts.filter((doubt) => !checked.errors.includes(doubt)));
    const isKept = ({ field }: RowIssue) => (field === null ? isAccepted : this.isKeptAsItIs(field));
    if (checked.errors.length > 0)
      checked.errors = checked.errors.filter((error) => !(error.keepable && isKept(error)));

    // An issue with a cell lasts until that cell is edited. An issue with the whole row lasts until any cell is.
    const stands = ({ field }: RowIssue) =>
      field && field in texts ? !edited.includes(field) : edited.length === 0;
    if (input.rejections && !isAccepted) checked.errors.push(...this.rejections.filter(stands));
    const warnings = rejoined?.warnings ?? input.warnings?.get(number)?.filter(stands);
    if (warnings) checked.warnings.push(...warnings);
  }
}

/** Who the rows with no errors of their own say that they are about, apart from those with one of these staff IDs. */
export function identitiesIn(state: DraftState, except: Set<string>): Details[] {
  const rules = lineRules(state);
  const onlyId = { ...rules, mapping: rules.mapping.filter(({ field }) => field === 'external_id') };
  return state.input.included.flatMap((row) => {
    if (except.has(textsOf(row, onlyId, carriedTo(row, rules)).external_id ?? '')) return [];
    return new Line(row, rules).identity ?? [];
  });
}
