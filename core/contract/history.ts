import { z } from 'zod';
import { byId, call, type Page, type SavedFile } from './call.ts';
import { accountSchema } from './directory.ts';
import { type Field, fieldSchema, type ListEntry } from './fields.ts';
import type { Change } from './plan.ts';
import { type Report, reportOptionsSchema } from './reports.ts';
import { pageSchema, type Run } from './runs.ts';

/** A field that undo leaves as it is. */
export interface LeftField {
  field: Field;
  reason: 'editedSince' | 'wasEmpty' | 'neverShown' | 'removed' | 'goesWithOther';
}

export const LEFT_BECAUSE: Record<LeftField['reason'], string> = {
  editedSince: 'someone has changed it since',
  wasEmpty: 'it was empty before, and Muster cannot empty a field',
  neverShown: 'OneTouch never showed the old value, and Muster has no record of it',
  removed: 'Muster no longer keeps the old value',
  goesWithOther: 'it is part of an address or bank account that stays',
};

export interface UndoRow {
  row: number;
  externalId: string;
  name: string;
  /** From what the run wrote, back to what it replaced. Each is checked again just before it is sent. */
  restores: Change[];
  left: LeftField[];
}

export interface UndoPreview {
  /** The updated carers with something to restore or to leave: the first thousand. */
  rows: UndoRow[];
  /** The first thousand carers whom the run added, as in "Ada Testa (101)". */
  added: string[];
  counts: { carers: number; restores: number; left: number; created: number };
  /** The statuses that the run's new carers could be archived with. */
  archivedStatuses: ListEntry[];
  /** As sentences: carers whom the run may have added before it stopped, and those who cannot be put back. */
  notes?: string[];
}

/** A person whom Muster knows of, in one account. */
export interface HistoryCarer {
  /** Muster's own key. A staff ID can be blank, mistyped or shared, so it never says who somebody is. */
  carer: number;
  /** Empty for one who has none. */
  externalId: string;
  name: string;
  accountName: string;
  isPractice: boolean;
  /** False for a person who has only been in rows that never reached OneTouch. */
  isInOneTouch: boolean;
  /** How many times Muster has written to them, in the runs that are kept. */
  writes: number;
}

/** Something that a person did to a row, and that Muster does again to later rows for the same carer. */
export interface KeptCorrection extends Pick<HistoryCarer, 'carer' | 'externalId' | 'name' | 'accountName'> {
  /** Null for a new row that was left out, whose `text` and `to` are empty. */
  field: Field | null;
  /** While an input gives `text`, Muster uses `to`. */
  text: string;
  to: string;
  at: string;
}

/** One write to a carer. */
export interface CarerChange {
  at: string;
  runId: string;
  /** `Perhaps` means that the request was sent, and Muster does not know whether it arrived. */
  action: 'Added' | 'Changed' | 'Archived' | 'Brought back' | 'Undone' | 'Perhaps added' | 'Perhaps changed';
  /** The write was to add the carer, so no field had a value before. */
  isNew: boolean;
  externalId: string;
  name: string;
  accountName: string;
  jobName: string | null;
  fileName: string;
  /** Null for a carer who was archived without being in the sheet. */
  row: number | null;
  computerUser: string;
  changes: Change[];
}

export interface Erasure {
  /** What is left, as sentences: result files, damaged databases, and carers who are still remembered. */
  elsewhere: string[];
  /** For a carer: the people in other accounts who seem to be the same person, and who can be erased too. */
  alsoIn: HistoryCarer[];
}

/** `connectionId` is another login to the run's account. */
const undoing = byId.extend({ connectionId: z.string().optional() });
const carerSchema = z.object({ carer: z.int() });

export const undoCalls = {
  /** Reads the account to say what undoing a run would do. It writes nothing. */
  'runs.previewUndo': call(undoing).returns<UndoPreview>(),
  /**
   * Starts the undo, as a run of its own, and ends the run for good. It covers the runs that resent its rows.
   * With `archiveStatusId`, the new carers get that status.
   */
  'runs.undo': call(undoing.extend({ archiveStatusId: z.int().optional() })).returns<Run>(),
};

export const historyCalls = {
  /** Every change that Muster made, a line for each field. Days are this computer's, and both are included. */
  'history.changes': call(
    reportOptionsSchema.extend({
      account: accountSchema.optional(),
      from: z.iso.date().optional(),
      to: z.iso.date().optional(),
    }),
  ).returns<Report>(),
  'history.carer': call(carerSchema).returns<HistoryCarer>(),
  /** Oldest first. */
  'history.carerChanges': call(carerSchema).returns<CarerChange[]>(),
  'history.exportCarer': call(carerSchema).returns<SavedFile>(),
  /**
   * Erasing changes nothing in OneTouch, and cannot be undone. A run goes with its fixes and its undos. What Muster
   * remembers of its carers stays, so that no plan changes, unless `forgetCarers` takes those in no other run too.
   */
  'history.eraseRun': call(byId.extend({ forgetCarers: z.boolean().default(false) })).returns<Erasure>(),
  /** A carer of the practice account goes from the practice OneTouch too. */
  'history.eraseCarer': call(carerSchema).returns<Erasure>(),
};

export const correctionCalls = {
  /** By name. They are for every account and carer, unless a connection or a carer is given. */
  'corrections.list': call(
    pageSchema.extend({ connectionId: z.string().optional(), carer: z.int().optional() }),
  ).returns<Page<KeptCorrection>>(),
  /** From now on the input's own text is used. Without a `text`, all of the field's corrections go. Nothing is sent. */
  'corrections.drop': call(
    z.object({
      corrections: z.array(
        carerSchema.extend({ field: fieldSchema.nullable(), text: z.string().optional() }),
      ),
    }),
  ).returns<null>(),
};
