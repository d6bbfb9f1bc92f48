import { z } from 'zod';
import type { ByField, Field } from './fields.ts';

/** Values are as a person reads them: an entry by its name, a date as `yyyy-mm-dd`. */
export interface Change {
  field: Field;
  /** Empty if the field was empty, and null if it is not known what OneTouch held. */
  from: string | null;
  to: string;
}

/** A carer in OneTouch, as far as it is known. */
export interface KnownCarer {
  /** Muster's own key for the carer. */
  key: number;
  oneTouchId: string;
  texts: ByField<string>;
}

/**
 * `skip` leaves the row unsent or, for a hold that `keepsField`, sends the rest of it and keeps OneTouch's value.
 * `link` says that the row is about a carer who is already there.
 */
const decisionSchema = z.enum(['send', 'skip', 'link']);
export type Decision = z.infer<typeof decisionSchema>;
export type YesOrNo = Exclude<Decision, 'link'>;

const linkChoiceSchema = z.object({
  /** Muster's key for the carer. */
  carer: z.int(),
  /** The carer is archived, and is to be made active. */
  hasComeBack: z.boolean().optional(),
  /** The carer is to have the row's staff ID in OneTouch, in place of their own. */
  givesStaffId: z.boolean().optional(),
});
export type LinkChoice = z.infer<typeof linkChoiceSchema>;

/** A person's answer to a held row. A null decision takes the answer back. With no `link`, the likeliest carer is meant. */
export const answerSchema = z.object({
  decision: decisionSchema.nullable(),
  link: linkChoiceSchema.optional(),
});
export type Answer = z.infer<typeof answerSchema>;

/** A carer to whom a held row can be linked. Once it has been, `hasComeBack` and `givesStaffId` are as was chosen. */
export interface Candidate extends LinkChoice {
  /** Why the row looks like the carer, as in "Same date of birth and mobile. The surname differs: Madeup, Testa." */
  reasons?: string;
  isArchived?: boolean;
  /** The carer has another staff ID, and this OneTouch can give them the row's. */
  mayGiveStaffId?: boolean;
}

/** A reason for a row to wait for a person. OneTouch has no delete, so a mistake here would last. */
export interface Hold {
  kind: /** A new row looks like a carer who is there. It has one of these for each such carer, the likeliest first. */
    | 'duplicate'
    /** A new row looks like another row of its own sheet. */
    | 'twin'
    /** A new row is about a carer who is no longer in OneTouch. */
    | 'gone'
    /** The row's details do not fit the carer whom its staff ID leads to. */
    | 'identity'
    /** The row would put back a value that has since been changed. */
    | 'stale'
    /** A new row has a past leaving date. */
    | 'leaver'
    /** The row would bring back an archived carer whose leaving date is past. */
    | 'archived';
  /** Names this very question, so that the answer holds until the facts change. */
  key: string;
  message: string;
  /** The carer that it concerns, and the fields to compare. */
  carer: KnownCarer | null;
  fields: Field[];
  candidate?: Candidate;
  /** For a `twin`: the other row. Its `texts` are filled in only for a screen, so that a run does not keep them twice. */
  otherRow?: { row: number; texts?: ByField<string> };
  decision: Decision | null;
  /** The row is linked, and waits for somebody to key its staff ID into OneTouch. */
  isToKeyIn?: true;
}

/** Whether a hold asks who the row is about, so that linking the row to a carer would answer it. */
export function asksWho({ kind }: Pick<Hold, 'kind'>): boolean {
  return kind === 'duplicate' || kind === 'twin' || kind === 'gone' || kind === 'identity';
}

/** Whether a hold is about one field, and not about the whole row. */
export function keepsField({ kind }: Pick<Hold, 'kind'>): boolean {
  return kind === 'stale' || kind === 'archived';
}

export interface RowPlan {
  /**
   * `uncompared` has no known change, but has fields that OneTouch's list does not show. The carer is looked up,
   * by `imports.compare` or else by the run, and is written to only if there is then something to change.
   * `declined` was held, and a person has chosen not to send it. `toKeyIn` has a hold that `isToKeyIn`.
   */
  kind: 'new' | 'changed' | 'unchanged' | 'uncompared' | 'held' | 'declined' | 'toKeyIn';
  /** For a carer who is already there. */
  changes: Change[];
  /** Decided ones too. The row is held while any is not. */
  holds: Hold[];
}

export interface PlanSummary {
  /** They add up to the review's `ready`. */
  counts: Record<RowPlan['kind'], number>;
  /** Each field that changes, the most changed first. `isSweeping` marks one that changes for suspiciously many. */
  fields: { field: Field; carers: number; isSweeping: boolean }[];
  /** The carers whom `imports.compare` would look up: the `uncompared`, and others whose changes are known in part. */
  toCompare: number;
  /** Changes that undo could not take back, because the field is empty now or its value is not known. */
  lastingChanges: number;
  /** Carers chosen to be archived. */
  archives: number;
}

/** Someone who may have left. */
export interface Leaver extends KnownCarer {
  /** The sheet's leaving date. Without one, they are missing from a complete staff list. */
  leftOn: string | null;
  /** Null for a carer who has none, and who can be archived only in OneTouch itself. */
  externalId: string | null;
}
