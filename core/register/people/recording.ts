import {
  type AccountLists,
  type ByField,
  type CarerValues,
  type Field,
  type FieldValue,
  fieldEntries,
} from '../../contract/fields.ts';
import {
  activeCorrections,
  believedValue,
  type Carer,
  type Correction,
  detailsOf,
  detailsShown,
  type FieldRecord,
  likelyValue,
  shownValue,
  valuesOf,
  type Write,
} from './carer.ts';
import { type Input, latestOf, recordGiven } from './last-given.ts';
import { type Details, isSomebodyElse } from './matching/evidence.ts';
import { isStoredFormOf, meansTheSame } from './meaning.ts';
import { isSameText } from './sealed.ts';
import { asShown, asValue, hasValue, mapFields, type ShownValue } from './shown-carer.ts';

// What each event does to a carer's record. They change it in place, and the caller saves it.

const MAX_DOWNLOADED_VALUES = 3;
const MAX_ENDED_CORRECTIONS = 3;

function recordOf({ fields }: Carer, field: Field): FieldRecord {
  fields[field] ??= {};
  return fields[field];
}

/** What OneTouch shows that the register does not have yet. `sequence` is from before the request left. */
export function newsIn(carer: Carer, fields: ByField<ShownValue>, sequence: number, staysSealed: boolean) {
  return fieldEntries(fields).filter(([field, { id, text }]) => {
    const record = carer.fields[field] ?? {};
    const known = shownValue(record);
    const isSame =
      known && (staysSealed ? isSameText(known.text, text) : known.text === text) && known.id === id;
    return !isSame && (record.seen?.sequence ?? 0) <= sequence;
  });
}

export function recordSeen(
  carer: Carer,
  fields: ByField<ShownValue>,
  sequence: number,
  staysSealed = false,
): void {
  for (const [field, value] of newsIn(carer, fields, sequence, staysSealed)) {
    const record = recordOf(carer, field);
    const standsFor = value.standsFor ?? sentAs(record, field, value.text);
    record.seen = { ...value, ...(standsFor && { standsFor }), sequence };
  }
}

/** What Muster sent, if the text that OneTouch now shows is only the form in which that was stored. */
function sentAs(record: FieldRecord, field: Field, text: string | undefined): string | undefined {
  if (record.seen?.text === text) return record.seen?.standsFor;
  const sent = shownValue(record) ? undefined : record.sent?.at(-1)?.value;
  const isAltered = text && typeof sent === 'string' && !meansTheSame(field, text, sent);
  return isAltered && isStoredFormOf(field, text, sent) ? sent : undefined;
}

/** A row's write, to all of its fields. */
export interface RowWrite extends Pick<Write, 'firstRunId' | 'sequence' | 'archivesByUndo'> {
  values: CarerValues;
  replaced: ByField<ShownValue>;
  /** For an undo: the values that it takes back. What it restores is not something that an input gave. */
  undone?: CarerValues;
  input: Input;
  lists: AccountLists;
}

export function recordIntent(
  carer: Carer,
  { values, replaced, firstRunId, sequence, input: { jobId } }: RowWrite,
): void {
  for (const [field, value] of fieldEntries(values)) {
    const record = recordOf(carer, field);
    record.sent = [
      ...(record.sent ?? []),
      { value, firstRunId, sequence, before: replaced[field], ...(jobId && { jobId }) },
    ];
  }
}

/** The write with this place in the order did not arrive. */
export function withdrawIntent(carer: Carer, sequence: number): void {
  for (const record of Object.values(carer.fields))
    record.sent &&= record.sent.filter((write) => write.sequence !== sequence);
}

