import { Button, Modal, Stack, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { DialogFooter } from './dialog-footer.tsx';
import { Failure } from './failure.tsx';

interface ConfirmProps {
  title: string;
  confirmLabel: string;
  action: { isPending: boolean; error: Error | null };
  onConfirm(): void;
  onClose(): void;
  children: ReactNode;
}

/** Asks before something is thrown away. Enter alone cancels. */
export function Confirm({ title, confirmLabel, action, onConfirm, onClose, children }: ConfirmProps) {
  return (
    <Modal opened title={title} onClose={onClose}>
      <Stack>
        <Text component="div">{children}</Text>
        <Failure error={action.error} />
        <DialogFooter cautious onCancel={onClose}>
          <Button color="red" loading={action.isPending} onClick={onConfirm}>
            {confirmLabel}
          </Button>
        </DialogFooter>
      </Stack>
    </Modal>
  );
}
