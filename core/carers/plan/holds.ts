import { createHash } from 'node:crypto';
import {
  type AccountLists,
  type CarerValues,
  FIELDS,
  type Field,
  fieldEntries,
} from '../../contract/fields.ts';
import type { Change, Decision, Hold } from '../../contract/plan.ts';
import { listed } from '../../contract/words.ts';
import { lettersAndDigits } from '../checks/same-person.ts';
import { inSentence } from '../checks/wording.ts';
import { asShown, externalIdOf, hasValue, readable, type ShownCarer } from '../shown-carer.ts';
import type { Lookalike } from './lookalikes.ts';
import { believed, isChangedSince, knownCarer, type Memory, writesTo } from './memory.ts';

const IDENTITY: Field[] = ['firstname', 'lastname', 'dob', 'ni_number', 'pps'];
const COMPARED: Field[] = ['external_id', ...IDENTITY, 'primary_email', 'phone_mobile', 'location', 'status'];

export interface HoldContext {
  memory: Memory;
  lists: AccountLists;
  /** The run, and the place in the history's order from which its rows date. Null in a new sheet's preview. */
  run: { id: string; sinceSequence: number } | null;
}

/** Raises the holds of one row, each with the person's earlier answer to it, if any. */
export class Holds {
  readonly #values: CarerValues;
  readonly #context: HoldContext;
  readonly #decisions: Map<string, Decision> | undefined;

  constructor(values: CarerValues, context: HoldContext) {
    this.#values = values;
    this.#context = context;
    this.#decisions = context.memory.decisions.get(String(values.external_id));
  }

  duplicate({ carer, reason }: Lookalike): Hold {
    const which = externalIdOf(carer) ? `Carer ${externalIdOf(carer)}` : `A carer (OneTouch ID ${carer.id})`;
    const message = `${which} is already in OneTouch with ${reason}. Adding this row could make a duplicate.`;
    return this.#hold('duplicate', [carer.id], message, carer, COMPARED);
  }

  leaver(leftOn: string): Hold {
    return this.#hold(
      'leaver',
      [leftOn],
      `This carer is not in OneTouch, and the sheet says they left on ${leftOn}.`,
      null,
      [],
    );
  }

  /** Filling in a blank, or tidying capitals and spaces, is no sign of another person. */
  identity(carer: ShownCarer, changes: Change[]): Hold[] {
    const changed = changes.filter(
      ({ field, from, to }) =>
        IDENTITY.includes(field) && from && lettersAndDigits(from) !== lettersAndDigits(to),
    );
    if (changed.length < 2) return [];
    const what = listed(changed.map(({ field }) => inSentence(field)));
    const message = `This would change the carer’s ${what}, so the staff ID may be someone else’s.`;
    // Every value goes into the key, so that it is the same however much of the carer is on show.
    return [
      this.#hold(
        'identity',
        [carer.id, ...IDENTITY.map((field) => this.#values[field])],
        message,
        carer,
        COMPARED,
      ),
    ];
  }

  /** A hold for each field in which the row would overwrite something newer than the sheet. */
  stale(carer: ShownCarer): Hold[] {
    const { memory, lists, run } = this.#context;
    const written = writesTo(carer, memory);
    const fields = believed(carer, memory);
    const confirmed = memory.confirmed?.get(String(this.#values.external_id)) ?? {};
    return fieldEntries(this.#values).flatMap(([field, value]) => {
      const writes = written[field];
      const later = confirmed[field];
      const isOutdated = later !== undefined && hasValue(asShown(later), field, value, lists) === false;
      if (!writes && !isOutdated) return [];
      const isOvertaken = run && writes && writes.sequence > run.sinceSequence && writes.runId !== run.id;
      // A later write that is in doubt, to a field that is never shown, may be there all the same.
      const now = fields[field] ?? (isOvertaken ? writes.values.map(asShown).at(-1) : undefined);
      if (!now || hasValue(now, field, value, lists) !== false) return [];
      const isCorrected =
        writes &&
        isChangedSince(writes, now, field, lists) &&
        writes.values.some((old) => hasValue(asShown(old), field, value, lists));
      const who = isOvertaken ? 'by a later run' : 'in OneTouch since Muster wrote it';
      const what = isOutdated && !isOvertaken ? 'was different in a later run' : `has been changed ${who}`;
      const message = `${FIELDS[field].label} ${what}, and this row would put the old value back.`;
      const details = [carer.id, field, readable(asShown(value), field, lists), readable(now, field, lists)];
      const hold = this.#hold('stale', details, message, carer, [field]);
      // Once Muster has sent OneTouch's own value back, only the decision shows that it was a correction.
      return isCorrected || isOvertaken || isOutdated || hold.decision === 'skip' ? hold : [];
    });
  }

  #hold(
    kind: Hold['kind'],
    details: unknown[],
    message: string,
    carer: ShownCarer | null,
    fields: Field[],
  ): Hold {
    const { memory, lists } = this.#context;
    const key = createHash('sha256')
      .update(JSON.stringify([kind, ...details]))
      .digest('base64url')
      .slice(0, 22);
    const known = carer && believed(carer, memory);
    const shown = fields.flatMap((field) => (known?.[field] ? [[field, known[field]]] : []));
    return {
      kind,
      key,
      message,
      carer: carer && knownCarer(carer.id, Object.fromEntries(shown), lists),
      fields: fields.filter((field) => field in this.#values || known?.[field]?.text),
      decision: this.#decisions?.get(key) ?? null,
    };
  }
}