export function recordArrival(carer: Carer, write: RowWrite, sureFrom: number): void {
  const { values, replaced, undone, input, lists, firstRunId, sequence } = write;
  for (const [field, value] of fieldEntries(values)) {
    const record = recordOf(carer, field);
    const { agreed = [], sent = [], lastBy } = record;
    const lastSure = sent.findLast((other) => other.sureFrom !== undefined);
    const later = sent.filter((other) => other.sequence > sequence);
    if (later.some((other) => other.sureFrom !== undefined)) continue;
    const before = replaced[field];
    if (!undone) {
      // What OneTouch had is a past value too, though no input may have given it.
      const old = asValue(before);
      if (old !== undefined && !agreed.some((one) => hasValue(before, field, one, lists)))
        agreed.unshift(old);
      record.agreed = agreed;
    } else if (!lastSure?.isRepeat) {
      if (lastSure?.lastBy) record.lastBy = { ...lastBy, ...lastSure.lastBy };
      record.agreed = agreed.filter((old) => !isSameText(old, undone[field]));
      record.downloaded &&= record.downloaded.map((old) => (isSameText(old, undone[field]) ? value : old));
    }
    const isNews = undone || recordGiven(carer, field, value, input, lists);
    if (!hasValue(before, field, value, lists)) record.adopted = undefined;
    const arrived: Write = { value, firstRunId, sequence, sureFrom, before };
    if (!isNews) arrived.isRepeat = true;
    else if (lastBy && !undone) arrived.lastBy = lastBy;
    if (field === 'status' && write.archivesByUndo) arrived.archivesByUndo = true;
    record.sent = [arrived, ...later];
  }
}

/** A run has found that OneTouch holds these values already. Returns whether the record changed. */
export function recordAgreement(
  carer: Carer,
  values: CarerValues,
  input: Input,
  lists: AccountLists,
): boolean {
  let isNews = false;
  for (const [field, value] of fieldEntries(values)) {
    const { agreed, sent = [] } = carer.fields[field] ?? {};
    if (!recordGiven(carer, field, value, input, lists)) continue;
    isNews = true;
    const isSame = (other: FieldValue) => hasValue(asShown(other), field, value, lists) !== false;
    // A new value that is there already, and that Muster did not send, was typed into OneTouch.
    if (agreed && !agreed.slice(-1).every(isSame))
      recordOf(carer, field).adopted = sent.some((write) => isSame(write.value)) ? undefined : value;
    // A leaver who returns has their sealed values again.
    for (const write of sent) if (isSameText(write.value, value)) write.value = value;
  }
  return isNews;
}

/** Notes which of a file's fields are blank though they once had a value. Returns whether the record changed. */
export function recordBlanks(carer: Carer, values: CarerValues, blanks: Field[], layout: string): boolean {
  const changed = [...(Object.keys(values) as Field[]), ...blanks].filter((field) => {
    const { agreed, blankIn } = carer.fields[field] ?? {};
    return agreed && field in values === (blankIn?.includes(layout) ?? false);
  });
  for (const field of changed) {
    const record = recordOf(carer, field);
    const others = record.blankIn?.filter((other) => other !== layout) ?? [];
    record.blankIn = field in values ? others : [...others, layout];
  }
  return changed.length > 0;
}

export function recordDownload(carer: Carer, fields: Field[]): void {
  const shown = valuesOf(carer, likelyValue);
  for (const field of fields) {
    const value = asValue(shown[field]);
    if (value === undefined) continue;
    const record = recordOf(carer, field);
    record.downloaded = latestOf([...(record.downloaded ?? []), value]).slice(-MAX_DOWNLOADED_VALUES);
  }
}

export function recordCorrection(
  carer: Carer,
  field: Field,
  correction: Correction,
  firstRunId: string,
): void {
  const record = recordOf(carer, field);
  for (const old of activeCorrections(carer, field))
    if (old.text === correction.text) old.endedIn = firstRunId;
  const given = [...(record.given ?? []), correction];
  const forgotten = given.filter(({ endedIn }) => endedIn).slice(0, -MAX_ENDED_CORRECTIONS);
  record.given = given.filter((one) => !forgotten.includes(one));
}

/** A cell that OneTouch now agrees with, and the run and file that it came from. */
interface ArrivedCell {
  /** The file's own text. */
  input: string;
  /** The cell's text as it was understood or corrected. */
  text: string;
  /** False for a blank, or a value that was left out of the request. */
  wasSent: boolean;
  layout: string;
  firstRunId: string;
  startedAt: string;
}

/**
 * A correction ends when a file of a layout that had the mistake gives a text that is neither the mistake nor the
 * correction. The corrected text proves nothing, because it may come from a corrected copy of the same file.
 */
export function followInput(field: Field, correction: Correction, cell: ArrivedCell): void {
  const hadMistake = correction.layouts.includes(cell.layout);
  if (cell.input === correction.text) {
    if (!hadMistake) correction.layouts.push(cell.layout);
    return;
  }
  const isCorrected = [cell.input, cell.text].some((text) => meansTheSame(field, correction.to, text));
  const isNewText = cell.wasSent && !isCorrected;
  if (hadMistake && isNewText && correction.at <= cell.startedAt) correction.endedIn = cell.firstRunId;
}

