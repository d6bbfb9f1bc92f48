import type { ByField, Field } from '../../contract/fields.ts';
import { finderOf, type Mapping, type RowIssue } from '../../contract/mapping.ts';
import { inSentence } from '../../input/checks/wording.ts';
import { fieldText, inputText } from '../../input/mapping/origin-text.ts';
import {
  type Carer,
  type Correction,
  correctionsOf,
  correctionsTo,
  identityOf,
} from '../../register/people/carer.ts';
import { likeness } from '../../register/people/likeness.ts';
import { People } from '../../register/people/people.ts';
import { externalIdOf } from '../../register/people/shown-carer.ts';
import type { KnownCarers } from './known-carers.ts';

/** What earlier imports did to a row that still applies. */
export interface Carried {
  /** Each field's corrected text, and whose correction that is. */
  corrections: ByField<{ to: string; carerKey: number }>;
  wasLeftOut: boolean;
  /** What finds its carer was corrected before, but is somebody else's as it stands. */
  isInDoubt?: boolean;
}

export function correctedBefore(field: Field): RowIssue {
  return {
    field,
    cause: `${inSentence(field)} was corrected before`,
    message: `In an earlier import this ${inSentence(field)} was a mistake for another carer’s. Correct it again, or keep it as it is.`,
    keepable: true,
  };
}

function hasSomethingToCarry(carer: Carer): boolean {
  return carer.leftOutAt !== null || correctionsOf(carer).length > 0;
}

/** Finds the corrections in an account's register that apply to a new input's rows. */
export class EarlierCorrections {
  /** All that its answers depend on, to tell whether rows must be checked again. */
  readonly basis: unknown[];
  readonly #people: People;
  /** Most rows have nothing carried over, and their staff ID says so at once. */
  readonly #staffIds = new Set<string>();

  /** The corrections to what found a row's carer, by field and text. */
  readonly #findings = new Map<string, (Correction & { carerKey: number })[]>();

  constructor(register: Carer[]) {
    for (const carer of register.filter(hasSomethingToCarry)) {
      this.#staffIds.add(identityOf(carer).external_id ?? '');
      for (const { text } of correctionsTo(carer, 'external_id')) this.#staffIds.add(text);
      for (const [field, correction] of correctionsOf(carer).filter(([, { text, whose }]) => text && whose)) {
        const key = `${field} ${correction.text}`;
        this.#findings.set(key, [...(this.#findings.get(key) ?? []), { ...correction, carerKey: carer.key }]);
      }
    }
    const concerned = register.filter((carer) => this.#staffIds.has(identityOf(carer).external_id ?? ''));
    this.#people = new People(concerned);
    this.basis = concerned.map((carer) => [
      carer.key,
      carer.oneTouchId,
      carer.leftOutAt,
      identityOf(carer),
      correctionsOf(carer),
    ]);
  }

  /**
   * For a row that only one cell says who it is about. That cell is settled first, since it decides whose other
   * corrections apply. `typed` is what a person has given it in this import.
   */
  ofFound(
    mapping: Mapping,
    cells: string[],
    typed: string | undefined,
    known: KnownCarers,
  ): Carried | undefined {
    const field = finderOf(mapping);
    const mapped = this.#staffIds.size > 0 && mapping.find((one) => one.field === field);
    if (!mapped) return undefined;
    const input: ByField<string> = Object.fromEntries(
      mapping.map((one) => [one.field, inputText(one, cells)]),
    );
    const [earlier, another] = (this.#findings.get(`${field} ${input[field]}`) ?? []).filter(
      ({ whose = {} }) =>
        !whose.lastname === !input.lastname && likeness(input, whose).different.length === 0,
    );
    const asGiven = fieldText(mapped, cells);
    const owner = known.carerOf({ [field]: asGiven });
    const isInDoubt = earlier !== undefined && owner !== undefined && owner.record.key !== earlier.carerKey;
    const finding =
      earlier && !another && !isInDoubt ? { to: earlier.to, carerKey: earlier.carerKey } : undefined;
    const carer = known.carerOf({ [field]: typed ?? finding?.to ?? asGiven });
    const rest = carer && this.of(mapping, cells, externalIdOf(carer));
    return {
      corrections: { ...rest?.corrections, [field]: finding },
      wasLeftOut: false,
      isInDoubt: isInDoubt && typed === undefined,
    };
  }

  /** `typedId` is a staff ID that a person has given the row in this import, which makes it that carer's row. */
  of(mapping: Mapping, cells: string[], typedId: string | undefined): Carried | undefined {
    const mappedId = this.#staffIds.size > 0 && mapping.find(({ field }) => field === 'external_id');
    const staffId = mappedId ? fieldText(mappedId, cells) : undefined;
    if (![staffId, typedId].some((id) => id !== undefined && this.#staffIds.has(id))) return undefined;

    const read = (textOf: typeof fieldText): ByField<string> =>
      Object.fromEntries(mapping.map((mapped) => [mapped.field, textOf(mapped, cells)]));
    const [texts, input] = [read(fieldText), read(inputText)];
    const applying = (carer: Carer | undefined): Carried['corrections'] =>
      Object.fromEntries(
        (carer ? correctionsOf(carer) : [])
          .filter(([field, { text, to }]) => text === input[field] && to !== texts[field])
          .map(([field, { to }]) => [field, { to, carerKey: carer?.key }]),
      );
    const behind = this.#people.behind(texts, input);
    const carer =
      typedId === undefined ? behind : this.#people.withIdAsGiven({ ...texts, external_id: typedId }, input);
    return {
      corrections: { ...applying(carer), external_id: applying(behind).external_id },
      wasLeftOut: carer !== undefined && carer.leftOutAt !== null,
    };
  }
}
