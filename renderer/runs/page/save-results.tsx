import { Menu } from '@mantine/core';
import type { ResultKind, Run } from '../../../core/contract/runs.ts';
import { SaveMenu } from '../../ui/buttons.tsx';
import { useDownload } from '../../ui/download.ts';

export function SaveResults({ run: { id, counts } }: { run: Run }) {
  const file = useDownload('runs.resultFile');
  const save = (kind: ResultKind) => file.mutate({ id, kind });
  return (
    <SaveMenu label="Save as CSV" loading={file.isPending} size="sm">
      <Menu.Item disabled={counts.created + counts.updated === 0} onClick={() => save('written')}>
        Rows that went in
      </Menu.Item>
      <Menu.Item disabled={counts.failed === 0} onClick={() => save('failed')}>
        Failed rows
      </Menu.Item>
    </SaveMenu>
  );
}
