import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
  IDENTIFYING_FIELDS,
} from '../../contract/fields.ts';
import type { KnownCarer } from '../../contract/plan.ts';
import { DETAIL_FIELDS, type Details } from './matching/evidence.ts';
import {
  asShown,
  asValue,
  hasValue,
  isArchived,
  mapFields,
  readableTexts,
  type ShownCarer,
  type ShownValue,
} from './shown-carer.ts';
import type { Sighting } from './sightings.ts';

// Each `sequence` is a place in the store's one order of events, which holds whatever the computer's clock does.

export interface Write {
  value: FieldValue;
  firstRunId: string;
  sequence: number;
  /** When it was known to have arrived. Absent while it is in doubt. */
  sureFrom?: number;
  /** While it is in doubt: the job that made it. */
  jobId?: string;
  /** What the field held before, if that was known. */
  before?: ShownValue;
  /** An input had given the value before, so undoing this write does not take that back. */
  isRepeat?: true;
  /** The field's `lastBy` before this write, for an undo to put back. */
  lastBy?: FieldRecord['lastBy'];
  /** An undo gave this archived status, to a carer whom its run had added or brought back. */
  archivesByUndo?: true;
}

/** While an input gives `text` for the field, Muster uses `to`. */
export interface Correction {
  text: string;
  to: string;
  /** The file layouts that contained the mistake. The correction ends when one of these files has a different value. */
  layouts: string[];
  at: string;
  /** For a correction to the cell that finds the carer: the row's other details, by which the row is known again. */
  whose?: ByField<string>;
  /** The run that ended or replaced the correction. Undoing that run brings the correction back. */
  endedIn?: string;
}

export interface FieldRecord {
  /** What OneTouch last showed. */
  seen?: ShownValue & { sequence: number };
  /** The last write that surely arrived, then any since that are in doubt. */
  sent?: Write[];
  /** The values that Muster was given and that OneTouch then held, the latest last. */
  agreed?: FieldValue[];
  /** What an input last gave, by its `inputKey`, where another input has since given something else. */
  lastBy?: Record<string, FieldValue>;
  /** The latest agreed value, if an input only caught up with an edit that was made in OneTouch. */
  adopted?: FieldValue;
  /** The values in the last few downloads, any of which may yet be imported. */
  downloaded?: FieldValue[];
  /** The newest run to find that the field needed no change while an earlier run's row for the carer was still open. */
  agreedSequence?: number;
  /** The file layouts in which the field has become blank. A person has been told so, once. */
  blankIn?: string[];
  /** Oldest first. Each text has at most one that has not ended. */
  given?: Correction[];
}

/** An input says that a carer leaves, or no longer lists them. */
export interface Leaving {
  /** Their last day, as `yyyy-mm-dd`. Null if they have dropped out of the input. */
  on: string | null;
  /** They have not dropped out, but their leaving date cannot be read. */
  isUnreadable?: true;
  /**
   * Nothing more needs doing: they have been archived for it once, a person has said that they stay, or the input has
   * taken the date back. A withdrawn date is kept so that an old file cannot give it again. If the archiving was
   * `undone`, the carer is on the to-do list again, but no job archives them unasked.
   */
  settled?: 'archived' | 'undone' | 'dismissed' | 'withdrawn';
}

/** A person in one account's register. */
export interface Carer {
  /** Muster's ID for the person, which never changes. */
  key: number;
  /** Null until they are known to be in OneTouch, and again if OneTouch gives their ID to somebody else. */
  oneTouchId: string | null;
  /** Who their rows say they are, until OneTouch says. */
  claimed: Details;
  fields: ByField<FieldRecord>;
  /** By each login's user. `whereabouts` says what they come to. */
  sightings: Record<string, Sighting>;
  /** The fields that each job or linked staff ID has given, by its `inputKey`, as one bit for each field. */
  givenBy: Record<string, number>;
  /** What each job has said about their leaving, by its ID. Imports that are no job share an empty ID. */
  leavings: Record<string, Leaving> | null;
  /** When their full record was last read. */
  lookedUpAt: string | null;
  /** What is known of them is from a backup, and their full record has not been read since. */
  isStale?: boolean;
  /** When Muster added them. Null for anyone else, and for those added before this was kept. */
  addedAt: string | null;
  /** When a row that would have added them was left out by hand. */
  leftOutAt: string | null;
  /** Some run reports them as its own creation. */
  wasAdded: boolean;
}

