import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { type ReactNode, useCallback, useState } from 'react';
import type { AccountLists } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import type { Review, RowFilter } from '../../core/contract/review.ts';
import { isSensitive, sensitiveColumns } from '../masking/mask.ts';
import { RevealSwitch } from '../masking/reveal-switch.tsx';
import { CauseList } from './cause-list.tsx';
import { CellDetails } from './cell-details.tsx';
import { FilterBar } from './filter-bar.tsx';
import { GroupBar } from './group-bar.tsx';
import classes from './row-editor.module.css';
import { type ActiveCell, RowGrid } from './row-grid.tsx';
import { SaveCorrected } from './save-corrected.tsx';
import { SearchBox } from './search-box.tsx';
import { Toolbar } from './toolbar.tsx';
import { useCellClipboard } from './use-cell-clipboard.ts';
import { useRowChanges } from './use-row-changes.ts';
import { ALL_ROWS, isNarrowed, type View } from './view.ts';

// A constant, because the grid rebuilds its columns when this is a new object.
const NO_LISTS: AccountLists = {};

interface RowEditorProps {
  draft: Import;
  review: Review;
  /** One more thing that can be done with the active row. */
  rowAction?(row: number): ReactNode;
}

/** An import's rows with their problems, to be fixed in place: before sending, and after a rejection. */
export function RowEditor({ draft, review, rowAction }: RowEditorProps) {
  const [view, setView] = useState(ALL_ROWS);
  const [revealed, setRevealed] = useState(false);
  const [active, setActive] = useState<ActiveCell | null>(null);
  const [counted, setCounted] = useState<{ view: View; total: number } | null>(null);
  const { changes, revision } = useRowChanges(draft.id);
  const { filter } = view;
  const { fields, groups, counts } = review;
  const lists = draft.account?.lists ?? NO_LISTS;
  const total = counted?.view === view ? counted.total : null;
  const group = groups.find(({ key }) => key === filter.group);
  const narrowed = isNarrowed(filter);
  const onFilter = (next: RowFilter) => setView({ filter: next });
  const onTotal = useCallback((rows: number) => setCounted({ view, total: rows }), [view]);
  useCellClipboard(active, { fields, filter, revealed, changes });

  return (
    <div className={classes.editor}>
      <SearchBox search={filter.search ?? ''} onSearch={(search) => onFilter({ ...filter, search })} />
      <Toolbar {...{ draft, review, filter, revealed, changes, onFilter }} />
      <Stack gap="xs">
        <CauseList review={review} filter={filter} changes={changes} onView={setView} />
        {(fields.some(isSensitive) || sensitiveColumns(draft).size > 0) && (
          <RevealSwitch revealed={revealed} onChange={setRevealed} />
        )}
        <SaveCorrected importId={draft.id} />
      </Stack>
      <Paper className={classes.sheet}>
        {group && !narrowed && <GroupBar {...{ group, fields, lists, revealed, changes }} />}
        {(narrowed || filter.show !== 'all') && (
          <FilterBar
            {...{ draft, filter, total, revealed, changes, onFilter }}
            anyLeftOut={counts.leftOut > 0}
          />
        )}
        <div className={classes.grid}>
          <RowGrid
            {...{ draft, fields, lists, view, revealed, changes, revision, onTotal }}
            onActive={setActive}
          />
        </div>
        {total === 0 ? (
          <Group className={classes.details} justify="center" role="status">
            <Text size="sm">{narrowed ? 'No row matches.' : 'That is all of those dealt with.'}</Text>
            <Button size="xs" variant="light" onClick={() => setView(ALL_ROWS)}>
              Show all rows
            </Button>
          </Group>
        ) : (
          <CellDetails cell={active} {...{ groups, revealed, changes, rowAction }} />
        )}
      </Paper>
    </div>
  );
}
