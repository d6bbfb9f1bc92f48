import { type Field, fieldEntries } from '../../contract/fields.ts';
import { FINDERS } from '../../contract/mapping.ts';
import { staffIdKey } from '../../input/checks/formats.ts';
import { type Carer, type Correction, detailsIn, detailsOf, isOnlyInRows } from './carer.ts';
import { type Details, type Evidence, isCertain, isLikely, weigh } from './matching/evidence.ts';
import { type Lookalike, PeopleIndex } from './matching/people-index.ts';
import { finderKey, meansTheSame } from './meaning.ts';
import { whereabouts } from './sightings.ts';

/** A person has said that rows with this staff ID are about this carer, as REC-311 in a tracker is 1408 in payroll. */
export interface Link {
  staffId: string;
  carerKey: number;
  /** No row has reached the carer through the link yet. The first row that does ends the two requests below. */
  isUnused: boolean;
  /** The carer is archived, and is to be made active. */
  hasComeBack: boolean;
  /** The carer is to have this staff ID in OneTouch, in place of their own. */
  givesStaffId: boolean;
}

/** Weighs two records that a staff ID, a link or an email has brought together, as if their staff IDs agreed. */
export function weighIdentified(one: Details, other: Details): Evidence {
  const evidence = weigh({ ...one, external_id: 'same' }, { ...other, external_id: 'same' });
  return { ...evidence, same: evidence.same.filter((field) => field !== 'external_id') };
}

/** Weighs a row against the carer whom it led to. A name that was edited in OneTouch does not make the unchanged row a stranger. */
export function weighCarer(row: Details, carer: Carer): Evidence {
  const details = detailsOf(carer);
  const now = weighIdentified(row, details);
  if (isLikely(now)) return now;
  const lastGiven = fieldEntries(carer.fields).flatMap(([field, { agreed }]) =>
    agreed?.length ? [[field, agreed.at(-1)]] : [],
  );
  const earlier = weighIdentified(row, { ...details, ...detailsIn(Object.fromEntries(lastGiven)) });
  return isLikely(earlier) ? earlier : now;
}

/** The details that tell two people apart even when all else is the same. */
const TELLING: Field[] = ['firstname', 'dob', 'ni_number', 'pps'];

function addUnder<Item>(groups: Map<string, Item[]>, keys: (string | undefined)[], item: Item): void {
  for (const key of new Set(keys)) if (key && !groups.get(key)?.push(item)) groups.set(key, [item]);
}

/** Finds an account's people by an identifier, or by how alike they are. */
export class People {
  readonly #details = new Map<Carer, Details>();
  readonly #byKey = new Map<number, Carer>();
  readonly #byStaffId = new Map<string, Carer[]>();
  readonly #similarIds = new Map<string, string[]>();
  readonly #byField = new Map<Field, Map<string, Carer[]>>();
  readonly #links: Map<string, Link>;
  #index: PeopleIndex<Carer> | undefined;