/** Without a `text`, all of the field's corrections go. */
export function dropCorrection(carer: Carer, field: Field, text?: string): void {
  const record = recordOf(carer, field);
  record.given = record.given?.filter((one) => one.text !== (text ?? one.text));
}

/** These fields are back as they were before a run, and so are the corrections that it ended. A staff ID is only repeated. */
export function reviveCorrections(
  carer: Carer,
  { external_id: _, ...values }: CarerValues,
  firstRunId: string,
): void {
  for (const [field] of fieldEntries(values)) {
    const record = recordOf(carer, field);
    const revived = record.given?.filter(({ endedIn }) => endedIn === firstRunId).reverse() ?? [];
    for (const correction of revived) {
      dropCorrection(carer, field, correction.text);
      record.given?.push({ ...correction, endedIn: undefined });
    }
  }
}

/**
 * The person's record in OneTouch has gone for good. Their corrections and history stay theirs, but nothing that was
 * seen in that record or sent to it is true of any other.
 */
export function forgetOneTouchRecord(carer: Carer, sightings: Carer['sightings']): void {
  const claimed = detailsOf(carer);
  const fields = mapFields(carer.fields, ({ given }) => ({ given }));
  Object.assign(carer, { claimed, fields, sightings, oneTouchId: null, lookedUpAt: null, wasAdded: false });
  Object.assign(carer, { givenBy: {}, leavings: null, addedAt: null });
}

/** Whether OneTouch now shows another person under this carer's ID, as it can after being restored from a backup. */
export function isReplacedBy(carer: Carer, shown: Details): boolean {
  const known = detailsOf(carer);
  if (fieldEntries(shown).every(([field, text]) => !text || text === known[field])) return false;
  // A write that is in doubt may or may not have changed the carer's details, so both versions must differ.
  const beforeDoubt = () => detailsShown(valuesOf(carer, (record) => believedValue(record) ?? record.seen));
  return isSomebodyElse(known, shown) && isSomebodyElse(beforeDoubt(), shown);
}

/** Two records have turned out to be one person. */
export function absorb(carer: Carer, other: Carer): void {
  for (const [field, theirs] of fieldEntries(other.fields)) {
    const ours = recordOf(carer, field);
    const [older, newer] = lastHeardOf(ours) >= lastHeardOf(theirs) ? [theirs, ours] : [ours, theirs];
    const writes = [...(ours.sent ?? []), ...(theirs.sent ?? [])].sort((a, b) => a.sequence - b.sequence);
    const given = [...(ours.given ?? []), ...(theirs.given ?? [])].sort((a, b) => a.at.localeCompare(b.at));
    const lastSure = writes.findLastIndex(({ sureFrom }) => sureFrom !== undefined);
    carer.fields[field] = {
      seen: (ours.seen?.sequence ?? -1) >= (theirs.seen?.sequence ?? -1) ? ours.seen : theirs.seen,
      sent: writes.slice(Math.max(0, lastSure)),
      agreed: latestOf([...(older.agreed ?? []), ...(newer.agreed ?? [])]),
      adopted: newer.adopted,
      lastBy: newer.lastBy,
      downloaded: newer.downloaded ?? older.downloaded,
      agreedSequence: Math.max(ours.agreedSequence ?? 0, theirs.agreedSequence ?? 0),
      given: given.filter(
        (one) => one.endedIn || one === given.findLast(({ text, endedIn }) => !endedIn && text === one.text),
      ),
    };
  }
  if (other.oneTouchId === carer.oneTouchId) carer.sightings = { ...other.sightings, ...carer.sightings };
  carer.lookedUpAt ??= other.lookedUpAt;
  carer.addedAt ??= other.addedAt;
  carer.wasAdded ||= other.wasAdded;
  carer.givenBy = { ...other.givenBy, ...carer.givenBy };
  carer.leavings ??= other.leavings;
}

function lastHeardOf({ sent, agreedSequence = 0 }: FieldRecord): number {
  return Math.max(agreedSequence, sent?.at(-1)?.sequence ?? 0);
}
