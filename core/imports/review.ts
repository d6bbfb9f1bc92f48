import { FIELD_NAMES, FIELDS, type Field } from '../contract/fields.ts';
import type { IssueGroup, Review, ReviewRow, RowFilter, Severity } from '../contract/imports.ts';
import type { Mapping, RowIssue } from '../contract/mapping.ts';
import type { CheckedRows, Line, LineState } from './checked-rows.ts';

const COUNTED_AS: Record<LineState, keyof Review['counts']> = {
  ready: 'ready',
  problem: 'problems',
  repeat: 'repeats',
  leftOut: 'leftOut',
};

export function mappedFields(mapping: Mapping): Field[] {
  return FIELD_NAMES.filter((field) => mapping.some((mapped) => mapped.field === field));
}

function groupKey(severity: Severity, { field, cause }: RowIssue): string {
  return `${severity} ${field} ${cause}`;
}

/** Calls `visit` with each of a row's errors and warnings, and the key of its group. */
export function eachIssue(
  rows: CheckedRows,
  line: Line,
  visit: (issue: RowIssue, key: string, severity: Severity) => void,
): void {
  for (const issue of rows.errorsOf(line)) visit(issue, groupKey('error', issue), 'error');
  for (const issue of rows.warningsOf(line)) visit(issue, groupKey('warning', issue), 'warning');
}

export function summarise(rows: CheckedRows): Review {
  const fields = mappedFields(rows.context.mapping);
  const counts = { rows: rows.lines.length, ready: 0, problems: 0, repeats: 0, leftOut: 0, warnings: 0 };
  const groups = new Map<string, IssueGroup>();
  for (const line of rows.lines) {
    counts[COUNTED_AS[rows.stateOf(line)]]++;
    if (line.leftOut) continue;
    if (rows.warningsOf(line).length > 0) counts.warnings++;
    eachIssue(rows, line, ({ field, cause }, key, severity) => {
      const group = groups.get(key) ?? { key, severity, field, cause, rows: 0 };
      groups.set(key, group);
      group.rows++;
    });
  }
  const willSend = (field: Field) =>
    rows.lines.some((line) => field in line.checked.values && rows.stateOf(line) === 'ready');
  return {
    counts,
    groups: [...groups.values()].sort((a, b) => a.severity.localeCompare(b.severity) || b.rows - a.rows),
    fields,
    sensitiveFields: fields.filter((field) => FIELDS[field].sensitive && willSend(field)),
  };
}

export function filterLines(rows: CheckedRows, { show, group }: RowFilter): Line[] {
  const isShown: Record<RowFilter['show'], (line: Line) => boolean> = {
    all: () => true,
    problems: (line) => rows.stateOf(line) === 'problem',
    warnings: (line) => !line.leftOut && rows.warningsOf(line).length > 0,
    leftOut: (line) => line.leftOut,
  };
  const isInGroup = (line: Line) => {
    let found = false;
    eachIssue(rows, line, (_, key) => {
      found ||= key === group;
    });
    return found && !line.leftOut;
  };
  return rows.lines.filter((line) => isShown[show](line) && (group === undefined || isInGroup(line)));
}

export function reviewRow(rows: CheckedRows, line: Line): ReviewRow {
  const { columnCount } = rows.context;
  const { cells } = line.row;
  return {
    row: line.number,
    cells: Array.from({ length: Math.max(columnCount, cells.length) }, (_, column) => cells[column] ?? ''),
    texts: line.texts,
    values: line.checked.values,
    edited: [...line.edited],
    errors: rows.errorsOf(line),
    warnings: rows.warningsOf(line),
    leftOut: line.leftOut,
  };
}