  constructor(carers: Carer[], links: Link[] = []) {
    this.#links = new Map(links.map((link) => [link.staffId, link]));
    for (const { staffId } of links) addUnder(this.#similarIds, [staffIdKey(staffId)], staffId);
    for (const carer of carers) this.add(carer);
  }

  add(carer: Carer): void {
    const details = detailsOf(carer);
    const staffId = details.external_id ?? '';
    // OneTouch may have changed the capitals of a staff ID that Muster gave it, or dropped its zeros.
    const { agreed, seen } = carer.fields.external_id ?? {};
    const given = String(agreed?.at(-1) ?? staffId);
    const asGiven = [meansTheSame('external_id', staffId, given) ? given : '', seen?.standsFor];
    addUnder(this.#byStaffId, [staffId, ...asGiven], carer);
    addUnder(this.#similarIds, [staffIdKey(staffId)], staffId);
    this.#details.set(carer, details);
    this.#byKey.set(carer.key, carer);
    this.#byField.clear();
    this.#index?.add(carer);
  }

  everyone(): Carer[] {
    return [...this.#details.keys()];
  }

  withKey(key: number | undefined): Carer | undefined {
    return this.#byKey.get(key ?? 0);
  }

  withStaffId(staffId: string): Carer[] {
    return this.#byStaffId.get(staffId) ?? [];
  }

  /** The staff IDs and links that differ from this one only in capitals or leading zeros. */
  similarIds(staffId: string): string[] {
    return this.#similarIds.get(staffIdKey(staffId))?.filter((other) => other !== staffId) ?? [];
  }

  withSimilarId(staffId: string): Carer[] {
    const similar = new Set(this.similarIds(staffId).flatMap((other) => this.knownAs(other)));
    return [...similar].filter((carer) => !this.withStaffId(staffId).includes(carer));
  }

  /** Everyone who has this email, NI or PPS number. */
  withValue(field: Field, text: string): Carer[] {
    const groups = this.#byField.get(field) ?? new Map<string, Carer[]>();
    if (!this.#byField.has(field))
      for (const [carer, details] of this.#details)
        addUnder(groups, [finderKey(field, details[field])], carer);
    this.#byField.set(field, groups);
    return groups.get(finderKey(field, text)) ?? [];
  }

  link(staffId: string): Link | undefined {
    return this.#links.get(staffId);
  }

  /** Everyone whom a staff ID could mean: the carer whom it is linked to, then those who have it. */
  knownAs(staffId: string): Carer[] {
    const linked = this.withKey(this.link(staffId)?.carerKey);
    return [...new Set([linked ?? [], this.withStaffId(staffId)].flat())];
  }

  /** The carers whom the row's staff ID could mean, and whom its other details bear out. */
  identifiedBy(row: Details, isBorneOut = isLikely): Lookalike<Carer>[] {
    return this.knownAs(row.external_id ?? '')
      .map((person) => ({ person, evidence: weighCarer(row, person) }))
      .filter(({ evidence }) => isBorneOut(evidence));
  }

  /** The likeliest first. */
  lookalikes(row: Details): Lookalike<Carer>[] {
    return this.#indexed().lookalikes(row);
  }

  /** The carers whose full record could show whether they are the row's person. */
  worthReading(row: Details): Carer[] {
    return this.#indexed().worthReading(row);
  }

  /**
   * The person under whom a row and its corrections are kept: someone known by its staff ID, if the evidence agrees.
   * A row with no staff ID can only be the same as an earlier row with none.
   */
  personFor(row: Details, isFree: (carer: Carer) => boolean = () => true): Carer | undefined {
    if (!row.external_id)
      return this.lookalikes(row).find(
        ({ person, evidence }) =>
          isLikely(evidence) && isOnlyInRows(person) && !person.claimed.external_id && isFree(person),
      )?.person;
    const standing = (carer: Carer) => Number(whereabouts(carer) === 'here') + Number(!isOnlyInRows(carer));
    return this.identifiedBy(row).sort(
      (a, b) => standing(b.person) - standing(a.person) || b.evidence.score - a.evidence.score,
    )[0]?.person;
  }

  /**
   * Whom a row is most probably about, even if it never reached them. An erasure goes by this, and no write does.
   * It is not `isSure` when the first name, birth date or NI or PPS number gives ground for doubt, or a namesake fits as well.
   */
  likeliestFor(row: Details): { person: Carer; isSure: boolean } | undefined {
    const isAnonymous = !row.external_id && !row.firstname && !row.lastname;
    const [byValue] = isAnonymous ? FINDERS.flatMap((field) => this.withValue(field, row[field] ?? '')) : [];
    const identified = byValue ?? this.identifiedBy(row)[0]?.person;
    if (identified) return { person: identified, isSure: true };
    const [likeliest, ...others] = this.lookalikes(row);
    if (!likeliest) return undefined;
    const { person, evidence } = likeliest;
    const isDoubted =
      evidence.near.some((field) => field === 'dob' || (field === 'firstname' && !isCertain(evidence))) ||
      evidence.different.some((field) => TELLING.includes(field)) ||
      others.some((other) => other.person.key !== person.key && other.evidence.score === evidence.score);
    return { person, isSure: isLikely(evidence) && !isDoubted };
  }

  #indexed(): PeopleIndex<Carer> {
    this.#index ??= new PeopleIndex(this.everyone(), (carer) => this.#details.get(carer) ?? {});
    return this.#index;
  }
}

/**
 * Whether a row is the one whose staff ID a person once corrected to this carer's. A blank, or a word
 * such as TBC, is given to many people in turn, so only the rest of the row can say.
 */
export function repeatsMistakenId(
  row: Details,
  carer: Carer,
  { text: mistake, whose = {} }: Correction,
): boolean {
  return [whose, detailsOf(carer)].some((known) => {
    const evidence = weigh({ ...row, external_id: '' }, known);
    const hasSameName = evidence.same.includes('firstname') && evidence.same.includes('lastname');
    return isCertain(evidence) || (mistake !== '' && hasSameName && isLikely(evidence));
  });
}
