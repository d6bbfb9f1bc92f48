import type { Import } from '../../../core/contract/imports.ts';
import { counted } from '../../../core/contract/words.ts';
import { AccountReader } from '../../connections/account/account-reader.tsx';
import { RowEditor } from '../../import/row-editor/row-editor.tsx';
import { SendDialog } from '../../import/sending/send-dialog.tsx';
import { NotChecked } from '../../import/work/not-checked.tsx';
import { useCall } from '../../shell/engine/calls.ts';
import { DialogButton } from '../../ui/buttons.tsx';
import { ExchangeIfSent } from './exchange.tsx';

function useRejected(opened: Import) {
  const { id } = opened;
  return { draft: useCall('imports.get', { id }).data ?? opened, review: useCall('imports.review', { id }) };
}

export function RejectedRows({
  runId,
  opened,
  opensOn,
}: {
  runId: string;
  opened: Import;
  opensOn?: string;
}) {
  const { draft, review } = useRejected(opened);
  const editor = review.isSuccess ? (
    <RowEditor
      draft={draft}
      review={review.data}
      opensOn={opensOn}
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
  const ready = draft.account && review.data ? review.data.counts.ready : 0;
  const label = ready === 0 ? 'Send fixed rows…' : `Send ${counted(ready, 'fixed row')}…`;
  return (
    <DialogButton label={label} size="sm" variant="filled" disabled={ready === 0}>
      {(close) => <SendDialog title="Send the fixed rows" opened={draft} onClose={close} />}
    </DialogButton>
  );
}
