import { DateTime } from 'luxon';
import {
  type AccountLists,
  type ByField,
  type CarerValues,
  FIELDS,
  type Field,
  type FieldValue,
  fieldEntries,
  IDENTIFYING_FIELDS,
} from '../contract/fields.ts';
import type { Candidate, Hold, YesOrNo } from '../contract/plan.ts';
import { inSentence } from '../input/checks/wording.ts';
import {
  type Carer,
  detailsIn,
  detailsOf,
  type FieldRecord,
  fullName,
  identityOf,
  idsOf,
  knownCarer,
  likelyValue,
  type PresentCarer,
} from '../register/people/carer.ts';
import { type Details, type Evidence, isLikely } from '../register/people/matching/evidence.ts';
import type { Lookalike } from '../register/people/matching/people-index.ts';
import { describeEvidence } from '../register/people/matching/reasons.ts';
import { type Link, weighCarer } from '../register/people/people.ts';
import { printOf } from '../register/people/sealed.ts';
import {
  asShown,
  asValue,
  externalIdOf,
  hasValue,
  isArchived,
  readable,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import type { Twin } from './across-rows.ts';
import { type Decisions, holdKey, identityKey, pairKeys } from './decisions.ts';

/** What is shown of two people side by side, besides any other field that the evidence rests on. */
const COMPARED: Field[] = [...IDENTIFYING_FIELDS, 'address', 'postcode', 'location', 'status'];

/** Stands for a leaving date that is there, and so probably means that they have left, but cannot be read. */
export const UNREADABLE_DATE = 'unreadable';

const CHANGED_LATER = 'has been changed by a later run';

export interface HoldContext {
  decisions: Decisions;
  lists: AccountLists;
  /** This OneTouch can be told to give a carer a staff ID. */
  mayUpdateById: boolean;
  /** The rows' first run, and the place in the order of events from which they date. Null in a new sheet's preview. */
  firstRun: { id: string; sinceSequence: number } | null;
}

/** Which of a carer's rows this is, when rows reach them under several staff IDs. */
export interface Route {
  /** The row's staff ID, if it is not the carer's own. */
  via: string | undefined;
  saysTheyLeft: boolean;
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
    const where = isArchived(carer.believed.status, this.#context.lists) ? 'archived' : 'already';
    // A new row's staff ID is nobody's, so that it differs goes without saying.
    const different = evidence.different.filter((field) => field !== 'external_id');
    const reasons = this.#reasons({ ...evidence, different }, carer);
    const message = `This may be ${describeCarer(carer)}, who is ${where} in OneTouch. ${reasons}`;
    const keys = pairKeys(idsOf(carer.record));
    const key = keys.find((one) => this.#decisions?.has(one)) ?? holdKey('duplicate', [carer.id]);
    return {
      ...this.#hold('duplicate', key, message, carer, comparedBy(evidence)),
      candidate: { ...this.#candidate(carer), reasons },
    };
  }

  gone({ person: carer, evidence }: Lookalike<PresentCarer>): Hold {
    const known = { ...carer, believed: { ...asShownValues(detailsOf(carer.record)), ...carer.believed } };
    const message =
      `${describeCarer(carer)} is no longer in OneTouch, and this row would add them again. ` +
      'They may have been removed, merged with another record, or archived or moved where this login cannot see them.';
    const key = holdKey('gone', [carer.record.key, carer.id]);
    return this.#hold('gone', key, message, known, comparedBy(evidence));
  }

  /** The question that was answered by linking the row to a carer. It is listed so that the answer can be changed. */
  linked(carer: PresentCarer, { hasComeBack, givesStaffId }: Link): Hold {
    const staffId =
      givesStaffId || externalIdOf(carer) === '' ? `, and staff ID ${this.#values.external_id}` : '';
    const message = `This row is linked to ${describeCarer(carer)}, who will get its details${staffId}.`;
    return {
      ...this.#hold('duplicate', holdKey('duplicate', [carer.id]), message, carer, COMPARED),
      candidate: { ...this.#candidate(carer), hasComeBack, givesStaffId },
      decision: 'link',
    };
  }

  toKeyIn(carer: PresentCarer, link: Link): Hold {
    const message = `This row is linked to ${describeCarer(carer)}, but OneTouch does not let Muster give them a staff ID. Give them ${this.#values.external_id} in OneTouch, then send this row again.`;
    return { ...this.linked(carer, link), message, isToKeyIn: true };
  }

  twin({ row, key, reason }: Twin): Hold {
    const message = `Row ${row} of this sheet has ${reason}. Adding both could make a duplicate.`;
    return { ...this.#hold('twin', holdKey('twin', [key]), message, null, COMPARED), otherRow: { row } };
  }

  leaver(leftOn: string): Hold {
    const message = `This carer is not in OneTouch, and the sheet ${saysTheyLeft('they', leftOn)}.`;
    return this.#hold('leaver', holdKey('leaver', [leftOn]), message, null, []);
  }

  /** Payroll often keeps a leaver's old status. Without the account's statuses, any change of one may revive them. */
  archived(carer: PresentCarer, { status }: CarerValues, leftOn: string): Hold[] {
    const { lists } = this.#context;
    const now = carer.believed.status;
    if (status === undefined || hasValue(now, 'status', status, lists) !== false) return [];
    if (lists.status && (!isArchived(now, lists) || isArchived(asShown(status), lists))) return [];
    const message = `The sheet ${saysTheyLeft('this carer', leftOn)}, but its status would bring them back.`;
    // Bringing them back writes the status, so that answer is not taken for the next time that they are archived.
    const lastWrite = carer.record.fields.status?.sent?.find(({ sureFrom }) => sureFrom !== undefined);
    const key = holdKey('archived', [carer.id, leftOn, lastWrite?.sequence]);
    return [this.#hold('archived', key, message, carer, ['status'])];
  }

  /** `by` is what led the row to the carer. */
  identity(carer: PresentCarer, by: Field | 'link', betterFit: Carer | undefined): Hold[] {
    const evidence = weighCarer(detailsIn(this.#values), carer.record);
    if (isLikely(evidence) && !betterFit) return [];
    const how = by === 'link' ? 'staff ID is linked to' : `${inSentence(by)} belongs to`;
    const other = betterFit && idsOf(betterFit).externalId;
    const who = other ? `the carer with staff ID ${other}` : 'someone else';
    const message = `This row’s ${how} ${describeCarer(carer)}, but the row may be about ${who}. ${this.#reasons(evidence, carer)}`;
    return [
      this.#hold('identity', identityKey(carer.id, this.#values), message, carer, comparedBy(evidence)),
    ];
  }

  /** A hold for each field in which the row would overwrite something newer than the sheet. */
  stale(carer: PresentCarer, values: CarerValues, route: Route | null, triedAt = Infinity): Hold[] {
    const { lists } = this.#context;
    return fieldEntries(values).flatMap(([field, value]) => {
      const record = carer.record.fields[field] ?? {};
      // A write that is in doubt, to a field that is never shown, may be there all the same.
      const now = likelyValue(record);
      if (!now || hasValue(now, field, value, lists) !== false) return [];
      // While a row was in doubt, a retry may have sent a correction of it.
      const isOvertaken = (record.sent?.at(-1)?.sequence ?? 0) > triedAt;
      const why = isOvertaken ? CHANGED_LATER : this.#whyStale(record, now, field, value, route);
      const what = why ?? 'has been changed in OneTouch';
      const message = `${FIELDS[field].label} ${what}, and this row would put the old value back.`;
      const texts = [asShown(value), now].map((one) => one.text ?? readable(one, field, lists));
      // The question is the same one after the value has been sealed.
      const details = [carer.id, field, ...(FIELDS[field].sensitive ? texts.map(printOf) : texts)];
      const hold = this.#hold('stale', holdKey('stale', details), message, carer, [field]);
      // Once a sheet has agreed with OneTouch's own value, only the decision shows that it was a correction.
      return why || hold.decision === 'skip' ? hold : [];
    });
  }

  /** Three versions decide it: what Muster was given before, what it is given now, and what is there now. */
  #whyStale(record: FieldRecord, now: ShownValue, field: Field, value: FieldValue, route: Route | null) {
    const { lists, firstRun } = this.#context;
    const { sent = [], agreed = [], adopted, changedVia, downloaded = [], agreedSequence = 0 } = record;
    const differs = (shown: ShownValue, from: FieldValue | undefined) =>
      from !== undefined && hasValue(shown, field, from, lists) === false;

    const last = sent.at(-1);
    const isLater =
      firstRun && last && last.sequence > firstRun.sinceSequence && last.firstRunId !== firstRun.id;
    if (isLater && differs(asShown(value), last.value)) return CHANGED_LATER;
    if (firstRun && agreedSequence > firstRun.sinceSequence && differs(asShown(value), agreed.at(-1)))
      return 'was different in a later run';

    const inDoubt = sent.filter(
      ({ sureFrom, sequence }) => sureFrom === undefined && sequence > agreedSequence,
    );
    const wasGiven = [...agreed, ...inDoubt.map((write) => write.value)].some((old) =>
      hasValue(asShown(old), field, value, lists),
    );
    // A write in doubt leaves either its own value or the one before, which may not be known.
    const isMustersDoing =
      inDoubt.length > 0
        ? inDoubt.some((write) => !differs(now, write.value) || !write.before || isSame(write.before, now))
        : !differs(now, agreed.at(-1)) && adopted === undefined;
    if (wasGiven && !isMustersDoing) return 'has been changed in OneTouch since an earlier import';
    // Such as a returning leaver's old row in payroll, or a recruitment tracker that payroll has overtaken.
    if (route && route.via !== changedVia && (wasGiven || (route.saysTheyLeft && changedVia)))
      return `has been changed by a row with ${changedVia ? `staff ID ${changedVia}` : 'their own staff ID'}`;
    const wasDownloaded = downloaded.some((old) => hasValue(asShown(old), field, value, lists));
    return wasDownloaded ? 'has been changed since it was downloaded' : null;
  }

  #reasons(evidence: Evidence, carer: PresentCarer): string {
    return describeEvidence(evidence, detailsIn(this.#values), detailsOf(carer.record));
  }

  #candidate(carer: PresentCarer): Candidate {
    const { lists, mayUpdateById } = this.#context;
    return {
      carer: carer.record.key,
      isArchived: isArchived(carer.believed.status, lists),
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

function asShownValues(details: Details): ByField<ShownValue> {
  return Object.fromEntries(fieldEntries(details).map(([field, text]) => [field, { text }]));
}

/** As in "Ada Testa (staff ID 1020)". */
function describeCarer({ record }: PresentCarer): string {
  const { externalId, id } = idsOf(record);
  const label = externalId ? ` (staff ID ${externalId})` : id && ` (OneTouch ID ${id})`;
  return (fullName(identityOf(record)) || 'a carer') + label;
}

function isSame(one: ShownValue, other: ShownValue): boolean {
  return asValue(one) === asValue(other);
}

function saysTheyLeft(who: string, date: string): string {
  if (date === UNREADABLE_DATE) return 'has a leaving date that cannot be read';
  return `says ${who} left on ${DateTime.fromISO(date, { locale: 'en-GB' }).toFormat('d MMM yyyy')}`;
}
