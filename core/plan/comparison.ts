import {
  type AccountLists,
  activeStatus,
  type ByField,
  FIELDS,
  type Field,
  leaverStatus,
} from '../contract/fields.ts';
import { finderOf, type Mapping } from '../contract/mapping.ts';
import { type Comparison, FINDINGS, type Finding } from '../contract/reports.ts';
import { counted } from '../contract/words.ts';
import { isWellFormed } from '../input/checks/read-text.ts';
import { fullName, isArchivedCarer, nameOf, type PresentCarer } from '../register/people/carer.ts';
import type { Match } from '../register/people/matcher.ts';
import {
  externalIdOf,
  hasArchivedStatus,
  hasValue,
  isArchived,
  readable,
} from '../register/people/shown-carer.ts';
import type { NumberedRow } from './across-rows.ts';
import { ACCOUNT_HALVES } from './guards/bank.ts';
import { countsOf } from './plan-summary.ts';
import { noMatch, OUT_OF_REACH } from './problems.ts';

const ONLY_BY_HAND = 'With no staff ID, they can be archived only in OneTouch.';
const BLANK = { row: null, externalId: '', name: '', field: null, inSheet: '', inOneTouch: '', note: '' };
const CORRECTED = 'Corrected in Muster. The file still has the mistake.';
const KINDS = Object.keys(FINDINGS) as Finding['kind'][];

export interface ComparedRow extends NumberedRow {
  /** Each cell as Muster has understood it: a date as `yyyy-mm-dd`, a matched value by its name in the account. */
  resolved: ByField<string>;
  match: Match | null;
  /** The row's leaving date is past. */
  hasLeft: boolean;
  /** The row's leaving date is today or later. */
  isWorkingNotice: boolean;
  /** The carer's full record is needed, and could not be read. */
  isUnread?: boolean;
  /** The file's own text in each cell that is corrected as in an earlier import. */
  corrected?: ByField<string>;
  /** An earlier row that is about the same carer. */
  sameAs?: number;
  /** For a row with no carer: the one whom it is most like. */
  lookalike?: PresentCarer;
}

type Found = Partial<Finding> & Pick<Finding, 'kind'>;

/** How a sheet differs from an account. `unmentioned` are the carers whom no row is about, not even a hidden row. */
export function compareWithOneTouch(
  rows: ComparedRow[],
  unmentioned: PresentCarer[],
  mapping: Mapping,
  lists: AccountLists,
): Comparison {
  const neverShown = new Map<Field, number>();
  const findings: Finding[] = [];
  let [agreeing, failed] = [0, 0];

  for (const row of rows) {
    const { number, texts, carer } = row;
    const own = carer
      ? differences(row, carer, mapping, lists, neverShown)
      : [absence(row, finderOf(mapping))];
    if (row.sameAs)
      own.unshift({ kind: 'different', note: `This carer is in the sheet twice: in row ${row.sameAs} too.` });
    const name = fullName(texts) || (carer ? nameOf(carer) : '');
    findings.push(
      ...own.map((one) => ({ ...BLANK, row: number, externalId: texts.external_id ?? '', name, ...one })),
    );
    if (own.some(({ kind }) => kind === 'notCompared')) failed++;
    else if (own.every(({ kind }) => kind === 'emptyInSheet')) agreeing++;
  }
  const lookalikes = new Set(rows.map(({ lookalike }) => lookalike?.record.key));
  for (const carer of unmentioned.filter((carer) => !isArchivedCarer(carer, lists))) {
    const place = carer.believed.location && readable(carer.believed.location, 'location', lists);
    const who = { externalId: externalIdOf(carer) ?? '', name: nameOf(carer) };
    findings.push({
      ...BLANK,
      ...who,
      kind: 'missingFromSheet',
      note: [place && `Their location is ${place}.`, !who.externalId && ONLY_BY_HAND]
        .filter(Boolean)
        .join(' '),
      // A carer whom a row looks like may only have a new staff ID.
      fix: lookalikes.has(carer.record.key) ? undefined : fixFor(carer, 'status', leaverStatus(lists)?.name),
    });
  }
  for (const [field, count] of neverShown) {
    const note = `OneTouch does not show this for ${counted(count, 'carer')}.`;
    findings.push({ ...BLANK, kind: 'notCompared', field, note });
  }
  const kinds = findings.map(({ kind }) => kind);
  findings.sort((a, b) => KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind));
  return { counts: countsOf(KINDS, kinds), agreeing, failed, findings };
}

/** Muster can change only a carer who has a staff ID, and never changes that ID. */
function fixFor(carer: PresentCarer, field: Field, text: string | undefined): Finding['fix'] {
  const external_id = externalIdOf(carer);
  return external_id && text && field !== 'external_id' ? { external_id, [field]: text } : undefined;
}

