import { Button } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Erasure, HistoryCarer } from '../../core/contract/history.ts';
import type { Run } from '../../core/contract/runs.ts';
import { useAction } from '../engine/calls.ts';
import { Confirm } from '../feedback/confirm.tsx';
import { Notice } from '../feedback/notice.tsx';
import { useDialog } from '../feedback/use-dialog.ts';
import { useGo } from '../navigation/place.ts';

interface EraseProps {
  /** As it reads in the middle of a sentence. */
  what: string;
  action: { isPending: boolean; error: Error | null };
  onErase(callbacks: { onSuccess(erasure: Erasure): void }): void;
  children: ReactNode;
}

function Erase({ what, action, onErase, children }: EraseProps) {
  const go = useGo();
  const dialog = useDialog();
  const onSuccess = (erasure: Erasure) => go({ screen: 'runs', erased: { ...erasure, what } });
  return (
    <>
      <Button variant="subtle" color="red" c="var(--mantine-color-error)" onClick={() => dialog.open(true)}>
        Erase…
      </Button>
      {dialog.subject && (
        <Confirm
          title={`Erase ${what}?`}
          confirmLabel="Erase for good"
          action={action}
          onConfirm={() => onErase({ onSuccess })}
          onClose={dialog.close}
        >
          {children} Muster’s own backups go too, and none of it can be brought back.
          <br />
          <br />
          <b>Nothing changes in OneTouch.</b>
        </Confirm>
      )}
    </>
  );
}

export function EraseRun({ run: { id, fileName } }: { run: Run }) {
  const erase = useAction('history.eraseRun');
  return (
    <Erase what={`the run of ${fileName}`} action={erase} onErase={(then) => erase.mutate({ id }, then)}>
      Its rows, and the record of what it sent and replaced, are removed from this computer. It can no longer
      be undone or carried on, and its changes leave each carer’s history.
    </Erase>
  );
}

export function EraseCarer({ carer: { address, externalId, name } }: { carer: HistoryCarer }) {
  const erase = useAction('history.eraseCarer');
  return (
    <Erase
      what={`Muster’s records of ${name || externalId}`}
      action={erase}
      onErase={(then) => erase.mutate({ address, externalId }, then)}
    >
      Their rows are removed from every run and unfinished import on this computer, with the record of each
      change made to them. Those changes can no longer be undone.
    </Erase>
  );
}

export function ErasedNotice({ what, elsewhere }: Erasure & { what: string }) {
  return (
    <Notice tone={elsewhere.length > 0 ? 'warning' : 'success'} title={`Erased ${what}`}>
      OneTouch is untouched, and so are your own spreadsheets and any files that you saved.
      {elsewhere.map((sentence) => (
        <div key={sentence}>{sentence}</div>
      ))}
    </Notice>
  );
}
