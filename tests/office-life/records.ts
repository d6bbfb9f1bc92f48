import type { CarerValues, Field } from '../../core/contract/fields.ts';
import type { TestOneTouch } from '../support/test-onetouch.ts';
import { nameIn, type Payroll, type Person, TAG } from './payroll.ts';

/** A create or an update that the server applied. */
export interface Write {
  /** OneTouch's own ID for the record. */
  id: number;
  /** Whose record it is. Undefined for the carers that the practice OneTouch starts with. */
  person: Person | undefined;
  /** Undefined for a create. */
  before: CarerValues | undefined;
  after: CarerValues;
  /** The fields that the request had. */
  sent: Field[];
}

/** The model knows a mobile as payroll writes it, and a server that tidies values keeps it in another form. */
export function asWritten(values: CarerValues): CarerValues {
  const { phone_mobile } = values;
  if (!phone_mobile) return values;
  return {
    ...values,
    phone_mobile: String(phone_mobile)
      .replace(/^\+44/, '0')
      .replace(/^[0O]\d{4}(?=\d)/, '$& '),
  };
}

/**
 * The test's own record of who is who. A record in OneTouch belongs for ever to the person for whom it was made,
 * whatever is later written to it. No name, birth date or staff ID has any part in that.
 */
export class Records {
  readonly #carers: TestOneTouch['carers'];
  readonly #owners = new Map<number, Person>();
  readonly #values = new Map<number, CarerValues>();
  readonly #past: Pick<Write, 'id' | 'after'>[] = [];
  readonly #removed = new Set<number>();
  readonly #writes: Write[] = [];

  /** Watches the records and not the requests, since a request may be applied and never answered. */
  constructor({ carers }: TestOneTouch, payroll: Payroll) {
    this.#carers = carers;
    for (const { id, values } of carers.list()) this.#values.set(id, values);
    const [add, change] = [carers.add.bind(carers), carers.change.bind(carers)];
    const note = (id: number, values: CarerValues) => {
      const [before, after] = [this.#values.get(id), asWritten(carers.withId(id).values)];
      if (!before) this.#owners.set(id, payroll.tagged(after[TAG]));
      this.#values.set(id, after);
      this.ownerOf(id)?.names.add(nameIn(after));
      this.#past.push({ id, after });
      this.#writes.push({
        id,
        person: this.ownerOf(id),
        before,
        after,
        sent: Object.keys(values) as Field[],
      });
      return id;
    };
    carers.add = (values) => note(add(values), values);
    carers.change = (id, values) => {
      change(id, values);
      note(id, values);
    };
  }

  ownerOf(id: number | string): Person | undefined {
    return this.#owners.get(Number(id));
  }

  /** For a record that has been removed, these are the values that it last had. */
  valuesOf(id: number | string): CarerValues | undefined {
    return this.#values.get(Number(id));
  }

  /** Every record that there has been, including those that were removed. */
  ids(): number[] {
    return [...this.#values.keys()];
  }

  hasHad(id: number, field: Field, value: unknown): boolean {
    return this.#past.some((version) => version.id === id && version.after[field] === value);
  }

  isRemoved(id: number | string): boolean {
    return this.#removed.has(Number(id));
  }

  /** Every record that the person has had, oldest first. */
  everOf(person: Person): number[] {
    return [...this.#owners].flatMap(([id, owner]) => (owner === person ? id : []));
  }

  idOf(person: Person): number | undefined {
    return this.everOf(person).find((id) => !this.isRemoved(id));
  }

  of(person: Person): CarerValues | undefined {
    return this.#values.get(this.idOf(person));
  }

  withStaffId(staffId: unknown): number | undefined {
    return this.#carers.find(String(staffId))?.id;
  }

  holderOf(staffId: unknown): Person | undefined {
    return this.ownerOf(this.withStaffId(staffId));
  }

  /** What the server has applied for Muster since this was last called. */
  takeWrites(): Write[] {
    return this.#writes.splice(0);
  }

  /** Adds a carer in OneTouch's own screens. */
  typeIn(person: Person, values: CarerValues): void {
    this.#owners.set(this.#carers.add(values), person);
    this.#writes.pop();
  }

  /** Changes a carer in OneTouch's own screens. */
  edit(person: Person, values: CarerValues): void {
    this.#carers.change(this.idOf(person), values);
    this.#writes.pop();
  }

  remove(id: number): void {
    this.#carers.remove(id);
    this.#removed.add(id);
  }
}
