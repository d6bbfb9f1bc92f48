import { type CarerValues, type Field, IDENTIFYING_FIELDS } from '../contract/fields.ts';
import type { StoredCarer } from '../store/register-store.ts';
import type { NewRun } from '../store/run-store.ts';
import type { Store } from '../store/store.ts';
import { inputOf, type NewRow, type StoredRow, textOf, withoutDetails } from '../store/stored-row.ts';
import { type Carer, type Correction, correctionsOf, detailsIn } from './people/carer.ts';
import { type Details, type Evidence, isCertain, isLikely } from './people/matching/evidence.ts';
import { People, weighCarer } from './people/people.ts';
import { dropCorrection, recordCorrection } from './people/recording.ts';
import type { Register } from './register.ts';

/** A row on its way into a run, with what a person did to it. */
export interface OutgoingRow extends NewRow {
  /** The fields whose text the person changed. */
  typed?: Field[];
  /** Earlier corrections that they took back. */
  dropped?: { carerKey: number; field: Field }[];
  /** The row is no part of the run. Only its person is remembered, and only if they are new. */
  isLeftOut?: boolean;
  /** For a row that its import found unchanged, with nothing to say: the values that its carer has. */
  agreed?: CarerValues;
}

/** Stores a run's rows, each pointing at its person, and keeps their corrections. Call it within transactions. */
export class RowLinker {
  readonly #run: NewRun;
  readonly #resent: Map<number, StoredRow>;
  readonly #store: Store;
  readonly #register: Register;
  /** Read when first needed, which for a run with no new carer is never. */
  #everyone: People | undefined;
  readonly #neverReached: People;
  readonly #claimed = new Set<number>();
  readonly #leftOut: NewRow[] = [];
  /** Pairs of keys: a person who never reached OneTouch, and the one whom they seem to be. */
  readonly #likelySame: [number, number][] = [];
  #lastNumber: number;

  /** `resent` has, by row number, the failed rows that these are another try at. */
  constructor(run: NewRun, resent: Map<number, StoredRow>, store: Store, register: Register) {
    this.#run = run;
    this.#resent = resent;
    this.#store = store;
    this.#register = register;
    this.#neverReached = new People(store.register.onlyInRows(run.accountId));
    this.#lastNumber = store.rows.lastNumberIn(run.firstRunId);
  }

  /** An unchanged row is not stored, only who it was about. `onUnchanged` is given it, to record what it agreed with. */
  add(
    rows: OutgoingRow[],
    onUnchanged: (carer: StoredCarer, row: NewRow, agreed: CarerValues) => void,
  ): void {
    const unchanged: { number: number; carerKey: number }[] = [];
    for (const row of rows) {
      const { number, match, agreed } = row;
      const carer = agreed && match?.kind === 'carer' ? this.#store.register.find(match.key) : undefined;
      if (agreed && carer) {
        if (Object.keys(agreed).length > 0) onUnchanged(carer, row, agreed);
        this.#claimed.add(carer.key);
        unchanged.push({ number, carerKey: carer.key });
      } else if (row.isLeftOut) this.#leftOut.push(row);
      else if (row.kind === 'input') this.#addFromInput(row);
      else if (match?.kind === 'carer') this.#store.rows.add(this.#run.id, row, match.key);
    }
    this.#store.unchanged.add(this.#run.id, unchanged);
  }

