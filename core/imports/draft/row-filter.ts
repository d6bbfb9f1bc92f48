import { valueKey } from '../../carers/checks/list-values.ts';
import type { Page } from '../../contract/call.ts';
import type { Condition, RowFilter, Subject } from '../../contract/review.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';
import { issueInGroup } from './review.ts';
import { textTest } from './row-conditions.ts';

const MAX_DISTINCT_LISTED = 200;

type Test = (line: Line) => boolean;

function textAt({ texts, row }: Line, subject: Subject): string {
  return ('field' in subject ? texts[subject.field] : row.cells[subject.column]) ?? '';
}

function conditionTest({ subject, test, texts }: Condition): Test {
  const passes = textTest(test, texts);
  return (line) => passes(textAt(line, subject));
}

export function filterLines(rows: CheckedRows, { show, group, changing, search, where }: RowFilter): Line[] {
  const tests = where.map(conditionTest);
  if (show === 'problems') tests.push((line) => rows.stateOf(line) === 'problem');
  if (show === 'warnings') tests.push((line) => !line.leftOut && rows.warningsOf(line).length > 0);
  if (show === 'leftOut') tests.push((line) => line.leftOut);
  if (show === 'corrected') tests.push((line) => !line.leftOut && line.corrected.length > 0);
  if (show === 'held') tests.push((line) => Boolean(rows.actionOf(line)?.holds.length));
  if (show === 'new' || show === 'changed' || show === 'unchanged' || show === 'uncompared')
    tests.push((line) => rows.actionOf(line)?.kind === show);
  if (changing)
    tests.push((line) => rows.actionOf(line)?.changes.some(({ field }) => field === changing) === true);
  if (group !== undefined) tests.push((line) => issueInGroup(rows, line, group) !== undefined);
  const wanted = search?.trim().toLowerCase();
  if (wanted)
    tests.push(({ texts }) => Object.values(texts).some((text) => text.toLowerCase().includes(wanted)));
  return rows.lines.filter((line) => tests.every((test) => test(line)));
}

/** Values that differ only in case and spaces are one, under the first spelling met. The commonest come first. */
export function distinctValues(lines: Line[], subject: Subject): { text: string; rows: number }[] {
  const rowsByText = new Map<string, number>();
  for (const line of lines) {
    const text = textAt(line, subject);
    rowsByText.set(text, (rowsByText.get(text) ?? 0) + 1);
  }
  const byKey = new Map<string, { text: string; rows: number }>();
  for (const [text, rows] of rowsByText) {
    const value = byKey.get(valueKey(text)) ?? { text, rows: 0 };
    value.rows += rows;
    byKey.set(valueKey(text), value);
  }
  return [...byKey.values()].sort((a, b) => b.rows - a.rows);
}

export function commonestValues(lines: Line[], subject: Subject): Page<{ text: string; rows: number }> {
  const values = distinctValues(lines, subject);
  return { total: values.length, rows: values.slice(0, MAX_DISTINCT_LISTED) };
}
