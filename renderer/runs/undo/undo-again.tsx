import { Button } from '@mantine/core';
import type { Run } from '../../../core/contract/runs.ts';
import { useGo } from '../../shell/place.ts';

/** Shows nothing unless an undo of the run has left something that another could do. */
export function UndoAgain({ run: { id, undoing } }: { run: Run }) {
  const go = useGo();
  if (!undoing || undoing.state === 'running' || undoing.outstanding === 0) return null;
  return (
    <Button size="xs" onClick={() => go({ screen: 'undo', id })}>
      Try the undo again…
    </Button>
  );
}
