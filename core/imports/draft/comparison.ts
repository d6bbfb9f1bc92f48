import { FIELDS } from '../../contract/fields.ts';
import { finderOf } from '../../contract/mapping.ts';
import { type Comparison, FINDINGS, masked, type ReportOptions } from '../../contract/reports.ts';
import { refuse } from '../../contract/result.ts';
import { writeReport } from '../../input/sheets/write-report.ts';
import type { CarerIds } from '../../onetouch/routes.ts';
import { type ComparedRow, compareWithOneTouch } from '../../plan/comparison.ts';
import type { PresentCarer } from '../../register/people/carer.ts';
import { externalIdOf } from '../../register/people/shown-carer.ts';
import type { CheckedRows } from './checked-rows.ts';

const HEADINGS = ['Finding', 'Row', 'Staff ID', 'Name', 'Field', 'In the sheet', 'In OneTouch', 'Note'];
const FINDINGS_SHOWN = 300;

/** The calls that compare an import's rows with the account, as it has just been read. */
export function comparisonCalls(rows: CheckedRows) {
  return {
    /** The carers whose full records the comparison still needs. */
    unread(): CarerIds[] {
      const carers = new Set(
        rows.lines.flatMap((line) => (!line.leftOut && rows.preview.carerOf(line)) || []),
      );
      return [...carers].flatMap((carer) =>
        isUnread(rows, carer) ? { externalId: externalIdOf(carer) ?? '', id: carer.id } : [],
      );
    },

    comparison(): Comparison {
      const whole = compare(rows);
      return { ...whole, findings: whole.findings.slice(0, FINDINGS_SHOWN) };
    },

    comparisonFile(fileName: string, { format, showsSensitive }: ReportOptions) {
      const lines = compare(rows).findings.map(
        ({ kind, row, externalId, name, field, inSheet, inOneTouch, note }) => [
          FINDINGS[kind],
          String(row ?? ''),
          externalId,
          name,
          field ? FIELDS[field].label : '',
          ...[inSheet, inOneTouch].map((text) => (field ? masked(field, text, showsSensitive) : text)),
          note,
        ],
      );
      return writeReport(fileName, [HEADINGS, ...lines], format);
    },
  };
}

/** Whether the rows have fields that the list lacks, and the carer's full record was not read after the list. */
function isUnread({ state, context }: CheckedRows, carer: PresentCarer): boolean {
  const { fields = [], atMs = 0 } = state.account.reading?.carers ?? {};
  const isNeeded = externalIdOf(carer) && context.mapping.some(({ field }) => !fields.includes(field));
  return Boolean(isNeeded) && !(Date.parse(carer.record.lookedUpAt ?? '') >= atMs);
}

function compare(rows: CheckedRows): Comparison {
  const { lines, preview, context, state } = rows;
  const { matcher, reading } = state.account;
  if (!matcher || !reading?.carers.isWhole || !reading.carers.showsExternalIds)
    refuse(
      'account',
      'OneTouch did not list all of its carers with their staff IDs, so Muster cannot say who is missing.',
    );
  const { people } = matcher;
  const finder = finderOf(context.mapping);
  // Carers who share a row's email or number are not missing, though the row finds neither.
  const sought = finder === 'external_id' ? [] : lines.flatMap(({ texts }) => texts[finder] || []);
  const mentioned = new Set([
    ...rows.excluded().flatMap((row) => people.knownAs(rows.staffIdIn(row))),
    ...sought.flatMap((text) => people.withValue(finder, text)),
  ]);

  const compared: ComparedRow[] = [];
  const firstRowOf = new Map<unknown, number>();
  for (const line of lines) {
    const { number, texts, checked, match } = line;
    const carer = preview.carerOf(line);
    for (const person of carer ? [carer.record] : people.knownAs(texts.external_id ?? ''))
      mentioned.add(person);
    if (line.leftOut || rows.rivalOf(line)?.isNewer) continue;
    const who = carer?.record.key ?? texts.external_id;
    const sameAs = firstRowOf.get(who);
    if (who && !sameAs) firstRowOf.set(who, number);
    const found = carer
      ? { carer, isUnread: isUnread(rows, carer) }
      : { lookalike: preview.lookalikeOf(line) };
    const cells = { texts, resolved: line.resolvedTexts(), corrected: line.correctedFrom() };
    const leaving = { hasLeft: preview.hasLeft(line), isWorkingNotice: preview.isWorkingNotice(line) };
    compared.push({ number, checked, match, sameAs, ...leaving, ...cells, ...found });
  }
  const unmentioned = matcher.carers.filter(({ record }) => !mentioned.has(record));
  return compareWithOneTouch(compared, unmentioned, context.mapping, context.lists);
}
