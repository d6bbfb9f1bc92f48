import { type ByField, type FieldValue, fieldEntries } from '../contract/fields.ts';
import type { FieldRecord, Write } from '../register/people/carer.ts';
import { mapFields } from '../register/people/shown-carer.ts';

// Nearly every field of every carer has had one value, or has been changed once. Written out in full, such a record is
// six objects that hold its value three times, and a register of them is most of a plan's time and memory. So it is
// kept as a tuple.

/** The run, and the two places in the order of events, of a write that surely arrived. */
type Arrival = [firstRunId: string, sequence: number, sureFrom: number];

/** The value, or for an update the value and then the text that it replaced. */
type Values = FieldValue | null | [value: FieldValue, before: string];

/** `write` counts from 1 in the carer's arrivals, and is 0 for none. A `seenText` of 0 is the value itself. */
type Packed = [
  values: Values,
  write: number,
  agreedSequence: number,
  seenSequence?: number,
  seenText?: string | 0 | null,
  seenId?: number,
];

/** Half of a carer's fields have only ever been seen empty. Such a field is kept as just its `seenSequence`. */
function seenEmpty(seenSequence: number): Packed {
  return [null, 0, 0, seenSequence, ''];
}

function currentOf(values: Values): FieldValue | null {
  return Array.isArray(values) ? values[0] : values;
}

function agreedOf(values: Values): FieldValue[] | undefined {
  if (!Array.isArray(values)) return values === null ? undefined : [values];
  const [value, before] = values;
  return before === value || before === '' ? [value] : [before, value];
}

function sentOf(values: Values, [firstRunId, sequence, sureFrom]: Arrival): Write[] {
  const write = { value: currentOf(values) as FieldValue, firstRunId, sequence, sureFrom };
  if (!Array.isArray(values)) return [write];
  return [{ ...write, before: { text: values[1] }, ...(values[1] === values[0] && { isRepeat: true }) }];
}

/** A packed record as it is read. It cannot be changed, or sent to another thread. */
class PackedRecord implements FieldRecord {
  readonly agreedSequence: number | undefined;
  readonly #values: Values;
  readonly #arrival: Arrival | undefined;
  readonly #seenSequence: number | undefined;
  readonly #seenText: string | undefined;
  readonly #seenId: number | undefined;

  constructor(packed: Packed, arrivals: Arrival[]) {
    const { 0: values, 1: write, 2: agreedSequence, 3: seenSequence, 4: seenText, 5: seenId } = packed;
    this.agreedSequence = agreedSequence || undefined;
    this.#values = values;
    this.#arrival = write > 0 ? arrivals[write - 1] : undefined;
    this.#seenSequence = seenSequence;
    this.#seenText = seenText === 0 ? String(currentOf(values)) : (seenText ?? undefined);
    this.#seenId = seenId;
  }

  get seen(): FieldRecord['seen'] {
    const [id, text, sequence] = [this.#seenId, this.#seenText, this.#seenSequence];
    if (sequence === undefined) return undefined;
    return id === undefined ? { text, sequence } : { id, text, sequence };
  }

  get sent(): Write[] | undefined {
    return this.#arrival && sentOf(this.#values, this.#arrival);
  }

  get agreed(): FieldValue[] | undefined {
    return agreedOf(this.#values);
  }
}

/** A record that can be changed. */
function opened(record: FieldRecord): FieldRecord {
  const { seen, sent, agreed, agreedSequence } = record;
  return record instanceof PackedRecord ? { seen, sent, agreed, agreedSequence } : record;
}

/** A record that a tuple cannot hold is returned as it is. Any new arrival is added to `arrivals`. */
function pack(record: FieldRecord, arrivals: Arrival[]): Packed | number | FieldRecord {
  const { seen, sent = [], agreed = [], agreedSequence = 0, ...rest } = record;
  const [value = null, write] = [agreed.at(-1), sent[0]];
  const values: Values =
    value !== null && write?.before?.text !== undefined ? [value, write.before.text] : value;
  const arrival: Arrival | undefined = write && [write.firstRunId, write.sequence, write.sureFrom ?? 0];
  const hasMore = seen?.standsFor || Object.values(rest).some((one) => [one ?? []].flat().length > 0);
  // As JSON, because a property that is undefined is as good as none.
  const isKept = (whole: unknown[], part?: unknown[]) =>
    part ? JSON.stringify(whole) === JSON.stringify(part) : whole.length === 0;
  if (hasMore || !isKept(agreed, agreedOf(values)) || !isKept(sent, arrival && sentOf(values, arrival)))
    return record;

  if (arrival && !arrivals.some((one) => one[1] === arrival[1])) arrivals.push(arrival);
  const packed: Packed = [
    values,
    arrivals.findIndex((one) => one[1] === write?.sequence) + 1,
    agreedSequence,
  ];
  if (!seen) return packed;
  if (seen.text === '' && seen.id === undefined && value === null && !write && !agreedSequence)
    return seen.sequence;
  packed.push(seen.sequence, seen.text === value ? 0 : (seen.text ?? null));
  if (seen.id !== undefined) packed.push(seen.id);
  return packed;
}

export function packFields(fields: ByField<FieldRecord>): string {
  const arrivals: Arrival[] = [];
  const packed = fieldEntries(fields).map(([field, record]) => [field, pack(opened(record), arrivals)]);
  return JSON.stringify([Object.fromEntries(packed), arrivals]);
}

/** The same fields, as records that can be changed. */
export function openedFields(fields: ByField<FieldRecord>): ByField<FieldRecord> {
  return mapFields(fields, opened);
}

/** The packed records stay packed, and can only be read. */
export function unpackFields(json: string): ByField<FieldRecord> {
  // A carer who has not been saved since version 0.2.0 has only their fields, none of them packed.
  const [fields, arrivals] = [JSON.parse(json)].flat();
  for (const name in fields) {
    const stored = typeof fields[name] === 'number' ? seenEmpty(fields[name]) : fields[name];
    if (Array.isArray(stored)) fields[name] = new PackedRecord(stored as Packed, arrivals);
  }
  return fields;
}
