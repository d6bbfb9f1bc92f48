import { FIELDS, type Field } from '../../contract/fields.ts';
import { finderOf } from '../../contract/mapping.ts';
import {
  type Comparison,
  FINDINGS,
  type Finding,
  masked,
  type ReportOptions,
} from '../../contract/reports.ts';
import { counted } from '../../contract/words.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { noMatch, OUT_OF_REACH } from '../../plan/problems.ts';
import { fullName, nameOf, type PresentCarer } from '../../register/people/carer.ts';
import type { Matcher } from '../../register/people/matcher.ts';
import { externalIdOf, hasValue, isArchived, readable } from '../../register/people/shown-carer.ts';
import type { CheckedRows } from './checked-rows.ts';
import type { Line } from './line.ts';
import { resolvedText } from './outgoing-rows.ts';
import type { Preview } from './preview.ts';

const HEADINGS = ['Finding', 'Row', 'Staff ID', 'Name', 'Field', 'In the sheet', 'In OneTouch', 'Note'];
const BLANK = { row: null, externalId: '', name: '', field: null, inSheet: '', inOneTouch: '', note: '' };
const KINDS = Object.keys(FINDINGS) as Finding['kind'][];

/** A sheet's rows, and the account as it has just been read. */
export interface Sides {
  rows: CheckedRows;
  /** Hidden and filtered ones too, whose carers are not missing. */
  sheetRows: SheetRow[];
  preview: Preview;
  matcher: Matcher;
}

export function compareSides(sides: Sides): Comparison {
  const { rows, sheetRows, preview, matcher } = sides;
  const { people } = matcher;
  const { lists, mapping } = rows.context;
  const finder = finderOf(mapping);
  // Carers who share a row's email or number are not missing, though the row finds neither.
  const sought = finder === 'external_id' ? [] : rows.lines.flatMap(({ texts }) => texts[finder] || []);

  const others = sheetRows.filter(({ number }) => !rows.line(number));
  const met = new Set([
    ...others.flatMap((row) => people.knownAs(rows.staffIdIn(row))),
    ...sought.flatMap((text) => people.withValue(finder, text)),
  ]);
  const neverShown = new Map<Field, number>();
  const findings: Finding[] = [];
  let [agreeing, failed] = [0, 0];

  for (const line of rows.lines) {
    const carer = preview.carerOf(line);
    for (const one of carer ? [carer.record] : people.knownAs(line.texts.external_id ?? '')) met.add(one);
    if (line.leftOut || rows.repeatedRow(line) || rows.rivalOf(line)?.isNewer) continue;
    const own = carer
      ? differences(rows, line, carer, preview.isUnread(carer), neverShown)
      : [absence(preview, line, finder)];
    const who = { row: line.number, externalId: line.texts.external_id ?? '', name: fullName(line.texts) };
    findings.push(
      ...own.map((one) => ({ ...BLANK, ...who, name: who.name || (carer ? nameOf(carer) : ''), ...one })),
    );
    if (own.some(({ kind }) => kind === 'notCompared')) failed++;
    else if (own.every(({ kind }) => kind === 'emptyInSheet')) agreeing++;
  }
  for (const carer of matcher.carers) {
    if (met.has(carer.record) || isArchived(carer.believed.status, lists)) continue;
    const place = carer.believed.location && readable(carer.believed.location, 'location', lists);
    const who = { externalId: externalIdOf(carer) ?? '', name: nameOf(carer) };
    findings.push({ ...BLANK, ...who, kind: 'missingFromSheet', note: place ? `At ${place}.` : '' });
  }
  for (const [field, count] of neverShown) {
    const note = `OneTouch does not show this for ${counted(count, 'carer')}.`;
    findings.push({ ...BLANK, kind: 'notCompared', field, note });
  }
  const counts = Object.fromEntries(
    KINDS.map((kind) => [kind, findings.filter((one) => one.kind === kind).length]),
  );
  findings.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  return { counts: counts as Comparison['counts'], agreeing, failed, findings };
}

