import { Paper, Stack } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { AccountLists } from '../../core/contract/fields.ts';
import type { Import, Review, RowFilter } from '../../core/contract/imports.ts';
import { isSensitive } from '../masking/mask.ts';
import { RevealSwitch } from '../masking/reveal-switch.tsx';
import { CauseList } from './cause-list.tsx';
import { CellDetails } from './cell-details.tsx';
import classes from './row-editor.module.css';
import { type ActiveCell, RowGrid } from './row-grid.tsx';
import { useRowChanges } from './use-row-changes.ts';

// Constants, because the grid starts afresh when either is a new object.
const ALL_ROWS: RowFilter = { show: 'all' };
const NO_LISTS: AccountLists = {};

function hasRows({ show, group }: RowFilter, { groups, counts }: Review): boolean {
  if (group) return groups.some(({ key }) => key === group);
  return show === 'all' || counts[show] > 0;
}

interface RowEditorProps {
  draft: Import;
  review: Review;
  /** One more thing that can be done with the active row. */
  rowAction?(row: number): ReactNode;
}

/** An import's rows with their problems, to be fixed in place: before sending, and after a rejection. */
export function RowEditor({ draft, review, rowAction }: RowEditorProps) {
  const [filter, setFilter] = useState(ALL_ROWS);
  const [revealed, setRevealed] = useState(false);
  const [active, setActive] = useState<ActiveCell | null>(null);
  const changes = useRowChanges(draft.id);
  // Fixing the last row of a cause would otherwise leave an empty grid.
  if (!hasRows(filter, review)) setFilter(ALL_ROWS);

  return (
    <div className={classes.editor}>
      <Stack gap="xs">
        <CauseList review={review} filter={filter} onFilter={setFilter} />
        {review.fields.some(isSensitive) && <RevealSwitch revealed={revealed} onChange={setRevealed} />}
      </Stack>
      <Paper className={classes.sheet}>
        <RowGrid
          importId={draft.id}
          fields={review.fields}
          lists={draft.account?.lists ?? NO_LISTS}
          filter={filter}
          filterField={review.groups.find(({ key }) => key === filter.group)?.field ?? null}
          revealed={revealed}
          changes={changes}
          onActive={setActive}
        />
        <CellDetails cell={active} revealed={revealed} changes={changes} rowAction={rowAction} />
      </Paper>
    </div>
  );
}
