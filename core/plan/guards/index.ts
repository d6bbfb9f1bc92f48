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

const DECLINED_BEFORE = 'Somebody chose not to send this change when an earlier sheet had it.';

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
  const hasAnswers = context.decisions.has(String(values.external_id));
  for (const { kind, check } of changes.length > 0 ? GUARDS : []) {
    const row = { ...proposal, changes };
    const found = check(row, context);
    const objections = WHICH_VALUE_IS_RIGHT.includes(kind) ? withHalvesJoined(found, row, context) : found;
    // A no to a question about many rows stands, even when too few rows are left to raise that question again.
    if (hasAnswers && isForSheet({ kind }))
      for (const change of changes) {
        const isAsked = objections.some(({ fields }) => fields.includes(change.field));
        const objection = objectionTo(change, DECLINED_BEFORE, context.lists);
        if (!isAsked && raise.objection(kind, objection, carer).decision === 'skip')
          objections.push(objection);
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
