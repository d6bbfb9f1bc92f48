import {
  type ByField,
  FIELD_NAMES,
  FIELDS,
  type Field,
  isBankField,
  REQUIRED_FIELDS,
} from '../../contract/fields.ts';
import type { RowIssue } from '../../contract/mapping.ts';
import type { Hold, PlanSummary } from '../../contract/plan.ts';
import type { IssueGroup, Review, ReviewRow, Severity } from '../../contract/review.ts';
import { padded } from '../../input/sheets/cell-text.ts';
import { isFirstBankDetail } from '../../plan/changes.ts';
import { kindOf, summarisePlans } from '../../plan/plan-summary.ts';
import { ALREADY_THERE, somebodyElses } from '../../plan/problems.ts';
import { nameOf } from '../../register/people/carer.ts';
import { externalIdOf } from '../../register/people/shown-carer.ts';
import { tally } from '../../system/collections.ts';
import type { CheckedRows } from './checked-rows.ts';
import { checkedAt } from './last-checked.ts';
import { leaversToArchive } from './leavers.ts';
import type { Line } from './line.ts';

/** A column mapped to the wrong field can give every row a cause of its own. */
const MAX_GROUPS = 300;
const ROWS_MEASURED = 300;
const ICON_CHARACTERS = 3;
const NOT_SHOWN_CHARACTERS = 8;
const LEAST_CLASHES = 3;
/** In an empty grid, all that a new carer needs comes first. */
const TYPING_ORDER = [...new Set<Field>([...REQUIRED_FIELDS, 'location', ...FIELD_NAMES])];
const BANK_FIELDS = FIELD_NAMES.filter(isBankField);

function groupKey(severity: Severity, { field, cause }: RowIssue): string {
  return `${severity} ${field} ${cause}`;
}

/** The row's issue that puts it in a group, if it is in it. */
export function issueInGroup(rows: CheckedRows, line: Line, key: string): RowIssue | undefined {
  if (line.leftOut) return undefined;
  return (
    rows.errorsOf(line).find((issue) => groupKey('error', issue) === key) ??
    rows.warningsOf(line).find((issue) => groupKey('warning', issue) === key)
  );
}

/** Whether sending would change what the register remembers of a row's corrections, or of its being left out. */
function hasNews(rows: CheckedRows, line: Line): boolean {
  // Only a new row's being left out is remembered. For a rejected row that is done at once, and not by sending.
  const isNew = !line.match || !('key' in line.match);
  if (line.leftOut) return isNew && rows.state.sheet !== null && !line.isLeftOutAsBefore;
  if (line.carried?.wasLeftOut) return true;
  return line.edited.length > 0 && Object.values(line.changesToKeep()).some(({ length }) => length > 0);
}

/** Rows with problems are measured too, wherever they are, since those are the ones that must be read. */
function longestTexts(rows: CheckedRows, fields: Field[]): ByField<number> {
  const faulty = rows.lines.filter(({ checked }) => checked.errors.length + checked.warnings.length > 0);
  const longest: ByField<number> = {};
  for (const line of [...rows.lines.slice(0, ROWS_MEASURED), ...faulty.slice(0, ROWS_MEASURED)]) {
    const issues = [...line.checked.errors, ...line.checked.warnings];
    const marked = [...issues.map(({ field }) => field), ...line.corrected];
    for (const field of fields) {
      const { length } = line.shownText(field);
      longest[field] = Math.max(longest[field] ?? 0, length + (marked.includes(field) ? ICON_CHARACTERS : 0));
    }
  }
  // A column with changes shows the old value too, which may be the longer.
  for (const line of rows.lines.slice(0, ROWS_MEASURED))
    for (const { field, from } of rows.actionOf(line)?.changes ?? [])
      longest[field] = Math.max(longest[field] ?? 0, from?.length ?? 0, NOT_SHOWN_CHARACTERS);
  return longest;
}

/** Counts staff IDs that are other people's in OneTouch, if so many are that the sheet must have its own numbering. */
function countClashes(rows: CheckedRows): number {
  if (!rows.preview.isKnown) return 0;
  const clashes = rows.lines.filter((line) => rows.ownerOfId(line)).length;
  if (clashes < LEAST_CLASHES) return 0;
  const isOwn = (line: Line) => rows.actionOf(line)?.carer || rows.errorsOf(line).includes(ALREADY_THERE);
  const own = rows.lines.filter((line) => !line.leftOut && !rows.ownerOfId(line) && isOwn(line)).length;
  return clashes >= own * 10 ? clashes : 0;
}

/** Whether a cell, or for a null field anything of its row, would be sent now or once the row is fixed or decided. */
function maySend(rows: CheckedRows, line: Line, field: Field | null): boolean {
  const action = rows.actionOf(line);
  return !action || (action.kind !== 'unchanged' && (field === null || field in action.values));
}

function planSummary(rows: CheckedRows): PlanSummary {
  const actions = rows.lines.flatMap((line) => rows.actionOf(line) ?? []);
  const checks = rows.lines.flatMap((line) =>
    line.carer && rows.actionOf(line)?.kind === 'unchanged' ? [checkedAt(rows, line)] : [],
  );
  // For each carer who is there already and whose row has bank details: whether they are the first that Muster has met.
  const areFirst = rows.lines.flatMap(({ carer, checked, leftOut }) => {
    const given = carer && !leftOut ? BANK_FIELDS.filter((field) => field in checked.values) : [];
    return carer && given.length > 0 ? given.every((field) => isFirstBankDetail(carer, field)) : [];
  });
  const { length: first } = areFirst.filter(Boolean);
  return {
    ...summarisePlans(actions, rows.context.lists),
    archives: leaversToArchive(rows).length,
    checkedSince: checks.includes(null) ? null : (checks.sort()[0] ?? null),
    firstBankDetails: first > areFirst.length / 2 ? first : 0,
  };
}

