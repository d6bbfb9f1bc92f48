import { Button, Group, Paper, Stack, Text } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { AccountLists } from '../../core/contract/fields.ts';
import type { Import } from '../../core/contract/imports.ts';
import type { Review, RowFilter } from '../../core/contract/review.ts';
import { isSensitive } from '../masking/mask.ts';
import { RevealSwitch } from '../masking/reveal-switch.tsx';
import { CauseList } from './cause-list.tsx';
import { CellDetails } from './cell-details.tsx';
import classes from './row-editor.module.css';
import { type ActiveCell, RowGrid, type View } from './row-grid.tsx';
import { useRowChanges } from './use-row-changes.ts';

// Constants, because the grid starts afresh when either is a new object.
const ALL_ROWS: View = { filter: { show: 'all', where: [] } };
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
  const [view, setView] = useState(ALL_ROWS);
  const [revealed, setRevealed] = useState(false);
  const [active, setActive] = useState<ActiveCell | null>(null);
  const changes = useRowChanges(draft.id);

  return (
    <div className={classes.editor}>
      <Stack gap="xs">
        <CauseList review={review} filter={view.filter} onView={setView} />
        {review.fields.some(isSensitive) && <RevealSwitch revealed={revealed} onChange={setRevealed} />}
      </Stack>
      <Paper className={classes.sheet}>
        <RowGrid
          importId={draft.id}
          fields={review.fields}
          lists={draft.account?.lists ?? NO_LISTS}
          view={view}
          revealed={revealed}
          changes={changes}
          onActive={setActive}
        />
        {hasRows(view.filter, review) ? (
          <CellDetails
            cell={active}
            groups={review.groups}
            revealed={revealed}
            changes={changes}
            rowAction={rowAction}
          />
        ) : (
          <Group className={classes.details} justify="center" role="status">
            <Text size="sm">That is all of those dealt with.</Text>
            <Button size="xs" variant="light" onClick={() => setView(ALL_ROWS)}>
              Show all rows
            </Button>
          </Group>
        )}
      </Paper>
    </div>
  );
}
