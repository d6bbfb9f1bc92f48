import { type AccountLists, type ByField, FIELDS, type Field, fieldEntries } from '../../contract/fields.ts';
import { finderOf, type Mapping, type RowIssue } from '../../contract/mapping.ts';
import type { CheckedRow } from '../../input/checks/check-row.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { cleanCell } from '../../input/sheets/cell-text.ts';
import type { CarerList } from '../../plan/carer-list.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import { meaningKey } from '../../register/people/meaning.ts';
import { nameKey } from '../../register/people/same-person.ts';
import { isSameText, isSealed } from '../../register/people/sealed.ts';
import { asValue, externalIdOf, hasExactly, readable } from '../../register/people/shown-carer.ts';

type Texts = ByField<string>;

/** Ends the cause given to a row whose email or number no carer has. */
export const NOBODYS = 'not in OneTouch';

/** Finds the carer whom a row of an update is about, and goes by what they have already. */
export class KnownCarers {
  readonly #carerList: CarerList | null;
  readonly #lists: AccountLists;
  readonly #finder: Field;
  /** By the finding field's meaning or, where that is the staff ID, the names of those who have none. */
  readonly #others = new Map<string, PresentCarer[]>();

  constructor(carerList: CarerList | null, lists: AccountLists, mapping: Mapping) {
    this.#carerList = carerList;
    this.#lists = lists;
    this.#finder = finderOf(mapping);
    for (const carer of carerList?.everyone ?? []) {
      if (this.#finder === 'external_id' && externalIdOf(carer) !== '') continue;
      const { firstname, lastname, [this.#finder]: finding } = carer.believed;
      const key = this.#keyOf({
        firstname: firstname?.text,
        lastname: lastname?.text,
        [this.#finder]: finding?.text,
      });
      if (key && !this.#others.get(key)?.push(carer)) this.#others.set(key, [carer]);
    }
  }

  /** For a row that is found by something else. */
  staffIdFor(texts: Texts): string | undefined {
    const carer = this.#finder === 'external_id' ? undefined : this.carerOf(texts);
    return carer && externalIdOf(carer);
  }

  /** A carer with no staff ID is a row's own only if it says nothing new, as in a download. */
  carerOf(texts: Texts): PresentCarer | undefined {
    if (this.#finder === 'external_id' && !texts.external_id)
      return this.#sharing(texts).find((carer) =>
        fieldEntries(texts).every(([field, text]) => text === '' || this.#holds(carer, field, text)),
      );
    const [only, another] =
      this.#finder === 'external_id'
        ? (this.#carerList?.withExternalId(texts.external_id ?? '') ?? [])
        : this.#sharing(texts);
    return another || (only && externalIdOf(only) === '') ? undefined : only;
  }

  /** A cell that says just what OneTouch has is no change and no problem, however odd that is. */
  amend(checked: CheckedRow, texts: Texts, carer: PresentCarer | undefined): void {
    if (!carer) {
      if (this.#finder !== 'external_id')
        checked.errors = checked.errors.map((one) =>
          one.field === 'external_id' ? this.#whyNobody(texts) : one,
        );
      return;
    }
    for (const [field, text] of fieldEntries(texts)) {
      // A cell that only finds the carer must not put its own capitals and spaces in their record.
      const onlyFinds =
        field !== 'external_id' && field === this.#finder && !isSealed(carer.believed[field]?.text);
      if (!onlyFinds && !this.#holds(carer, field, text)) continue;
      const [shown, value] = [carer.believed[field], checked.values[field]];
      const hasError = checked.errors.some((error) => error.field === field);
      if (hasError) checked.errors = checked.errors.filter((error) => error.field !== field);
      const isMisread = value === undefined ? hasError : !hasExactly(shown, field, value, this.#lists);
      if (isMisread && text !== '') checked.values[field] = asValue(shown) ?? text;
    }
  }

  #holds({ believed }: PresentCarer, field: Field, text: string): boolean {
    const shown = believed[field];
    if (isSealed(shown?.text)) return isSameText(shown?.text, text);
    return shown !== undefined && cleanCell(readable(shown, field, this.#lists)) === text;
  }

  #keyOf(texts: Texts): string {
    const text = texts[this.#finder] ?? '';
    if (this.#finder === 'external_id') return nameKey(texts);
    // "TBC" and "none" are nobody's own.
    return isSealed(text) || /[@\d]/.test(text) ? meaningKey(this.#finder, text) : '';
  }

  #sharing(texts: Texts): PresentCarer[] {
    return this.#others.get(this.#keyOf(texts)) ?? [];
  }

  #whyNobody(texts: Texts): RowIssue {
    const [field, what] = [this.#finder, inSentence(this.#finder)];
    const { length } = this.#sharing(texts);
    const issue = (cause: string, message: string) => ({ field, cause, message });
    if (!texts[field])
      return issue(
        `no ${what}`,
        `${FIELDS[field].label} is missing, and it is what finds the carer. Type it in.`,
      );
    if (length === 0)
      return issue(
        `${what} ${NOBODYS}`,
        `Muster found no carer with this ${what}. Correct it, or leave this row out.`,
      );
    return length > 1
      ? issue(
          `${what} shared in OneTouch`,
          `${length} carers have this ${what}. Find this one by their staff ID.`,
        )
      : issue(
          'carer has no staff ID',
          `The carer with this ${what} has no staff ID. Give them one in OneTouch first.`,
        );
  }
}
