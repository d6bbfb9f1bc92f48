import { Menu } from '@mantine/core';
import type { Source } from '../../../core/contract/sources.ts';
import { UsedByJobs } from '../../jobs/used-by-jobs.tsx';
import { useAction } from '../../shell/engine/calls.ts';
import { useGo } from '../../shell/place.ts';
import { useDownload } from '../../ui/download.ts';
import { Confirm } from '../../ui/form-dialog.tsx';
import { MoreMenu } from '../../ui/more-menu.tsx';
import { useDialog } from '../../ui/use-dialog.ts';

export function SourceMenu({ source: { id, connector }, size }: { source: Source; size: number }) {
  const go = useGo();
  const file = useDownload('sources.exportFile');
  const remove = useAction('sources.remove');
  const confirm = useDialog();

  // The dialog shows a failure. Success is awaited, because this menu is gone before `onSuccess` would be called.
  async function removeAndLeave() {
    const [{ status }] = await Promise.allSettled([remove.mutateAsync({ id })]);
    if (status === 'fulfilled') go({ screen: 'sources' });
  }

  return (
    <>
      <MoreMenu name={connector.name} size={size} onRemove={() => confirm.open(true)}>
        <Menu.Item onClick={() => file.mutate({ id })}>Export as a connector file</Menu.Item>
      </MoreMenu>
      {confirm.subject && (
        <Confirm
          title={`Remove ${connector.name}?`}
          submitLabel="Remove"
          action={remove}
          onSubmit={removeAndLeave}
          onClose={confirm.close}
        >
          This source’s settings, passwords, tables and runs are removed from this computer for good. Nothing
          changes in the system that it reads.
          <UsedByJobs uses={({ input }) => 'sourceId' in input && input.sourceId === id} />
        </Confirm>
      )}
    </>
  );
}
