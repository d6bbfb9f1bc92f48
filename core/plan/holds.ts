import { ALLOWANCES } from '../contract/allowances.ts';
import { type AccountLists, type CarerValues, type Field, IDENTIFYING_FIELDS } from '../contract/fields.ts';
import type { Allowance, Candidate, Hold, HoldKind, YesOrNo } from '../contract/plan.ts';
import { readableDate } from '../contract/shown-text.ts';
import { inSentence } from '../input/checks/wording.ts';
import {
  type Carer,
  describeCarer,
  detailsIn,
  detailsOf,
  idsOf,
  isArchivedCarer,
  knownCarer,
  type PresentCarer,
} from '../register/people/carer.ts';
import { type Details, type Evidence, isExact, isLikely } from '../register/people/matching/evidence.ts';
import type { Lookalike } from '../register/people/matching/people-index.ts';
import { describeEvidence } from '../register/people/matching/reasons.ts';
import { type Link, weighCarer } from '../register/people/people.ts';
import { asShown, externalIdOf, hasValue, isArchived, mapFields } from '../register/people/shown-carer.ts';
import type { Twin } from './across-rows.ts';
import { type Decisions, holdKey, identityKey, pairKeys, twinKey } from './decisions.ts';
import type { Objection } from './guards/guard.ts';

/** What is shown of two people side by side, besides any other field that the evidence rests on. */
const COMPARED: Field[] = [...IDENTIFYING_FIELDS, 'address', 'postcode', 'location', 'status'];

/** Whether the sheet's value should replace OneTouch's is one question, whichever of these guards asks it. */
export const WHICH_VALUE_IS_RIGHT: HoldKind[] = [
  'kept',
  'outranked',
  'conflict',
  'returning',
  'disputed',
  'overtaken',
];

/** Stands for a leaving date that is there, and so probably means that they have left, but cannot be read. */
export const UNREADABLE_DATE = 'unreadable';

export interface HoldContext {
  decisions: Decisions;
  lists: AccountLists;
  /** This OneTouch can be told to give a carer a staff ID. */
  mayUpdateById: boolean;
  /** The guards whose holds are let through without asking. */
  allow?: Allowance[];
}

/** Raises the holds of one row, each with the person's earlier answer to it, if any. */
export class Holds {
  readonly #values: CarerValues;
  readonly #context: HoldContext;
  readonly #decisions: Map<string, YesOrNo> | undefined;

  constructor(values: CarerValues, context: HoldContext) {
    this.#values = values;
    this.#context = context;
    this.#decisions = context.decisions.get(String(values.external_id));
  }

