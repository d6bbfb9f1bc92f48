import { type Run, type Undoing, unfinishedRows } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { GoButton } from '../../ui/buttons.tsx';
import { Notice } from '../../ui/notice.tsx';
import { moment } from '../../ui/wording/times.ts';
import { UndoAgain } from './undo-again.tsx';
import { stillAddedInWords } from './undo-wording.ts';

const HEADLINES = {
  running: { tone: 'info', title: 'This run is being undone' },
  undone: { tone: 'info', title: 'This run was undone' },
  partly: { tone: 'warning', title: 'This run was partly undone' },
  notUndone: { tone: 'warning', title: 'This run was not undone' },
} as const;

function detailsOf(run: Run, undoing: Undoing): string {
  const { state, startedAt, restored, outstanding, leftAlone } = undoing;
  const begun = `The undo began on ${moment(startedAt)}.`;
  if (state === 'running') return begun;
  const unfinished = unfinishedRows(run);
  return [
    begun,
    restored > 0 && `The undo worked for ${counted(restored, 'carer')}.`,
    outstanding > 0 &&
      `${counted(outstanding, 'carer was', 'carers were')} not put back. Open the undo to see why.`,
    leftAlone > 0 && `The undo left ${counted(leftAlone, 'value')} alone.`,
    stillAddedInWords(undoing),
    unfinished > 0 && `The ${counted(unfinished, 'row')} that had not gone in will not be sent.`,
  ]
    .filter(Boolean)
    .join(' ');
}

/** On a run's page: how far it has really been taken back. */
export function UndoingNotice({ run, undoing }: { run: Run; undoing: Undoing }) {
  const actions = (
    <>
      <GoButton to={{ screen: 'run', id: undoing.runId, looking: true }}>Open the undo</GoButton>
      <UndoAgain run={run} />
    </>
  );
  return (
    <Notice {...HEADLINES[undoing.state]} actions={actions}>
      {detailsOf(run, undoing)}
    </Notice>
  );
}
