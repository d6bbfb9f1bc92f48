import { Menu } from '@mantine/core';
import type { ResultKind, Run } from '../../../core/contract/runs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { SaveMenu } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { announceFailure } from '../../ui/failure.tsx';

export function SaveResults({ run: { id, counts } }: { run: Run }) {
  const file = useAction('runs.resultFile', { onError: announceFailure });
  const save = (kind: ResultKind) => file.mutate({ id, kind }, { onSuccess: download });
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