function absence({ match, texts, resolved, checked, lookalike, hasLeft }: ComparedRow, finder: Field): Found {
  // The row may have nothing else to know it by.
  const sought = finder === 'external_id' ? {} : { field: finder, inSheet: texts[finder] ?? '' };
  const notCompared = (note: string): Found => ({ ...sought, kind: 'notCompared', note });
  if (!texts[finder]) return notCompared(checked.errors.map(({ message }) => message).join(' '));
  if (match?.kind === 'none' && match.why !== 'nobody')
    return notCompared(noMatch(match.why, finder).message);
  if (match?.kind === 'unreachable') return notCompared(OUT_OF_REACH.message);
  const notes = [
    lookalike && `They may be ${nameOf(lookalike)} (${externalIdOf(lookalike) || 'no staff ID'}).`,
    hasLeft && 'The sheet says that they have left.',
  ];
  const fix = texts.external_id && !hasLeft ? resolved : undefined;
  return { ...sought, kind: 'missingFromOneTouch', note: notes.filter(Boolean).join(' '), fix };
}

/** Values are compared by meaning, so a phone number with other spaces is the same. */
function differences(
  { checked, resolved, match, hasLeft, isWorkingNotice, isUnread, corrected = {} }: ComparedRow,
  carer: PresentCarer,
  mapping: Mapping,
  lists: AccountLists,
  neverShown: Map<Field, number>,
): Found[] {
  if (isUnread) return [{ kind: 'notCompared', note: 'Muster could not read their record in OneTouch.' }];
  const doubt = checked.errors.find(({ field }) => field === null);
  if (doubt) return [{ kind: 'notCompared', note: doubt.message }];

  // A sort code and an account number go together, since half of each of two accounts would be nobody's.
  const halves = ACCOUNT_HALVES.filter((half) => mapping.some(({ field }) => field === half));
  function fixOf(field: Field): Finding['fix'] {
    if (!halves.includes(field)) return fixFor(carer, field, resolved[field]);
    const isWhole = halves.every((half) => isWellFormed(half, checked.values[half] ?? ''));
    const fixes = halves.map((half) => fixFor(carer, half, resolved[half]));
    return isWhole && fixes.every(Boolean) ? Object.assign({}, ...fixes) : undefined;
  }

  const saysArchived = hasArchivedStatus(checked.values, lists);
  // Payroll may keep a leaver's old status, or give the new one early. As in an import, the leaving date decides.
  const isStatusMisleading = lists.status && (saysArchived ? isWorkingNotice : hasLeft);
  const found = mapping.flatMap(({ field, origin, forExisting = origin.kind !== 'fixed' }): Found[] => {
    const [shown, value, inSheet = ''] = [carer.believed[field], checked.values[field], resolved[field]];
    const sides = { field, inSheet, inOneTouch: shown ? readable(shown, field, lists) : '' };
    const isLinkedId = field === 'external_id' && match?.kind === 'carer' && match.by === 'link';
    if (!forExisting || field === 'unique_email' || (isLinkedId && sides.inOneTouch)) return [];
    if (field === 'status' && isStatusMisleading) return [];
    if (inSheet === '')
      return carer.fields[field] && sides.inOneTouch ? [{ ...sides, kind: 'emptyInSheet' }] : [];
    const error = checked.errors.find((one) => one.field === field);
    if (value === undefined && FIELDS[field].kind !== 'list')
      return [{ ...sides, kind: 'notCompared', note: error?.message ?? '' }];
    const isSame = hasValue(shown, field, value ?? inSheet, lists);
    if (isSame === null || !carer.fields[field]) neverShown.set(field, (neverShown.get(field) ?? 0) + 1);
    const note = carer.fields[field] ? '' : 'OneTouch hides this field, so this is what Muster last sent.';
    if (isSame === false) return [{ ...sides, kind: 'different', note, fix: fixOf(field) }];
    const inFile = corrected[field];
    return inFile === undefined ? [] : [{ ...sides, inSheet: inFile, kind: 'different', note: CORRECTED }];
  });
  const { status } = carer.believed;
  const isOutOfStep =
    status && lists.status && (isArchived(status, lists) ? !hasLeft && !saysArchived : hasLeft);
  if (!isOutOfStep || found.some(({ field, kind }) => field === 'status' && kind === 'different'))
    return found;
  const [inSheet, note] = hasLeft
    ? ['Has left', 'Their leaving date is past.']
    : ['Has not left', 'They are archived in OneTouch.'];
  const fix = fixFor(carer, 'status', (hasLeft ? leaverStatus : activeStatus)(lists)?.name);
  return [
    ...found,
    { kind: 'different', field: 'status', inSheet, inOneTouch: readable(status, 'status', lists), note, fix },
  ];
}
