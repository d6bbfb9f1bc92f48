import { Button, Menu } from '@mantine/core';
import { IconChevronUp, IconDownload } from '@tabler/icons-react';
import type { SavedFile } from '../../core/contract/call.ts';
import type { ResultKind, Run } from '../../core/contract/runs.ts';
import { useAction } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';

/** Long enough for the download to have taken hold of the file. */
const KEEP_URL_MS = 60_000;

function download({ name, bytes }: SavedFile) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([new Uint8Array(bytes)], { type: 'text/csv' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), KEEP_URL_MS);
}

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
          Rejected rows
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
