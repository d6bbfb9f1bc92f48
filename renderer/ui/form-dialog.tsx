import { Button, Modal, Stack } from '@mantine/core';
import type { ComponentProps, ReactNode } from 'react';
import { DialogFooter } from './dialog-footer.tsx';
import { Failure } from './failure.tsx';

interface FormDialogProps {
  title: string;
  save: { isPending: boolean; error: Error | null };
  onSubmit: ComponentProps<'form'>['onSubmit'];
  onClose(): void;
  children: ReactNode;
}

/** Fields over Cancel and Save. A stray click outside does not throw away what was typed. */
export function FormDialog({ title, save, onSubmit, onClose, children }: FormDialogProps) {
  return (
    <Modal opened size={600} closeOnClickOutside={false} title={title} onClose={onClose}>
      <form onSubmit={onSubmit}>
        <Stack gap="sm">
          {children}
          <Failure error={save.error} />
          <DialogFooter onCancel={onClose}>
            <Button type="submit" loading={save.isPending}>
              Save
            </Button>
          </DialogFooter>
        </Stack>
      </form>
    </Modal>
  );
}
