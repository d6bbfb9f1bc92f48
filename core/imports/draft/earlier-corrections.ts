import { type ByField, type Field, fieldEntries } from '../../contract/fields.ts';
import { finderOf, type Mapping, type RowIssue } from '../../contract/mapping.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { fieldText, inputText } from '../../input/mapping/origin-text.ts';
import {
  activeCorrections,
  type Carer,
  type Correction,
  correctionsOf,
  detailsOf,
  identityOf,
  idsOf,
  isOnlyInRows,
} from '../../register/people/carer.ts';
import { type Details, isLikely } from '../../register/people/matching/evidence.ts';
import {
  type Link,
  People,
  repeatsMistakenId,
  weighCarer,
  weighIdentified,
} from '../../register/people/people.ts';
import { groupBy } from '../../system/collections.ts';
import type { KnownCarers } from './known-carers.ts';

/** What earlier imports did to a row that still applies. */
export interface Carried {
  /** Each field's corrected text, and whose correction that is. */
  corrections: ByField<{ to: string; carerKey: number }>;
  wasLeftOut: boolean;
  /** The cell that finds the carer was corrected before, but uncorrected it finds a different carer. */
  isInDoubt?: boolean;
}

export function correctedBefore(field: Field): RowIssue {
  return {
    field,
    cause: `${inSentence(field)} was corrected before`,
    message: `This ${inSentence(field)} belongs to a carer in OneTouch, but in an earlier import it was corrected to another carer’s. Correct it again, or keep it as it is.`,
    keepable: true,
  };
}

const NAMES: Field[] = ['firstname', 'lastname'];

function hasSomethingToCarry(carer: Carer): boolean {
  return carer.leftOutAt !== null || correctionsOf(carer).length > 0;
}

/** Reads who some texts say that a row is about, with its dates understood. */
type ReadDetails = (texts: ByField<string>) => Details;

/** Finds the corrections in an account's register that apply to a new input's rows. */
export class EarlierCorrections {
  /** Everything that the corrections depend on. When it changes, rows must be checked again. */
  readonly basis: unknown[];
  readonly #people: People;
  /** Most rows have nothing carried over, and their staff ID says so at once. */
  readonly #staffIds = new Set<string>();
  /** The corrections to what found a row's carer, by field and text. */
  readonly #findings: Map<string, (Correction & { carer: Carer })[]>;

  constructor(register: Carer[], links: Link[]) {
    const corrected = register.filter(hasSomethingToCarry);
    const keys = new Set(corrected.map(({ key }) => key));
    for (const { staffId, carerKey } of links) if (keys.has(carerKey)) this.#staffIds.add(staffId);
    for (const carer of corrected) {
      this.#staffIds.add(identityOf(carer).external_id ?? '');
      for (const { text } of activeCorrections(carer, 'external_id')) this.#staffIds.add(text);
    }
    const findings = corrected.flatMap((carer) =>
      correctionsOf(carer).flatMap(([field, correction]) =>
        correction.whose ? { ...correction, field, carer } : [],
      ),
    );
    this.#findings = groupBy(findings, ({ field, text }) => `${field} ${text}`);
    const concerned =
      this.#staffIds.size > 0 ? register.filter((carer) => this.#staffIds.has(idsOf(carer).externalId)) : [];
    this.#people = new People(concerned, links);
    this.basis = concerned.map((carer) => [
      carer.key,
      carer.oneTouchId,
      carer.leftOutAt,
      detailsOf(carer),
      correctionsOf(carer),
    ]);
  }

