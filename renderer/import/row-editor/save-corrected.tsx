import { IconDownload } from '@tabler/icons-react';
import { SmallButton } from '../../ui/buttons.tsx';
import { useDownload } from '../../ui/download.ts';

export function SaveCorrected({ importId: id }: { importId: string }) {
  const sheet = useDownload('imports.correctedSheet', id);
  return (
    <SmallButton
      flex="none"
      px={6}
      leftSection={<IconDownload size={14} aria-hidden />}
      loading={sheet.isPending}
      onClick={() => sheet.mutate({ id })}
    >
      Save the corrected sheet
    </SmallButton>
  );
}
