import type { Field } from '../../contract/fields.ts';
import { asPresent, type Carer, detailsOf, type PresentCarer } from './carer.ts';
import { type Details, isLikely, weigh } from './matching/evidence.ts';
import type { Lookalike } from './matching/people-index.ts';
import { type Link, People, weighCarer } from './people.ts';
import { externalIdOf } from './shown-carer.ts';
import { type Viewpoint, type Whereabouts, whereabouts } from './sightings.ts';

/** Why a row can be sent to nobody. */
export type NoMatch =
  /** Several carers have the row's staff ID, email or number. */
  | 'shared'
  /** Nobody has the row's email or number. */
  | 'nobody'
  /** The carer who has the row's email or number has no staff ID to update them by. */
  | 'noStaffId'
  /** The staff ID is linked to one carer and belongs to another, and the row does not say which is meant. */
  | 'linkClash'
  /** The row no longer leads to the carer whom Review showed. */
  | 'changed';

/** Which carer a row is about. It is decided for Review, and stored with the row. */
export type Match =
  /** `by` is a link, or the field that found the carer: the staff ID, email, NI or PPS number. */
  | { kind: 'carer'; key: number; by: Field | 'link' }
  | { kind: 'new' }
  | { kind: 'unreachable'; key: number }
  | { kind: 'none'; why: NoMatch };

const NEW: Match = { kind: 'new' };
const NAMES_AND_NUMBERS: Field[] = ['firstname', 'lastname', 'dob', 'ni_number', 'pps'];

/** Decides which carer in OneTouch a row is about, as one login sees the account. */
export class Matcher {
  /** Everyone who is, or once was, in OneTouch. */
  readonly people: People;
  /** The carers whom the login has just seen. */
  readonly carers: PresentCarer[];
  readonly #view: Viewpoint;
  readonly #present = new Map<Carer, PresentCarer>();

  constructor(register: Carer[], links: Link[], view: Viewpoint) {
    const met = register.filter(
      (carer) => carer.oneTouchId !== null || Object.values(carer.sightings).includes('missing'),
    );
    this.#view = view;
    this.people = new People(met, links);
    this.carers = met.flatMap((carer) => (this.whereIs(carer) === 'here' ? this.#asPresent(carer) : []));
  }

  whereIs(carer: Carer): Whereabouts {
    return whereabouts(carer, this.#view);
  }

  /** Whether the carer is, or may be, in OneTouch, even if this login cannot see them. */
  isStillThere(carer: Carer): boolean {
    return this.whereIs(carer) !== 'gone';
  }

  /** The carer to whom a match leads. */
  carerOf(match: Match | null): PresentCarer | undefined {
    const carer = match?.kind === 'carer' ? this.people.withKey(match.key) : undefined;
    return carer && this.#asPresent(carer);
  }

  /** Only an identifier finds a carer. Evidence alone can hold a row, and never sends it anywhere. */
  find(row: Details, finder: Field = 'external_id'): Match {
    if (finder === 'external_id') return this.#byStaffId(row);
    const [carer, another] = this.#stillThere(this.people.withValue(finder, row[finder] ?? ''));
    if (!carer || another) return { kind: 'none', why: carer ? 'shared' : 'nobody' };
    return this.#reach(carer, finder);
  }

  /** The match to send a stored row by. A row that Review showed with a carer goes to that carer, or to nobody. */
  confirm(stored: Match | null | undefined, row: Details, finder?: Field): Match {
    if (stored?.kind !== 'carer') return this.find(row, finder);
    const isByStaffId = stored.by === 'external_id' || stored.by === 'link';
    const [carer] = this.#stillThere([this.people.withKey(stored.key)]);
    const now = isByStaffId ? this.find(row) : carer && this.#reach(carer, stored.by);
    const isSame = now && (now.kind === 'none' || ('key' in now && now.key === stored.key));
    return isSame ? now : { kind: 'none', why: 'changed' };
  }

  /** The carers whom a new row may be, the likeliest first. Those who have gone from OneTouch are among them. */
  lookalikes(row: Details): Lookalike<PresentCarer>[] {
    // Excel and OneTouch's database may both take 42 for 0042, so that is asked about whoever has it.
    const similar = this.#stillThere(this.people.withSimilarId(row.external_id ?? ''));
    const withSimilarId = similar.map((person) => ({ person, evidence: weigh(row, detailsOf(person)) }));
    // A twin does not get the staff ID too, so that and the birth date are worth asking about under any name.
    const identified = this.people.identifiedBy(row, (one) => isLikely(one) || one.same.includes('dob'));
    const all = [...identified, ...this.people.lookalikes(row), ...withSimilarId];
    return all
      .filter((one) => one === all.find(({ person }) => person === one.person))
      .map(({ person, evidence }) => ({ person: this.#asPresent(person), evidence }));
  }

  /**
   * Another carer whom a row fits better than the one whom it was matched to. A new surname alone could be a marriage,
   * but not when somebody else in the account has just that name.
   */
  betterFit(row: Details, carer: Carer): Carer | undefined {
    const unnumbered = { ...row, external_id: '' };
    const { score, near, different } = weigh(unnumbered, detailsOf(carer));
    if (![...near, ...different].some((field) => NAMES_AND_NUMBERS.includes(field))) return undefined;
    const better = this.people
      .lookalikes(unnumbered)
      .filter(({ evidence }) => isLikely(evidence) && evidence.score > score);
    return this.#stillThere(better.map(({ person }) => person)).find((other) => other.key !== carer.key);
  }

  #byStaffId(row: Details): Match {
    const staffId = row.external_id ?? '';
    const holders = this.#stillThere(this.people.withStaffId(staffId));
    const reachable = holders.filter((carer) => this.whereIs(carer) !== 'outOfReach');
    const [holder, another] = reachable.length > 0 ? reachable : holders.slice(0, 1);
    const [linked] = this.#stillThere([this.people.withKey(this.people.link(staffId)?.carerKey)]);
    if (another) return { kind: 'none', why: 'shared' };
    if (!holder) return linked ? this.#reach(linked, 'link') : NEW;
    if (!linked || linked === holder) return this.#reach(holder, linked ? 'link' : 'external_id');

    const forLinked = weighCarer(row, linked);
    const fitsHolder = isLikely(weighCarer(row, holder));
    if (fitsHolder && !isLikely(forLinked)) return this.#reach(holder, 'external_id');
    // A carer with no staff ID would have to be given this one, which is taken.
    const isPlain =
      (!fitsHolder || forLinked.same.includes('firstname')) && externalIdOf(this.#asPresent(linked));
    return isPlain ? this.#reach(linked, 'link') : { kind: 'none', why: 'linkClash' };
  }

  #reach(carer: Carer, by: Field | 'link'): Match {
    if (this.whereIs(carer) === 'outOfReach') return { kind: 'unreachable', key: carer.key };
    if (by !== 'link' && externalIdOf(this.#asPresent(carer)) === '')
      return { kind: 'none', why: 'noStaffId' };
    return { kind: 'carer', key: carer.key, by };
  }

  #stillThere(carers: (Carer | undefined)[]): Carer[] {
    return carers.flatMap((carer) => (carer && this.isStillThere(carer) ? carer : []));
  }

  #asPresent(carer: Carer): PresentCarer {
    const present = this.#present.get(carer) ?? asPresent(carer);
    this.#present.set(carer, present);
    return present;
  }
}
