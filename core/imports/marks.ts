import type { MappedField } from '../contract/mapping.ts';

/** Something that a person has done to a row. A null value takes it back. */
export interface Mark {
  row: number;
  key: string;
  value: string | null;
}

export const LEFT_OUT = 'leftOut';
/** The row is right as it is, although it was rejected or seems to have shifted. */
export const ACCEPTED = 'accepted';

/** An edit belongs to a field and its origin together, so it never lands on another column's values. */
export function editKey({ field, origin }: MappedField): string {
  return `${field} ${Object.values(origin).join(' ')}`;
}

/** A person's changes to one sheet's rows, held apart from the rows themselves. */
export class Marks {
  readonly #byRow = new Map<number, Map<string, string>>();

  constructor(marks: Mark[]) {
    this.apply(marks);
  }

  of(row: number): ReadonlyMap<string, string> | undefined {
    return this.#byRow.get(row);
  }

  apply(marks: Mark[]): void {
    for (const { row, key, value } of marks) {
      const ofRow = this.#byRow.get(row) ?? new Map<string, string>();
      this.#byRow.set(row, ofRow);
      if (value === null) ofRow.delete(key);
      else ofRow.set(key, value);
    }
  }
}