type Found = Partial<Finding> & Pick<Finding, 'kind'>;

function absence(preview: Preview, line: Line, finder: Field): Found {
  const { match, texts, checked } = line;
  // The row may have nothing else to know it by.
  const sought = finder === 'external_id' ? {} : { field: finder, inSheet: texts[finder] ?? '' };
  const notCompared = (note: string): Found => ({ ...sought, kind: 'notCompared', note });
  if (!texts[finder]) return notCompared(checked.errors.map(({ message }) => message).join(' '));
  if (match?.kind === 'none' && match.why !== 'nobody')
    return notCompared(noMatch(match.why, finder).message);
  if (match?.kind === 'unreachable') return notCompared(OUT_OF_REACH.message);
  const like = preview.lookalikeOf(line);
  const notes = [
    like && `They may be ${nameOf(like)} (${externalIdOf(like) || 'no staff ID'}).`,
    preview.hasLeft(line) && 'The sheet says that they have left.',
  ];
  return { ...sought, kind: 'missingFromOneTouch', note: notes.filter(Boolean).join(' ') };
}

/** Values are compared by meaning, so a phone number with other spaces is the same. */
function differences(
  rows: CheckedRows,
  line: Line,
  carer: PresentCarer,
  isUnread: boolean,
  neverShown: Map<Field, number>,
): Found[] {
  const { mapping, lists } = rows.context;
  if (isUnread) return [{ kind: 'notCompared', note: 'Their full record could not be read.' }];
  const doubt = line.checked.errors.find(({ field }) => field === null);
  if (doubt) return [{ kind: 'notCompared', note: doubt.message }];

  const found = mapping.flatMap(({ field, origin, forExisting = origin.kind !== 'fixed' }): Found[] => {
    const [shown, value] = [carer.believed[field], line.checked.values[field]];
    const inSheet = resolvedText(rows, line, field);
    const sides = { field, inSheet, inOneTouch: shown ? readable(shown, field, lists) : '' };
    const isLinkedId = field === 'external_id' && line.match?.kind === 'carer' && line.match.by === 'link';
    if (!forExisting || field === 'unique_email' || (isLinkedId && sides.inOneTouch)) return [];
    if (inSheet === '')
      return carer.fields[field] && sides.inOneTouch ? [{ ...sides, kind: 'emptyInSheet' }] : [];
    const error = line.checked.errors.find((one) => one.field === field);
    if (value === undefined && FIELDS[field].kind !== 'list')
      return [{ ...sides, kind: 'notCompared', note: error?.message ?? '' }];
    const isSame = hasValue(shown, field, value ?? inSheet, lists);
    if (isSame === null || !carer.fields[field]) neverShown.set(field, (neverShown.get(field) ?? 0) + 1);
    const note = carer.fields[field] ? '' : 'OneTouch does not show it. This is what Muster last sent.';
    return isSame === false ? [{ ...sides, kind: 'different', note }] : [];
  });
  const { status } = carer.believed;
  const isOutOfStep = status && lists.status && rows.preview?.hasLeft(line) && !isArchived(status, lists);
  if (!isOutOfStep || found.some(({ field }) => field === 'status')) return found;
  const left = {
    inSheet: 'Has left',
    inOneTouch: readable(status, 'status', lists),
    note: 'Their leaving date is past.',
  };
  return [...found, { kind: 'different', field: 'status', ...left }];
}

export function comparisonRows({ findings }: Comparison, { showsSensitive }: ReportOptions): string[][] {
  return [
    HEADINGS,
    ...findings.map(({ kind, row, externalId, name, field, inSheet, inOneTouch, note }) => [
      FINDINGS[kind],
      String(row ?? ''),
      externalId,
      name,
      field ? FIELDS[field].label : '',
      ...[inSheet, inOneTouch].map((text) => (field ? masked(field, text, showsSensitive) : text)),
      note,
    ]),
  ];
}
