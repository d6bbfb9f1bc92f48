import { Button, Stack, Text } from '@mantine/core';
import { keepPreviousData } from '@tanstack/react-query';
import { useState } from 'react';
import type { AccountLists } from '../../core/contract/fields.ts';
import { counted } from '../../core/contract/words.ts';
import { useCall } from '../engine/calls.ts';
import { Loaded } from '../feedback/loaded.tsx';
import { HeldRow } from '../held/held-row.tsx';
import { Pager, pageRange } from '../paging/pager.tsx';
import classes from '../row-editor/row-editor.module.css';
import { readableTexts } from '../row-editor/shown-text.ts';
import type { RowChanges } from '../row-editor/use-row-changes.ts';
import { HELD_ROWS } from '../row-editor/view.ts';

interface HeldListProps {
  importId: string;
  connectionId: string;
  lists: AccountLists;
  undecided: number;
  revealed: boolean;
  changes: RowChanges;
}

/** The rows that wait for a person. Decided ones stay listed, so that a choice can be taken back. */
export function HeldList({ importId: id, connectionId, lists, undecided, revealed, changes }: HeldListProps) {
  const [page, setPage] = useState(1);
  const query = useCall(
    'imports.rows',
    { id, filter: HELD_ROWS, ...pageRange(page) },
    { placeholderData: keepPreviousData },
  );
  const total = query.data?.total ?? 0;
  return (
    <>
      <section className={classes.bar} aria-label="Rows showing">
        <Text role="status" size="sm" fw={600} flex={1}>
          {undecided === 0 ? 'All decided' : `${counted(undecided, 'row')} still to decide`}
        </Text>
        {undecided > 0 && (
          <>
            <Button size="compact-xs" variant="default" onClick={() => changes.decideTheRest('skip')}>
              Say no to all
            </Button>
            <Button size="compact-xs" variant="default" onClick={() => changes.decideTheRest('send')}>
              Send all anyway
            </Button>
          </>
        )}
        {total > undecided && (
          <Button
            size="compact-xs"
            variant="subtle"
            onClick={() => changes.decide(HELD_ROWS, { decision: null })}
          >
            Clear my choices
          </Button>
        )}
      </section>
      <Stack key={page} className={classes.cards} gap="xs">
        <Loaded query={query}>
          {({ rows }) =>
            rows.length === 0 ? (
              <Text size="sm" c="dimmed" ta="center" p="xl">
                No row is held.
              </Text>
            ) : (
              rows.map((row) => (
                <HeldRow
                  key={row.row}
                  connectionId={connectionId}
                  row={row.row}
                  texts={readableTexts(row, lists)}
                  holds={row.plan?.holds ?? []}
                  revealed={revealed}
                  onAnswer={(answer) => changes.decide([row.row], answer)}
                />
              ))
            )
          }
        </Loaded>
        <Pager page={page} total={total} onChange={setPage} />
      </Stack>
    </>
  );
}