  /**
   * For a row whose carer is found by one cell alone. That cell is settled first, since it decides whose other
   * corrections apply. `typed` is what a person has given it in this import.
   */
  ofFound(
    mapping: Mapping,
    cells: string[],
    typed: string | undefined,
    known: KnownCarers,
    read: ReadDetails,
  ): Carried | undefined {
    const field = finderOf(mapping);
    const mapped = this.#staffIds.size > 0 && mapping.find((one) => one.field === field);
    if (!mapped) return undefined;
    const [texts, input] = textsIn(mapping, cells);
    const [earlier, another] = (this.#findings.get(`${field} ${input[field]}`) ?? []).filter(
      ({ text, whose = {} }) =>
        text &&
        !whose.lastname === !input.lastname &&
        isLikely(weighIdentified({ ...read(texts), [field]: '' }, whose)),
    );
    const owner = known.foundBy(texts[field]);
    const isInDoubt = earlier !== undefined && owner !== undefined && owner.key !== earlier.carer.key;
    const finding =
      earlier && !another && !isInDoubt ? { to: earlier.to, carerKey: earlier.carer.key } : undefined;
    const carer = known.foundBy(typed ?? finding?.to ?? texts[field]);
    const rest = carer && this.of(mapping, cells, identityOf(carer).external_id, read);
    return {
      corrections: { ...rest?.corrections, [field]: finding },
      wasLeftOut: false,
      isInDoubt: isInDoubt && typed === undefined,
    };
  }

  /** `typedId` is a staff ID that a person has given the row in this import, which makes it that carer's row. */
  of(mapping: Mapping, cells: string[], typedId: string | undefined, read: ReadDetails): Carried | undefined {
    const mappedId = this.#staffIds.size > 0 && mapping.find(({ field }) => field === 'external_id');
    const staffId = mappedId ? fieldText(mappedId, cells) : undefined;
    if (![staffId, typedId].some((id) => id !== undefined && this.#staffIds.has(id))) return undefined;

    const [texts, input] = textsIn(mapping, cells);
    const applying = (carer: Carer | undefined): Carried['corrections'] =>
      Object.fromEntries(
        (carer ? correctionsOf(carer) : [])
          .filter(([field, { text, to }]) => text === input[field] && to !== texts[field])
          .map(([field, { to }]) => [field, { to, carerKey: carer?.key }]),
      );
    // A mistake that was corrected before is no evidence either way, so it is blanked, unless it is in a name.
    const details = read(texts);
    const forgiven = (carer: Carer): Details => {
      const made = fieldEntries(applying(carer)).map(([field, { to }]) => [
        field,
        NAMES.includes(field) && input[field] ? to : '',
      ]);
      return { ...details, ...Object.fromEntries(made) };
    };
    const withStaffId = (id: string | undefined) =>
      id
        ? this.#people
            .knownAs(id)
            .find((carer) =>
              [forgiven(carer), details].some(
                (row) => this.#people.personFor({ ...row, external_id: id }) === carer,
              ),
            )
        : this.#people.personFor(details);

    const mistake = input.external_id ?? '';
    const [mistaken, another] = (this.#findings.get(`external_id ${mistake}`) ?? []).filter((correction) =>
      repeatsMistakenId(forgiven(correction.carer), correction.carer, correction),
    );
    const behind = (!another && mistaken?.carer) || withStaffId(staffId);
    const carer = typedId === undefined ? behind : withStaffId(typedId);
    // A row that has just been linked to a carer keeps the corrections that it had before.
    const [beforeLink] = this.#people
      .withStaffId(typedId ?? staffId ?? '')
      .filter((one) => isOnlyInRows(one) && isLikely(weighCarer(details, one)));
    return {
      corrections: {
        ...applying(carer && beforeLink),
        ...applying(carer),
        external_id: applying(behind).external_id,
      },
      wasLeftOut: carer !== undefined && carer.leftOutAt !== null,
    };
  }
}

/** Each field's text, and the input's own text behind it. They differ where a field is a part of a cell. */
function textsIn(mapping: Mapping, cells: string[]): [ByField<string>, ByField<string>] {
  const read = (textOf: typeof fieldText) =>
    Object.fromEntries(mapping.map((mapped) => [mapped.field, textOf(mapped, cells)]));
  return [read(fieldText), read(inputText)];
}
