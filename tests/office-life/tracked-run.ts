// A run as the model follows it: its rows, and the writes that OneTouch applied.
import { type Field, fieldEntries } from '../../core/contract/fields.ts';
import type { HoldKind } from '../../core/contract/plan.ts';
import type { RunRow } from '../../core/contract/runs.ts';
import { cellOf, type Export, type JobName, type Line, nameIn, type Person } from './payroll.ts';
import type { Write } from './records.ts';

/** What a hold asks. */
export interface Question {
  kind: HoldKind;
  /** If Muster is told to forget any of these people, it may forget the answer too. */
  about: Person[];
  facts: string;
}

export interface Row {
  number: number;
  line: Line;
  /** The texts that each field may be sent as. There are several only while a correction is `open`. */
  allowed: Partial<Record<Field, string[]>>;
  isLeftOut: boolean | 'open';
  isSetAside: boolean;
  /** When it was last put to the engine. */
  triedAt: number;
  /** Something about it, or about its person's record, was wrong at one of its tries. */
  mayFail: boolean;
  /** What it has been held for, by the key of each hold. */
  questions: Map<string, Question>;
  /** The fields that a person has typed into it. */
  typed: Set<Field>;
  /** What a look across its file gave reason to ask about, as in "shuffled phone_mobile". */
  doubts: Set<string>;
  /** OneTouch's IDs for the records that its staff ID has led to, at any of its tries. */
  aims: Set<number>;
}

/** An import and its retries, or an undo, which has no rows of its own here. */
export interface TrackedRun {
  id: string;
  file: Export | null;
  /** Null for an import that is under no job. */
  job: JobName | null;
  /** Its job was set to archive leavers unasked. */
  archivesLeavers?: boolean;
  /** The day on which its rows were read. */
  day: string;
  /** The last days that its input may have given for each person, up to and including its own file. */
  lastDays: Map<Person, string[]>;
  /** The same file had been sent before a later one. */
  wasSentBefore: boolean;
  rows: Row[];
  /** The numbers of the rows whose people have been erased. */
  erasedRows: number[];
  undoes: TrackedRun | null;
  startedAt: number;
  writes: Write[];
  /** The texts of each row that has failed, at any try. */
  failed: string[];
  /** People for whom Muster cannot know whether a write arrived. */
  inDoubt: Set<Person>;
  archiving: Set<Person>;
  hadOutage: boolean;
  hadRestrictedLogin: boolean;
  isUndone: boolean;
  /** Something was done after its rows were read that gives the same file more to do, such as keying in a staff ID. */
  leavesWork?: boolean;
}

/** A row that was in doubt keeps its place when it is sent again, so its second try has a number of its own. */
export function rowBehind(
  { file, rows }: TrackedRun,
  { row, name, externalId, outcome }: Pick<RunRow, 'row' | 'name' | 'externalId'> & Partial<RunRow>,
): Row | undefined {
  const numbered = rows.find(({ number }) => number === row);
  // That number comes after the last row that the run has, so it may be that of a row that was left out.
  const isSecondTry = numbered
    ? numbered.isLeftOut && outcome !== 'unchanged' && nameIn(numbered.line.texts) !== name
    : row - 2 >= file.lines.length;
  if (!isSecondTry) return numbered;
  const named = rows.filter(({ line }) => nameIn(line.texts) === name);
  return (
    named.find(({ line, allowed }) =>
      [line.texts.external_id, ...allowed.external_id].includes(externalId),
    ) ?? named[0]
  );
}

/** What a run shows for one of its file's rows, leaving out any second try. */
export function shownFor(tracked: TrackedRun, row: Row, shown: RunRow[]): RunRow[] {
  return shown.filter((one) => one.isInSheet && one.row === row.number && rowBehind(tracked, one) === row);
}

/** A person has chosen a cell's text. A leaver who has come back may have another row, which may follow suit. */
export function setText(tracked: TrackedRun, row: Row, field: Field, text: string): void {
  row.allowed[field] = [text];
  for (const other of tracked.rows) {
    const hasSameCell = cellOf(other.line, field) === cellOf(row.line, field);
    if (other === row || other.line.person !== row.line.person || !hasSameCell) continue;
    other.allowed[field] = [...new Set([...other.allowed[field], text])];
    tracked.leavesWork = true;
  }
}

export function changedFields({ before = {}, after }: Write): Field[] {
  return fieldEntries(after).flatMap(([field, value]) => (before[field] === value ? [] : field));
}

export function describeWrite(write: Write): string {
  const { before, after } = write;
  if (!before) return `added ${after.external_id} ${nameIn(after)}`;
  const changes = changedFields(write).map((field) => `${field} ${before[field]} > ${after[field]}`);
  return `updated ${before.external_id} ${nameIn(before)} (${changes.join(', ')})`;
}
