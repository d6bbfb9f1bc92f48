import { z } from 'zod';
import { call, type SavedFile } from './call.ts';
import type { Field, ListEntry } from './fields.ts';
import type { Change } from './plan.ts';
import type { Run } from './runs.ts';

/** A field that undo leaves as it is. */
export interface LeftField {
  field: Field;
  reason: 'editedSince' | 'wasEmpty' | 'neverShown';
}

export const LEFT_BECAUSE: Record<LeftField['reason'], string> = {
  editedSince: 'someone has changed it since',
  wasEmpty: 'it was empty before, and OneTouch cannot empty a field',
  neverShown: 'OneTouch never showed what it was',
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
  counts: { carers: number; restores: number; left: number; created: number };
  /** The statuses that the run's new carers could be archived with. */
  archivedStatuses: ListEntry[];
  /** Carers whom the run may have added before it stopped, as sentences. The undo's own run repeats them. */
  notes?: string[];
}

/** A carer in the history. Staff IDs belong to an account, which `address` names. */
const carerSchema = z.object({ address: z.string(), externalId: z.string() });
export type CarerKey = z.infer<typeof carerSchema>;

export interface HistoryCarer extends CarerKey {
  name: string;
  connectionName: string;
  /** How many times Muster has written to them. */
  writes: number;
}

/** One write to a carer. */
export interface CarerChange {
  at: string;
  runId: string;
  operation: Run['operation'];
  outcome: 'created' | 'updated';
  fileName: string;
  /** Null for a carer who was archived without being in the sheet. */
  row: number | null;
  computerUser: string;
  changes: Change[];
}

export interface Erasure {
  /** Copies that Muster cannot erase, as sentences: result files, and damaged databases that were set aside. */
  elsewhere: string[];
}

const id = z.object({ id: z.string() });

export const historyCalls = {
  /** Reads the account to say what undoing a run would do. It writes nothing. */
  'runs.previewUndo': call(id).returns<UndoPreview>(),
  /** Starts the undo, as a run of its own. With `archiveStatusId`, the run's new carers get that status. */
  'runs.undo': call(id.extend({ archiveStatusId: z.int().optional() })).returns<Run>(),
  /** Up to 50 carers whose staff ID or name contains the text. An exact staff ID comes first. */
  'history.findCarers': call(z.object({ text: z.string().trim().min(1) })).returns<HistoryCarer[]>(),
  /** Oldest first. */
  'history.carerChanges': call(carerSchema).returns<CarerChange[]>(),
  'history.exportCarer': call(carerSchema).returns<SavedFile>(),
  /** Erasing changes nothing in OneTouch, and cannot be undone. */
  'history.eraseRun': call(id).returns<Erasure>(),
  'history.eraseCarer': call(carerSchema).returns<Erasure>(),
};
