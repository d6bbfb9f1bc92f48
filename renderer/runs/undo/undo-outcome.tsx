import type { Run } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { useCall } from '../../shell/engine/calls.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { Notice } from '../../ui/notice.tsx';
import { moment } from '../../ui/wording/times.ts';
import { UndoAgain } from './undo-again.tsx';
import { stillAddedInWords } from './undo-wording.ts';

function headlineOf({ id, status, counts, leftAlone }: Run, original: Run | undefined) {
  const undoing = original?.undoing;
  if (status === 'stopped') return { tone: 'info' } as const;
  if (counts.failed > 0) {
    if (undoing?.runId !== id)
      return { tone: 'warning', title: `This undo failed for ${counted(counts.failed, 'carer')}` } as const;
    const title = undoing.state === 'notUndone' ? 'The run was not undone' : 'The run was only partly undone';
    return { tone: 'warning', title } as const;
  }
  if (leftAlone > 0)
    return { tone: 'warning', title: `Finished, with ${counted(leftAlone, 'value')} left alone` } as const;
  return { tone: undoing?.stillAdded ? 'info' : 'success', title: 'Finished, with no failed rows' } as const;
}

/** On an undo's own page: how it went, and the way to the run that it undid. */
export function UndoOutcome({ undo }: { undo: Run }) {
  // The original may have been erased, and there is then nothing to link to.
  const query = useCall('runs.get', { id: undo.undoes ?? '' }, { enabled: undo.undoes !== null });
  const original = query.data;
  if (query.isLoading) return null;
  const undoing = original?.undoing;
  const details = [
    original
      ? `This is an undo of the run of ${moment(original.startedAt)}.`
      : 'The run that it undid has been erased.',
    undo.counts.failed + undo.leftAlone > 0 && 'The rows below say what did not go back, and why.',
    undoing &&
      (undoing.runId === undo.id ? stillAddedInWords(undoing) : 'There has been another undo since.'),
  ];
  const actions = original && (
    <>
      <GoButton to={{ screen: 'run', id: original.id, looking: true }}>Open the original run</GoButton>
      {undo.status === 'finished' && <UndoAgain run={original} />}
    </>
  );
  return (
    <Notice {...headlineOf(undo, original)} actions={actions}>
      {details.filter(Boolean).join(' ')}
    </Notice>
  );
}
