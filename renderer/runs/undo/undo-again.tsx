import type { Run } from '../../../core/contract/runs.ts';
import { GoButton } from '../../ui/buttons.tsx';

/** Shows nothing unless an undo of the run has left something that another could do. */
export function UndoAgain({ run: { id, undoing } }: { run: Run }) {
  if (!undoing || undoing.state === 'running' || undoing.outstanding === 0) return null;
  return (
    <GoButton variant="filled" to={{ screen: 'undo', id }}>
      Try the undo again…
    </GoButton>
  );
}
