import { z } from 'zod';
import { type ByField, FIELDS, type Field } from './fields.ts';
import { listed } from './words.ts';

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
  /** The `key` or `kind` of the holds that are answered. By default, every hold that can keep the row back. */
  only: z.string().optional(),
  /** For a `disputed` field: the job whose value is chosen is to decide that field for everybody. */
  isForAlways: z.boolean().optional(),
});
export type Answer = z.infer<typeof answerSchema>;

/** A carer to whom a held row can be linked. Once it has been, `hasComeBack` and `givesStaffId` are as was chosen. */
export interface Candidate extends LinkChoice {
  /** Why the row looks like the carer, as in "Same date of birth and mobile. The surname differs: Madeup, Testa." */
  reasons?: string;
  /** Every detail that both the row and the carer have agrees, and one is personal, such as a date of birth. */
  isExact?: boolean;
  isArchived?: boolean;
  /** The carer has another staff ID, and this OneTouch can give them the row's. */
  mayGiveStaffId?: boolean;
}

/**
 * Each kind of hold, the riskiest first. `about` says what a "skip" leaves unsent: the whole row for `who` and `row`,
 * and otherwise only the hold's fields. A `sheet` question covers many rows, and is answered once. A hold that is
 * only `listed` keeps no row back: its field is not sent unless a person asks for that.
 */
export const HOLD_KINDS = {
  shuffled: { about: 'sheet', label: 'Other carers’ details' },
  outOfDate: { about: 'sheet', label: 'Looks out of date' },
  sweeping: { about: 'sheet', label: 'Changes for many carers' },
  bank: { about: 'fields', label: 'New bank details' },
  taken: { about: 'fields', label: 'Another carer’s number' },
  identity: { about: 'who', label: 'Possibly someone else' },
  duplicate: { about: 'who', label: 'Possible duplicate' },
  twin: { about: 'who', label: 'Possibly in the sheet twice' },
  gone: { about: 'who', label: 'No longer in OneTouch' },
  overtaken: { about: 'fields', label: 'Changed since you reviewed it' },
  conflict: { about: 'fields', label: 'Changed in the sheet and in OneTouch' },
  disputed: { about: 'fields', label: 'Two jobs disagree' },
  returning: { about: 'fields', label: 'May have come back' },
  archived: { about: 'fields', label: 'Archived in OneTouch' },
  undated: { about: 'fields', label: 'May not have left yet' },
  leaver: { about: 'row', label: 'Has left' },
  dropped: { about: 'row', label: 'Not in a later file' },
  malformed: { about: 'listed', label: 'Does not look right' },
  halfAccount: { about: 'listed', label: 'Half a bank account' },
  kept: { about: 'listed', label: 'Changed in OneTouch' },
  outranked: { about: 'listed', label: 'Decided by another job' },
} as const;
export type HoldKind = keyof typeof HOLD_KINDS;

export const allowanceSchema = z.enum(['bank-changes', 'many-changes']);
export type Allowance = z.infer<typeof allowanceSchema>;

/** A reason for a row, or a part of it, to wait for a person. */
export interface Hold {
  kind: HoldKind;
  /** A hash of the facts behind the question, so that its answer lasts until they change. */
  key: string;
  message: string;
  /** The carer that it concerns, and the fields to compare. */
  carer: KnownCarer | null;
  fields: Field[];
  candidate?: Candidate;
  /** For a `disputed` field: the job that each answer favours. */
  jobs?: Record<YesOrNo, { id: string; name: string }>;
  /** For a `twin`: the other row. Its `texts` are filled in only for a screen, so that a run does not keep them twice. */
  otherRow?: { row: number; texts?: ByField<string> };
  decision: Decision | null;
  /** The decision to send came from an option or a job's setting, and not from a person. */
  isAllowed?: boolean;
  /** The row is linked, and waits for somebody to key its staff ID into OneTouch. */
  isToKeyIn?: true;
}

/** Whether a hold asks who the row is about, so that linking the row to a carer would answer it. */
export function asksWho({ kind }: Pick<Hold, 'kind'>): boolean {
  return HOLD_KINDS[kind].about === 'who';
}

