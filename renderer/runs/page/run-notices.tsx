import { Text } from '@mantine/core';
import { type Run, stillFailed } from '../../../core/contract/runs.ts';
import { counted, listed } from '../../../core/contract/words.ts';
import { Notice } from '../../ui/notice.tsx';
import { Lines } from '../../ui/text.tsx';
import { figure } from '../../ui/wording/figures.ts';
import { moment } from '../../ui/wording/times.ts';
import { UndoOutcome } from '../undo/undo-outcome.tsx';
import { UndoingNotice } from '../undo/undoing-notice.tsx';
import { arrivalNote, FailedDeliveries } from './deliveries.tsx';
import { StopNotice } from './stop-notice.tsx';

function Finished({ run }: { run: Run }) {
  const { counts, failures } = run;
  const unfixable = stillFailed(run) - failures.toFix;
  const remaining = [
    failures.toFix > 0 && `${counted(failures.toFix, 'row')} to fix`,
    unfixable > 0 && counted(unfixable, 'failed row'),
    counts.held > 0 && `${counted(counts.held, 'row')} held`,
    run.notAccepted > 0 && `${counted(run.notAccepted, 'row')} not accepted in full`,
  ].filter((part) => part !== false);
  if (remaining.length > 0) return <Notice tone="warning" title={`Finished, with ${listed(remaining)}`} />;
  const nothing = counts.failed > 0 || run.fixedBy.length > 0 ? 'nothing left to fix' : 'no failed rows';
  return <Notice tone="success" title={`Finished, with ${nothing}`} />;
}

function HowItEnded({ run }: { run: Run }) {
  if (run.undoing) return <UndoingNotice run={run} undoing={run.undoing} />;
  const isCutShort = run.stop !== null || (run.canCarryOn && run.failures.toRetry + run.counts.notSent > 0);
  return (
    <>
      {isCutShort && <StopNotice run={run} />}
      {run.operation === 'undo' ? <UndoOutcome undo={run} /> : !isCutShort && <Finished run={run} />}
    </>
  );
}

function fixesNotes({ fixedBy, fileName }: Run): string[] {
  const last = fixedBy.at(-1);
  if (!last) return [];
  const when = `${fixedBy.length > 1 ? `${fixedBy.length} times, last ` : ''}on ${moment(last.startedAt)}`;
  const from = last.fileName === fileName ? '' : `, from ${last.fileName}`;
  return [`Fixed rows were sent ${when}${from}. They are counted here.`];
}

function ReadBack({ run: { counts, confirmed, notAccepted } }: { run: Run }) {
  const written = counts.created + counts.updated;
  const unread = written - confirmed - notAccepted;
  if (written === 0) return null;
  return (
    <Text size="sm" c={notAccepted > 0 ? 'orange' : 'dimmed'}>
      {confirmed > 0 &&
        `Muster read back and confirmed ${figure(confirmed)} of ${counted(written, 'carer')} added or changed. `}
      {notAccepted > 0 &&
        `OneTouch did not accept a value for ${counted(notAccepted, 'carer')}: see “For you to know”. `}
      {unread > 0 &&
        `For ${counted(unread, 'carer')}, OneTouch said that the change was made, and Muster has not checked.`}
    </Text>
  );
}

interface RunNoticesProps {
  run: Run;
  isDeciding: boolean;
  /** The grid needs the room, so the notes on how the file was read wait under "Every row". */
  isFixing: boolean;
}

export function RunNotices({ run, isDeciding, isFixing }: RunNoticesProps) {
  const notes = [
    ...fixesNotes(run),
    ...(isFixing ? [] : run.notes),
    ...Object.values(run.files).map((path) => `Saved ${path}`),
    ...run.deliveries.filter(({ problem }) => problem === null).map(arrivalNote),
  ];
  // The list of held rows opens with a notice of its own.
  const isSaidBelow = isDeciding && run.stop === null && stillFailed(run) + run.notAccepted === 0;
  return (
    <>
      {!isSaidBelow && <HowItEnded run={run} />}
      <ReadBack run={run} />
      <FailedDeliveries run={run} />
      {notes.length > 0 && (
        <Notice tone="info">
          <Lines>{notes}</Lines>
        </Notice>
      )}
    </>
  );
}