  duplicate({ person: carer, evidence }: Lookalike<PresentCarer>): Hold {
    const where = isArchivedCarer(carer, this.#context.lists) ? 'archived' : 'already';
    // A new row's staff ID is nobody's, so that it differs goes without saying.
    const different = evidence.different.filter((field) => field !== 'external_id');
    const reasons = this.#reasons({ ...evidence, different }, carer);
    const message = `This may be ${describeCarer(carer)}, who is ${where} in OneTouch. ${reasons}`;
    const key = this.#answeredKey(carer) ?? holdKey('duplicate', [carer.id]);
    return {
      ...this.#hold('duplicate', key, message, carer, comparedBy(evidence)),
      candidate: { ...this.#candidate(carer), reasons, isExact: isExact(evidence) },
    };
  }

  gone({ person: carer, evidence }: Lookalike<PresentCarer>): Hold {
    const lastKnown = mapFields(detailsOf(carer.record), asShown);
    const known = { ...carer, fields: {}, believed: { ...lastKnown, ...carer.believed } };
    const message =
      `${describeCarer(carer)} is no longer in OneTouch, and this row would add them again. ` +
      'They may have been removed, merged with another record, or archived or moved where this login cannot see them.';
    const key = holdKey('gone', [carer.record.key, carer.id]);
    return this.#hold('gone', key, message, known, comparedBy(evidence));
  }

  /** The question that was answered by linking the row to a carer. It is listed so that the answer can be changed. */
  linked(carer: PresentCarer, { hasComeBack, givesStaffId }: Link): Hold {
    const staffId =
      givesStaffId || externalIdOf(carer) === '' ? `becomes ${this.#values.external_id}` : 'stays as it is';
    const message = `This row updates ${describeCarer(carer)}, whose staff ID in OneTouch ${staffId}.`;
    return {
      ...this.#hold('duplicate', holdKey('duplicate', [carer.id]), message, carer, COMPARED),
      candidate: { ...this.#candidate(carer), hasComeBack, givesStaffId },
      decision: 'link',
    };
  }

  toKeyIn(carer: PresentCarer, link: Link): Hold {
    const message = `This row is linked to ${describeCarer(carer)}, but OneTouch does not let Muster give them a staff ID. Type the staff ID ${this.#values.external_id} into their record in OneTouch, then send this row again.`;
    return { ...this.linked(carer, link), message, isToKeyIn: true };
  }

  /** Where the other row's carer is among `carers`, an answer about that carer is an answer about the row too. */
  twin({ row, key, reason }: Twin, carers: PresentCarer[]): Hold {
    const other = this.#decisions && carers.find((carer) => twinKey(externalIdOf(carer)) === key);
    const answered = other && this.#answeredKey(other);
    const message = `Row ${row} of this sheet has ${reason}. Adding both could make a duplicate.`;
    return {
      ...this.#hold('twin', answered ?? holdKey('twin', [key]), message, null, COMPARED),
      otherRow: { row },
    };
  }

  /** For a new carer who has left, by their leaving date or, without one, by their status. */
  leaver(leftOn: string | undefined): Hold {
    const says = leftOn ? saysTheyLeft('they', leftOn) : 'gives them a leaver’s status';
    const message = `This carer is not in OneTouch, and the sheet ${says}.`;
    return this.#hold('leaver', holdKey('leaver', [leftOn]), message, null, []);
  }

  /** For a new carer in a run that is carried on late. They may have withdrawn, and a carer cannot be deleted. */
  dropped(): Hold {
    const message =
      'This person has not been added yet, and a later file of the same list does not have them.';
    return this.#hold('dropped', holdKey('dropped', []), message, null, []);
  }

  /** Payroll often keeps a leaver's old status. Without the account's statuses, any change of one may revive them. */
  archived(carer: PresentCarer, { status }: CarerValues, leftOn: string): Hold[] {
    const { lists } = this.#context;
    const now = carer.believed.status;
    if (status === undefined || hasValue(now, 'status', status, lists) !== false) return [];
    if (lists.status && (!isArchived(now, lists) || isArchived(asShown(status), lists))) return [];
    const message = `The sheet ${saysTheyLeft('this carer', leftOn)}, but the status in their row would bring them back from the archive.`;
    // Bringing them back writes the status, so that answer is not taken for the next time that they are archived.
    const lastWrite = carer.record.fields.status?.sent?.find(({ sureFrom }) => sureFrom !== undefined);
    const key = holdKey('archived', [carer.id, leftOn, lastWrite?.sequence]);
    return [this.#hold('archived', key, message, carer, ['status'])];
  }

  /** `by` is what led the row to the carer. */
  identity(carer: PresentCarer, details: Details, by: Field | 'link', betterFit: Carer | undefined): Hold[] {
    const evidence = weighCarer(details, carer.record);
    if (isLikely(evidence) && !betterFit) return [];
    const how = by === 'link' ? 'staff ID is linked to' : `${inSentence(by)} belongs to`;
    const other = betterFit && idsOf(betterFit).externalId;
    const who = other ? `the carer with staff ID ${other}` : 'someone else';
    const message = `This row’s ${how} ${describeCarer(carer)}, but the row may be about ${who}. ${this.#reasons(evidence, carer)}`;
    return [
      this.#hold('identity', identityKey(carer.id, this.#values), message, carer, comparedBy(evidence)),
    ];
  }

  /** A guard's objection, as a hold. `carer` is the row's own, unless it is to add one. */
  objection(kind: HoldKind, objection: Objection, carer: PresentCarer | null): Hold {
    const { fields, message, unlessSent, facts, other, jobs } = objection;
    const question = WHICH_VALUE_IS_RIGHT.includes(kind) ? 'stale' : kind;
    const hold = this.#hold(kind, holdKey(question, [carer?.id, ...facts]), message, other ?? null, []);
    const isAllowed = this.#context.allow?.some((allowance) => ALLOWANCES[allowance] === kind);
    return {
      ...hold,
      fields,
      ...(unlessSent && hold.decision !== 'send' && { message: `${message} ${unlessSent}` }),
      ...(jobs && { jobs }),
      ...(isAllowed && !hold.decision && { decision: 'send', isAllowed }),
    };
  }

  /** The key under which a person has already said whether this row is this carer. */
  #answeredKey({ record }: PresentCarer): string | undefined {
    return pairKeys(idsOf(record)).find((key) => this.#decisions?.has(key));
  }

  #reasons(evidence: Evidence, carer: PresentCarer): string {
    return describeEvidence(evidence, detailsIn(this.#values), detailsOf(carer.record));
  }

  #candidate(carer: PresentCarer): Candidate {
    const { lists, mayUpdateById } = this.#context;
    return {
      carer: carer.record.key,
      isArchived: isArchivedCarer(carer, lists),
      mayGiveStaffId: mayUpdateById && Boolean(externalIdOf(carer)),
    };
  }

  #hold(kind: Hold['kind'], key: string, message: string, carer: PresentCarer | null, fields: Field[]): Hold {
    return {
      kind,
      key,
      message,
      carer: carer && knownCarer(carer, fields, this.#context.lists),
      fields: fields.filter((field) => field in this.#values || carer?.believed[field]?.text),
      decision: this.#decisions?.get(key) ?? null,
    };
  }
}

function comparedBy({ same, near, different }: Evidence): Field[] {
  return [...new Set([...COMPARED, ...same, ...near, ...different])];
}

function saysTheyLeft(who: string, date: string): string {
  if (date === UNREADABLE_DATE) return 'has a leaving date that cannot be read';
  return `says ${who} left on ${readableDate(date)}`;
}
