import { Button } from '@mantine/core';
import type { Import } from '../../../core/contract/imports.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountReader } from '../../connections/account/account-reader.tsx';
import { RowEditor } from '../../import/row-editor/row-editor.tsx';
import { SendDialog } from '../../import/sending/send-dialog.tsx';
import { NotChecked } from '../../import/work/not-checked.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { useDialog } from '../../ui/use-dialog.ts';
import { ExchangeIfSent } from './exchange.tsx';

function useRejected(opened: Import) {
  const { id } = opened;
  return { draft: useCall('imports.get', { id }).data ?? opened, review: useCall('imports.review', { id }) };
}

export function RejectedRows({ runId, opened }: { runId: string; opened: Import }) {
  const { draft, review } = useRejected(opened);
  const editor = review.isSuccess ? (
    <RowEditor
      draft={draft}
      review={review.data}
      rowAction={(row) => <ExchangeIfSent runId={runId} row={row} />}
    />
  ) : (
    <NotChecked importId={draft.id} query={review} />
  );
  // Positions and locations are checked only against the account, but the rows can be fixed without it.
  return draft.account ? (
    editor
  ) : (
    <AccountReader draft={draft} quiet>
      {editor}
    </AccountReader>
  );
}

export function SendRejected({ opened }: { opened: Import }) {
  const { draft, review } = useRejected(opened);
  const dialog = useDialog();
  const ready = draft.account && review.data ? review.data.counts.ready : 0;
  return (
    <>
      <Button disabled={ready === 0} onClick={() => dialog.open(true)}>
        {ready === 0 ? 'Send fixed rows…' : `Send ${counted(ready, 'fixed row')}…`}
      </Button>
      {dialog.subject && <SendDialog title="Send these rows again" opened={draft} onClose={dialog.close} />}
    </>
  );
}
