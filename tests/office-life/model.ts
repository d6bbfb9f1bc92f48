import { type ByField, type CarerValues, type Field, fieldEntries } from '../../core/contract/fields.ts';
import type { HoldKind, YesOrNo } from '../../core/contract/plan.ts';
import { arePlainlyAlike, haveSameFirstName } from './clerk.ts';
import { Inputs, type Source, type Value } from './inputs.ts';
import { LastDays } from './last-days.ts';
import { cellOf, type Export, type JobName, type Line, type Person, stored } from './payroll.ts';
import type { Records, Write } from './records.ts';
import { changedFields, type Question, type Row, setText, type TrackedRun } from './tracked-run.ts';

export interface Correction {
  person: Person;
  /** Null for a new row that was left out, whose staff ID is then `given`. */
  field: Field | null;
  given: string;
  to: string;
  /** `open` is for where the rules allow it either to apply or not. */
  state: 'kept' | 'open' | 'ended';
  madeAt: number;
  /** The row to which it was made. */
  line: Line;
  /** That row's staff ID led to the person's record, and was not one that they had just come back under. */
  wasForRecord?: boolean;
  endedBy?: TrackedRun;
}

/** Somebody has said whether a field of the record with OneTouch's ID `id` is to get a value. */
interface FieldAnswer {
  id: number | undefined;
  field: Field;
  value: Value;
  kind: HoldKind;
  decision: YesOrNo;
  question: Question | undefined;
}

/** A value that a record was given by hand, or that a run wrote to it or found it to have. */
interface GivenValue {
  id: number;
  field: Field;
  value: CarerValues[Field];
  at: number;
  isByHand?: boolean;
}

/** Somebody has said that rows with a staff ID, and this name, are about the record with OneTouch's ID `id`. */
interface Link {
  person: Person;
  id: number;
  /** Empty where Muster may have forgotten the link, or nobody has compared a row with the record. */
  name: string;
  givesStaffId: boolean;
  /** The person who made it has seen both sets of values, and no row has gone through it yet. */
  isUnused?: boolean;
}

export const keyOf = (person: Person, field: Field) => `${person.tag} ${field}`;

/** A correction to the row of a leaver who has come back is for that staff ID alone, until the row is linked. */
function concerns({ line: first, wasForRecord }: Correction, { truth }: Line): boolean {
  return wasForRecord || first.truth.external_id === truth.external_id;
}

/** What should be true, worked out from what people did and what the server applied. */
export class Model {
  /** Counts the times that anything was put to the engine, to say which came later. */
  now = 0;
  runs: TrackedRun[] = [];
  corrections: Correction[] = [];
  readonly inputs = new Inputs();
  readonly lastDays = new LastDays();
  /** The job that somebody has said always decides each field. */
  readonly deciders: ByField<JobName> = {};
  /** Each file once, in the order in which they were first sent. */
  readonly filesSent = new Set<Export>();
  readonly valuesGiven: GivenValue[] = [];
  answered: Question[] = [];
  fieldAnswers: FieldAnswer[] = [];
  /** By staff ID. */
  readonly links = new Map<string, Link>();
  /** People whose record has been given another staff ID. */
  readonly renumbered = new Set<Person>();
  /** People who were typed in by hand or erased, and for whom no row has got through since. */
  readonly unknownToMuster = new Set<Person>();
  /** People whose record was removed, and for whom somebody has chosen to make a new one. */
  readonly mayBeAddedAgain = new Set<Person>();
  /** People with a held row that somebody chose not to send, which then counts as unchanged. */
  readonly skipped = new Set<Person>();
  /** The start of the latest run that surely wrote each person, their record as that run left it, and its row. */
  readonly lastWritten = new Map<Person, { at: number; values: CarerValues; line: Line; file: Export }>();
  /** When each person was last dealt with in any way. */
  readonly dealtWithAt = new Map<Person, number>();
  /** The last import, unless something has since given its file new work to do. */
  latest: TrackedRun | null = null;
  isSettled = false;
  /** The payroll job's import, if it had left nothing to do when the tracker's came straight after it. */
  settledBefore: TrackedRun | null = null;
  readonly #records: Records;
  readonly #today: () => string;

  constructor(records: Records, today: () => string) {
    this.#today = today;
    this.#records = records;
  }