function countRows(rows: CheckedRows): Review['counts'] {
  const lines = rows.lines.filter(({ isBlank }) => !isBlank);
  const kept = lines.filter(({ leftOut }) => !leftOut);
  const states = tally(lines.map((line) => rows.stateOf(line)));
  const warned = kept.filter((line) => rows.warningsOf(line).length > 0);
  const corrected = kept.filter((line) => line.corrected.length > 0);
  const hasNewWarning = (line: Line) =>
    rows.stateOf(line) !== 'problem' && rows.warningsOf(line).some(({ field }) => maySend(rows, line, field));
  const emptied = ({ checked }: Line) =>
    checked.placeholders?.filter((field) => !(field in checked.values)).length ?? 0;
  return {
    rows: lines.length,
    ready: states.get('ready') ?? 0,
    problems: states.get('problem') ?? 0,
    repeats: states.get('repeat') ?? 0,
    leftOut: states.get('leftOut') ?? 0,
    warnings: warned.length,
    newWarnings: warned.filter(hasNewWarning).length,
    corrected: corrected.length,
    correctedCells: corrected.flatMap((line) => line.corrected).length,
    placeholders: kept.reduce((total, line) => total + emptied(line), 0),
    leftOutBefore: lines.filter((line) => line.isLeftOutAsBefore).length,
    toRemember: lines.filter((line) => hasNews(rows, line)).length,
  };
}

export function summarise(rows: CheckedRows): Omit<Review, 'undo' | 'redo'> {
  const groups = new Map<string, IssueGroup>();
  const addToGroup = (line: Line, severity: Severity, issue: RowIssue) => {
    const key = groupKey(severity, issue);
    const { field, cause } = issue;
    let group = groups.get(key);
    if (!group) {
      const acceptable = issue.keepable === true || line.rejections.includes(issue);
      group = { key, severity, field, cause, rows: 0, fixable: 0, acceptable, isOld: true };
      groups.set(key, group);
    }
    group.rows++;
    group.isOld &&= severity === 'warning' && !maySend(rows, line, field);
    if (issue.fix !== undefined) group.fixable++;
  };
  for (const line of rows.lines.filter(({ leftOut }) => !leftOut)) {
    for (const issue of rows.errorsOf(line)) addToGroup(line, 'error', issue);
    for (const issue of rows.warningsOf(line)) addToGroup(line, 'warning', issue);
  }

  const order = rows.state.input.table.rows.length > 0 ? FIELD_NAMES : TYPING_ORDER;
  const fields = order.filter((field) => rows.context.mapping.some((mapped) => mapped.field === field));
  const willSend = (field: Field) =>
    rows.lines.some((line) => {
      const action = rows.actionOf(line);
      const isSent = action
        ? action.kind !== 'unchanged' && action.kind !== 'held'
        : rows.stateOf(line) === 'ready';
      return isSent && field in (action ?? line.checked).values;
    });
  const sorted = [...groups.values()].sort((a, b) => a.severity.localeCompare(b.severity) || b.rows - a.rows);
  return {
    counts: countRows(rows),
    plan: rows.preview.isKnown ? planSummary(rows) : null,
    groups: sorted.slice(0, MAX_GROUPS),
    moreGroups: Math.max(0, sorted.length - MAX_GROUPS),
    fields,
    longest: longestTexts(rows, fields),
    clashes: countClashes(rows),
    sensitiveFields: fields.filter((field) => FIELDS[field].sensitive && willSend(field)),
  };
}

export function reviewRow(rows: CheckedRows, line: Line): ReviewRow {
  const action = rows.actionOf(line);
  const owner = action ? undefined : rows.ownerOfId(line);
  const withOtherRow = ({ otherRow, ...hold }: Hold): Hold => {
    const other = otherRow && rows.line(otherRow.row);
    return other ? { ...hold, otherRow: { ...otherRow, texts: other.resolvedTexts() } } : hold;
  };
  return {
    row: line.number,
    cells: padded(line.row.cells, rows.context.columnCount),
    texts: line.texts,
    values: line.checked.values,
    edited: [...line.edited],
    corrected: line.correctedFrom(),
    errors: line.isBlank ? [] : owner ? [somebodyElses(nameOf(owner))] : rows.errorsOf(line),
    warnings: rows.warningsOf(line),
    leftOut: line.leftOut && !line.isBlank,
    leftOutBefore: line.isLeftOutAsBefore,
    mergedInto: line.mergedInto,
    leftOn: rows.preview.hasLeft(line) ? rows.preview.leavingDateIn(line.row) : undefined,
    found: line.carer ? { externalId: externalIdOf(line.carer) ?? '', name: nameOf(line.carer) } : null,
    plan: action && {
      kind: kindOf(action),
      changes: action.changes,
      holds: action.holds.map(withOtherRow),
      notes: action.notes,
      checkedAt: checkedAt(rows, line),
    },
  };
}
