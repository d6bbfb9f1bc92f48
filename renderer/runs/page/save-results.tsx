import { Button, Menu } from '@mantine/core';
import { IconChevronUp, IconDownload } from '@tabler/icons-react';
import type { ResultKind, Run } from '../../../core/contract/runs.ts';
import { useAction } from '../../shell/engine/calls.ts';
import { download } from '../../ui/download.ts';
import { announceFailure } from '../../ui/failure.tsx';

export function SaveResults({ run: { id, counts } }: { run: Run }) {
  const file = useAction('runs.resultFile', { onError: announceFailure });
  const save = (kind: ResultKind) => file.mutate({ id, kind }, { onSuccess: download });
  return (
    <Menu position="top-start" shadow="md">
      <Menu.Target>
        <Button
          variant="default"
          loading={file.isPending}
          leftSection={<IconDownload size={16} aria-hidden />}
          rightSection={<IconChevronUp size={14} aria-hidden />}
        >
          Save as CSV
        </Button>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item disabled={counts.created + counts.updated === 0} onClick={() => save('written')}>
          Rows that went in
        </Menu.Item>
        <Menu.Item disabled={counts.failed === 0} onClick={() => save('failed')}>
          Failed rows
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
