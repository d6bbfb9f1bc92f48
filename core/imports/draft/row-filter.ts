import { FIELDS } from '../../contract/fields.ts';
import { isOnlyListed } from '../../contract/plan.ts';
import type { Condition, RowFilter, Subject } from '../../contract/review.ts';
import { readableDate } from '../../contract/shown-text.ts';
import { valueKey } from '../../input/checks/list-values.ts';
import { kindOf, riskOrder, sectionOf } from '../../plan/plan-summary.ts';
import type { Action } from '../../plan/planner.ts';
import { nameOf } from '../../register/people/carer.ts';
import { tally } from '../../system/collections.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';
import { issueInGroup } from './review.ts';
import { textTest } from './row-conditions.ts';

const MAX_DISTINCT_LISTED = 200;

type Test = (line: Line) => boolean;

const collator = new Intl.Collator('en-GB', { numeric: true, sensitivity: 'base' });

function reader(subject: Subject): (line: Line) => string {
  return 'field' in subject
    ? (line) => line.shownText(subject.field)
    : ({ row }) => readableDate(row.cells[subject.column] ?? '');
}

function conditionTest({ subject, test, texts }: Condition): Test {
  const [passes, textOf] = [textTest(test, texts), reader(subject)];
  return (line) => passes(textOf(line));
}

/** A search finds what the grid shows, a whole name in either order, and what the file itself says. */
function searchTest(rows: CheckedRows, search: string): Test {
  const wanted = search.toLowerCase().replace(/\s+/g, ' ');
  const has = (text: string) => text.toLowerCase().includes(wanted);
  const fields = rows.context.mapping.map(({ field }) => field);
  return (line) => {
    const { firstname, lastname } = line.texts;
    return (
      Object.values(line.texts).some(has) ||
      (line.carer !== undefined && has(nameOf(line.carer))) ||
      has(`${firstname} ${lastname} ${firstname}\n${lastname}, ${firstname}`) ||
      fields.some((field) => has(line.shownText(field)))
    );
  };
}

/** As in Excel, empty cells come last either way. */
function sorted(lines: Line[], { field, descending }: NonNullable<RowFilter['sort']>): Line[] {
  const keyOf = (line: Line) =>
    FIELDS[field].kind === 'date' ? String(line.checked.values[field] ?? '') : line.shownText(field);
  return lines
    .map((line) => ({ line, key: keyOf(line) }))
    .sort((a, b) => Number(!a.key) - Number(!b.key) || collator.compare(a.key, b.key) * (descending ? -1 : 1))
    .map(({ line }) => line);
}

export function filterLines(
  rows: CheckedRows,
  { show, section, holdKind, group, search, where, sort }: RowFilter,
): Line[] {
  const tests = where.map(conditionTest);
  const testAction = (test: (action: Action) => boolean) =>
    tests.push((line) => {
      const action = rows.actionOf(line);
      return action !== null && test(action);
    });
  if (show === 'problems') tests.push((line) => rows.stateOf(line) === 'problem');
  else if (show === 'warnings') tests.push((line) => !line.leftOut && rows.warningsOf(line).length > 0);
  else if (show === 'leftOut') tests.push((line) => line.leftOut && !line.isBlank);
  else if (show === 'corrected') tests.push((line) => !line.leftOut && line.corrected.length > 0);
  else if (show === 'held') testAction(({ holds }) => !holds.every(isOnlyListed));
  else if (show !== 'all') testAction((action) => kindOf(action) === show);
  if (section) testAction((action) => sectionOf(action, rows.context.lists) === section);
  if (holdKind) testAction(({ holds }) => holds.some(({ kind }) => kind === holdKind));
  if (group !== undefined) tests.push((line) => issueInGroup(rows, line, group) !== undefined);
  if (search?.trim()) tests.push(searchTest(rows, search.trim()));
  const lines = rows.lines.filter((line) => tests.every((test) => test(line)));
  const riskOf = (line: Line) => riskOrder(rows.actionOf(line)?.holds ?? []);
  if (section === 'toDecide') lines.sort((a, b) => riskOf(a) - riskOf(b));
  return sort ? sorted(lines, sort) : lines;
}

/** Values that differ only in case and spaces are one, under the first spelling met. The commonest come first. */
export function distinctValues(lines: Line[], textOf: (line: Line) => string) {
  const byKey = new Map<string, { text: string; rows: number }>();
  for (const [text, rows] of tally(lines.map(textOf))) {
    const value = byKey.get(valueKey(text)) ?? { text, rows: 0 };
    value.rows += rows;
    byKey.set(valueKey(text), value);
  }
  return [...byKey.values()].sort((a, b) => b.rows - a.rows);
}

export function commonestValues(rows: CheckedRows, subject: Subject) {
  const values = distinctValues(
    rows.lines.filter(({ isBlank }) => !isBlank),
    reader(subject),
  );
  return { total: values.length, rows: values.slice(0, MAX_DISTINCT_LISTED) };
}
