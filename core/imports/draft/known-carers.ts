import { type ByField, FIELDS, type Field, fieldEntries } from '../../contract/fields.ts';
import { finderOf, type Mapping, type RowIssue } from '../../contract/mapping.ts';
import type { CheckedRow } from '../../input/checks/check-row.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { cleanCell } from '../../input/sheets/cell-text.ts';
import { noMatch } from '../../plan/problems.ts';
import {
  believedIn,
  type Carer,
  detailsIn,
  identityOf,
  type PresentCarer,
} from '../../register/people/carer.ts';
import type { Match, Matcher } from '../../register/people/matcher.ts';
import type { Details } from '../../register/people/matching/evidence.ts';
import { isSameText } from '../../register/people/sealed.ts';
import { asValue, externalIdOf, hasExactly, hasValue, readable } from '../../register/people/shown-carer.ts';
import type { DraftAccount } from './draft-account.ts';

type Texts = ByField<string>;

/** Matches an import's rows to the carers in OneTouch, and goes by what those carers have already. */
export class KnownCarers {
  readonly #matcher: Matcher;
  readonly #account: DraftAccount;
  readonly #finder: Field;

  constructor(matcher: Matcher, account: DraftAccount, mapping: Mapping) {
    this.#matcher = matcher;
    this.#account = account;
    this.#finder = finderOf(mapping);
  }

  /** The carer whom one cell finds: a staff ID, or the email or number that the import goes by. */
  foundBy(text: string | undefined): Carer | undefined {
    const match = this.#find({ [this.#finder]: text });
    return 'key' in match ? this.#matcher.people.withKey(match.key) : undefined;
  }

  /** The staff ID of the carer whom a row finds by email, NI or PPS number. */
  staffIdFor(texts: Texts): string | undefined {
    const carer = this.#finder === 'external_id' ? undefined : this.foundBy(texts[this.#finder]);
    return carer && identityOf(carer).external_id;
  }

  /** A row with no staff ID matches a carer who has none only if it repeats their details, as a download does. */
  match({ values }: CheckedRow, texts: Texts): Match {
    const finder = this.#finder;
    if (texts[finder] || finder !== 'external_id')
      return this.#find({ ...detailsIn(values), [finder]: texts[finder] });
    const isRepeated = (carer: PresentCarer, [field, text]: [Field, string]) =>
      text === '' ||
      this.#holds(carer, field, text) ||
      hasValue(believedIn(carer, field), field, values[field] ?? text, this.#account.lists);
    const own = this.#matcher
      .lookalikes(detailsIn(values))
      .find(
        ({ person }) =>
          externalIdOf(person) === '' && fieldEntries(texts).every((cell) => isRepeated(person, cell)),
      );
    return own ? { kind: 'carer', key: own.person.record.key, by: finder } : { kind: 'new' };
  }

  /** A cell that says just what OneTouch has is no change and no problem, however odd that is. Returns the carer. */
  amend(checked: CheckedRow, texts: Texts, match: Match): PresentCarer | undefined {
    if (match.kind === 'none' && this.#finder !== 'external_id') {
      const issue = texts[this.#finder] ? noMatch(match.why, this.#finder) : noFinder(this.#finder);
      checked.errors = checked.errors.map((error) => (error.field === 'external_id' ? issue : error));
    }
    const carer = this.#matcher.carerOf(match);
    if (!carer) return undefined;
    for (const [field, text] of fieldEntries(texts)) {
      const onlyFinds = field !== 'external_id' && field === this.#finder;
      if (onlyFinds) checked.errors = checked.errors.filter((error) => error.field !== field);
      if (!this.#holds(carer, field, text)) continue;
      const [shown, value] = [believedIn(carer, field), checked.values[field]];
      const hasError = checked.errors.some((error) => error.field === field);
      if (hasError) checked.errors = checked.errors.filter((error) => error.field !== field);
      const isMisread =
        value === undefined ? hasError : !hasExactly(shown, field, value, this.#account.lists);
      if (isMisread && text !== '') checked.values[field] = asValue(shown) ?? text;
    }
    return carer;
  }

  /** Other work may bring the register up to date while Review is open. That never moves a row to another carer. */
  #find(row: Details): Match {
    const { shownMatches } = this.#account;
    // The first name is what decides between a link and a carer who has the same staff ID.
    const key =
      this.#finder === 'external_id'
        ? `${row.external_id}\n${row.firstname}`
        : `${this.#finder} ${row[this.#finder]}`;
    const match = this.#matcher.confirm(shownMatches.get(key), row, this.#finder);
    if (match.kind === 'carer') shownMatches.set(key, match);
    return match;
  }

  #holds(carer: PresentCarer, field: Field, text: string): boolean {
    const shown = believedIn(carer, field);
    if (!shown) return false;
    return isSameText(shown.text, text) || cleanCell(readable(shown, field, this.#account.lists)) === text;
  }
}

function noFinder(field: Field): RowIssue {
  const message = `${FIELDS[field].label} is missing, and Muster needs it to find the carer. Type it in.`;
  return { field, cause: `no ${inSentence(field)}`, message };
}
