import type { CarerValues, Field } from '../../core/contract/fields.ts';
import type { JobName } from './payroll.ts';

export type Value = CarerValues[Field];

/** Where a row comes from. Each job, and a staff ID that is only linked to a carer, each have their own memory. */
export interface Source {
  job: JobName | null;
  /** The row's staff ID if the record has another, and otherwise empty. */
  linkedStaffId: string;
}

interface Given {
  /** OneTouch's own ID for the record. */
  id: number;
  field: Field;
  /** Undefined stands for "nothing", where Muster may have forgotten what came before. */
  value: Value;
  /** Absent where Muster may or may not have noted the value, as after a write that was never answered. */
  source?: Source;
  /** Without a source: the only job that may have noted the value, if that is known. */
  onlyBy?: JobName | null;
}

/**
 * What each input gave for each field of each record. Muster cannot always know whether a value arrived, so every
 * question is answered with all the values that Muster may fairly have in mind. `undefined` among them is "none".
 */
export class Inputs {
  #given: Given[] = [];

  gave(id: number, field: Field, value: Value, source: Source): void {
    this.#given.push({ id, field, value, source });
  }

  mayHaveGiven(id: number, field: Field, value: Value, onlyBy?: JobName | null): void {
    this.#given.push({ id, field, value, onlyBy });
  }

  /** An undo has taken a value back, so that an earlier one is the last again. */
  takeBack(id: number, field: Field, value: Value): void {
    for (const given of this.#of(id, field)) if (given.value === value) given.source = undefined;
  }

  forget(id: number, isSure: boolean): void {
    if (isSure) this.#given = this.#given.filter((given) => given.id !== id);
    for (const given of this.#given) if (given.id === id) given.source = undefined;
  }

  /** What any input gave most recently. Of a bank number, which OneTouch never shows, that is all that Muster knows. */
  latest(id: number, field: Field): Value[] {
    return this.#since(id, field, () => true);
  }

  /** What this input gave last time. An input that is new to the carer goes by what the others gave. */
  last(id: number, field: Field, { job, linkedStaffId }: Source): Value[] {
    const isOwn = (other: Source) => other.linkedStaffId === linkedStaffId && (other.job === job || !job);
    const own = this.#since(id, field, isOwn, job);
    if (!own.includes(undefined)) return own;
    const isNew = !this.#given.some((given) => given.id === id && (!given.source || isOwn(given.source)));
    const others = isNew ? [] : this.#of(id, field).map(({ value }) => value);
    return [...others, ...this.latest(id, field)];
  }

  /** What a job itself gave last time, under any staff ID. */
  lastOfJob(id: number, field: Field, job: JobName): Value[] {
    const sources = this.#of(id, field).flatMap(({ source }) => (source?.job === job ? source : []));
    const staffIds = new Set(sources.map(({ linkedStaffId }) => linkedStaffId));
    return [...(staffIds.size > 0 ? staffIds : [''])].flatMap((staffId) =>
      this.#since(id, field, (one) => one.job === job && one.linkedStaffId === staffId, job),
    );
  }

  surelyGave(id: number, field: Field, value: Value): boolean {
    return this.#of(id, field).some((given) => given.source && given.value === value);
  }

  #of(id: number, field: Field): Given[] {
    return this.#given.filter((given) => given.id === id && given.field === field);
  }

  /** The last value that a wanted source surely gave, and any that may have been given since. */
  #since(id: number, field: Field, isWanted: (source: Source) => boolean, job?: JobName | null): Value[] {
    const given = this.#of(id, field).filter(({ source, onlyBy }) =>
      source ? isWanted(source) : !job || !onlyBy || onlyBy === job,
    );
    const start = given.findLastIndex(({ source }) => source);
    return [...(start < 0 ? [undefined] : []), ...given.slice(Math.max(start, 0)).map(({ value }) => value)];
  }
}
