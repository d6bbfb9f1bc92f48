import { Box, Button, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import type { UndoPreview } from '../../../core/contract/history.ts';
import { type Run, unfinishedRows } from '../../../core/contract/runs.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountFailure } from '../../connections/account/account-failure.tsx';
import { LiveTick } from '../../import/sending/live-tick.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { Notice } from '../../ui/notice.tsx';
import { ScreenBody, ScreenFooter } from '../../ui/screen.tsx';
import { Hint } from '../../ui/text.tsx';
import { ArchiveOffer } from './archive-offer.tsx';
import { UndoTable } from './undo-table.tsx';

function headline({ carers, restores, left, created }: UndoPreview['counts']): string {
  if (restores === 0)
    return created > 0 && left === 0 ? 'This run only added carers' : 'There are no values to put back';
  return `Put back ${counted(restores, 'value')} for ${counted(carers, 'carer')}`;
}

function explanation({ counts, rows, archivedStatuses }: UndoPreview, run: Run): string {
  const isCut = rows.flatMap(({ restores }) => restores).length < counts.restores;
  const unfinished = run.undoing ? 0 : unfinishedRows(run);
  return [
    counts.restores + counts.left === 0 &&
      counts.created > 0 &&
      archivedStatuses.length > 0 &&
      'Undo can only archive them, so tick the box below if they should go.',
    'Nothing is undone until you press Undo.',
    counts.restores > 0 &&
      'Each value is checked again first, and left alone if someone has changed it since.',
    counts.left > 0 && `${counted(counts.left, 'value')} cannot be put back.`,
    run.fixedBy.length > 0 && 'The rows that were fixed and sent later are included.',
    unfinished > 0 &&
      `Undoing ends the run, so the ${counted(unfinished, 'row')} that did not go in will not be sent.`,
    isCut && `The first ${counted(rows.length, 'carer')} are listed.`,
  ]
    .filter(Boolean)
    .join(' ');
}

export function UndoForm({ run, preview, back }: { run: Run; preview: UndoPreview; back: ReactNode }) {
  const go = useGo();
  const { counts, rows, archivedStatuses } = preview;
  const { connection } = run;
  const [archiveStatusId, setArchiveStatusId] = useState<number>();
  const [isSure, setSure] = useState(connection.practice);
  const undo = useAction('runs.undo', { onDone: ({ id }) => go({ screen: 'run', id }) });
  const carers = counts.carers + (archiveStatusId === undefined ? 0 : counts.created);
  const start = () => undo.mutate({ id: run.id, archiveStatusId });
  return (
    <>
      <ScreenBody>
        <div>
          <Title order={2}>{headline(counts)}</Title>
          <Hint mt={2}>{explanation(preview, run)}</Hint>
        </div>
        {preview.notes?.map((note) => (
          <Notice key={note} tone="warning">
            {note}
          </Notice>
        ))}
        {rows.length > 0 && <UndoTable rows={rows} />}
        {counts.created > 0 && (
          <ArchiveOffer
            created={counts.created}
            names={preview.added}
            statuses={archivedStatuses}
            statusId={archiveStatusId}
            onChange={setArchiveStatusId}
          />
        )}
        {undo.error && <AccountFailure error={undo.error} connectionId={connection.id} onRetry={start} />}
      </ScreenBody>
      <ScreenFooter>
        {back}
        <Box flex={1} />
        {!connection.practice && carers > 0 && (
          <LiveTick accountName={connection.name} checked={isSure} onChange={setSure} />
        )}
        <Button disabled={carers === 0 || !isSure} loading={undo.isPending} onClick={start}>
          {carers === 0 ? 'Undo' : `Undo for ${counted(carers, 'carer')}`}
        </Button>
      </ScreenFooter>
    </>
  );
}
