import type { AccountLists, CarerValues, Field, FieldValue } from '../../contract/fields.ts';
import { type Carer, type FieldRecord, likelyValue } from './carer.ts';
import { isSameText, isSealed } from './sealed.ts';
import { asShown, hasValue } from './shown-carer.ts';

// What each input last gave for a field. It is the first of the three versions that decide what is sent.

/** How many past values of a field are kept, to recognise an out-of-date sheet. */
const MAX_AGREED_VALUES = 20;

/** Where a row comes from. */
export interface Input {
  jobId?: string;
  /** The row's staff ID, if that is a link and not the carer's own. */
  via?: string;
  /** The file has the headings of Muster's own download. */
  isDownload?: boolean;
  /** The same file was sent before a later one. */
  wasSentBefore?: boolean;
}

/** An import that is no job, and has the carer's own staff ID. */
const ANY_IMPORT = inputKey({});

function inputKey({ jobId = '', via = '' }: Input): string {
  return `${jobId}/${via}`;
}

/** A row's own input: its import's, with the row's staff ID if that is not the carer's own. */
export function inputFor(input: Input | undefined, { external_id }: CarerValues, carer: Carer): Input {
  const own = likelyValue(carer.fields.external_id ?? {});
  const isLinked = own?.text && external_id !== undefined && !hasValue(own, 'external_id', external_id, {});
  return isLinked ? { ...input, via: String(external_id) } : (input ?? {});
}

/** A job and a linked staff ID have values of their own. For any other import it is the last that any import gave. */
export function lastGiven(record: FieldRecord, input: Input): FieldValue | undefined {
  const downloaded = input.isDownload ? record.downloaded?.at(-1) : undefined;
  return downloaded ?? record.lastBy?.[inputKey(input)] ?? record.agreed?.at(-1);
}

/** Each value once, at its last place. */
export function latestOf<Value>(values: Value[]): Value[] {
  return values
    .filter((value, index) => values.findLastIndex((other) => isSameText(other, value)) === index)
    .slice(-MAX_AGREED_VALUES);
}

/** An input has given a value, and OneTouch holds it. Returns whether the record changed. */
export function recordGiven(
  carer: Carer,
  field: Field,
  value: FieldValue,
  input: Input,
  lists: AccountLists,
): boolean {
  const record = carer.fields[field] ?? {};
  const isValue = (other: FieldValue | undefined) =>
    other === value || (other !== undefined && hasValue(asShown(other), field, value, lists) === true);
  const previous = record.agreed?.at(-1);
  const isKnownInput = inputKey(input) === ANY_IMPORT || carer.inputs.includes(inputKey(input));
  if (isKnownInput && isValue(previous) && isValue(lastGiven(record, input)) && !isSealed(previous))
    return false;

  // Only the inputs that now differ from the latest value need an entry of their own.
  const own = [inputKey(input), inputKey({ via: input.via })];
  const others = [ANY_IMPORT, ...carer.inputs].flatMap((key) => {
    const last = record.lastBy?.[key] ?? previous;
    return last === undefined || own.includes(key) || isValue(last) ? [] : [[key, last]];
  });
  record.lastBy = others.length > 0 ? Object.fromEntries(others) : undefined;
  record.agreed = latestOf([...(record.agreed ?? []), value]);
  if (input.isDownload) record.downloaded &&= [...record.downloaded.slice(0, -1), value];
  if (!isKnownInput) carer.inputs.push(inputKey(input));
  carer.fields[field] = record;
  return true;
}
