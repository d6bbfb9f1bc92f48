import type { AccountLists, CarerValues, Field, FieldValue } from '../../contract/fields.ts';
import { FIELD_NAMES } from '../../contract/fields.ts';
import { type Carer, likelyValue } from './carer.ts';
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
  /** A person chose the value on a screen. As with an edit in OneTouch, what each input last gave stays as it was. */
  isByHand?: boolean;
}

/** An import that is no job, and has the carer's own staff ID. */
const ANY_IMPORT = inputKey({});

function inputKey({ jobId = '', via = '' }: Input): string {
  return `${jobId}/${via}`;
}

/** A row's own input: its import's, with the row's staff ID if that is not the carer's own. */
export function inputFor(input: Input | undefined, { external_id }: CarerValues, carer: Carer): Input {
  const own = likelyValue(carer.fields.external_id);
  const isLinked = own?.text && external_id !== undefined && !hasValue(own, 'external_id', external_id, {});
  return isLinked ? { ...input, via: String(external_id) } : (input ?? {});
}

function bitOf(field: Field): number {
  return 2 ** FIELD_NAMES.indexOf(field);
}

/** The keys of the jobs and linked staff IDs that have given a field, in the order in which they met the carer. */
function giversOf({ givenBy }: Carer, field: Field): string[] {
  return Object.keys(givenBy).filter((key) => Math.floor((givenBy[key] ?? 0) / bitOf(field)) % 2 === 1);
}

function jobIn(key: string): string {
  return key.slice(0, key.indexOf('/'));
}

/** The IDs of the jobs that have given a carer, in the order in which they met them. */
export function jobsOf({ givenBy }: Carer): string[] {
  return [...new Set(Object.keys(givenBy).map(jobIn))].filter(Boolean);
}

/** What each job that has given a field gave last, by the job's ID. */
export function lastByJob(carer: Carer, field: Field): Map<string, FieldValue> {
  const { lastBy, agreed } = carer.fields[field] ?? {};
  return new Map(
    giversOf(carer, field).flatMap((key) => {
      const last = lastBy?.[key] ?? agreed?.at(-1);
      return jobIn(key) && last !== undefined ? [[jobIn(key), last] as const] : [];
    }),
  );
}

/**
 * A job and a linked staff ID have values of their own, and a job keeps its own when a carer's staff ID becomes a link.
 * For any other import it is the last value that any import gave.
 */
export function lastGiven(carer: Carer, field: Field, input: Input): FieldValue | undefined {
  const { downloaded, lastBy, agreed } = carer.fields[field] ?? {};
  const isNewKey = input.jobId && !giversOf(carer, field).includes(inputKey(input));
  const own =
    (isNewKey && lastByJob(carer, field).get(input.jobId ?? '')) ||
    lastBy?.[inputKey(isNewKey ? { via: input.via } : input)];
  return (input.isDownload ? downloaded?.at(-1) : undefined) ?? own ?? agreed?.at(-1);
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
  const givers = [ANY_IMPORT, ...giversOf(carer, field)];
  const isKnownInput = givers.includes(inputKey(input));
  if (isKnownInput && isValue(previous) && isValue(lastGiven(carer, field, input)) && !isSealed(previous))
    return false;

  // Only the inputs that now differ from the latest value need an entry of their own.
  const own = input.isByHand ? [] : [inputKey(input), inputKey({ via: input.via })];
  const others = givers.flatMap((key) => {
    const last = record.lastBy?.[key] ?? previous;
    return last === undefined || own.includes(key) || isValue(last) ? [] : [[key, last]];
  });
  record.lastBy = others.length > 0 ? Object.fromEntries(others) : undefined;
  record.agreed = latestOf([...(record.agreed ?? []), value]);
  if (input.isDownload) record.downloaded &&= [...record.downloaded.slice(0, -1), value];
  if (!isKnownInput) carer.givenBy[inputKey(input)] = (carer.givenBy[inputKey(input)] ?? 0) + bitOf(field);
  carer.fields[field] = record;
  return true;
}

/** Whether a blank cell takes back a value: one that this input gave, and that no other job still gives. */
export function isTakenBack(carer: Carer, field: Field, { jobId }: Input): boolean {
  const jobs = [...lastByJob(carer, field).keys()];
  return Boolean(carer.fields[field]?.agreed?.length) && (!jobId || (jobs.length === 1 && jobs[0] === jobId));
}
