import { Modal, Stack } from '@mantine/core';
import type { Import } from '../../../core/contract/imports.ts';
import { DialogButton } from '../../ui/buttons.tsx';
import { ComparisonView } from './comparison-view.tsx';
export function CompareButton({ draft, onCompared }: { draft: Import; onCompared(): void }) {
  return (
    <DialogButton label="Report the differences…" flex="none" px={6}>
      {(close) => (
        <Modal opened size={860} title="How this sheet differs from OneTouch" onClose={close}>
          <Stack gap="sm" mah="70vh">
            <ComparisonView draft={draft} onRead={onCompared} />
          </Stack>
        </Modal>
      )}
    </DialogButton>
  );
}
