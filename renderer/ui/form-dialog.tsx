import { Button, Modal, Stack } from '@mantine/core';
import type { ReactNode, SubmitEvent } from 'react';
import { DialogFooter } from './dialog-footer.tsx';
import { Failure } from './failure.tsx';

interface FormDialogProps {
  title: string;
  size?: number | 'md';
  /** What the dialog's own button does. */
  action?: { isPending: boolean; error: Error | null };
  submitLabel?: string;
  cancelLabel?: string;
  color?: string;
  isReady?: boolean;
  /** Starts the keyboard on Cancel, so that Enter alone does no harm. */
  cautious?: boolean;
  onSubmit(): void;
  onClose(): void;
  children: ReactNode;
}

/** Fields or a question, over Cancel and one more button. A stray click outside does not throw away what was typed. */
export function FormDialog(props: FormDialogProps) {
  const {
    title,
    size = 'md',
    action,
    submitLabel = 'Save',
    color,
    isReady = true,
    cautious,
    onClose,
  } = props;
  function submit(event: SubmitEvent) {
    event.preventDefault();
    // React passes the event on to any form that this dialog was opened from.
    event.stopPropagation();
    props.onSubmit();
  }
  return (
    <Modal opened size={size} closeOnClickOutside={false} title={title} onClose={onClose}>
      <form onSubmit={submit}>
        <Stack gap="sm">
          {props.children}
          <Failure error={action?.error} />
          <DialogFooter cautious={cautious} cancelLabel={props.cancelLabel} onCancel={onClose}>
            <Button type="submit" color={color} disabled={!isReady} loading={action?.isPending}>
              {submitLabel}
            </Button>
          </DialogFooter>
        </Stack>
      </form>
    </Modal>
  );
}

/** Asks before something is thrown away. */
export function Confirm({ children, ...dialog }: FormDialogProps) {
  return (
    <FormDialog color="red" cautious {...dialog}>
      <div>{children}</div>
    </FormDialog>
  );
}
