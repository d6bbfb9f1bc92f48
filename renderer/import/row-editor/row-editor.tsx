import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { type ReactNode, useCallback, useState } from 'react';
import type { AccountLists } from '../../../core/contract/fields.ts';
import type { Import } from '../../../core/contract/imports.ts';
import type { Review, RowFilter } from '../../../core/contract/review.ts';
import { isSensitive, sensitiveColumns } from '../../ui/mask.ts';
import { useReveal } from '../../ui/reveal-switch.tsx';
import { CompareButton } from '../comparing/compare-button.tsx';
import { CauseList } from './cause-list.tsx';
import { CellDetails } from './cell-details.tsx';
import { FilterBar } from './filter-bar.tsx';
import { ROWS_PER_BLOCK } from './grid-setup.ts';
import { GroupBar } from './group-bar.tsx';
import classes from './row-editor.module.css';
import { RowGrid } from './row-grid.tsx';
import { SaveCorrected } from './save-corrected.tsx';
import { SearchBox } from './search-box.tsx';
import { Toolbar } from './toolbar.tsx';
import { useRowChanges } from './use-row-changes.ts';
import { type ActiveCell, ALL_ROWS, isNarrowed, opened, type View, viewOf } from './view.ts';
import { ViewList } from './view-list.tsx';

// A constant, because the grid rebuilds its columns when this is a new object.
const NO_LISTS: AccountLists = {};
const ROWS_ADDED = 5;

interface RowEditorProps {
  draft: Import;
  review: Review;
  /** The staff ID of the row to start on. */
  opensOn?: string;
  /** One more thing that can be done with the active row. */
  rowAction?(row: number): ReactNode;
}

/** An import's rows with their problems, to be fixed in place: before sending, and after a rejection. */
export function RowEditor({ draft, review, opensOn, rowAction }: RowEditorProps) {
  // The grid can scroll to a problem only in its first block, so a longer sheet opens on the rows to fix.
  const opensOnProblems = review.counts.problems > 0 && review.counts.rows > ROWS_PER_BLOCK;
  const [view, showView] = useState<View>(() =>
    opened({ ...(opensOnProblems ? viewOf({ show: 'problems' }) : ALL_ROWS), staffId: opensOn }),
  );
  const setView = (next: View) => showView(opened(next));
  const { revealed, revealSwitch } = useReveal();
  const [active, setActive] = useState<ActiveCell | null>(null);
  const [counted, setCounted] = useState<{ view: View; total: number } | null>(null);
  const { changes, revision, revise } = useRowChanges(draft.id);
  const { filter } = view;
  const { fields, groups, counts, plan } = review;
  const lists = draft.account?.lists ?? NO_LISTS;
  const total = counted?.view === view ? counted.total : null;
  const group = groups.find(({ key }) => key === filter.group);
  const narrowed = isNarrowed(filter);
  const onFilter = (next: RowFilter) => setView({ filter: next });
  const onTotal = useCallback((rows: number) => setCounted({ view, total: rows }), [view]);

  const isDealtWith =
    total !== 0 && !narrowed && (filter.group ? !group : filter.show === 'problems' && counts.problems === 0);
  const addRows = () => changes.addRows(ROWS_ADDED, () => setView({ ...ALL_ROWS, lastRows: ROWS_ADDED }));

  return (
    <div className={classes.editor}>
      <SearchBox search={filter.search ?? ''} onSearch={(search) => onFilter({ ...filter, search })} />
      <Toolbar
        {...{ draft, review, filter, revealed, changes, onFilter }}
        onAddRows={draft.fixes ? undefined : addRows}
      />
      <Stack gap="xs" className={classes.side}>
        <section aria-label="Rows to show">
          <ViewList review={review} filter={filter} onView={setView} />
          <CauseList {...{ draft, review, filter, changes }} onView={setView} />
        </section>
        {(fields.some(isSensitive) || sensitiveColumns(draft).size > 0) && revealSwitch}
        <SaveCorrected importId={draft.id} />
        {plan && !draft.fixes && <CompareButton draft={draft} onCompared={revise} />}
      </Stack>
      <Paper className={classes.sheet}>
        {group && !narrowed && <GroupBar {...{ group, fields, lists, revealed, changes }} />}
        {isDealtWith && (
          <Group className={classes.bar} justify="space-between" role="status">
            <Text size="sm" fw={600}>
              You have dealt with all of these rows.
            </Text>
            <Button size="compact-xs" variant="light" onClick={() => setView(ALL_ROWS)}>
              Show all rows
            </Button>
          </Group>
        )}
        {!isDealtWith && (narrowed || filter.show !== 'all') && (
          <FilterBar
            {...{ draft, filter, total, revealed, changes, onFilter }}
            anyLeftOut={counts.leftOut > 0}
          />
        )}
        <RowGrid
          {...{ draft, fields, lists, view, revealed, changes, revision, onTotal }}
          changing={plan?.fields.map(({ field }) => field) ?? []}
          longest={review.longest}
          onSort={(sort) => onFilter({ ...filter, sort })}
          showsKinds={plan !== null && (draft.operation !== 'create' || plan.counts.new < counts.ready)}
          onActive={setActive}
        />
        {total === 0 ? (
          <Group className={classes.details} justify="center" role="status">
            <Text size="sm">{narrowed ? 'No row matches.' : 'You have dealt with all of these rows.'}</Text>
            <Button size="xs" variant="light" onClick={() => setView(ALL_ROWS)}>
              Show all rows
            </Button>
          </Group>
        ) : (
          <CellDetails cell={active} {...{ draft, groups, revealed, changes, rowAction }} />
        )}
      </Paper>
    </div>
  );
}
