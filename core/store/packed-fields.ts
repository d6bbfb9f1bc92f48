import { type ByField, type FieldValue, fieldEntries } from '../contract/fields.ts';
import type { FieldRecord, Write } from '../register/people/carer.ts';

// Nearly every field of every carer has had one value only. Written out in full, such a record is six objects that
// hold that value three times, and a register of them is most of a plan's time and memory. So it is kept as a tuple.

/** The run, and the two places in the order of events, of a write that surely arrived. */
type Arrival = [firstRunId: string, sequence: number, sureFrom: number];

/** `write` counts from 1 in the carer's arrivals, and is 0 for none. A `seenText` of 0 is the value itself. */
type Packed = [
  value: FieldValue | null,
  write: number,
  agreedSequence: number,
  seenSequence?: number,
  seenText?: string | 0 | null,
  seenId?: number,
];

/** A packed record as it is read. It cannot be changed, or sent to another thread. */
class PackedRecord implements FieldRecord {
  readonly #packed: Packed;
  readonly #arrival: Arrival | undefined;

  constructor(packed: Packed, arrivals: Arrival[]) {
    this.#packed = packed;
    this.#arrival = arrivals[packed[1] - 1];
  }

  get seen(): FieldRecord['seen'] {
    const { 0: value, 3: sequence, 4: seenText, 5: id } = this.#packed;
    if (sequence === undefined) return undefined;
    const text = seenText === 0 ? String(value) : (seenText ?? undefined);
    return id === undefined ? { text, sequence } : { id, text, sequence };
  }

  get sent(): Write[] | undefined {
    const [arrival, value] = [this.#arrival, this.#packed[0] as FieldValue];
    return arrival && [{ value, firstRunId: arrival[0], sequence: arrival[1], sureFrom: arrival[2] }];
  }

  get agreed(): FieldValue[] | undefined {
    return this.#packed[0] === null ? undefined : [this.#packed[0]];
  }

  get agreedSequence(): number | undefined {
    return this.#packed[2] || undefined;
  }
}

/** A record that can be changed. */
function opened(record: FieldRecord): FieldRecord {
  const { seen, sent, agreed, agreedSequence } = record;
  return record instanceof PackedRecord ? { seen, sent, agreed, agreedSequence } : record;
}

export function packFields(fields: ByField<FieldRecord>): string {
  const arrivals: Arrival[] = [];
  const pack = (record: FieldRecord): Packed | FieldRecord => {
    const { seen, sent = [], agreed = [], agreedSequence = 0, ...rest } = record;
    const [value = null, write] = [agreed[0], sent[0]];
    const isOneValue = agreed.length <= 1 && sent.length <= 1 && !seen?.standsFor;
    const isPlainWrite =
      !write || (write.value === value && write.sureFrom && !write.isRepeat && !write.before);
    if (
      !isOneValue ||
      !isPlainWrite ||
      Object.values(rest)
        .flat()
        .some((one) => one !== undefined)
    )
      return record;

    if (write && !arrivals.some((one) => one[1] === write.sequence))
      arrivals.push([write.firstRunId, write.sequence, write.sureFrom ?? 0]);
    const packed: Packed = [
      value,
      arrivals.findIndex((one) => one[1] === write?.sequence) + 1,
      agreedSequence,
    ];
    if (seen)
      packed.push(seen.sequence, seen.text === value ? 0 : (seen.text ?? null), ...[seen.id ?? []].flat());
    return packed;
  };
  const packed = Object.fromEntries(
    fieldEntries(fields).map(([field, record]) => [field, pack(opened(record))]),
  );
  return JSON.stringify({ ...packed, arrivals });
}

/** Unless they are `toChange`, the packed records stay packed, and can only be read. */
export function unpackFields(json: string, toChange: boolean): ByField<FieldRecord> {
  const stored = JSON.parse(json);
  const fields: Record<string, FieldRecord> = {};
  for (const name in stored) {
    if (name === 'arrivals') continue;
    const record = Array.isArray(stored[name])
      ? new PackedRecord(stored[name] as Packed, stored.arrivals)
      : stored[name];
    fields[name] = toChange ? opened(record) : record;
  }
  return fields;
}
