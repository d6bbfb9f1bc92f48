import { IconDownload } from '@tabler/icons-react';
import { useAction } from '../../shell/engine/calls.ts';
import { SmallButton } from '../../ui/buttons.tsx';
import { download } from '../../ui/download.ts';
import { announceFailure } from '../../ui/failure.tsx';

export function SaveCorrected({ importId: id }: { importId: string }) {
  const sheet = useAction('imports.correctedSheet', { queue: id, onError: announceFailure });
  return (
    <SmallButton
      flex="none"
      px={6}
      leftSection={<IconDownload size={14} aria-hidden />}
      loading={sheet.isPending}
      onClick={() => sheet.mutate({ id }, { onSuccess: download })}
    >
      Save the corrected sheet
    </SmallButton>
  );
}