  /** What can be decided only once it is known who else is in the run. */
  finish(): void {
    const { register, rows } = this.#store;
    for (const row of this.#leftOut) this.#rememberLeftOut(row);
    for (const [earlierKey, key] of this.#likelySame) {
      const [earlier, carer] = [register.find(earlierKey), register.find(key)];
      if (earlier && carer && !earlier.oneTouchId && !earlier.leftOutAt && !this.#claimed.has(earlierKey))
        this.#register.join(earlier, carer);
    }
    rows.joinFirstRun(this.#run.id, this.#run.firstRunId);
  }

  #addFromInput(given: OutgoingRow): void {
    const { register, rows } = this.#store;
    const earlier = this.#resent.get(given.number);
    const row = earlier ? this.#asFixOf(given, earlier) : given;
    for (const { carerKey, field } of row.dropped ?? []) {
      const carer = register.find(carerKey);
      if (!carer) continue;
      dropCorrection(carer, field, inputOf(row, field));
      register.save(carer);
    }

    const details = detailsIn(row.values);
    // A row that is sent again as it was is still about its carer, even if their staff ID has gone to somebody else.
    const isUnchanged = earlier && earlier.values.external_id === row.values.external_id;
    const known =
      this.#personOf(row) ?? (isUnchanged ? this.#personOf({ ...row, match: earlier.match }) : undefined);
    const carer = this.#withEarlierTry(known, earlier);
    for (const other of row.outcome === 'notSent' ? this.#earlierAttemptsAt(details, !known) : [])
      this.#likelySame.push([other.key, carer.key]);

    const typed = (row.typed ?? []).filter(
      (field) => field !== 'external_id' || !this.#isMistyped(row, carer),
    );
    for (const field of typed)
      recordCorrection(carer, field, this.#correction(row, field), this.#run.firstRunId);
    // Somebody who has gone from OneTouch must still be known by the details that they had there.
    const claimed = Object.keys(carer.sightings).length > 0 ? { ...details, ...carer.claimed } : details;
    if (!carer.oneTouchId) Object.assign(carer, { claimed, leftOutAt: null });
    if (!carer.oneTouchId || typed.length > 0) register.save(carer);
    if (!known) this.#people.add(carer);
    this.#claimed.add(carer.key);
    const kept = row.outcome === 'unchanged' ? { ...row, ...withoutDetails(row) } : row;
    rows.add(this.#run.id, kept, carer.key, this.#firstRunNumber(row, earlier));
  }

  /** Whether a row's own staff ID was retyped as somebody else's. That slip must not be repeated next week. */
  #isMistyped(row: NewRow, { key }: StoredCarer): boolean {
    if (row.match?.kind !== 'carer' || row.match.key === key) return false;
    const own = inputOf(row, 'external_id');
    return own !== '' && this.#people.withStaffId(own).every((holder) => holder.key === key);
  }

  /** A fixed row was made from the first one's input, so what differs from its last try is a correction to that. */
  #asFixOf(row: OutgoingRow, earlier: StoredRow): OutgoingRow {
    const fields = this.#store.runs.find(earlier.runId)?.setup.fields ?? [];
    const shared = this.#run.setup.fields.filter((field) => fields.includes(field));
    // The same cell may be understood otherwise by now, as when the account's form of it has been learnt.
    const isRetyped = (field: Field) =>
      row.typed?.includes(field) || inputOf(row, field) !== textOf(earlier, field);
    const changed = shared.filter(
      (field) => isRetyped(field) && textOf(row, field) !== textOf(earlier, field),
    );
    const isAsInput = (field: Field) => textOf(row, field) === inputOf(earlier, field);
    return {
      ...row,
      input: Object.fromEntries(
        shared.flatMap((field) => (isAsInput(field) ? [] : [[field, inputOf(earlier, field)]])),
      ),
      typed: changed.filter((field) => !isAsInput(field)),
      dropped: changed.filter(isAsInput).map((field) => ({ carerKey: earlier.carerKey, field })),
    };
  }

  /** A row's earlier try was about the same person, whoever its mistakes made it seem to be about. */
  #withEarlierTry(known: StoredCarer | undefined, earlier: StoredRow | undefined): StoredCarer {
    const { register, rows } = this.#store;
    const before = earlier && register.find(rows.at(earlier)?.carerKey ?? 0);
    const isMovable = before && !before.oneTouchId && !before.wasAdded && !this.#claimed.has(before.key);
    const carer = known ?? (isMovable ? before : register.add(this.#accountId()));
    if (earlier && before && before.key !== carer.key) {
      if (isMovable) this.#register.join(before, carer);
      else this.#takeOver(earlier, before, carer);
    }
    return carer;
  }

  /** The earlier try was never about the carer whose staff ID it had, and nor were its corrections. */
  #takeOver(earlier: StoredRow, mistaken: StoredCarer, carer: StoredCarer): void {
    const { register, rows, runs } = this.#store;
    const madeAt = runs
      .partsOf({ id: earlier.firstRunId, withRetries: true })
      .map(({ startedAt }) => startedAt);
    for (const [field, correction] of correctionsOf(mistaken)) {
      if (!madeAt.includes(correction.at) || correction.to !== textOf(earlier, field)) continue;
      dropCorrection(mistaken, field, correction.text);
      recordCorrection(carer, field, correction, this.#run.firstRunId);
    }
    register.save(mistaken);
    register.save(carer);
    rows.change(earlier, { carerKey: carer.key });
  }

  #correction(row: NewRow, field: Field): Correction {
    const whose = detailsIn(row.values, IDENTIFYING_FIELDS);
    return {
      text: inputOf(row, field),
      to: textOf(row, field),
      layouts: [this.#run.setup.layout],
      at: this.#run.startedAt,
      ...((field === 'external_id' || field === this.#run.setup.finder) && { whose }),
    };
  }

  #firstRunNumber({ number }: NewRow, earlier: StoredRow | undefined): number {
    if (this.#run.firstRunId === this.#run.id) return number;
    // A row in doubt keeps its place until its own run has settled it.
    return earlier?.firstRunId === this.#run.firstRunId && !earlier.intent
      ? earlier.firstRunNumber
      : ++this.#lastNumber;
  }

  #rememberLeftOut(row: NewRow): void {
    const { register, rows } = this.#store;
    const { external_id, firstname, lastname } = detailsIn(row.values);
    const { operation, setup } = this.#run;
    // With no list to say otherwise, the rows of an update are about carers who are there.
    if ((!external_id && !(firstname && lastname)) || (operation === 'update' && !setup.wasListRead)) return;
    const known = this.#personOf(row);
    if (known && this.#claimed.has(known.key)) return;
    const carer = known ?? {
      ...register.add(this.#accountId()),
      claimed: { external_id, firstname, lastname },
    };
    if (!known) this.#people.add(carer);
    for (const earlier of rows.awaiting(carer.key, this.#run.sequence))
      if (earlier.outcome === 'failed') rows.change(earlier, { state: 'leftOut' });
    if (!carer.oneTouchId) register.save({ ...carer, leftOutAt: carer.leftOutAt ?? this.#run.startedAt });
  }

  /** The carer of a row's match, if its details bear that out. Otherwise it is kept under a person of its own. */
  #personOf({ match, values }: NewRow): StoredCarer | undefined {
    const details = detailsIn(values);
    const matched = match && 'key' in match ? this.#store.register.find(match.key) : undefined;
    if (matched && isLikely(weighCarer(details, matched))) return matched;
    const found = this.#people.personFor(details, ({ key }) => !this.#claimed.has(key));
    // Others may have written to the register since it was read.
    return found && this.#store.register.find(found.key);
  }

  /** The people who never reached OneTouch, and are plainly this row's person under a missing or wrong staff ID. */
  #earlierAttemptsAt(row: Details, isNewcomer: boolean): Carer[] {
    // A name alone is not enough where somebody of that name is known already.
    const isPlain = (evidence: Evidence) =>
      isCertain(evidence) &&
      (isNewcomer || evidence.same.some((field) => field !== 'firstname' && field !== 'lastname'));
    return this.#neverReached
      .lookalikes(row)
      .flatMap(({ person, evidence }) => (isPlain(evidence) ? person : []));
  }

  get #people(): People {
    const { register, links } = this.#store;
    this.#everyone ??= new People(register.of(this.#accountId()), links.of(this.#accountId()));
    return this.#everyone;
  }

  #accountId(): number {
    return this.#store.runs.accountOf(this.#run.id);
  }
}
