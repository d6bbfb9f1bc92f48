import { type Field, isBankField } from '../../contract/fields.ts';
import { type Hold, isForSheet, isOnlyListed } from '../../contract/plan.ts';
import { isLeftAlone } from '../changes.ts';
import { type Holds, WHICH_VALUE_IS_RIGHT } from '../holds.ts';
import { bank, taken, withHalvesJoined } from './bank.ts';
import {
  type Doubt,
  type Guard,
  type GuardContext,
  type NumberedProposal,
  objectionTo,
  type Proposal,
} from './guard.ts';
import * as oneField from './one-field.ts';
import { shuffled } from './shuffled.ts';
import { outOfDate, sweeping } from './whole-sheet.ts';

/** Every check on what a row would change, alike in the app, the command and jobs. Each sees only the changes still left. */
const GUARDS: Guard[] = [
  oneField.kept,
  oneField.outranked,
  oneField.malformed,
  oneField.halfAccount,
  shuffled,
  outOfDate,
  taken,
  sweeping,
  bank,
  oneField.undated,
  oneField.returning,
  oneField.conflict,
  oneField.disputed,
  oneField.overtaken,
];

const HELD_BEFORE = 'Muster held the same change from an earlier file, and nobody has chosen to send it.';

/** Looks across a sheet, and gives each row's doubts by its number. A field of a row gets one doubt at most. */
export function surveySheet(proposals: NumberedProposal[], context: GuardContext): Map<number, Doubt[]> {
  const doubts = new Map(proposals.flatMap(({ number, doubts }) => (doubts ? [[number, doubts]] : [])));
  const sheet = proposals.map((row) => ({
    ...row,
    changes: row.changes.filter(
      (one) => !isLeftAlone(one) && one.verdict !== 'form' && !oneField.isMalformed(one, row),
    ),
  }));
  for (const { kind, survey } of GUARDS) {
    for (const [number, found] of survey?.(sheet, context) ?? []) {
      const earlier = doubts.get(number) ?? [];
      if (!earlier.some(({ field }) => field === found.field))
        doubts.set(number, [...earlier, { kind, ...found }]);
    }
  }
  return doubts;
}

/** Puts a row through the guards. Returns their holds, and the changes that no guard or answer has ruled out. */
export function applyGuards(proposal: Proposal, context: GuardContext, raise: Holds) {
  const holds: Hold[] = [];
  let { changes } = proposal;
  const { carer, values } = proposal;
  const wasAsked = context.decisions.has(String(values.external_id)) || context.unanswered.size > 0;
  for (const { kind, check } of changes.length > 0 ? GUARDS : []) {
    const row = { ...proposal, changes };
    const found = check(row, context);
    const objections = WHICH_VALUE_IS_RIGHT.includes(kind) ? withHalvesJoined(found, row, context) : found;
    // A question about many rows stands until somebody says yes, even when too few rows are left to raise it again.
    if (wasAsked && isForSheet({ kind }))
      for (const change of changes.filter(({ field }) => !proposal.typed?.includes(field))) {
        const isAsked = objections.some(({ fields }) => fields.includes(change.field));
        const objection = objectionTo(change, HELD_BEFORE, context.lists);
        const { key, decision } = raise.objection(kind, objection, carer);
        if (!isAsked && (decision === 'skip' || context.unanswered.has(key))) objections.push(objection);
      }
    for (const objection of objections) {
      const hold = raise.objection(kind, objection, carer);
      holds.push(hold);
      // Half of one bank account with half of another would be nobody's.
      const isRuledOut = (field: Field) =>
        isOnlyListed(hold)
          ? hold.decision !== 'send' && objection.fields.includes(field)
          : hold.decision === 'skip' &&
            objection.fields.some((one) => one === field || (isBankField(one) && isBankField(field)));
      changes = changes.filter(({ field }) => !isRuledOut(field));
    }
  }
  return { holds, changes };
}
