import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Run } from '../../core/contract/runs.ts';
import { useCall } from '../engine/calls.ts';
import { useRun } from '../engine/use-run.ts';
import { Notice } from '../feedback/notice.tsx';
import { useGo } from '../navigation/place.ts';
import { moment } from '../wording/times.ts';

function Link({ to, label, children }: { to: Run; label: string; children: ReactNode }) {
  const go = useGo();
  return (
    <Notice
      tone="info"
      actions={
        <Button size="xs" variant="default" onClick={() => go({ screen: 'run', id: to.id, looking: true })}>
          {label}
        </Button>
      }
    >
      {children}
    </Notice>
  );
}

function ToOriginal({ id }: { id: string }) {
  // The original may have been erased, and there is then nothing to link to.
  const original = useRun(id).data;
  return (
    original && (
      <Link to={original} label="Open the original run">
        This is an undo of the run of {moment(original.startedAt)}.
      </Link>
    )
  );
}

function ToUndo({ run: { id, startedAt } }: { run: Run }) {
  const undos = useCall('runs.list', { operation: 'undo', from: startedAt, offset: 0, limit: 1000 });
  const undo = undos.data?.rows.find(({ undoes }) => undoes === id);
  return (
    undo && (
      <Link to={undo} label="Open the undo">
        {undo.status === 'finished' ? 'This run was undone' : 'An undo of this run was begun'} on{' '}
        {moment(undo.startedAt)}.
      </Link>
    )
  );
}

/** Leads from an undo to the run that it undid, and back. */
export function UndoLink({ run }: { run: Run }) {
  return run.undoes ? <ToOriginal id={run.undoes} /> : <ToUndo run={run} />;
}