/** A carer who is in OneTouch. `fields` is what it has shown, and Muster has not written to since. */
export interface PresentCarer extends ShownCarer {
  /** The values in `fields` and, where OneTouch shows nothing, what Muster surely wrote. */
  believed: ByField<ShownValue>;
  record: Carer;
}

/** What OneTouch last showed for a field, unless Muster has written to the field since. */
export function shownValue(record: FieldRecord = {}): ShownValue | undefined {
  const { seen } = record;
  const last = seen && record.sent?.at(-1);
  if (!seen || (last && seen.sequence < (last.sureFrom ?? last.sequence))) return undefined;
  const { id, text, standsFor } = seen;
  if (standsFor) return { ...(id !== undefined && { id }), text, standsFor };
  return id === undefined ? { text } : { id, text };
}

/** What OneTouch shows for a field or, failing that, what Muster surely wrote to it. */
export function believedValue(record: FieldRecord = {}): ShownValue | undefined {
  const shown = shownValue(record);
  const last = shown ? undefined : record.sent?.at(-1);
  // A write that repeats the value before it leaves that value, whether or not it arrived.
  const isKnown = last && (last.sureFrom !== undefined || asValue(last.before) === last.value);
  return isKnown ? asShown(last.value) : shown;
}

/** What a field is taken to hold. Where OneTouch shows nothing and Muster has written nothing, an input may have said. */
export function knownValue(carer: PresentCarer, field: Field): ShownValue | undefined {
  const believed = believedIn(carer, field);
  const agreed = believed ? undefined : carer.record.fields[field]?.agreed?.at(-1);
  return agreed === undefined ? believed : asShown(agreed);
}

/** One of a carer's `believed` values. For work on every carer, since it does not make them keep all the others. */
export function believedIn({ record }: PresentCarer, field: Field): ShownValue | undefined {
  return believedValue(record.fields[field]);
}

export function isArchivedCarer(carer: PresentCarer, lists: AccountLists): boolean {
  return isArchived(believedIn(carer, 'status'), lists);
}

export function isArchivedByUndo(carer: PresentCarer, lists: AccountLists): boolean {
  const write = carer.record.fields.status?.sent?.at(-1);
  return (
    write?.archivesByUndo === true &&
    hasValue(believedIn(carer, 'status'), 'status', write.value, lists) === true
  );
}

/** The best guess at a field: a write that is in doubt counts as having arrived. */
export function likelyValue(record: FieldRecord = {}): ShownValue | undefined {
  const shown = shownValue(record);
  const last = shown ? undefined : record.sent?.at(-1);
  return last ? asShown(last.value) : shown;
}

export function valuesOf({ fields }: Carer, read: (record: FieldRecord) => ShownValue | undefined) {
  return mapFields(fields, read);
}

/** Most carers are never asked about, so each set of values is worked out when it is first needed. */
class Present implements PresentCarer {
  readonly id: string;
  readonly record: Carer;
  readonly staffId: string | undefined;
  #fields: ByField<ShownValue> | undefined;
  #believed: ByField<ShownValue> | undefined;

  constructor(record: Carer) {
    this.id = record.oneTouchId ?? '';
    this.record = record;
    // Every write repeats the staff ID, so one that is in doubt does not make the staff ID unknown.
    this.staffId = likelyValue(record.fields.external_id)?.text;
  }

