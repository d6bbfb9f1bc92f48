import { Button, Modal, Stack } from '@mantine/core';
import type { Import } from '../../../core/contract/imports.ts';
import { useDialog } from '../../ui/use-dialog.ts';
import { ComparisonView } from './comparison-view.tsx';

export function CompareButton({ draft, onCompared }: { draft: Import; onCompared(): void }) {
  const dialog = useDialog();
  return (
    <>
      <Button size="xs" variant="default" flex="none" px={6} onClick={() => dialog.open(true)}>
        Report the differences…
      </Button>
      {dialog.subject && (
        <Modal
          opened
          size={860}
          title="How this sheet differs from OneTouch"
          closeButtonProps={{ 'aria-label': 'Close' }}
          onClose={dialog.close}
        >
          <Stack gap="sm" mah="70vh">
            <ComparisonView draft={draft} onRead={onCompared} />
          </Stack>
        </Modal>
      )}
    </>
  );
}
