import type { Field } from '../../contract/fields.ts';
import { type Import, placeOfRow } from '../../contract/imports.ts';
import { columnsOf, type MappedField, type Mapping } from '../../contract/mapping.ts';
import { counted } from '../../contract/words.ts';
import type { DraftStore } from './draft-store.ts';

/** Something that a person has done to a row. A null value takes it back. */
export interface Mark {
  row: number;
  key: string;
  value: string | null;
}

/** The sheets that a draft's rows come from, each with the number that is added to its own row numbers. */
export type Tabs = Import['offsets'];

/** A row of one sheet, under that sheet's own number for it. */
export interface RowPlace {
  sheet: string;
  row: number;
}

export function placeIn(tabs: Tabs, row: number): RowPlace {
  return placeOfRow({ offsets: tabs }, row) ?? { sheet: tabs[0]?.sheet ?? '', row };
}

interface Step {
  label: string;
  marks: Mark[];
}

/** The mark's value is empty, `AS_BEFORE` if the import's job left the row out, or `BROUGHT_BACK` if the register would. */
export const LEFT_OUT = 'leftOut';
export const AS_BEFORE = 'before';
export const BROUGHT_BACK = 'no';
/** The row is right as it is, although it was rejected or seems to have shifted. */
export const ACCEPTED = 'accepted';
const MAX_UNDO_STEPS = 100;

/** An edit belongs to a field and its origin together, so it never lands on another column's values. */
export function editKey({ field, origin }: MappedField): string {
  return [field, origin.kind, ...columnsOf(origin), 'part' in origin ? origin.part : ''].join(' ');
}

/** The key of a "Keep as it is" mark, whose value is the cell's text. */
export function keepKey(field: Field): string {
  return `keep ${field}`;
}

/** A person's changes to one table's rows, held apart from the rows themselves. Each method returns the rows touched. */
export class Marks {
  readonly #byRow = new Map<number, Map<string, string>>();
  readonly #store: DraftStore | null;
  readonly #tabs: Tabs;
  #undo: Step[] = [];
  #redo: Step[] = [];

  /** Each mark is stored under its own sheet's number for its row, so it outlasts a change of which sheets are read. */
  constructor(store: DraftStore | null, tabs: Tabs) {
    this.#store = store;
    this.#tabs = tabs;
    for (const { sheet, offset } of tabs)
      for (const mark of store?.marks(sheet) ?? []) this.#set({ ...mark, row: mark.row + offset });
  }

  get labels(): { undo: string | null; redo: string | null } {
    return { undo: this.#undo.at(-1)?.label ?? null, redo: this.#redo.at(-1)?.label ?? null };
  }

  get isEmpty(): boolean {
    return this.#byRow.size === 0;
  }

  of(row: number): ReadonlyMap<string, string> | undefined {
    return this.#byRow.get(row);
  }

  /** One step to undo, which is labelled as in "change 40 cells". */
  change(marks: Mark[], verb: string, noun: string): number[] {
    const real = this.#differing(marks);
    if (real.length === 0) return [];
    const step = { label: `${verb} ${counted(real.length, noun)}`, marks: real };
    this.#undo = [...this.#undo.slice(1 - MAX_UNDO_STEPS), this.#take(step)];
    this.#redo = [];
    return real.map(({ row }) => row);
  }

  /** Sets marks without adding a step to undo. */
  restore(marks: Mark[]): void {
    this.#take({ label: '', marks: this.#differing(marks) });
  }

  /** Edits that were made to a mapped field while it had other columns, each with the key that it would have now. */
  stranded(mapping: Mapping): (Mark & { field: Field; newKey: string })[] {
    const keys = mapping.map((mapped) => ({ field: mapped.field, newKey: editKey(mapped) }));
    return [...this.#byRow].flatMap(([row, marks]) =>
      [...marks].flatMap(([key, value]) => {
        const now = keys.find(({ field }) => key.startsWith(`${field} `));
        return now && now.newKey !== key ? { row, key, value, ...now } : [];
      }),
    );
  }

  /** Moves or drops the stranded edits, for good. What has been typed there since stands. */
  settleStranded(mapping: Mapping, keep: boolean): void {
    this.restore(
      this.stranded(mapping).flatMap(({ row, key, value, newKey }) => [
        { row, key, value: null },
        ...(keep && !this.of(row)?.has(newKey) ? [{ row, key: newKey, value }] : []),
      ]),
    );
    this.#undo = [];
    this.#redo = [];
  }

  undo(): number[] {
    return this.#move(this.#undo, this.#redo);
  }

  redo(): number[] {
    return this.#move(this.#redo, this.#undo);
  }

  #differing(marks: Mark[]): Mark[] {
    return marks.filter(({ row, key, value }) => value !== (this.of(row)?.get(key) ?? null));
  }

  #move(from: Step[], to: Step[]): number[] {
    const step = from.at(-1);
    if (!step) return [];
    to.push(this.#take(step));
    from.pop();
    return step.marks.map(({ row }) => row);
  }

  /** Takes a step, and returns the one that reverses it. */
  #take({ label, marks }: Step): Step {
    // Saving comes first, so that a change which cannot be saved is not made.
    this.#store?.saveMarks(marks.map((mark) => ({ ...mark, ...placeIn(this.#tabs, mark.row) })));
    return { label, marks: marks.map((mark) => this.#set(mark)).reverse() };
  }

  #set({ row, key, value }: Mark): Mark {
    const ofRow = this.#byRow.get(row) ?? new Map<string, string>();
    const before = ofRow.get(key) ?? null;
    this.#byRow.set(row, ofRow);
    if (value === null) ofRow.delete(key);
    else ofRow.set(key, value);
    return { row, key, value: before };
  }
}
