import { createHash } from 'node:crypto';
import { DateTime } from 'luxon';
import {
  type AccountLists,
  type CarerValues,
  FIELDS,
  type Field,
  type FieldValue,
  fieldEntries,
} from '../contract/fields.ts';
import type { Change, Decision, Hold } from '../contract/plan.ts';
import { listed } from '../contract/words.ts';
import { inSentence } from '../input/checks/wording.ts';
import { type FieldRecord, likelyValue, type PresentCarer } from '../register/people/carer.ts';
import { IDENTITY } from '../register/people/likeness.ts';
import { isSameDetail } from '../register/people/meaning.ts';
import { printOf } from '../register/people/sealed.ts';
import {
  asShown,
  asValue,
  externalIdOf,
  hasValue,
  isArchived,
  knownCarer,
  readable,
  type ShownValue,
} from '../register/people/shown-carer.ts';
import { type Twin, twinKey } from './across-rows.ts';
import type { Decisions } from './carer-list.ts';
import type { Lookalike } from './lookalikes.ts';

const COMPARED: Field[] = ['external_id', ...IDENTITY, 'primary_email', 'phone_mobile', 'location', 'status'];

/** Stands for a leaving date that is there, and so probably means that they have left, but cannot be read. */
export const UNREADABLE_DATE = 'unreadable';

/** One choice answers all of a row's holds, and a link may outlast its carer's having no staff ID. */
const SAME_PERSON_MEANS: Record<Hold['kind'], Decision | null> = {
  duplicate: 'skip',
  twin: 'skip',
  leaver: 'skip',
  identity: 'send',
  stale: null,
  archived: null,
};

export function holdKey(kind: Hold['kind'], details: unknown[]): string {
  return createHash('sha256')
    .update(JSON.stringify([kind, ...details]))
    .digest('base64url')
    .slice(0, 22);
}

const CHANGED_LATER = 'has been changed by a later run';

export interface HoldContext {
  decisions: Decisions;
  lists: AccountLists;
  /** The rows' story, and the place in the order of events from which they date. Null in a new sheet's preview. */
  firstRun: { id: string; sinceSequence: number } | null;
}

/** Raises the holds of one row, each with the person's earlier answer to it, if any. */
export class Holds {
  readonly #values: CarerValues;
  readonly #context: HoldContext;
  readonly #decisions: Map<string, Decision> | undefined;

  constructor(values: CarerValues, context: HoldContext) {
    this.#values = values;
    this.#context = context;
    this.#decisions = context.decisions.get(String(values.external_id));
  }

  duplicate({ carer, reason }: Lookalike): Hold {
    const which = externalIdOf(carer) ? `Carer ${externalIdOf(carer)}` : `A carer (OneTouch ID ${carer.id})`;
    const message = `${which} is already in OneTouch with ${reason}. Adding this row could make a duplicate.`;
    const hold = this.#hold('duplicate', [carer.id], message, carer, COMPARED);
    // It may have been asked already, while that carer was only a row of the same sheet.
    const asTwin = this.twin({ row: 0, key: twinKey(externalIdOf(carer)), reason });
    return hold.decision || !asTwin.decision ? hold : { ...hold, key: asTwin.key, decision: asTwin.decision };
  }

