import { Button } from '@mantine/core';
import type { Run } from '../../core/contract/runs.ts';
import { counted } from '../../core/contract/words.ts';
import { useRun } from '../engine/use-run.ts';
import { Notice } from '../feedback/notice.tsx';
import { useGo } from '../navigation/place.ts';
import { UndoLink } from '../undo/undo-link.tsx';
import { arrivalNote, FailedDeliveries } from './deliveries.tsx';
import { StopNotice } from './stop-notice.tsx';

/** Fixing a stopped run's failed rows must not let its unsent rows be forgotten. */
function EarlierRun({ id }: { id: string }) {
  const go = useGo();
  const earlier = useRun(id).data;
  if (!earlier) return null;
  const unsent = earlier.status === 'stopped' ? earlier.counts.notSent : 0;
  return (
    <Notice
      tone={unsent > 0 ? 'warning' : 'info'}
      actions={
        <Button size="xs" variant="default" onClick={() => go({ screen: 'run', id, looking: true })}>
          Open the earlier run
        </Button>
      }
    >
      These rows came from an earlier run
      {unsent > 0 && `, which stopped with ${counted(unsent, 'row')} still to send`}.
    </Notice>
  );
}

export function RunNotices({ run }: { run: Run }) {
  const notes = [
    ...(run.failedSentAgain > 0
      ? [`${counted(run.failedSentAgain, 'failed row')} went again in a later run.`]
      : []),
    ...run.notes,
    ...Object.values(run.files).map((path) => `Saved ${path}`),
    ...run.deliveries.filter(({ problem }) => problem === null).map(arrivalNote),
  ];
  return (
    <>
      {run.stop && <StopNotice run={run} stop={run.stop} />}
      {run.status === 'finished' && run.counts.failed + run.counts.held === 0 && (
        <Notice tone="success" title="Finished, with no failed rows" />
      )}
      <FailedDeliveries run={run} />
      <UndoLink run={run} />
      {run.fixes && <EarlierRun id={run.fixes} />}
      {notes.length > 0 && (
        <Notice tone="info">
          {notes.map((note) => (
            <div key={note}>{note}</div>
          ))}
        </Notice>
      )}
    </>
  );
}