  get fields(): ByField<ShownValue> {
    const own = this.staffId !== undefined && { external_id: likelyValue(this.record.fields.external_id) };
    this.#fields ??= { ...valuesOf(this.record, shownValue), ...own };
    return this.#fields;
  }

  get believed(): ByField<ShownValue> {
    this.#believed ??= valuesOf(this.record, believedValue);
    return this.#believed;
  }
}

export function asPresent(record: Carer): PresentCarer {
  return new Present(record);
}

/** What is known of who a person is, for the matcher. */
export function detailsOf(carer: Carer, fields = DETAIL_FIELDS): Details {
  const details: Details = {};
  for (const field of fields) {
    const record = isOnlyInRows(carer) ? undefined : carer.fields[field];
    const value = record && likelyValue(record);
    const text = (field !== 'external_id' && value?.standsFor) || (value?.text ?? carer.claimed[field]);
    if (text !== undefined) details[field] = text;
  }
  return details;
}

/** The few details by which a person is shown. */
export function identityOf(carer: Carer): Details {
  return detailsOf(carer, IDENTIFYING_FIELDS);
}

/** The two IDs by which OneTouch can be asked for a carer. Either may be empty. */
export function idsOf(carer: Carer): { externalId: string; id: string } {
  return { externalId: detailsOf(carer, ['external_id']).external_id ?? '', id: carer.oneTouchId ?? '' };
}

/** Who a row says that it is about. */
export function detailsIn(values: CarerValues, fields = DETAIL_FIELDS): Details {
  const details: Details = {};
  for (const field of fields) if (values[field] !== undefined) details[field] = String(values[field]);
  return details;
}

/** Who OneTouch shows a carer to be. */
export function detailsShown(fields: ByField<ShownValue>): Details {
  return mapFields(fields, ({ text }, field) => (DETAIL_FIELDS.includes(field) ? text : undefined));
}

export function fullName({ firstname = '', lastname = '' }: ByField<string>): string {
  return `${firstname} ${lastname}`.trim();
}

export function knownCarer(
  { id, believed, record }: PresentCarer,
  fields: Field[],
  lists: AccountLists,
): KnownCarer {
  return { key: record.key, oneTouchId: id, texts: readableTexts(believed, fields, lists) };
}

export function nameOf({ believed }: PresentCarer): string {
  return fullName({ firstname: believed.firstname?.text, lastname: believed.lastname?.text });
}

/** As in "Ada Testa (staff ID 1020)". */
export function describeCarer({ record }: PresentCarer): string {
  const { externalId, id } = idsOf(record);
  const label = externalId ? ` (staff ID ${externalId})` : id && ` (OneTouch ID ${id})`;
  return (fullName(identityOf(record)) || 'a carer') + label;
}

export function activeCorrections({ fields }: Carer, field: Field): Correction[] {
  return fields[field]?.given?.filter(({ endedIn }) => !endedIn) ?? [];
}

export function correctionsOf(carer: Carer): [Field, Correction][] {
  const corrected = (Object.keys(carer.fields) as Field[]).filter(
    (field) => carer.fields[field]?.given?.length,
  );
  return corrected.flatMap((field) =>
    activeCorrections(carer, field).map((one): [Field, Correction] => [field, one]),
  );
}

/** A person who is not known ever to have reached OneTouch. */
export function isOnlyInRows({ oneTouchId, wasAdded }: Carer): boolean {
  return oneTouchId === null && !wasAdded;
}

/** The fields that a write has surely reached since a place in the order of events. */
export function writtenSince({ fields }: Carer, sequence: number): Field[] {
  return fieldEntries(fields).flatMap(([field, { sent = [] }]) =>
    sent.some((write) => write.sureFrom !== undefined && write.sequence > sequence) ? field : [],
  );
}

/** Whether an input has taken a value back, and OneTouch still shows one. */
export function isStillToClear({ fields }: Carer, field: Field): boolean {
  const record = fields[field];
  return Boolean(record?.blankIn?.length && record.seen && likelyValue(record)?.text !== '');
}