  /** The question that was answered by linking the row to a hand-typed carer. */
  linked(carer: PresentCarer): Hold {
    const message = `This is the carer with OneTouch ID ${carer.id}, who will get the row’s details and its staff ID.`;
    return { ...this.#hold('duplicate', [carer.id], message, carer, COMPARED), decision: 'link' };
  }

  toKeyIn(carer: PresentCarer): Hold {
    const message = `This is the carer with OneTouch ID ${carer.id}, whom Muster cannot change until they have a staff ID. Give them ${this.#values.external_id} in OneTouch, then send this row again.`;
    return { ...this.linked(carer), message, isToKeyIn: true };
  }

  renumbered(carer: PresentCarer): Hold {
    const message = `This row was linked to the carer who now has staff ID ${externalIdOf(carer)}. Correct one of the two, since adding the row would make a duplicate.`;
    return this.#hold('duplicate', [carer.id, externalIdOf(carer)], message, carer, COMPARED);
  }

  twin({ row, key, reason }: Twin): Hold {
    const message = `Row ${row} of this sheet has ${reason}. Adding both could make a duplicate.`;
    return this.#hold('twin', [key], message, null, []);
  }

  leaver(leftOn: string): Hold {
    const message = `This carer is not in OneTouch, and the sheet ${saysTheyLeft('they', leftOn)}.`;
    return this.#hold('leaver', [leftOn], message, null, []);
  }

  /** Payroll often keeps a leaver's old status. Without the account's statuses, any change of one may revive them. */
  archived(carer: PresentCarer, leftOn: string): Hold[] {
    const { lists } = this.#context;
    const { status } = this.#values;
    const now = carer.believed.status;
    if (status === undefined || hasValue(now, 'status', status, lists) !== false) return [];
    if (lists.status && (!isArchived(now, lists) || isArchived(asShown(status), lists))) return [];
    const message = `The sheet ${saysTheyLeft('this carer', leftOn)}, but its status would bring them back.`;
    // Bringing them back writes the status, so that answer is not taken for the next time that they are archived.
    const lastWrite = carer.record.fields.status?.sent?.find(({ sureFrom }) => sureFrom !== undefined);
    return [this.#hold('archived', [carer.id, leftOn, lastWrite?.sequence], message, carer, ['status'])];
  }

  /** Filling in a blank, or tidying capitals and spaces, is no sign of another person. */
  identity(carer: PresentCarer, changes: Change[]): Hold[] {
    const changed = changes.filter(
      ({ field, from, to }) =>
        IDENTITY.includes(field) && from && !isSameDetail(field, carer.believed[field]?.text ?? from, to),
    );
    if (changed.length < 2) return [];
    const what = listed(changed.map(({ field }) => inSentence(field)));
    const message = `This would change the carer’s ${what}, so the staff ID may be someone else’s.`;
    // Every value goes into the key, so that it is the same however much of the carer is on show.
    const details = [carer.id, ...IDENTITY.map((field) => this.#values[field])];
    return [this.#hold('identity', details, message, carer, COMPARED)];
  }

  /** A hold for each field in which the row would overwrite something newer than the sheet. */
  stale(carer: PresentCarer, triedAt = Infinity): Hold[] {
    const { lists } = this.#context;
    return fieldEntries(this.#values).flatMap(([field, value]) => {
      const record = carer.record.fields[field] ?? {};
      // A write that is in doubt, to a field that is never shown, may be there all the same.
      const now = likelyValue(record);
      if (!now || hasValue(now, field, value, lists) !== false) return [];
      // While a row was in doubt, its own story may have sent a correction of it.
      const isOvertaken = (record.sent?.at(-1)?.sequence ?? 0) > triedAt;
      const why = isOvertaken ? CHANGED_LATER : this.#whyStale(record, now, field, value);
      const what = why ?? 'has been changed in OneTouch';
      const message = `${FIELDS[field].label} ${what}, and this row would put the old value back.`;
      const texts = [asShown(value), now].map((one) => one.text ?? readable(one, field, lists));
      // The question is the same one after the value has been sealed.
      const details = [carer.id, field, ...(FIELDS[field].sensitive ? texts.map(printOf) : texts)];
      const hold = this.#hold('stale', details, message, carer, [field]);
      // Once a sheet has agreed with OneTouch's own value, only the decision shows that it was a correction.
      return why || hold.decision === 'skip' ? hold : [];
    });
  }

  /** Three versions decide it: what Muster was given before, what it is given now, and what is there now. */
  #whyStale(record: FieldRecord, now: ShownValue, field: Field, value: FieldValue): string | null {
    const { lists, firstRun } = this.#context;
    const { sent = [], agreed = [], adopted, downloaded = [], agreedSequence = 0 } = record;
    const differs = (shown: ShownValue, from: FieldValue | undefined) =>
      from !== undefined && hasValue(shown, field, from, lists) === false;

    const last = sent.at(-1);
    if (firstRun && last && last.sequence > firstRun.sinceSequence && last.firstRunId !== firstRun.id)
      return CHANGED_LATER;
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
    const wasDownloaded = downloaded.some((old) => hasValue(asShown(old), field, value, lists));
    return wasDownloaded ? 'has been changed since it was downloaded' : null;
  }

  #hold(
    kind: Hold['kind'],
    details: unknown[],
    message: string,
    carer: PresentCarer | null,
    fields: Field[],
  ): Hold {
    const key = holdKey(kind, details);
    const decision = this.#decisions?.get(key) ?? null;
    return {
      kind,
      key,
      message,
      carer: carer && knownCarer(carer.id, carer.believed, fields, this.#context.lists),
      fields: fields.filter((field) => field in this.#values || carer?.believed[field]?.text),
      decision: decision === 'link' ? SAME_PERSON_MEANS[kind] : decision,
    };
  }
}

function isSame(one: ShownValue, other: ShownValue): boolean {
  return asValue(one) === asValue(other);
}

function saysTheyLeft(who: string, date: string): string {
  if (date === UNREADABLE_DATE) return 'has a leaving date that cannot be read';
  return `says ${who} left on ${DateTime.fromISO(date, { locale: 'en-GB' }).toFormat('d MMM yyyy')}`;
}