/** Whether a "skip" leaves only the hold's fields unsent, and lets the rest of the row go. */
export function keepsField({ kind }: Pick<Hold, 'kind'>): boolean {
  return !['who', 'row'].includes(HOLD_KINDS[kind].about);
}

export function isOnlyListed({ kind }: Pick<Hold, 'kind'>): boolean {
  return HOLD_KINDS[kind].about === 'listed';
}

export function isForSheet({ kind }: Pick<Hold, 'kind'>): boolean {
  return HOLD_KINDS[kind].about === 'sheet';
}

/** Whether a hold keeps its row back until somebody answers it. */
export function isWaiting(hold: Hold): boolean {
  return hold.decision === null && !isOnlyListed(hold);
}

/**
 * The parts of Review's list. A row is in one at most. A row that waits only for a `SheetQuestion` is in none.
 * `leaving` archives its carer, `toKnow` sends nothing but has something to say, and `answered` sends nothing by choice.
 */
export const SECTIONS = ['toDecide', 'leaving', 'new', 'changed', 'toKnow', 'answered'] as const;
export type Section = (typeof SECTIONS)[number];

/** One question that covers many rows. Answer it with `only` set to its kind. */
export interface SheetQuestion extends Pick<Hold, 'kind' | 'message' | 'decision'> {
  rows: number;
}

/**
 * `uncompared` has no known change, but has fields that OneTouch's list does not show. The carer is looked up,
 * by `imports.compare` or else by the run, and is written to only if there is then something to change.
 * `declined` was held, and a person has chosen not to send it. `toKeyIn` has a hold that `isToKeyIn`.
 */
export const PLAN_KINDS = [
  'new',
  'changed',
  'unchanged',
  'uncompared',
  'held',
  'declined',
  'toKeyIn',
] as const;

export interface RowPlan {
  kind: (typeof PLAN_KINDS)[number];
  /** For a carer who is already there. */
  changes: Change[];
  /** Includes answered holds. The row is held while any of them `isWaiting`. */
  holds: Hold[];
  /** What Muster cannot do for the carer, such as clear a phone number, as sentences. */
  notes: string[];
  /** When the row's fields were last read from OneTouch, or the carer was added. Null if that is not known. */
  checkedAt: string | null;
}

/** All that a row leaves alone or cannot do, as sentences. */
export function notesIn({ holds, notes }: Pick<RowPlan, 'holds' | 'notes'>): string[] {
  const unsent = holds.flatMap((hold) => {
    if (isOnlyListed(hold)) return hold.decision === 'send' ? [] : hold.message;
    const labels = listed(hold.fields.map((field) => FIELDS[field].label));
    return keepsField(hold) && hold.decision === 'skip' ? `Not sent, as you chose: ${labels}.` : [];
  });
  return [...unsent, ...notes];
}

export interface PlanSummary {
  /** They add up to the review's `ready`. */
  counts: Record<RowPlan['kind'], number>;
  sections: Record<Section, number>;
  /** Includes answered questions. The riskiest come first. */
  questions: SheetQuestion[];
  /** Each field that changes, the most changed first. */
  fields: { field: Field; carers: number }[];
  /** The oldest `checkedAt` among the unchanged rows. Null if there are none, or some carer's is not known. */
  checkedSince: string | null;
  /**
   * The first time that a sheet has bank details for carers who are already in OneTouch: how many such carers there
   * are. Otherwise 0. The app then asks for the import's `firstBankDetails`.
   */
  firstBankDetails: number;
  /** The carers whom `imports.compare` would look up: the `uncompared`, and others whose changes are known in part. */
  toCompare: number;
  /** Changes that undo could not take back, because the field is empty now or its value is not known. */
  lastingChanges: number;
  /** The new carers who have neither a location nor a branch. */
  newWithoutPlace: number;
  /** Carers chosen to be archived. */
  archives: number;
}

/** Someone who may have left. */
export interface Leaver extends KnownCarer {
  /** The leaving date. Without one, they have dropped out of their job's filter or complete list. */
  leftOn: string | null;
  /** Null for a carer who has none, and who can be archived only in OneTouch itself. */
  externalId: string | null;
  /** Their row gives them an archived status, so they need no other archiving. */
  isArchivedByRow: boolean;
  /** They were archived as a leaver before, and somebody has brought them back. */
  wasArchived: boolean;
}
