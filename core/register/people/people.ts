import { type ByField, FIELDS, type Field } from '../../contract/fields.ts';
import { type Carer, correctionsOf, correctionsTo, identityOf, isOnlyInRows } from './carer.ts';
import { isOnePerson, type Likeness, likeness } from './likeness.ts';
import { nameKey, personKeys } from './same-person.ts';

type Texts = ByField<string>;

const NAMES: Field[] = ['firstname', 'lastname'];
const CONTACTS: Field[] = ['primary_email', 'phone_mobile'];

interface Entry {
  carer: Carer;
  identity: Texts;
}

/** Says which of an account's people a row is about. A staff ID alone never does: it may be mistyped. */
export class People {
  readonly #entries = new Map<string, Entry[]>();

  constructor(carers: Carer[]) {
    for (const carer of carers) this.add(carer);
  }

  add(carer: Carer): void {
    const entry = { carer, identity: identityOf(carer) };
    const keys = [
      entry.identity.external_id && `id ${entry.identity.external_id}`,
      isOnlyInRows(carer) && nameKey(entry.identity) && `name ${nameKey(entry.identity)}`,
      ...correctionsTo(carer, 'external_id').flatMap(({ text, whose = {} }) => [
        text && `given ${text}`,
        nameKey(whose) && `given ${nameKey(whose)} ${text}`,
      ]),
    ];
    for (const key of keys) if (key && !this.#entries.get(key)?.push(entry)) this.#entries.set(key, [entry]);
  }

  /**
   * The person behind a row as an input gives it, mistakes and all. `input` has the texts that corrections are made
   * for. They differ from `texts` where a field is a part of a cell.
   */
  behind(texts: Texts, input: Texts): Carer | undefined {
    return this.#withCorrectedId(input) ?? this.withIdAsGiven(texts, input);
  }

  /** The same, for a row whose staff ID is to be taken as it stands. */
  withIdAsGiven(texts: Texts, input: Texts): Carer | undefined {
    // An input's date may be written in any way.
    const row = { ...texts, dob: undefined };
    if (!row.external_id) return this.#withoutId(row, () => true);
    return this.#withId(row.external_id, ({ carer, identity }) => {
      const applying = correctionsOf(carer).filter(([field, { text }]) => text === input[field]);
      const found = likeness(
        { ...row, ...Object.fromEntries(applying.map(([f, { to }]) => [f, to])) },
        identity,
      );
      // A mistake of their own, made again, is as good a sign as a birth date.
      const repeatsMistake = applying.some(
        ([field, { text }]) => text !== '' && field !== 'lastname' && FIELDS[field].kind !== 'list',
      );
      return isOnePerson(found) || (repeatsMistake && found.different.length === 1) ? found : null;
    });
  }

  /**
   * The person whom a checked row is about. One that `isUpdate` will be written to its staff ID's carer unless it
   * is held, so it is theirs on less evidence. People with no staff ID must be `isFree`, as namesakes are two.
   */
  about(row: Texts, isUpdate: boolean, isFree: (carer: Carer) => boolean): Carer | undefined {
    if (!row.external_id) return this.#withoutId(row, isFree);
    return this.#withId(row.external_id, ({ carer, identity }) => {
      const found = likeness(row, identity);
      return isOnePerson(found) || (isUpdate && carer.oneTouchId && found.different.length < 2)
        ? found
        : null;
    });
  }

  /** Those who never reached OneTouch, and are plainly this row's person under a missing or wrong staff ID. */
  earlierAttemptsAt(row: Texts, isNewcomer: boolean): Carer[] {
    const keys = new Set(personKeys(row).map(({ key }) => key));
    return this.#under(`name ${nameKey(row)}`).flatMap(({ carer, identity }) => {
      const isLinked =
        identity.external_id === row.external_id ||
        personKeys(identity).some(({ key }) => keys.has(key)) ||
        (isNewcomer && !identity.external_id && !hasOtherContact(identity, row));
      return isLinked && likeness(row, identity).different.length === 0 ? carer : [];
    });
  }

  /** A blank, or a word such as TBC, is given to many people in turn. So the rest of the row must say who it is. */
  #withCorrectedId(input: Texts): Carer | undefined {
    const staffId = input.external_id ?? '';
    const isNobodys = !this.#under(`id ${staffId}`).some(({ carer }) => carer.oneTouchId);
    const fitting = (key: string, differences: number) =>
      this.#under(key).filter(({ carer }) => {
        const whose = correctionsTo(carer, 'external_id').find(({ text }) => text === staffId)?.whose ?? {};
        const { same, different } = likeness(input, whose);
        if (different.length !== differences || different.includes('firstname')) return false;
        const isBorneOut = same.some((field) => !NAMES.includes(field)) || sharesContact(input, whose);
        return isBorneOut || (differences === 0 && (staffId !== '' || !hasOtherContact(input, whose)));
      });
    const exact = fitting(`given ${nameKey(input)} ${staffId}`, 0);
    const [only, another] = exact.length > 0 || !isNobodys ? exact : fitting(`given ${staffId}`, 1);
    return another ? undefined : only?.carer;
  }

  #withId(staffId: string, fit: (entry: Entry) => Likeness | null): Carer | undefined {
    const fits = this.#under(`id ${staffId}`).flatMap((entry) => {
      const found = fit(entry);
      return found ? { carer: entry.carer, differences: found.different.length } : [];
    });
    const standing = ({ listedAt, oneTouchId }: Carer) =>
      Number(listedAt !== null) + Number(oneTouchId !== null);
    return fits.sort(
      (a, b) =>
        standing(b.carer) - standing(a.carer) || a.differences - b.differences || b.carer.key - a.carer.key,
    )[0]?.carer;
  }

  #withoutId(row: Texts, isFree: (carer: Carer) => boolean): Carer | undefined {
    const fits = this.#under(`name ${nameKey(row)}`).filter(
      ({ carer, identity }) =>
        !identity.external_id && isFree(carer) && likeness(row, identity).different.length === 0,
    );
    return (fits.find(({ identity }) => !hasOtherContact(identity, row)) ?? fits[0])?.carer;
  }

  #under(key: string): Entry[] {
    return this.#entries.get(key) ?? [];
  }
}

function hasOtherContact(one: Texts, other: Texts): boolean {
  return CONTACTS.some((field) => one[field] && other[field] && one[field] !== other[field]);
}

function sharesContact(one: Texts, other: Texts): boolean {
  return CONTACTS.some((field) => one[field] && one[field] === other[field]);
}