  begin(file: Export | null, { isForJob = false, undoes = null as TrackedRun | null } = {}): TrackedRun {
    const startedAt = ++this.now;
    const rows = (file?.lines ?? []).map((line, index) => ({
      number: index + 2,
      line,
      allowed: Object.fromEntries(
        fieldEntries(line.texts).map(([field]) => [field, this.#texts(line, field)]),
      ),
      isLeftOut: this.#isLeftOut(line),
      isSetAside: false,
      triedAt: startedAt,
      mayFail: false,
      questions: new Map(),
      typed: new Set<Field>(),
      doubts: new Set<string>(),
      aims: new Set<number>(),
    }));
    return {
      id: '',
      file,
      job: isForJob ? file.job : null,
      day: this.#today(),
      lastDays: new Map(),
      wasSentBefore: [...this.filesSent].slice(0, -1).includes(file),
      rows,
      erasedRows: [],
      undoes,
      startedAt,
      writes: [],
      failed: [],
      inDoubt: new Set(),
      archiving: new Set(),
      hadOutage: false,
      hadRestrictedLogin: false,
      isUndone: false,
    };
  }

  correct(tracked: TrackedRun, row: Row, field: Field): void {
    const { person, truth } = row.line;
    const given = cellOf(row.line, field);
    this.corrections = this.corrections.filter(
      (one) => !(one.person === person && one.field === field && one.given === given),
    );
    // The staff ID that payroll should have given may since have gone to somebody else, and is then no correction.
    const isAnothersId =
      field === 'external_id' && (this.#records.holderOf(truth[field]) ?? person) !== person;
    this.corrections.push({
      person,
      field,
      given,
      to: truth[field],
      state: isAnothersId ? 'open' : 'kept',
      madeAt: this.now,
      line: row.line,
      wasForRecord: this.#leadsToRecord(row.line),
    });
    setText(tracked, row, field, truth[field]);
    row.typed.add(field);
  }

  leaveOut(line: Line, state: Correction['state']): void {
    if (this.#isLeftOut(line) === true) return;
    const { person, texts } = line;
    this.corrections.push({
      person,
      field: null,
      given: texts.external_id,
      to: '',
      state,
      madeAt: this.now,
      line,
    });
    this.dealtWithAt.set(person, this.now);
  }

  /** A row that is left out keeps none of its edits. Typing a staff ID can make it a row that was left out before. */
  editsNotSent({ line }: Row): void {
    for (const correction of this.corrections)
      if (correction.line === line && correction.madeAt === this.now && correction.field)
        correction.state = 'open';
  }

  /** Drops the field's correction to one text, or all of them. */
  drop(person: Person, field: Field | null, text?: string): void {
    for (const correction of this.#of(person, field)) {
      const { state, given, line } = correction;
      // A row whose staff ID has been given away has corrections of its own, beside those of its person's record.
      const isTheOne = given === (text ?? given) && (!this.#records.of(person) || this.#leadsToRecord(line));
      Object.assign(correction, {
        state: state === 'kept' && isTheOne ? 'ended' : 'open',
        endedBy: undefined,
      });
    }
    this.unsettle();
  }

  /** A row got through: `isSure` if the server applied it and said so. Its new texts end corrections to old ones. */
  passed(
    tracked: TrackedRun,
    { line, allowed }: Row,
    isSure: boolean,
    record: CarerValues | undefined,
  ): void {
    for (const correction of this.corrections) {
      const { person, field, given, to, state, madeAt } = correction;
      if (person !== line.person) continue;
      if (field === null) {
        if (record && state === 'kept') correction.state = 'open';
      } else if (tracked.file.job === 'Payroll' && cellOf(line, field) !== given) {
        if (state === 'ended') correction.endedBy = undefined;
        if (state !== 'kept') continue;
        const isNewText = allowed[field].includes(String(record?.[field])) && record[field] !== to;
        const hasEnded = isSure && concerns(correction, line) && isNewText && madeAt < tracked.startedAt;
        Object.assign(correction, hasEnded ? { state: 'ended', endedBy: tracked } : { state: 'open' });
      }
    }
  }

  undone(tracked: TrackedRun, undo: TrackedRun): void {
    tracked.isUndone = true;
    // The mistake may have been to say that a row was this carer's, so that may be asked again.
    const wasWritten = (person: Person) =>
      tracked.inDoubt.has(person) || tracked.writes.some((write) => write.person === person);
    this.answered = this.answered.filter(({ kind, about }) => kind !== 'identity' || !about.some(wasWritten));
    for (const correction of this.corrections) {
      const { person, field, state, endedBy } = correction;
      if (state !== 'ended' || !tracked.writes.some((write) => write.person === person)) continue;
      const wentBack = undo.writes.some(
        (write) => write.person === person && changedFields(write).includes(field),
      );
      correction.state = wentBack && endedBy === tracked ? 'kept' : 'open';
    }
    this.unsettle();
  }

  /** `open` is for a person whom Muster may or may not have forgotten. */
  forget(person: Person, state: 'ended' | 'open'): void {
    for (const correction of this.corrections)
      if (correction.person === person) Object.assign(correction, { state, endedBy: undefined });
    this.answered = this.answered.filter(({ about }) => !about.includes(person));
    for (const link of this.links.values()) if (link.person === person) link.name = '';
    this.unknownToMuster.add(person);
    person.wasErased = true;
    this.lastDays.doubt(person);
    for (const id of this.#records.everOf(person)) this.inputs.forget(id, state === 'ended');
    this.unsettle();
  }

  /** OneTouch's ID for the record that a person's row would be written to. A staff ID may be one carer's, and linked to another. */
  recordFor(staffId: string, person: Person): number | undefined {
    const ids = [this.links.get(staffId)?.id, this.#records.withStaffId(staffId)].filter(
      (id) => id !== undefined && !this.#records.isRemoved(id),
    );
    return ids.find((id) => this.#records.ownerOf(id) === person) ?? ids[0];
  }

  sourceOf({ job }: TrackedRun, staffId: string, id: number): Source {
    const own = this.#records.valuesOf(id).external_id ?? staffId;
    return { job, linkedStaffId: own === staffId ? '' : staffId };
  }

  /** What a row's input may have given for a field last time. */
  lastGiven(tracked: TrackedRun, { allowed }: Row, id: number, field: Field): Value[] {
    return allowed.external_id.flatMap((staffId) =>
      this.inputs.last(id, field, this.sourceOf(tracked, staffId, id)),
    );
  }

  /** Whether what a record now has in a field was typed into OneTouch. */
  wasEditedByHand(id: number, field: Field, value = this.#records.valuesOf(id)[field]): boolean {
    return this.valuesGiven.some(
      (given) => given.isByHand && given.id === id && given.field === field && given.value === value,
    );
  }

  wasGivenAnotherValue(id: number, field: Field, value: Value, since: number): boolean {
    return this.valuesGiven.some(
      (given) => given.id === id && given.field === field && given.value !== value && given.at > since,
    );
  }

  answersAbout(id: number, field: Field, value: Value, decision: YesOrNo): FieldAnswer[] {
    return this.fieldAnswers.filter(
      (one) =>
        (one.id ?? id) === id && one.field === field && one.value === value && one.decision === decision,
    );
  }

  /** A yes to a change is no yes to the same change another day. Muster may not know that a write in doubt arrived. */
  useUpAnswers({ id, after, sent }: Write, isInDoubt: boolean): void {
    const yeses = this.fieldAnswers.filter((one) => (one.id ?? id) === id && one.decision === 'send');
    this.answered = this.answered.filter((question) => !yeses.some((one) => one.question === question));
    const used = yeses.filter(({ field, value }) => sent.includes(field) && after[field] === value);
    if (!isInDoubt) this.fieldAnswers = this.fieldAnswers.filter((one) => !used.includes(one));
  }

  /** Whether any run has a write to this person of which Muster could not know whether it arrived. */
  isInDoubt(person: Person): boolean {
    return this.runs.some(({ inDoubt }) => inDoubt.has(person));
  }

  /** What the writes to a record that are in doubt would have made a field. */
  valuesInDoubt(id: number, field: Field): Value[] {
    const person = this.#records.ownerOf(id);
    return this.runs
      .flatMap(({ inDoubt, rows }) => (inDoubt.has(person) ? rows : []))
      .flatMap(({ line, allowed }) => (line.person === person && allowed[field]) || [])
      .map((text) => stored(field, text));
  }

  unsettle(): void {
    this.latest = this.settledBefore = null;
    this.isSettled = false;
  }

  #of(person: Person, field: Field | null): Correction[] {
    return this.corrections.filter((one) => one.person === person && one.field === field);
  }

  #texts(line: Line, field: Field): string[] {
    const correction = this.#of(line.person, field).find(({ given }) => given === cellOf(line, field));
    if (!correction || correction.state === 'ended') return [line.texts[field]];
    const isSure = correction.state === 'kept' && this.#isRecognisable(line, correction);
    return isSure ? [correction.to] : [correction.to, line.texts[field]];
  }

  /** A correction need not be made again to a row that has a new staff ID, or is no longer like its person. */
  #isRecognisable(line: Line, correction: Correction): boolean {
    if (!concerns(correction, line)) return false;
    const { field, line: first } = correction;
    const { person, truth, texts } = line;
    const record = this.#records.of(person);
    const known = record ?? first.truth;
    const row = { ...truth, primary_email: texts.primary_email };
    if (field === 'external_id') return arePlainlyAlike(row, known);
    const hasSameContacts =
      row.phone_mobile === known.phone_mobile && row.primary_email === known.primary_email;
    return (
      (!record ? known.external_id === truth.external_id : this.#leadsToRecord(line)) &&
      (haveSameFirstName(row, known) || hasSameContacts)
    );
  }

  #leadsToRecord({ person, truth }: Line): boolean {
    const link = this.links.get(truth.external_id);
    const isLinked = link?.person === person && link.name !== '' && link.id === this.#records.idOf(person);
    return isLinked || this.#records.of(person)?.external_id === truth.external_id;
  }

  /** Under another staff ID it need not be taken for the same row. */
  #isLeftOut({ person, texts, truth }: Line): Row['isLeftOut'] {
    const live = this.#of(person, null).filter(({ state }) => state !== 'ended');
    const isSure = live.some(
      ({ state, given, line }) =>
        state === 'kept' &&
        given === texts.external_id &&
        (given !== '' || haveSameFirstName(truth, line.truth)),
    );
    return isSure || (live.length > 0 && 'open');
  }
}
