import { ActionIcon, Tooltip } from '@mantine/core';
import { type HotkeyItem, useHotkeys } from '@mantine/hooks';
import { IconArrowBackUp, IconArrowForwardUp } from '@tabler/icons-react';
import type { Review } from '../../../core/contract/review.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import type { RowChanges } from './use-row-changes.ts';

/** A text box has an undo of its own, and rows must not change behind a dialog, least of all the one that sends them. */
const ELSEWHERE = 'input:not([type="checkbox"]), [role="dialog"]';

function hotkey(keys: string, act: () => void): HotkeyItem {
  const actHere = ({ target }: KeyboardEvent) => {
    if (!(target instanceof Element && target.closest(ELSEWHERE))) act();
  };
  return [keys, actHere, { preventDefault: false }];
}

export function UndoButtons({ review: { undo, redo }, changes }: { review: Review; changes: RowChanges }) {
  useHotkeys(
    [hotkey('mod+Z', changes.undo), hotkey('mod+Y', changes.redo), hotkey('mod+shift+Z', changes.redo)],
    [],
  );
  const undoLabel = undo ? `Take back: ${undo}` : 'Take back';
  const redoLabel = redo ? `Redo: ${redo}` : 'Redo';
  return (
    <>
      <SmallButton
        ml="auto"
        aria-label={undoLabel}
        title={undoLabel}
        aria-keyshortcuts="Control+Z"
        leftSection={<IconArrowBackUp size={15} aria-hidden />}
        disabled={!undo}
        onClick={changes.undo}
      >
        Take back
      </SmallButton>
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
