import { NOT_ALL_DONE } from '../core/contract/exit-status.ts';
import { FIELDS } from '../core/contract/fields.ts';
import type { Import } from '../core/contract/imports.ts';
import { type Change, isWaiting, notesIn, type RowPlan } from '../core/contract/plan.ts';
import { masked } from '../core/contract/reports.ts';
import { Refusal } from '../core/contract/result.ts';
import { describeCarried, type ReviewRow } from '../core/contract/review.ts';
import { noCounts, type Outcome } from '../core/contract/runs.ts';
import { ambiguity } from '../core/contract/sheet-values.ts';
import { counted } from '../core/contract/words.ts';
import { fullName } from '../core/register/people/carer.ts';
import { describeLeftOn } from '../core/register/people/leavings.ts';
import { describeCounts, describeNote } from './follow-run.ts';
import { allRows } from './open-sheet.ts';
import { print, say } from './report.ts';
import type { Warning } from './warnings.ts';
import type { CommandEngine } from './with-engine.ts';

const WOULD_BE: Record<RowPlan['kind'], Outcome> = {
  new: 'created',
  changed: 'updated',
  unchanged: 'unchanged',
  // Only when the carer could not be looked up, which a note says.
  uncompared: 'updated',
  held: 'held',
  declined: 'unchanged',
  toKeyIn: 'held',
};
const SAID_AS: Partial<Record<Outcome, string>> = {
  created: 'new',
  updated: 'changed',
  held: 'held',
  failed: 'problem',
};

/** Bank details and NI and PPS numbers stay off the terminal, whose text often ends up in a log. */
export function describeChange({ field, from, to }: Change): string {
  const { label, sensitive } = FIELDS[field];
  if (sensitive) return `  ${label}: (hidden)`;
  return `  ${label}: ${from === null ? '(not shown by OneTouch)' : from || '(empty)'} → ${to}`;
}

export function maskedChange({ field, from, to }: Change, showSensitive = false): Change {
  return { field, from: from && masked(field, from, showSensitive), to: masked(field, to, showSensitive) };
}

function plannedRow({ row, texts, errors, plan }: ReviewRow, showSensitive: boolean | undefined) {
  const outcome = errors.length > 0 ? 'failed' : WOULD_BE[plan?.kind ?? 'unchanged'];
  const reasons =
    outcome === 'held' ? (plan?.holds.filter((hold) => isWaiting(hold) || hold.isToKeyIn) ?? []) : errors;
  const message = [...new Set(reasons.map((reason) => reason.message))].join(' ') || undefined;
  const changes = (plan?.changes ?? []).map((change) => maskedChange(change, showSensitive));
  return {
    row,
    externalId: texts.external_id ?? '',
    outcome,
    changes,
    message,
    checkedAt: plan?.checkedAt ?? undefined,
  };
}

/** A dry run: what sending the import would do. */
export async function printPlan(
  engine: CommandEngine,
  { id, account, notes: ofSheet, caution }: Import,
  warnings: Warning[],
  options: { showSensitive?: boolean; rate: number; maxErrors: number; limit?: number },
): Promise<void> {
  const question = ambiguity(await engine.ask('imports.values', { id }));
  if (question) throw new Refusal(question);

  const toCompare = (await engine.ask('imports.review', { id })).plan?.toCompare;
  if (toCompare) say(`Looking up ${counted(toCompare, 'carer')} whom OneTouch’s list shows only in part.`);
  const uncompared = await engine.askInTurn('imports.compare', { id, requestsPerSecond: options.rate }).then(
    () => [],
    (error) =>
      error instanceof Refusal && error.problem.code === 'account'
        ? [`${error.message} They are counted as changed.`]
        : Promise.reject(error),
  );

  const included = (await allRows(engine, id)).filter(({ leftOut }) => !leftOut);
  const rows = included.map((row) => plannedRow(row, options.showSensitive));
  const counts = noCounts();
  for (const { outcome } of rows) counts[outcome]++;

  const review = await engine.ask('imports.review', { id });
  const notes = [
    ...ofSheet,
    ...(account?.notes ?? []),
    ...uncompared,
    ...describeCarried(review),
    ...(await engine.ask('imports.leavers', { id })).flatMap(
      ({ texts, externalId, leftOn, isArchivedByRow }) =>
        leftOn && !isArchivedByRow
          ? `${fullName(texts)} (staff ID ${externalId}): ${describeLeftOn(leftOn)}`
          : [],
    ),
    ...included.flatMap(({ row, found, plan }) =>
      plan && found ? notesIn(plan).map((note) => describeNote({ row, ...found }, note)) : [],
    ),
  ];
  if (options.maxErrors !== -1 && counts.failed > options.maxErrors) {
    notes.push('With this many problems a real run would send nothing. Fix them, or raise --max-errors.');
  }
  if (options.limit && counts.created + counts.updated > options.limit) {
    notes.push(`A real run would stop after ${counted(options.limit, 'row')}, because of --limit.`);
  }
  const lines = rows.flatMap(({ row, externalId, outcome, changes, message }) =>
    SAID_AS[outcome]
      ? [
          `Row ${row}, ${externalId}: ${SAID_AS[outcome]}. ${message ?? ''}`.trim(),
          ...changes.map(describeChange),
        ]
      : [],
  );
  print(
    {
      run: null,
      status: 'finished',
      dryRun: true,
      counts,
      notes: caution ? [caution, ...notes] : notes,
      warnings,
      rows,
    },
    [...lines, `Nothing was sent. A real run would give: ${describeCounts(counts) || 'nothing to do'}.`],
  );
  for (const note of notes) say(note);
  if (counts.failed + counts.held > 0) process.exitCode = NOT_ALL_DONE;
}
