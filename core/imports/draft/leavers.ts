import { isDeepStrictEqual } from 'node:util';
import type { Leaver } from '../../contract/plan.ts';
import { fieldText } from '../../input/mapping/origin-text.ts';
import type { SheetRow } from '../../input/sheets/table.ts';
import { UNREADABLE_DATE } from '../../plan/holds.ts';
import { findLeavers, leavingOf, type Mentions } from '../../plan/leavers.ts';
import { archives } from '../../plan/plan-summary.ts';
import type { Leaving, PresentCarer } from '../../register/people/carer.ts';
import { standingLeaving } from '../../register/people/leavings.ts';
import { hasArchivedStatus } from '../../register/people/shown-carer.ts';
import type { CheckedRows } from './checked-rows.ts';
import { inputOf, isCutShort, jobIdOf } from './draft-state.ts';
import { conditionsTest } from './row-conditions.ts';

/** What the import's input now says of each carer in OneTouch. Rejected rows and picked carers say nothing. */
function leavingsIn(rows: CheckedRows): [PresentCarer, Leaving | null][] {
  const { lines, preview, state } = rows;
  const { operation, mapping, isCompleteList, leavingColumn, conditions, picked } = state.choices;
  const { matcher, reading, lists, today } = state.account;
  const mappedId = mapping.find(({ field }) => field === 'external_id');
  if (!matcher || !state.sheet || state.retry || picked) return [];
  const keysIn = ({ cells }: Pick<SheetRow, 'cells'>) =>
    matcher.people.knownAs(mappedId ? fieldText(mappedId, cells) : '').map(({ key }) => key);

  const identified: Mentions['identified'] = new Map();
  function identify(row: SheetRow, keys: number[]): void {
    const read = preview.leavingDateIn(row);
    const date = read && read !== UNREADABLE_DATE ? read : null;
    // A carer who has come back has an old row with a leaving date, and a new one with none or a later one.
    for (const key of keys) {
      const other = identified.get(key);
      const isLatest = other === undefined || (other !== null && (date === null || date > other));
      if (isLatest) identified.set(key, date);
    }
  }
  for (const line of lines.filter((one) => !one.mergedInto && !rows.mayBeAnother(one)))
    identify(line.row, line.match && 'key' in line.match ? [line.match.key] : []);
  const inLines = new Set(identified.keys());
  const excluded = rows.excluded();
  for (const row of excluded) identify(row, keysIn(row));

  // Everybody drops out of a filter on recent dates in time, and out of a job that only adds carers.
  const isSteady = operation !== 'create';
  const passes = conditionsTest(
    state.input.table,
    conditions.filter(({ test }) => test !== 'inLastDays'),
    () => 'dmy',
  );
  const mentions: Mentions = {
    jobId: jobIdOf(state.choices),
    today,
    hasDates: leavingColumn !== null,
    isCompleteList:
      isSteady && isCompleteList && !isCutShort(state.input) && reading?.carers.showsExternalIds === true,
    isOutOfDate: inputOf(state).wasSentBefore || rows.doubtsAnyRow('outOfDate'),
    identified,
    // A row that gives an archived status too is held, which brings it to a person already.
    unreadable: new Set(
      lines.flatMap(({ row, carer, checked }) =>
        carer && preview.leavingDateIn(row) === UNREADABLE_DATE && !hasArchivedStatus(checked.values, lists)
          ? carer.record.key
          : [],
      ),
    ),
    filteredOut: new Set(
      excluded
        .flatMap((row) => (isSteady && !passes(row) ? keysIn(row) : []))
        .filter((key) => !inLines.has(key)),
    ),
    passedOver: new Set(
      state.sheet
        .sort(state.choices)
        .skipped.flatMap((row) => (isSteady && row.kind === 'leaver' ? keysIn(row) : [])),
    ),
    // A row whose staff ID was corrected may still be the mention of the carer who has it.
    lookalikes: new Set(
      lines.flatMap((line) => [
        ...keysIn(line.row),
        ...(isCompleteList ? preview.lookalikesOf(line) : []).map(({ record }) => record.key),
      ]),
    ),
  };
  // Without a job, nothing ties the input to the carers of earlier ones.
  return matcher.carers
    .filter(({ record }) => mentions.jobId || identified.has(record.key))
    .map((carer) => [carer, leavingOf(carer, mentions, lists)]);
}

/** An import that only adds carers cannot archive any, so it lists none. */
export function leaversIn(rows: CheckedRows): Leaver[] {
  const { choices, account } = rows.state;
  const archivedByRows = rows.lines.flatMap((line) => {
    const action = rows.actionOf(line);
    return action?.carer && archives(action, account.lists) ? action.carer.record.key : [];
  });
  const leavings = choices.operation === 'create' ? [] : leavingsIn(rows);
  return findLeavers(leavings, new Set(archivedByRows), account.today, account.lists);
}

/** The leavers who have been chosen to be archived, and who are still leavers. */
export function leaversToArchive(rows: CheckedRows): Leaver[] {
  const chosen = new Set(rows.state.choices.archive?.externalIds);
  return chosen.size === 0
    ? []
    : leaversIn(rows).filter(({ externalId }) => externalId && chosen.has(externalId));
}

/** What sending an import records about who leaves. A carer who is yet to be added is known by their row. */
export function leavingNews(rows: CheckedRows) {
  const { choices, account } = rows.state;
  const leavings = leavingsIn(rows);
  const jobId = jobIdOf(choices) ?? '';
  const starters = rows.lines.flatMap((line) => {
    const on = line.match?.kind === 'new' && rows.preview.leavingDateIn(line.row);
    return on && on !== UNREADABLE_DATE && on >= account.today ? { row: line.number, leaving: { on } } : [];
  });
  const changed = leavings.filter(
    ([{ record }, now]) => !isDeepStrictEqual(now, standingLeaving(record, jobId)),
  );
  const changes: { key?: number; row?: number; leaving: Leaving | null }[] = [
    ...changed.map(([{ record }, leaving]) => ({ key: record.key, leaving })),
    ...starters,
  ];
  const leavers = findLeavers(leavings, new Set(), account.today, account.lists);
  return { changes, due: leavers.flatMap(({ key, leftOn }) => (leftOn ? key : [])) };
}
