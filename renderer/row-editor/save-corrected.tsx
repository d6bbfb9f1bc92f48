import { Button } from '@mantine/core';
import { IconDownload } from '@tabler/icons-react';
import { useAction } from '../engine/calls.ts';
import { announceFailure } from '../feedback/failure.tsx';
import { download } from '../saving/download.ts';

export function SaveCorrected({ importId: id }: { importId: string }) {
  const sheet = useAction('imports.correctedSheet', { queue: id, onError: announceFailure });
  return (
    <Button
      size="xs"
      variant="default"
      flex="none"
      px={6}
      leftSection={<IconDownload size={14} aria-hidden />}
      loading={sheet.isPending}
      onClick={() => sheet.mutate({ id }, { onSuccess: download })}
    >
      Save the corrected sheet
    </Button>
  );
}
