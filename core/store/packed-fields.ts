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
  readonly agreedSequence: number | undefined;
  readonly #value: FieldValue | null;
  readonly #arrival: Arrival | undefined;
  readonly #seenSequence: number | undefined;
  readonly #seenText: string | undefined;
  readonly #seenId: number | undefined;

  constructor(packed: Packed, arrivals: Arrival[]) {
    const { 0: value, 1: write, 2: agreedSequence, 3: seenSequence, 4: seenText, 5: seenId } = packed;
    this.agreedSequence = agreedSequence || undefined;
    this.#value = value;
    this.#arrival = write > 0 ? arrivals[write - 1] : undefined;
    this.#seenSequence = seenSequence;
    this.#seenText = seenText === 0 ? String(value) : (seenText ?? undefined);
    this.#seenId = seenId;
  }

  get seen(): FieldRecord['seen'] {
    const sequence = this.#seenSequence;
    if (sequence === undefined) return undefined;
    return this.#seenId === undefined
      ? { text: this.#seenText, sequence }
      : { id: this.#seenId, text: this.#seenText, sequence };
  }

  get sent(): Write[] | undefined {
    const arrival = this.#arrival;
    return (
      arrival && [
        {
          value: this.#value as FieldValue,
          firstRunId: arrival[0],
          sequence: arrival[1],
          sureFrom: arrival[2],
        },
      ]
    );
  }

  get agreed(): FieldValue[] | undefined {
    return this.#value === null ? undefined : [this.#value];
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
  return JSON.stringify([packed, arrivals]);
}

/** Unless they are `toChange`, the packed records stay packed, and can only be read. */
export function unpackFields(json: string, toChange: boolean): ByField<FieldRecord> {
  // A carer who has not been saved since version 0.2.0 has only their fields, none of them packed.
  const [fields, arrivals] = [JSON.parse(json)].flat();
  for (const name in fields) {
    if (!Array.isArray(fields[name])) continue;
    const record = new PackedRecord(fields[name] as Packed, arrivals);
    fields[name] = toChange ? opened(record) : record;
  }
  return fields;
}
