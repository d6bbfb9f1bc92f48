import { ActionIcon, Button, Tooltip } from '@mantine/core';
import { useHotkeys } from '@mantine/hooks';
import { IconArrowBackUp, IconArrowForwardUp } from '@tabler/icons-react';
import type { Review } from '../../core/contract/review.ts';
import type { RowChanges } from './use-row-changes.ts';

/** Rows must not change behind a dialog, least of all the one that sends them. */
function unlessInDialog(act: () => void) {
  return ({ target }: KeyboardEvent) => {
    if (!(target instanceof Element && target.closest('[role="dialog"]'))) act();
  };
}

export function UndoButtons({ review: { undo, redo }, changes }: { review: Review; changes: RowChanges }) {
  useHotkeys([
    ['mod+Z', unlessInDialog(changes.undo)],
    ['mod+Y', unlessInDialog(changes.redo)],
    ['mod+shift+Z', unlessInDialog(changes.redo)],
  ]);
  const redoLabel = redo ? `Redo: ${redo}` : 'Redo';
  return (
    <>
      <Button
        size="xs"
        variant="default"
        ml="auto"
        aria-keyshortcuts="Control+Z"
        leftSection={<IconArrowBackUp size={15} aria-hidden />}
        disabled={!undo}
        onClick={changes.undo}
      >
        {undo ? `Undo: ${undo}` : 'Undo'}
      </Button>
      <Tooltip label={redoLabel} disabled={!redo} events={{ hover: true, focus: true, touch: false }}>
        <ActionIcon
          size={30}
          variant="default"
          aria-label={redoLabel}
          aria-keyshortcuts="Control+Y"
          disabled={!redo}
          onClick={changes.redo}
        >
          <IconArrowForwardUp size={15} aria-hidden />
        </ActionIcon>
      </Tooltip>
    </>
  );
}
